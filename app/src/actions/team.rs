//! Comparing, merging and mods.

use super::{Action, Menu};
use crate::{files, team};

pub(super) const ACTIONS: &[Action] = &[
    Action::new("team.mod", "Edit as mod…", team::edit_as_mod).menu(Menu::File, 7),
    Action::new("team.recover", "Recover unsaved work…", files::offer_recovery).menu(Menu::File, 7),
    Action::new("team.compare_saved", "Compare with last save", team::compare_with_last_save)
        .menu(Menu::Level, 8)
        .enabled(|editor| editor.level.path().is_some()),
    Action::new("team.compare_file", "Compare with file…", team::compare_with_file).menu(Menu::Level, 8),
    Action::new("team.compare_stop", "Stop comparing", |editor| editor.level.stop_comparing(|_| true))
        .menu(Menu::Level, 8)
        .enabled(|editor| editor.level.comparison.is_some()),
    Action::new("team.merge", "Merge changes on disk", files::merge_from_disk)
        .menu(Menu::Level, 8)
        .enabled(|editor| editor.level.changed_on_disk()),
];

//! Bringing in kits and editing definitions.

use super::{Action, Menu};
use crate::kits;

pub(super) const ACTIONS: &[Action] = &[
    Action::new("kits.add", "Add a kit…", kits::ask_for_folder).icon("plus").keys(&["Ctrl+K"]).menu(Menu::File, 2),
    Action::new("kits.edit", "Edit definitions…", kits::edit_current)
        .icon("edit")
        .keys(&["F4"])
        .menu(Menu::File, 2)
        .enabled(|editor| !editor.level.project.catalog().pieces().is_empty()),
    Action::new("kits.reload", "Reload kits", |editor| editor.level.request_reload()).keys(&["F5"]).menu(Menu::File, 2),
];

//! Bringing in kits and editing definitions.

use super::{Action, Menu};

pub(super) const ACTIONS: &[Action] =
    &[Action::new("kits.reload", "Reload kits", |editor| editor.level.request_reload())
        .keys(&["F5"])
        .menu(Menu::File, 2)];

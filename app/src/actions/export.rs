//! Exporting.

use super::{Action, Menu};
use crate::export;

pub(super) const ACTIONS: &[Action] = &[
    Action::new("file.export", "Export…", export::export).keys(&["Ctrl+Shift+E"]).menu(Menu::File, 3),
    Action::new("file.export_again", "Export again", export::export_again)
        .keys(&["Ctrl+E"])
        .menu(Menu::File, 3)
        .even_while_typing(),
];

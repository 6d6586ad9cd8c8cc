//! The room tool's panel, and the options of the placing brushes.

mod brush;
mod picker;
mod replace;
mod room;

pub use self::brush::show_brush_options;
pub use self::replace::open_replace_all;
pub use self::room::show;
use crate::editor::Editor;

#[derive(Default)]
pub struct BuildingPanel {
    guesses: room::Guesses,
    replacing: Option<replace::ReplaceWindow>,
    /// What is typed in the open list of pieces.
    search: String,
}

pub fn show_windows(editor: &mut Editor) {
    replace::show(editor);
}

//! The room tool's panel, and the options of the placing brushes.

mod brush;
mod picker;
mod replace;
mod room;

use gridwright_core::tools::Brush;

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
    /// The toolbar's brush as it was last frame.
    brush: Option<Brush>,
}

pub fn show_windows(editor: &mut Editor) {
    // Choosing a shape ends flooding, which has none.
    if editor.panels.building.brush.replace(editor.workbench.brush).is_some_and(|old| old != editor.workbench.brush) {
        editor.workbench.place.flood = false;
    }
    replace::show(editor);
}

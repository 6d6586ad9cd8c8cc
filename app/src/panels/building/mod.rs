//! The room tool's panel, and the options of the placing brushes.

mod brush;
mod picker;
mod replace;
mod room;

use gridwright_core::tools::building::Task;
use gridwright_core::tools::{Brush, Mode};

pub use self::brush::show_brush_options;
pub use self::replace::open_replace_all;
pub use self::room::show;
use crate::editor::Editor;
use crate::viewport::change_storey;

#[derive(Default)]
pub struct BuildingPanel {
    guesses: room::Guesses,
    replacing: Option<replace::ReplaceWindow>,
    /// What is typed in the open list of pieces.
    search: String,
    /// As they were last frame.
    revision: u64,
    brush: Brush,
}

pub fn begin_task(editor: &mut Editor, task: Task) {
    editor.workbench.set_mode(Mode::Room);
    editor.workbench.room.task = task;
}

pub fn show_windows(editor: &mut Editor) {
    follow_building(editor);
    // Choosing a shape ends flooding, which has none.
    if std::mem::replace(&mut editor.panels.building.brush, editor.workbench.brush) != editor.workbench.brush {
        editor.workbench.place.flood = false;
    }
    replace::show(editor);
}

/// Goes up to a new storey or roof, which the cutaway would otherwise hide.
fn follow_building(editor: &mut Editor) {
    let (document, workbench) = (&editor.level.document, &editor.workbench);
    let is_new = std::mem::replace(&mut editor.panels.building.revision, document.revision()) != document.revision();
    let changes = document.last_changes().filter(|_| is_new && workbench.mode() == Mode::Room);
    let top = changes.and_then(|changes| changes.added.iter().map(|piece| piece.storey).max());
    if let Some(by @ 1..) = top.map(|top| top - workbench.storey()) {
        change_storey(editor, by);
    }
}

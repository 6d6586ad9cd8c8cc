//! The room tool's panel, and the options of the placing brushes.

mod brush;
mod picker;
mod replace;
mod room;

use gridwright_core::catalog::Role;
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
    /// The storey on which rooms were last drawn.
    drawn_on: i16,
    /// The storey that a new roof led up to.
    roof_on: Option<i16>,
}

pub fn begin_task(editor: &mut Editor, task: Task) {
    editor.workbench.set_mode(Mode::Room);
    editor.workbench.room.task = task;
    // The next room belongs on the ground of the last, not in the air beside its roof.
    let (panel, storey) = (&mut editor.panels.building, editor.workbench.storey());
    if task == Task::Room && panel.roof_on.take() == Some(storey) {
        let by = panel.drawn_on - storey;
        change_storey(editor, by);
    }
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
    let (document, workbench, panel) = (&editor.level.document, &editor.workbench, &mut editor.panels.building);
    let is_new = std::mem::replace(&mut panel.revision, document.revision()) != document.revision();
    if workbench.mode() != Mode::Room {
        return;
    } else if workbench.room.task == Task::Room {
        panel.drawn_on = workbench.storey();
        return;
    }
    let Some(added) = document.last_changes().filter(|_| is_new).map(|changes| &changes.added) else { return };
    let top = added.iter().map(|piece| piece.storey).fold(workbench.storey(), i16::max);
    let mut on_top = added.iter().filter(|piece| piece.storey == top).map(|piece| document.view().placed(piece));
    panel.roof_on = (!on_top.any(|piece| piece.def.has_role(Role::Floor))).then_some(top);
    if let by @ 1.. = top - workbench.storey() {
        change_storey(editor, by);
    }
}

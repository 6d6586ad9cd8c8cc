//! Keeps the room tool on the right storey: up to what it has just built, and down again from a roof.

use gridwright_core::catalog::Role;
use gridwright_core::tools::Mode;
use gridwright_core::tools::building::Task;

use crate::editor::Editor;
use crate::viewport::change_storey;

#[derive(Default)]
pub struct RoomStorey {
    /// The document's, as it was last frame.
    revision: u64,
    /// The storey on which rooms were last drawn.
    drawn_on: i16,
    /// The storey that a new roof led up to.
    roof_on: Option<i16>,
}

pub fn begin_task(editor: &mut Editor, task: Task) {
    editor.workbench.set_mode(Mode::Room);
    editor.workbench.room.task = task;
    if task == Task::Room {
        leave_roof(editor);
    }
}

/// The next room or piece belongs on the ground of the last room, not in the air beside its roof.
fn leave_roof(editor: &mut Editor) {
    let (state, storey) = (&mut editor.room_storey, editor.workbench.storey());
    if state.roof_on.take() == Some(storey) {
        let by = state.drawn_on - storey;
        change_storey(editor, by);
    }
}

/// Goes up to a new storey or roof, which the cutaway would otherwise hide.
pub fn follow_building(editor: &mut Editor) {
    let (document, workbench, state) = (&editor.level.document, &editor.workbench, &mut editor.room_storey);
    let is_new = std::mem::replace(&mut state.revision, document.revision()) != document.revision();
    if workbench.mode() == Mode::Place {
        return leave_roof(editor);
    } else if workbench.mode() != Mode::Room {
        return;
    } else if workbench.room.task == Task::Room {
        state.drawn_on = workbench.storey();
        return;
    } else if !is_new {
        return;
    }
    let added = document.last_arrivals().0.iter().filter_map(|&id| document.view().piece(id));
    let top = added.clone().map(|piece| piece.storey).fold(workbench.storey(), i16::max);
    let mut on_top = added.filter(|piece| piece.storey == top);
    state.roof_on = (!on_top.any(|piece| piece.def.has_role(Role::Floor))).then_some(top);
    if let by @ 1.. = top - workbench.storey() {
        change_storey(editor, by);
    }
}

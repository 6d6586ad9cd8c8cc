//! Rooms, storeys, roofs and the brushes that place many pieces.

use gridwright_core::tools::Mode;
use gridwright_core::tools::building::Task;

use super::{Action, Bar, Menu};
use crate::arrangement::Request;
use crate::editor::Editor;
use crate::room_storey::begin_task;

fn is_at(editor: &Editor, task: Task) -> bool {
    editor.workbench.mode() == Mode::Room && editor.workbench.room.task == task
}

fn has_piece_in_hand(editor: &Editor) -> bool {
    editor.workbench.mode() == Mode::Place && editor.workbench.place.piece().is_some()
}

pub(super) const ACTIONS: &[Action] = &[
    Action::new("mode.room", "Room", |editor| begin_task(editor, Task::Room))
        .icon("room")
        .keys(&["O"])
        .menu(Menu::Edit, 2)
        .bar(Bar::Modes, 40)
        .checked(|editor| editor.workbench.mode() == Mode::Room),
    Action::new("room.storey", "Add a storey", |editor| begin_task(editor, Task::Storey))
        .icon("storey")
        .keys(&["A"])
        .menu(Menu::Level, 4)
        .checked(|editor| is_at(editor, Task::Storey)),
    Action::new("room.roof", "Add a roof", |editor| begin_task(editor, Task::Roof))
        .icon("roof")
        .keys(&["Shift+A"])
        .menu(Menu::Level, 4)
        .checked(|editor| is_at(editor, Task::Roof)),
    Action::new("brush.scatter", "Scatter", |editor| editor.workbench.place.scatter ^= true)
        .icon("scatter")
        .keys(&["J"])
        .bar(Bar::Brushes, 60)
        .enabled(has_piece_in_hand)
        .checked(|editor| has_piece_in_hand(editor) && editor.workbench.place.scatter),
    Action::new("level.replace_all", "Replace all of a piece…", |editor| {
        editor.arrangement.requests.push(Request::OpenReplaceAll(editor.workbench.place.piece()));
    })
    .keys(&["Ctrl+R"])
    .menu(Menu::Level, 4)
    .enabled(|editor| editor.level.document.level().piece_count() > 0),
];

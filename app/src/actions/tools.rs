//! Modes, brushes, and handling the piece in hand.

use gridwright_core::document::Direction;
use gridwright_core::plan::{Command, TiltPieces};
use gridwright_core::tools::{Adjustment, Brush, Mode};

use super::{Action, Bar, Menu};
use crate::editor::Editor;
use crate::keys::FORCE;
use crate::selecting;

macro_rules! mode {
    ($id:literal, $label:literal, $icon:literal, $key:literal, $place:literal, $mode:expr) => {
        Action::new($id, $label, |editor| editor.workbench.toggle_mode($mode))
            .icon($icon)
            .keys(&[$key])
            .menu(Menu::Edit, 2)
            .bar(Bar::Modes, $place)
            .checked(|editor| editor.workbench.mode() == $mode)
    };
}

macro_rules! brush {
    ($id:literal, $label:literal, $icon:literal, $key:literal, $place:literal, $brush:expr) => {
        Action::new($id, $label, |editor| editor.workbench.choose_brush($brush))
            .icon($icon)
            .keys(&[$key])
            .bar(Bar::Brushes, $place)
            .enabled(|editor| {
                !matches!(editor.workbench.mode(), Mode::Move | Mode::Info | Mode::Select | Mode::Measure | Mode::Room)
            })
            .checked(|editor| editor.workbench.brush == $brush)
    };
}

macro_rules! adjustment {
    ($id:literal, $label:literal, $key:literal, $adjustment:expr) => {
        Action::new($id, $label, |editor| selecting::adjust(editor, $adjustment))
            .keys(&[$key])
            .menu(Menu::Edit, 3)
            .repeating()
            .enabled(has_something_in_hand)
    };
}

fn has_something_in_hand(editor: &Editor) -> bool {
    let workbench = &editor.workbench;
    match workbench.mode() {
        Mode::Place => workbench.place.piece().is_some(),
        Mode::Move => workbench.lifted().is_some(),
        Mode::Select => workbench.select.is_carrying() || selecting::has_selection(editor),
        Mode::Demolish | Mode::Info | Mode::Measure => false,
        _ => true,
    }
}

fn can_tilt(editor: &Editor) -> bool {
    let (workbench, view) = (&editor.workbench, editor.level.document.view());
    has_something_in_hand(editor) && !workbench.select.is_carrying() && workbench.framed(view).frame().is_some()
}

fn tilt(editor: &mut Editor) {
    if selecting::has_selection(editor) {
        let targets = editor.workbench.select.selection().targets();
        editor.run(Command::Tilt(TiltPieces { targets, to: None }));
    } else if let Some((_, handling)) = editor.workbench.in_hand(editor.level.document.view()) {
        handling.tilt = handling.tilt.next();
    }
}

fn step(editor: &mut Editor, command: Command) {
    editor.workbench.cancel();
    editor.run(command);
}

pub(super) const ACTIONS: &[Action] = &[
    Action::new("edit.undo", "Undo", |editor| step(editor, Command::Undo))
        .icon("undo")
        .keys(&["Ctrl+Z"])
        .menu(Menu::Edit, 0)
        .bar(Bar::History, 0)
        .repeating()
        .enabled(|editor| editor.level.document.next_step(Direction::Undo).is_some()),
    Action::new("edit.redo", "Redo", |editor| step(editor, Command::Redo))
        .icon("redo")
        .keys(&["Ctrl+Y", "Ctrl+Shift+Z"])
        .menu(Menu::Edit, 0)
        .bar(Bar::History, 1)
        .repeating()
        .enabled(|editor| editor.level.document.next_step(Direction::Redo).is_some()),
    mode!("mode.place", "Place", "place", "B", 10, Mode::Place),
    mode!("mode.move", "Move", "move", "M", 50, Mode::Move),
    mode!("mode.demolish", "Demolish", "demolish", "X", 60, Mode::Demolish),
    mode!("mode.info", "Info", "info", "I", 70, Mode::Info),
    brush!("brush.single", "Single", "single", "P", 10, Brush::Single),
    brush!("brush.line", "Line", "line", "L", 20, Brush::Line),
    brush!("brush.rectangle", "Rectangle", "rectangle", "U", 30, Brush::Rectangle),
    brush!("brush.outline", "Outline", "outline", "Shift+U", 40, Brush::Outline),
    adjustment!("piece.rotate", "Rotate", "R", Adjustment::Rotate),
    adjustment!("piece.rotate_back", "Rotate back", "Shift+R", Adjustment::RotateBack),
    Action::new("piece.tilt", "Tilt onto the next side", tilt).keys(&["C"]).menu(Menu::Edit, 3).enabled(can_tilt),
    adjustment!("piece.flip_x", "Flip sideways", "V", Adjustment::FlipX),
    adjustment!("piece.flip_y", "Flip upside down", "Shift+V", Adjustment::FlipY),
    adjustment!("piece.raise", "Lift up", "Shift+PageUp", Adjustment::Raise),
    adjustment!("piece.lower", "Lift down", "Shift+PageDown", Adjustment::Lower),
    Action::new("tool.cancel", "Cancel, or leave the mode", |editor| editor.workbench.escape()).keys(&["Escape"]),
    Action::held(FORCE.id, "Force a refused edit (hold)").keys(FORCE.keys),
];

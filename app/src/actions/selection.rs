//! Selecting, and acting on the selection.

use glam::Vec3Swizzles;
use gridwright_core::grid::{Side, Turn};
use gridwright_core::plan::{Command, Transform};
use gridwright_core::tools::{Mode, Query};

use super::{Action, Bar, Menu};
use crate::arrangement::{ReportTab, SidebarTab, Window};
use crate::editor::Editor;
use crate::selecting::{self, clipboard, has_selection};

macro_rules! query {
    ($id:literal, $label:literal, $key:literal, $query:expr) => {
        Action::new($id, $label, |editor| selecting::expand(editor, $query)).keys(&[$key]).menu(Menu::Selection, 0)
    };
}

macro_rules! nudge {
    ($id:literal, $label:literal, $key:literal, $run:expr) => {
        Action::new($id, $label, $run).keys(&[$key]).repeating().enabled(has_selection)
    };
}

fn has_seed(editor: &Editor) -> bool {
    !editor.workbench.select.selection().is_empty() || editor.workbench.hovered().is_some()
}

/// `quarters` are counted anticlockwise from the right of the screen.
fn nudge(editor: &mut Editor, quarters: i32) {
    let toward = Side::toward(editor.viewport.camera.right().xz()).turned(Turn::new(quarters));
    let transform = editor.workbench.select.nudged(editor.level.document.view(), toward);
    selecting::transform(editor, transform);
}

fn change_storey(editor: &mut Editor, storeys: i16) {
    selecting::transform(editor, Transform { storeys, ..editor.workbench.select.transform() });
}

fn delete(editor: &mut Editor, cascade: bool) {
    let command: Command = editor.workbench.select.deletion(cascade, selecting::is_forcing(editor));
    editor.run(command);
}

pub(super) const ACTIONS: &[Action] = &[
    Action::new("mode.select", "Select", |editor| editor.workbench.set_mode(Mode::Select))
        .icon("select")
        .keys(&["S"])
        .menu(Menu::Edit, 2)
        .bar(Bar::Modes, 0)
        .checked(|editor| editor.workbench.mode() == Mode::Select),
    Action::new("mode.measure", "Measure", |editor| editor.workbench.toggle_mode(Mode::Measure))
        .icon("measure")
        .keys(&["K"])
        .menu(Menu::Level, 2)
        .bar(Bar::View, 0)
        .checked(|editor| editor.workbench.mode() == Mode::Measure),
    Action::new("edit.cut", "Cut", clipboard::cut).keys(&["Ctrl+X"]).menu(Menu::Edit, 1).enabled(has_selection),
    Action::new("edit.copy", "Copy", clipboard::copy).keys(&["Ctrl+C"]).menu(Menu::Edit, 1).enabled(has_selection),
    Action::new("edit.paste", "Paste", clipboard::paste).keys(&["Ctrl+V"]).menu(Menu::Edit, 1),
    Action::new("edit.duplicate", "Duplicate", clipboard::duplicate)
        .icon("duplicate")
        .keys(&["Ctrl+D"])
        .menu(Menu::Edit, 1)
        .enabled(has_selection),
    Action::new("edit.delete", "Delete", |editor| delete(editor, false))
        .icon("demolish")
        .keys(&["Delete", "Backspace"])
        .menu(Menu::Edit, 1)
        .enabled(has_selection),
    query!("select.all", "Select all", "Ctrl+A", Query::All),
    query!("select.others", "Invert the selection", "Ctrl+I", Query::Others),
    query!("select.storey", "Select the storey", "Alt+S", Query::Storey),
    query!("select.room", "Select the room", "Alt+R", Query::Room).enabled(has_seed),
    query!("select.same", "Select the same pieces", "Alt+P", Query::Same).enabled(has_seed),
    query!("select.connected", "Select what is connected", "Alt+C", Query::Connected).enabled(has_seed),
    Action::new("select.none", "Select nothing", |editor| _ = editor.workbench.select.clear())
        .keys(&["Ctrl+Shift+A"])
        .menu(Menu::Selection, 0)
        .enabled(has_selection),
    nudge!("selection.right", "Nudge right", "Right", |editor| nudge(editor, 0)),
    nudge!("selection.away", "Nudge away", "Up", |editor| nudge(editor, 1)),
    nudge!("selection.left", "Nudge left", "Left", |editor| nudge(editor, 2)),
    nudge!("selection.nearer", "Nudge nearer", "Down", |editor| nudge(editor, 3)),
    nudge!("selection.up", "Move up a storey", "Ctrl+Up", |editor| change_storey(editor, 1)).menu(Menu::Selection, 1),
    nudge!("selection.down", "Move down a storey", "Ctrl+Down", |editor| change_storey(editor, -1))
        .menu(Menu::Selection, 1),
    Action::new("selection.cascade", "Delete with dependants", |editor| delete(editor, true))
        .keys(&["Shift+Backspace"])
        .menu(Menu::Selection, 1)
        .enabled(has_selection),
    Action::new("selection.blueprint", "Save as blueprint…", |editor| editor.arrangement.open(Window::Blueprint))
        .icon("blueprint")
        .keys(&["Ctrl+B"])
        .menu(Menu::Selection, 1)
        .enabled(has_selection),
    Action::new("select.across", "Box across storeys", |editor| editor.workbench.select.across_storeys ^= true)
        .menu(Menu::Selection, 2)
        .checked(|editor| editor.workbench.select.across_storeys),
    Action::new("select.terrain", "Take the terrain too", |editor| editor.workbench.select.with_terrain ^= true)
        .menu(Menu::Selection, 2)
        .checked(|editor| editor.workbench.select.with_terrain),
    Action::new("view.links", "Show links", |editor| editor.preferences.show_links ^= true)
        .menu(Menu::View, 2)
        .checked(|editor| editor.preferences.show_links),
    Action::new("level.layers", "List layers", |editor| editor.arrangement.sidebar = SidebarTab::Layers)
        .menu(Menu::Level, 1),
    Action::new("level.outline", "List pieces", |editor| editor.arrangement.sidebar = SidebarTab::Outline)
        .menu(Menu::Level, 1),
    Action::new("level.history", "List history", |editor| editor.arrangement.reports = ReportTab::History)
        .menu(Menu::Level, 1),
    Action::new("level.statistics", "Show statistics", |editor| editor.arrangement.open(Window::Statistics))
        .menu(Menu::Level, 2),
];

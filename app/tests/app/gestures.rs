//! Keys, the camera, and gestures that go wrong.

use std::collections::BTreeSet;

use egui::{Event, Key, Modifiers, PointerButton};
use egui_kittest::kittest::Queryable;
use gridwright::actions;
use gridwright_core::tools::{Brush, Mode};

use crate::driver::{Driver, HUT};

#[test]
fn default_keys_are_real_and_do_not_clash() {
    let (mut keys, mut ids, mut labels) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for action in actions::all() {
        assert!(ids.insert(action.id) && labels.insert(action.label), "{} is not distinct", action.id);
        for key in action.keys {
            assert!(Key::from_name(key.rsplit('+').next().unwrap()).is_some(), "{key} is no key");
            assert!(keys.insert(*key), "{key} is bound twice");
        }
        let icon = action.icon.map(|icon| format!("{}/../icons/tools/{icon}.svg", env!("CARGO_MANIFEST_DIR")));
        assert!(icon.is_none_or(|icon| std::path::Path::new(&icon).exists()), "{} has no icon", action.id);
    }
}

#[test]
fn tool_keys_are_off_while_flying_or_typing() {
    let mut editor = Driver::new();
    editor.hover((0.5, 0.5, 0.0));
    editor.button(PointerButton::Secondary, true);
    let before = editor.editor().viewport.camera;
    editor.keys("X U W");
    editor.button(PointerButton::Secondary, false);
    assert_ne!(editor.editor().viewport.camera.target, before.target, "W flies");

    editor.harness.get_by_label("Search pieces").focus();
    editor.settle();
    editor.keys("X U");
    assert_eq!((editor.editor().workbench.mode(), editor.editor().workbench.brush), (Mode::Place, Brush::Single));
    editor.keys("Escape X");
    assert_eq!(editor.editor().workbench.mode(), Mode::Demolish);
    editor.keys("X");
    assert_eq!(editor.editor().workbench.mode(), Mode::Place, "the same key leaves the mode");
}

#[test]
fn losing_focus_or_escape_ends_a_drag_with_nothing_placed() {
    let mut editor = Driver::new();
    editor.choose("floor");
    editor.begin_drag((0.5, 0.5, 0.0), (3.5, 0.5, 0.0));
    editor.send(Event::WindowFocused(false));
    editor.send(Event::WindowFocused(true));
    editor.hover((3.5, 2.5, 0.0));
    editor.button(PointerButton::Primary, false);
    editor.begin_drag((0.5, 0.5, 0.0), (3.5, 0.5, 0.0));
    editor.keys("Escape");
    editor.button(PointerButton::Primary, false);
    assert_eq!(editor.count("floor"), 0);
}

#[test]
fn a_move_survives_orbiting_and_saving_and_undo_cancels_it() {
    let mut editor = Driver::new();
    editor.script(r#"Place(piece: "crate", at: Cell(0, 0)), Place(piece: "crate", at: Cell(3, 3))"#);
    let before = editor.text();
    editor.keys("M");
    editor.click((0.5, 0.5, 0.8));
    editor.button(PointerButton::Middle, true);
    editor.hover((1.5, 0.5, 0.0));
    editor.button(PointerButton::Middle, false);
    editor.keys("Ctrl+S");
    assert_eq!(std::fs::read_to_string(editor.in_project("levels/main.level.ron")).unwrap(), before);
    assert!(editor.editor().workbench.lifted().is_some());
    editor.keys("Ctrl+Z");
    assert_eq!((editor.editor().workbench.lifted(), editor.count("crate")), (None, 1));
    editor.keys("Ctrl+Y");
    assert_eq!(editor.text(), before);
}

#[test]
fn a_blocked_ghost_is_red_and_the_held_key_forces_it() {
    let mut editor = Driver::new();
    editor.choose("floor");
    editor.hover((0.5, 0.5, 0.0));
    let [red, _, blue, _] = editor.color_at((0.25, 0.25, 0.1));
    assert!(blue > red + 30, "an allowed ghost is blue");
    editor.choose("bed");
    editor.hover((0.5, 1.0, 0.0));
    let stripes = [0.2, 0.25, 0.3, 0.35].map(|x| editor.color_at((x, 0.4, 0.3)));
    assert!(stripes.iter().any(|[red, _, blue, _]| *red > blue.saturating_add(60)), "{stripes:?}");

    editor.click((0.5, 1.0, 0.0));
    assert_eq!(editor.count("bed"), 0);
    assert!(editor.shows("Hold Q to force"), "the reason stays up after a refused click");
    editor.set_key(Key::Q, true);
    editor.click((0.5, 1.0, 0.0));
    assert_eq!(editor.last_logged(), "Bed: placed, by force");
}

#[test]
fn shift_takes_dependants_and_ctrl_picks() {
    let mut editor = Driver::new();
    editor.script(HUT);
    editor.script(r#"Place(piece: "wall_lamp", at: Face(2, 2, North))"#);
    editor.hold(Modifiers::COMMAND);
    editor.click((0.3, 2.05, 0.6));
    assert_eq!(editor.editor().workbench.place.piece(), Some("wall".into()));
    editor.hold(Modifiers::NONE);
    editor.keys("X");
    editor.click((2.2, 2.05, 0.6));
    assert!(editor.last_logged().starts_with("Wall holds up"), "{}", editor.last_logged());
    editor.hold(Modifiers::SHIFT);
    editor.click((2.2, 2.05, 0.6));
    assert_eq!((editor.count("wall"), editor.count("wall_lamp")), (8, 0));
}

#[test]
fn the_wheel_zooms_to_the_cursor_and_with_ctrl_changes_storey() {
    let mut editor = Driver::new();
    let spot = (3.0, -2.0, 0.0);
    editor.hover(spot);
    let (position, distance) = (editor.position(spot), editor.editor().viewport.camera.distance);
    let wheel = |modifiers| Event::MouseWheel {
        unit: egui::MouseWheelUnit::Line,
        delta: egui::vec2(0.0, 2.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Unknown,
        modifiers,
    };
    editor.send(wheel(Modifiers::NONE));
    assert!(editor.editor().viewport.camera.distance < distance * 0.9);
    assert!(editor.position(spot).distance(position) < 1.0);
    editor.send(wheel(Modifiers::COMMAND));
    assert!(editor.shows("Storey 2"));
}

#[test]
fn an_idle_window_asks_for_no_frames() {
    let mut editor = Driver::new();
    editor.script(HUT);
    editor.choose("wall");
    editor.hover((4.0, 0.5, 0.0));
    editor.harness.run_steps(20);
    editor.wait_for("the last frame", |editor| !editor.harness.ctx.has_requested_repaint());
}

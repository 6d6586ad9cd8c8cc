//! The panels around the viewport.

use egui_kittest::kittest::Queryable;
use gridwright_core::level::Tilt;
use gridwright_core::tools::Mode;

use crate::driver::{Driver, HUT};
use crate::manual::fixtures::SCENE;

#[test]
fn a_problem_is_listed_filtered_flown_to_and_fixed() {
    let mut editor = Driver::new();
    editor.script(r#"Place(piece: "bed", at: Cell(40, 40), storey: 0, force: true), Place(piece: "post", at: Corner(-9, -9), force: true)"#);
    editor.harness.get_by_label_contains("Problems (").click();
    editor.settle();
    editor.enter("Filter problems", "no_support");
    assert!(!editor.shows("this corner"));
    editor.press("Bed needs a floor under all of it");
    let target = editor.editor().viewport.camera.target;
    assert!((target.x - 81.0).abs() < 1.0 && (target.z - 82.0).abs() < 1.0, "{target}");
    editor.press("Add Plank floor");
    assert_eq!(editor.count("floor"), 2);
    assert!(!editor.shows("Bed needs a floor"));

    editor.enter("Filter problems", "no_host");
    editor.harness.get_by_label_contains("this corner").click();
    editor.settle();
    editor.press("Waive");
    assert!(editor.text().contains(r#"waived: ["no_host"]"#) && !editor.shows("this corner"));
}

#[test]
fn rooms_are_named_and_a_gap_is_reported() {
    let mut editor = Driver::new();
    editor.script(HUT);
    editor.press("Rooms");
    editor.enter("Name the room at (0, 0)", "The \"snug\"");
    assert!(editor.text().contains(r#"name: "The \"snug\"""#));
    editor.keys("X");
    editor.click((0.3, 2.05, 0.6));
    assert!(editor.shows("Almost a room: 1 gap"));
}

#[test]
fn bounds_and_budget_are_set_in_the_panel_and_undone() {
    let mut editor = Driver::new();
    editor.script(HUT);
    let before = editor.text();
    editor.press("Limits");
    editor.press("Keep pieces within bounds");
    editor.enter("To x", "3");
    editor.harness.get_by_label("Limit wood").scroll_to_me();
    editor.harness.run_steps(8);
    editor.press("Limit wood");
    editor.enter("Budget of wood", "1");
    editor.choose("floor");
    editor.hover((4.5, 0.5, 0.0));
    assert!(editor.text().contains(r#"Settings(bounds: ((0, 0), (3, 1)), budget: {"wood": 1})"#), "{}", editor.text());
    assert!(editor.shows("outside the level's bounds") && editor.shows("the budget has 0 left"));
    editor.keys("Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z");
    assert_eq!(editor.text(), before);
}

#[test]
fn info_shows_how_a_piece_fits_and_the_inspector_names_it() {
    let mut editor = Driver::new();
    editor.script(HUT);
    let before = editor.text();
    editor.keys("I");
    editor.click((0.3, 2.05, 0.6));
    assert!(
        editor.shows("Edge(0, 1, South), storey 0") && editor.shows("unnamed, 6 cells") && editor.shows("Held up by")
    );
    assert_eq!(editor.text(), before);
    editor.enter("Piece name", "porch wall");
    assert!(editor.editor().level.document.view().target("porch wall").is_some());
}

#[test]
fn a_line_of_the_log_leads_to_its_place() {
    let mut editor = Driver::new();
    editor.script(r#"Place(piece: "floor", at: Cell(100, -50), storey: 2)"#);
    editor.press("Plank floor: placed");
    let target = editor.editor().viewport.camera.target;
    assert_eq!((target.x, target.z, editor.editor().workbench.storey()), (201.0, -99.0, 2));
}

#[test]
fn keys_can_be_rebound_and_a_clash_is_shown() {
    let mut editor = Driver::new();
    editor.press_menu("Edit", "Settings…");
    editor.enter("Search actions", "demolish");
    editor.press("Key for Demolish");
    editor.keys("M");
    assert!(editor.shows("Clashes with Move"));
    editor.press("Key for Demolish");
    editor.keys("Shift+J Escape X");
    assert_eq!(editor.editor().workbench.mode(), Mode::Place);
    editor.keys("Shift+J");
    assert_eq!(editor.editor().workbench.mode(), Mode::Demolish);
}

#[test]
fn the_palette_runs_an_action_by_part_of_its_name() {
    let mut editor = Driver::new();
    editor.keys("Ctrl+Shift+P");
    editor.enter("Type a command", "orthog");
    assert!(editor.editor().viewport.camera.orthographic);
}

#[test]
fn a_key_works_in_the_frame_after_a_window_closes() {
    let mut editor = Driver::new();
    editor.keys("F1");
    for key in [egui::Key::Escape, egui::Key::X] {
        let modifiers = egui::Modifiers::NONE;
        let press = egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        editor.harness.input_mut().events.push(press);
        editor.harness.step();
    }
    assert_eq!(editor.editor().workbench.mode(), Mode::Demolish);
}

#[test]
fn a_key_that_was_never_pressed_is_not_waited_for_when_settings_open_again() {
    let mut editor = Driver::new();
    editor.keys("Ctrl+Comma");
    editor.press("Key for New level");
    editor.press("Close");
    editor.keys("Ctrl+Comma J");
    assert!(editor.shows("Key for New level") && editor.editor().preferences.keys.is_empty());
}

#[test]
fn every_menu_fits_the_smallest_window() {
    let mut editor = Driver::new();
    // Measured in a tall window, where nothing pushes a long menu upward.
    for menu in ["File", "Edit", "Selection", "View", "Level", "Help"] {
        editor.open_menu(menu);
        let bottom =
            editor.harness.get_all_by_role(egui::Role::MenuItem).map(|it| it.rect().bottom()).fold(0.0, f32::max);
        assert!(bottom < 594.0, "{menu} reaches {bottom}");
        editor.keys("Escape");
    }
}

#[test]
fn the_inspector_tilts_the_piece_in_hand_on_a_gridmap_layer() {
    let mut editor = Driver::on_file("track.tscn", SCENE);
    editor.choose("road");
    editor.press_last("Tilt");
    editor.press_last("Top west");
    assert_eq!(editor.editor().workbench.place.handling.tilt, Tilt::West);
}

#[test]
fn the_tile_set_editor_undoes_its_own_edits_and_not_the_levels() {
    let mut editor = Driver::new();
    editor.script(HUT);
    let level = editor.text();
    editor.keys("T");
    editor.press("Edit tile sets");
    editor.press("Tile (0, 0)");
    editor.press("Clear its marks");
    editor.keys("Ctrl+Z Ctrl+Z");
    assert!(editor.shows("No pattern is missing"));
    editor.press("Redo in the tile set");
    assert!(editor.shows("1 pattern missing") && editor.text() == level);
}

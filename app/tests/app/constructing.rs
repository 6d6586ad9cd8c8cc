//! The room tool and the placing brushes, with mouse and keys.

use egui::Modifiers;

use crate::driver::Driver;

/// Opens a list of pieces and takes the best match.
fn pick(editor: &mut Driver, list: &str, name: &str) {
    editor.press(list);
    editor.enter("Find a piece", name);
}

#[test]
fn a_three_storey_shell_with_a_roof_takes_six_gestures() {
    let mut editor = Driver::new();
    editor.keys("O");
    editor.drag((-0.5, -0.5, 0.0), (1.5, 1.5, 0.0));
    editor.keys("A");
    editor.click((0.5, 1.0, 3.0));
    editor.click((0.5, 1.0, 6.0));
    editor.hold(Modifiers::SHIFT);
    editor.click((0.5, 1.0, 9.0));
    assert_eq!(["floor", "upper_floor", "wall_corner", "gable_3"].map(|id| editor.count(id)), [9, 18, 12, 2]);
    assert_eq!(editor.editor().workbench.storey(), 3, "the roof is in view");
    editor.hold(Modifiers::NONE);
    editor.keys("B");
    assert_eq!(editor.editor().workbench.storey(), 0, "furniture goes in the room");
}

#[test]
fn choosing_a_wall_changes_the_guesses() {
    let mut editor = Driver::new();
    editor.keys("O");
    pick(&mut editor, "Wall piece", "Hull wall");
    editor.drag((-1.5, -1.5, 0.0), (1.5, 1.5, 0.0));
    assert_eq!(["deck", "hull", "hull_corner"].map(|id| editor.count(id)), [16, 8, 4]);
}

#[test]
fn a_room_is_flooded_with_variants_which_are_then_replaced() {
    let mut editor = Driver::new();
    editor.script(r#"Fill(piece: "deck", shape: Rect, from: (-3, -3), to: (2, 2)), Clear(shape: Rect, from: (-2, -2), to: (1, 1))"#);
    editor.choose("floor");
    pick(&mut editor, "Add a variant", "Stone floor");
    editor.keys("G");
    editor.click((0.5, 0.5, 0.0));
    let stone = editor.count("stone_floor");
    assert!(stone > 0 && stone < 16 && stone + editor.count("floor") == 16);
    editor.keys("Ctrl+R");
    pick(&mut editor, "New piece", "Stone floor");
    editor.press(&format!("Replace {} pieces", 16 - stone));
    assert_eq!(editor.count("stone_floor"), 16);
}

#[test]
fn a_scatter_stroke_is_one_undo_step() {
    let mut editor = Driver::new();
    editor.choose("bush");
    editor.keys("J");
    editor.drag((-2.5, 0.5, 0.0), (2.5, 0.5, 0.0));
    assert!(editor.count("bush") > 8);
    editor.keys("Ctrl+Z");
    assert_eq!(editor.count("bush"), 0);
}

#[test]
fn a_new_roof_is_not_hidden_by_the_ghost_of_the_next() {
    let mut editor = Driver::new();
    editor.script(r#"Room(from: (-2, -2), to: (1, 1), style: {Wall: "wall"})"#);
    editor.keys("Shift+A");
    editor.click((0.5, 2.0, 2.0));
    editor.hover((-0.5, 0.5, 5.0));
    assert!(editor.editor().workbench.plan().is_none());
    editor.keys("V");
    assert!(editor.editor().workbench.plan().is_some());
}

//! Tabs, and ways of looking at a level.

use gridwright_core::grid::Slot;

use crate::driver::{Driver, HUT};

#[test]
fn each_tab_keeps_its_level_history_and_camera() {
    let mut editor = Driver::new();
    editor.script(HUT);
    editor.keys("7 PageUp");
    let camera = editor.editor().viewport.camera;
    editor.keys("Ctrl+N");
    editor.script(r#"Place(piece: "crate", at: Cell(0, 0))"#);
    assert_eq!((editor.count("floor"), editor.editor().workbench.storey()), (0, 0));
    editor.press("main");
    assert_eq!(
        (editor.count("floor"), editor.editor().viewport.camera, editor.editor().workbench.storey()),
        (6, camera, 1)
    );
    editor.keys("Ctrl+Z Ctrl+Tab");
    assert_eq!(editor.count("crate"), 1);
    editor.keys("Ctrl+O");
    editor.enter("Path", "main.level.ron");
    assert_eq!(
        (editor.editor().levels().count(), editor.count("floor"), editor.count("door")),
        (2, 6, 0),
        "it is not opened twice"
    );

    editor.keys("Ctrl+Q");
    assert!(editor.shows("Save changes to main?"));
    editor.press("Save");
    assert!(editor.shows("Save changes to untitled?"));
}

#[test]
fn a_level_reopens_as_it_was_seen_with_its_bookmarks() {
    let mut editor = Driver::new();
    editor.keys("3 Ctrl+2");
    let marked = editor.editor().viewport.camera;
    editor.keys("7");
    let last = editor.editor().viewport.camera;
    editor.keys("Ctrl+W Ctrl+O");
    editor.enter("Path", "main.level.ron");
    assert_eq!(editor.editor().viewport.camera, last);
    editor.keys("Alt+2");
    assert_eq!(editor.editor().viewport.camera, marked);
}

#[test]
fn the_plan_view_comes_and_goes_and_eye_height_stands_on_the_floor() {
    let mut editor = Driver::new();
    editor.script(HUT);
    let before = editor.editor().viewport.camera;
    editor.keys("9");
    assert!(editor.editor().viewport.camera.orthographic && editor.editor().viewport.tint_rooms);
    editor.keys("9");
    assert_eq!((editor.editor().viewport.camera, editor.editor().viewport.tint_rooms), (before, false));
    editor.keys("9");
    editor.hover((1.5, 0.5, 0.1));
    editor.keys("0");
    assert!(editor.editor().viewport.camera.eye().abs_diff_eq(glam::vec3(3.0, 1.75, 1.0), 0.01));
}

#[test]
fn a_tool_reaches_through_a_front_wall_that_is_seen_through() {
    let mut editor = Driver::new();
    editor.script(HUT);
    editor.choose("crate");
    editor.keys("Z");
    editor.click((0.5, 1.5, 0.1));
    let placed =
        editor.editor().level.document.level().pieces().find(|piece| piece.def == "crate").map(|piece| piece.slot);
    assert_eq!(placed, Some(Slot::Cell(0, 1)));
}

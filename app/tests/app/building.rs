//! A whole job, with mouse and keys alone.

use egui::PointerButton;
use gridwright_core::grid::Slot;

use crate::driver::Driver;

#[test]
fn a_two_room_house_is_built_changed_saved_reopened_and_exported() {
    let mut editor = Driver::new();
    editor.choose("floor");
    editor.keys("U");
    editor.begin_drag((-2.5, -1.5, 0.0), (2.5, 1.5, 0.0));
    assert!(editor.shows("6 × 4"));
    assert_eq!(editor.count("floor"), 0, "a drag changes nothing until it ends");
    editor.button(PointerButton::Primary, false);
    assert_eq!(editor.last_logged(), "Plank floor: placed 24");

    editor.choose("wall");
    editor.keys("P");
    editor.drag((0.02, -1.5, 0.1), (0.02, 1.5, 0.1));
    editor.keys("Shift+U");
    editor.drag((-2.5, -1.5, 0.1), (2.5, 1.5, 0.1));
    assert_eq!(editor.count("wall"), 24);
    editor.choose("door");
    editor.keys("P");
    editor.click((1.5, 2.05, 1.5));
    assert_eq!((editor.count("wall"), editor.count("door")), (23, 1));

    editor.choose("bed");
    editor.hover((-1.5, 4.0, 0.0));
    assert!(editor.shows("Bed needs a floor under all of it"));
    editor.click((2.5, -1.0, 0.1));
    editor.choose("crate");
    editor.click((3.5, 3.5, 0.0));

    editor.keys("T U");
    editor.press("Grass");
    editor.drag((-3.5, -2.5, 0.0), (3.5, 3.5, 0.0));
    assert!(editor.last_logged().starts_with("Grass: painted"));
    assert!(editor.editor().level.document.view().ground((3, 3).into()).is_some());

    editor.keys("P M");
    editor.click((3.5, 3.5, 0.8));
    assert!(editor.shows("Second click"));
    editor.click((-1.5, 3.5, 0.0));
    assert!(
        editor
            .editor()
            .level
            .document
            .level()
            .pieces()
            .any(|piece| piece.def == "crate" && piece.slot == Slot::Cell(-2, 3))
    );

    editor.keys("X");
    editor.click((-2.5, 2.05, 1.5));
    assert_eq!(editor.count("wall"), 22);
    editor.keys("Ctrl+Z");
    assert_eq!(editor.count("wall"), 23);

    let kit = editor.in_project("kits/starter/village.ron");
    let crate_def = |editor: &Driver| editor.editor().level.project.catalog().piece("crate".into()).unwrap().clone();
    let renamed = std::fs::read_to_string(&kit)
        .unwrap()
        .replace(&format!("name: \"{}\"", crate_def(&editor).name), "name: \"Tea chest\"");
    std::fs::write(&kit, renamed).unwrap();
    editor.wait_for("the reload", |editor| crate_def(editor).name == "Tea chest");

    let built = editor.text();
    editor.keys("Ctrl+S Ctrl+W");
    assert_eq!(editor.count("floor"), 0);
    editor.keys("Ctrl+O");
    editor.enter("Path", "main.level.ron");
    assert_eq!(editor.text(), built);

    editor.keys("Ctrl+Shift+E");
    editor.enter("Path", "house");
    let layout: serde_json::Value =
        serde_json::from_slice(&std::fs::read(editor.in_project("house.json")).unwrap()).unwrap();
    assert_eq!(layout["rooms"].as_array().unwrap().len(), 2);
    assert_eq!(layout["pieces"].as_array().unwrap().len(), editor.editor().level.document.level().piece_count());
}

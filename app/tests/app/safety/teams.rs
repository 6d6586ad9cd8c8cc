//! Comparing, merging and modding in the window.

use std::fs;

use super::{FLOOR, MAIN, level};
use crate::driver::{Driver, HUT};

#[test]
fn a_merge_and_a_settled_conflict_are_one_undo_step_each() {
    let mut editor = Driver::new();
    editor.script(r#"Place(piece: "crate", at: Cell(1, 1))"#);
    let mine = editor.text();
    fs::write(editor.in_project(MAIN), level(&format!(r#"{FLOOR} Cell("chair", 1, 1, 0)"#))).unwrap();
    editor.settle();
    editor.press("Merge changes");
    let merged = editor.text();
    assert!(editor.shows("1 conflict to settle") && editor.count("floor") == 1);
    editor.press("Keep the file in conflict 1");
    assert_eq!((editor.count("crate"), editor.count("chair"), editor.text().contains("Conflict")), (0, 1, false));
    editor.keys("Ctrl+Z");
    assert_eq!(editor.text(), merged);
    editor.keys("Ctrl+Z");
    assert_eq!(editor.text(), mine);
    editor.keys("Ctrl+Z");
    assert!(editor.editor().level.is_unsaved(), "the file is no longer the empty level");
}

#[test]
fn differences_are_coloured_and_follow_the_edits() {
    let mut editor = Driver::new();
    editor.script(r#"Place(piece: "floor", at: Cell(-2, 0), name: "old")"#);
    editor.keys("Ctrl+S");
    editor.press_menu("Level", "Compare with last save");
    assert!(editor.shows("No differences"));
    editor.script(r#"Remove(target: "old"), Place(piece: "floor", at: Cell(2, 0))"#);
    assert!(editor.shows("1 added") && editor.shows("1 removed"));
    let [red, green, ..] = editor.color_at((2.5, 0.5, 0.1)).map(i32::from);
    assert!(green > red + 30);
    editor.press("Done");
    let [red, green, ..] = editor.color_at((2.5, 0.5, 0.1)).map(i32::from);
    assert!(green < red + 30);
}

#[test]
fn a_mod_saves_only_its_difference_and_its_kit_overrides_the_projects() {
    let mut editor = Driver::new();
    editor.script(HUT);
    editor.keys("Ctrl+S");
    let (base, hut, folder) = (editor.in_project(MAIN), editor.text(), editor.scratch("my mod"));
    editor.press_menu("File", "Edit as mod…");
    editor.enter("Path", base.to_str().unwrap());
    editor.enter("Path", folder.to_str().unwrap());
    fs::write(folder.join("kits/mine.ron"), r#"[Piece(id: "crate", name: "Mimic", mount: Cell())]"#).unwrap();
    editor.wait_for("the mod's kit", |it| {
        it.editor().level.project.catalog().piece("crate".into()).unwrap().name == "Mimic"
    });
    assert_eq!(editor.editor().level.project.faults(), []);
    editor.script(r#"Place(piece: "crate", at: Cell(1, 0))"#);
    editor.keys("Ctrl+S");
    let text = fs::read_to_string(folder.join("main.mod.ron")).unwrap();
    assert!(text.contains("crate") && !text.contains("wall"), "{text}");
    assert_eq!(fs::read_to_string(base).unwrap(), hut);
    let reopened = gridwright::open_level::OpenLevel::open(&folder).unwrap();
    assert_eq!(gridwright_core::store::level_text(reopened.document.level()), editor.text());
}

#[test]
fn an_open_mod_follows_its_base() {
    let mut editor = Driver::new();
    let (base, folder) = (editor.in_project(MAIN), editor.scratch("my mod"));
    editor.press_menu("File", "Edit as mod…");
    editor.enter("Path", base.to_str().unwrap());
    editor.enter("Path", folder.to_str().unwrap());
    fs::write(&base, level(FLOOR)).unwrap();
    editor.wait_for("the new base", |editor| editor.count("floor") == 1);

    editor.script(r#"Place(piece: "deck", at: Cell(5, 5))"#);
    fs::write(&base, level(r#"Cell("stone_floor", 1, 0, 0),"#)).unwrap();
    editor.keys("Ctrl+Shift+E");
    editor.enter("Path", "early.json");
    assert!(editor.last_logged().ends_with("merge that first"), "{:?}", editor.log());
    editor.press_last("Merge changes");
    assert_eq!(["floor", "stone_floor", "deck"].map(|id| editor.count(id)), [0, 1, 1]);
    editor.keys("Ctrl+S");
    let text = fs::read_to_string(folder.join("main.mod.ron")).unwrap();
    assert!(text.contains("deck") && !text.contains("floor"), "{text}");
}

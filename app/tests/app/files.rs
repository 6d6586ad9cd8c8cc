//! Saving, and the questions that keep work from being lost.

use egui_kittest::kittest::Queryable;
use gridwright::open_level::OpenLevel;
use gridwright::preferences::Preferences;

use crate::driver::{Driver, HUT};

#[test]
fn unsaved_work_is_dropped_only_when_the_designer_says_so() {
    let mut editor = Driver::new();
    editor.script(HUT);
    let (built, file) = (editor.text(), editor.in_project("levels/main.level.ron"));
    editor.keys("Ctrl+W");
    editor.press("Cancel");
    assert_eq!(editor.text(), built);
    editor.keys("Ctrl+W");
    editor.press("Save");
    assert_eq!((std::fs::read_to_string(&file).unwrap(), editor.count("floor")), (built.clone(), 0));

    editor.script(HUT);
    editor.keys("Ctrl+W");
    editor.press("Save");
    editor.press("Cancel");
    assert_eq!(editor.text(), built, "cancelling the save cancels what was waiting for it");
    editor.keys("Ctrl+W");
    editor.press("Discard");
    assert_eq!(editor.count("floor"), 0);
}

#[test]
fn save_as_asks_before_replacing_and_keeps_a_level_with_its_project() {
    let mut editor = Driver::new();
    editor.keys("Ctrl+N");
    editor.script(HUT);
    editor.keys("Ctrl+S");
    editor.enter("Path", editor.scratch("lost").to_str().unwrap());
    assert!(editor.shows("must be inside a project"));
    editor.enter("Path", "main");
    assert!(editor.shows("is there already"));
    editor.enter("Path", "café cellar");
    let saved = editor.in_project("levels/café cellar.level.ron");
    assert_eq!(std::fs::read_to_string(&saved).unwrap(), editor.text());
    assert!(!editor.editor().level.document.is_modified());
    assert_eq!(Preferences::load(Some(&editor.scratch("config"))).unwrap().recent[0], saved);
}

#[test]
fn a_file_that_cannot_be_opened_costs_nothing() {
    let mut editor = Driver::new();
    editor.script(HUT);
    std::fs::write(editor.in_project("levels/bad.level.ron"), "[\nVersion(1),\nCell(\"floor\", 1,,").unwrap();
    editor.keys("Ctrl+O");
    editor.enter("Path", "bad.level.ron");
    assert!(editor.shows("bad.level.ron:3:"));
    editor.press("Cancel");
    assert_eq!(editor.count("floor"), 6);
}

#[test]
fn a_sample_is_saved_as_a_project_of_its_own() {
    let mut editor = Driver::on(|_| OpenLevel::sample("village").unwrap());
    editor.script(r#"Place(piece: "crate", at: Cell(500, 500))"#);
    editor.keys("Ctrl+S");
    editor.enter("Path", editor.scratch("mine").to_str().unwrap());
    let mut saved = OpenLevel::open(&editor.scratch("mine")).unwrap();
    assert_eq!(gridwright_core::store::level_text(saved.document.level()), editor.text());
    assert_eq!(saved.document.check(), []);
    let shipped = OpenLevel::sample("village").unwrap();
    assert_eq!(shipped.document.level().piece_count() + 1, saved.document.level().piece_count());
}

#[test]
fn a_level_changed_on_disk_is_reloaded_or_else_never_overwritten_unasked() {
    let mut editor = Driver::new();
    let file = editor.in_project("levels/main.level.ron");
    std::fs::write(&file, "[Version(1), Cell(\"crate\", 0, 0, 0)]").unwrap();
    editor.wait_for("the level to reload", |editor| editor.count("crate") == 1);

    editor.script(r#"Place(piece: "floor", at: Cell(4, 4))"#);
    let theirs = "[Version(1), Cell(\"crate\", 0, 0, 0), Cell(\"crate\", 1, 0, 0)]";
    std::fs::write(&file, theirs).unwrap();
    editor.keys("Ctrl+S");
    assert!(editor.harness.query_by_label("Overwrite").is_some());
    assert_eq!((std::fs::read_to_string(&file).unwrap().as_str(), editor.count("floor")), (theirs, 1));
}

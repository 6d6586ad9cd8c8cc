//! Exporting from the File menu.

use std::fs;

use gridwright::open_level::OpenLevel;
use gridwright::starter;
use gridwright_core::exchange::{Axes, Layout};

use super::list_targets;
use crate::driver::{Driver, HUT};

fn finish(editor: &mut Driver) {
    editor.wait_for("the export", |editor| !editor.editor().exports.is_busy());
}

#[test]
fn each_format_is_in_the_menu_and_nobodys_file_is_replaced() {
    let mut editor = Driver::new();
    editor.script(HUT);
    for (item, file) in
        [("Export as glTF…", "hut.glb"), ("Export for Godot…", "hut.tscn"), ("Export floor plans…", "hut.png")]
    {
        editor.press_menu("File", item);
        editor.enter("Path", "hut");
        finish(&mut editor);
        assert!(editor.in_project(file).is_file());
        assert!(editor.last_logged().starts_with(&format!("Exported 16 pieces to {file}")), "{:?}", editor.log());
    }
    fs::write(editor.in_project("theirs.json"), "{}").unwrap();
    editor.keys("Ctrl+Shift+E");
    editor.enter("Path", "theirs");
    editor.press("Replace");
    assert!(editor.shows("left as it is"));
    assert_eq!(fs::read_to_string(editor.in_project("theirs.json")).unwrap(), "{}");
}

#[test]
fn an_export_repeats_by_key_and_on_save_with_its_options() {
    let mut editor = Driver::new();
    let exported =
        |editor: &Driver| Layout::open(editor.in_project("a.ron")).map(|it| (it.pieces.len(), it.axes)).unwrap();
    editor.keys("Ctrl+E");
    editor.enter("Path", "a.ron");
    editor.script(HUT);
    editor.keys("Ctrl+S");
    assert_eq!(exported(&editor), (0, Axes::Godot));
    editor.press_menu("File", "Export options…");
    editor.press("Unity: left-handed, Y up, metres");
    editor.keys("Ctrl+E");
    assert_eq!(exported(&editor), (16, Axes::Unity));
    editor.press_menu("File", "Export on save");
    editor.script(r#"Place(piece: "floor", at: Cell(5, 5))"#);
    editor.keys("Ctrl+S");
    assert_eq!(exported(&editor), (17, Axes::Unity));
    assert!(fs::read_to_string(editor.scratch("config/exports.ron")).unwrap().contains("on_save: true"));
}

#[test]
fn the_projects_targets_cover_open_and_closed_levels() {
    let mut editor = Driver::on(|folder| {
        let level = starter::create_project(&folder.join("game")).unwrap();
        fs::copy(&level, level.with_file_name("cave.level.ron")).unwrap();
        list_targets(&folder.join("game"), r#"Export(to: "out/{level}.json")"#);
        OpenLevel::open(&level).unwrap()
    });
    editor.script(HUT);
    editor.press_menu("File", "Export the project's targets");
    finish(&mut editor);
    let counts =
        ["out/main.json", "out/cave.json"].map(|file| Layout::open(editor.in_project(file)).unwrap().pieces.len());
    assert_eq!(counts, [16, 0]);
}

//! Work that outlives its editor, and files that change under one.

use std::fs;
use std::path::Path;

use gridwright::open_level::{OpenLevel, recovery_folder};
use gridwright::starter;

use super::{FLOOR, MAIN, level};
use crate::driver::{Driver, HUT};

fn start(home: &Path) -> Driver {
    if !home.join("game").exists() {
        starter::create_project(&home.join("game")).unwrap();
    }
    Driver::with_state(Some(home.join("state")), |_| OpenLevel::open(&home.join("game")).unwrap())
}

#[test]
fn every_tab_comes_back_despite_junk_but_not_to_an_editor_that_runs_beside_it() {
    let home = tempfile::tempdir().unwrap();
    let journals = recovery_folder(&home.path().join("state"));
    fs::create_dir_all(journals.join("folder.journal")).unwrap();
    fs::write(journals.join("junk.journal"), b"99999999999999 \xff\n\0").unwrap();
    let mut editor = start(home.path());
    editor.script(r#"Place(piece: "crate", at: Cell(1, 1))"#);
    editor.keys("Ctrl+N");
    editor.script(HUT);
    let hut = editor.text();
    assert!(!start(home.path()).shows("Recover unsaved work"));
    drop(editor);

    fs::write(home.path().join("game").join(MAIN), level(FLOOR)).unwrap();
    let mut editor = start(home.path());
    editor.press("Recover main");
    assert_eq!((editor.count("crate"), editor.count("floor")), (1, 1), "it is merged with the newer file");
    editor.press("Recover untitled");
    assert_eq!(editor.text(), hut);
    editor.keys("Ctrl+W");
    editor.press("Discard");
    editor.keys("Ctrl+S");
    drop(editor);
    assert_eq!(journals.read_dir().unwrap().count(), 2, "only the junk is left");
}

#[test]
fn a_change_to_a_samples_kits_is_asked_about_and_recovered() {
    let home = tempfile::tempdir().unwrap();
    let state = home.path().join("state");
    let mut editor =
        Driver::with_state(Some(state.clone()), |_| OpenLevel::sample_in(Some(&state), "station").unwrap());
    fs::write(editor.in_project("kits/mine.ron"), r#"[Piece(id: "totem", mount: Cell())]"#).unwrap();
    editor.keys("Ctrl+W");
    assert!(editor.shows("the sample's kits"));
    editor.press("Cancel");
    let text = editor.text();
    drop(editor);
    let mut editor = start(home.path());
    editor.press("Recover station (sample)");
    assert_eq!(editor.text(), text);
    assert!(
        editor.editor().level.is_scratch() && editor.editor().level.project.catalog().piece("totem".into()).is_some()
    );
}

#[test]
fn a_deleted_level_is_unsaved_and_journalled_whole() {
    let home = tempfile::tempdir().unwrap();
    let mut editor = start(home.path());
    editor.script(HUT);
    editor.keys("Ctrl+S");
    let (file, hut) = (editor.in_project(MAIN), editor.text());
    fs::remove_file(&file).unwrap();
    editor.keys("Ctrl+W");
    editor.press("Cancel");
    drop(editor);
    let mut editor = start(home.path());
    editor.press("Recover main");
    editor.press("Save it again");
    assert_eq!(fs::read_to_string(file).unwrap(), hut);
}

#[test]
fn a_refused_save_leaves_the_level_unsaved() {
    let mut editor = Driver::new();
    editor.script(HUT);
    let file = editor.in_project(MAIN);
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    editor.keys("Ctrl+S");
    assert!(editor.last_logged().contains("read-only") && editor.editor().level.is_unsaved());
}

#[test]
fn a_large_level_is_saved_off_the_windows_thread() {
    let mut editor = Driver::new();
    editor.script(r#"Paint(terrain: "grass", shape: Line, from: (0, 0), to: (9000, 0))"#);
    gridwright::files::save(editor.harness.state_mut());
    assert!(editor.editor().is_working());
    editor.settle();
    assert_eq!(fs::read_to_string(editor.in_project(MAIN)).unwrap(), editor.text());
    assert!(!editor.editor().level.is_unsaved());

    editor.script(HUT);
    let (file, built) = (editor.in_project(MAIN), editor.text());
    gridwright::files::save(editor.harness.state_mut());
    gridwright::files::new_level(editor.harness.state_mut());
    editor.settle();
    assert_eq!(
        (fs::read_to_string(file).unwrap(), editor.editor().level.path()),
        (built, None),
        "it stays with its tab"
    );
}

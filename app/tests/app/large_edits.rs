//! Edits that are made on another thread: they end as small ones do, and can be cancelled.

use egui::{Event, Key, Modifiers};
use gridwright::editor::Editor;
use gridwright::open_level::{OpenLevel, recovery_folder};
use gridwright::{actions, files, selecting};
use gridwright_core::file::parse_ron;
use gridwright_core::grid::Cell;
use gridwright_core::plan::{Command, Transform};
use gridwright_core::progress::Progress;
use gridwright_core::tools::{Brush, Mode};

use crate::driver::Driver;

const FIELD: &str = r#"Fill(piece: "floor", shape: Rect, from: (0, 0), to: (349, 349))"#;
const FLOORS: usize = 350 * 350;

/// The keys go down in one frame, and the editor is left as that frame leaves it.
fn press_at_once(editor: &mut Driver, chords: &[(Modifiers, Key)]) {
    let event = |&(modifiers, key)| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    editor.harness.input_mut().events.extend(chords.iter().map(event));
    editor.harness.step();
}

fn selected(editor: &Driver) -> usize {
    editor.editor().workbench.select.selection().len()
}

#[test]
fn a_large_edit_is_one_step_and_is_in_the_journal() {
    let state = tempfile::tempdir().unwrap();
    let mut editor = Driver::with_state(Some(state.path().into()), |folder| {
        OpenLevel::open(&gridwright::starter::create_project(folder).unwrap()).unwrap()
    });
    editor.harness.state_mut().run(parse_ron(FIELD, "command".as_ref()).unwrap());
    editor.settle();
    assert_eq!((editor.count("floor"), editor.editor().level.document.history()), (FLOORS, vec!["Place Plank floor"]));
    editor.keys("Ctrl+Z");
    assert!(editor.count("floor") == 0 && !editor.editor().level.is_unsaved());
    editor.keys("Ctrl+Y");
    assert!(editor.harness.state_mut().level.flush_journal()());

    let built = editor.text();
    let blank = editor.editor().level.sibling();
    editor.harness.state_mut().level = blank;
    let journals = gridwright_core::store::Abandoned::all_in(&recovery_folder(state.path()));
    editor.harness.state_mut().level = OpenLevel::recover(&journals[0], state.path()).unwrap();
    assert!(editor.text() == built);
}

#[test]
fn escape_leaves_level_history_and_selection_as_they_were() {
    let mut editor = Driver::new();
    editor.script(FIELD);
    editor.keys("Ctrl+A");
    let before = editor.text();
    let nudge = Transform { by: Cell::new(1, 0), ..editor.editor().workbench.select.transform() };
    selecting::transform(editor.harness.state_mut(), nudge);
    editor.harness.step();
    assert!(editor.shows("Working…") && editor.shows("Progress"));
    editor.keys("Escape");
    assert_eq!((editor.last_logged(), selected(&editor)), ("Cancelled; the level is as it was", FLOORS));
    assert!(editor.text() == before && editor.editor().level.document.steps_done() == 1);
}

#[test]
fn a_box_that_is_worked_out_elsewhere_selects_what_is_in_it() {
    let mut editor = Driver::new();
    editor.script(FIELD);
    editor.harness.state_mut().viewport.frame_all();
    editor.harness.state_mut().workbench.set_mode(Mode::Select);
    editor.settle();
    editor.drag((60.5, 60.5, 0.0), (189.5, 189.5, 0.0));
    assert_eq!(selected(&editor), 130 * 130);
}

#[test]
fn a_comparison_catches_up_with_a_large_edit() {
    let mut editor = Driver::new();
    actions::by_id("team.compare_saved").unwrap().run_if_enabled(editor.harness.state_mut());
    editor.script(FIELD);
    editor.script("Clear(shape: Rect, from: (0, 0), to: (9, 9))");
    assert_eq!(editor.editor().level.comparison.as_ref().unwrap().diff.added.len(), FLOORS - 100);
}

#[test]
fn a_large_drag_is_committed_and_leaves_no_refusal_under_the_pointer() {
    let mut editor = Driver::new();
    editor.script(r#"Place(piece: "floor", at: Cell(-90, -90)), Place(piece: "floor", at: Cell(200, 200))"#);
    let Editor { viewport, workbench, .. } = editor.harness.state_mut();
    viewport.frame_all();
    workbench.choose_piece("floor".into());
    workbench.brush = Brush::Rectangle;
    editor.settle();
    editor.drag((0.5, 0.5, 0.0), (119.5, 119.5, 0.0));
    assert_eq!(editor.count("floor"), 2 + 120 * 120);
    assert!(editor.editor().workbench.plan().is_none());
}

#[test]
fn an_edit_never_lands_in_a_level_that_was_being_opened() {
    let mut editor = Driver::new();
    editor.script(FIELD);
    let other = editor.in_project("levels/other.level.ron");
    std::fs::write(&other, editor.text()).unwrap();
    files::open_path(editor.harness.state_mut(), other.clone());
    editor.harness.state_mut().run(parse_ron(r#"Place(piece: "floor", at: Cell(-5, -5))"#, "it".as_ref()).unwrap());
    editor.settle();
    let level = &editor.editor().level;
    assert_eq!((level.title().as_str(), level.is_unsaved(), editor.count("floor")), ("other", false, FLOORS));
}

#[test]
fn a_drag_that_is_let_go_during_a_save_ends() {
    let mut editor = Driver::new();
    editor.script(FIELD);
    editor.choose("floor");
    editor.harness.state_mut().workbench.brush = Brush::Rectangle;
    editor.begin_drag((0.5, 0.5, 0.0), (2.5, 2.5, 0.0));
    assert!(editor.editor().workbench.stroke().is_some());
    files::save(editor.harness.state_mut());
    editor.button(egui::PointerButton::Primary, false);
    assert!(editor.editor().workbench.stroke().is_none());
}

#[test]
fn a_key_in_the_frame_that_began_a_job_does_nothing() {
    let mut editor = Driver::new();
    editor.script(FIELD);
    press_at_once(&mut editor, &[(Modifiers::COMMAND, Key::S), (Modifiers::COMMAND, Key::Z)]);
    editor.settle();
    assert_eq!((editor.count("floor"), editor.editor().level.is_unsaved()), (FLOORS, false));
}

#[test]
fn a_cancelled_save_makes_no_folder() {
    let (mut editor, progress) = (Driver::new(), Progress::default());
    let path = editor.in_project("levels/new/attic.level.ron");
    let [first, second] = [(); 2].map(|()| editor.harness.state_mut().level.encoding(&path)().unwrap());
    progress.cancel();
    assert!(progress.watch(|| first.write()).is_err() && !editor.in_project("levels/new").exists());
    second.write().unwrap();
    assert!(path.is_file());
}

#[test]
fn undoing_a_large_edit_back_to_the_save_leaves_no_journal() {
    let state = tempfile::tempdir().unwrap();
    let mut level = OpenLevel::open(&gridwright::starter::create_project(&state.path().join("game")).unwrap()).unwrap();
    level.journal_in(state.path());
    let journals = || std::fs::read_dir(recovery_folder(state.path())).unwrap().count();
    level.document.run(parse_ron(FIELD, "command".as_ref()).unwrap());
    assert!(level.flush_journal()() && journals() == 1);
    level.document.run(Command::Undo);
    level.record_edits();
    assert_eq!(journals(), 0);
}

#[test]
fn a_cancelled_kit_reload_keeps_the_definitions_until_it_is_asked_for_again() {
    let mut editor = Driver::new();
    let (file, kit) = (editor.in_project("kits/slab.ron"), r#"[Piece(id: "slab", mount: Cell(size: (1, 1)))]"#);
    let depth = |editor: &Driver| {
        let def = editor.editor().level.document.level().catalog().piece("slab".into()).cloned();
        def.map(|def| def.layout(Default::default(), false).footprint.size.z)
    };
    std::fs::write(&file, kit).unwrap();
    editor.wait_for("the kit", |editor| depth(editor) == Some(1));
    editor.script(&FIELD.replace("floor", "slab").replace("349", "599"));
    std::fs::write(&file, kit.replace("(1, 1)", "(1, 2)")).unwrap();
    editor.wait_for("the reload to begin", |editor| editor.editor().is_working());
    press_at_once(&mut editor, &[(Modifiers::NONE, Key::Escape)]);
    assert_eq!(
        (editor.last_logged(), depth(&editor)),
        ("Cancelled; File > Reload kits reads the files again", Some(1))
    );
    editor.press_menu("File", "Reload kits");
    editor.wait_for("the reload", |editor| depth(editor) == Some(2));
}

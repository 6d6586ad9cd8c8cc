//! Selecting in the window, and the panels that list the level.

use egui::{Event, OutputCommand};
use egui_kittest::kittest::Queryable;

use crate::driver::{Driver, HUT};

fn selected(editor: &Driver) -> usize {
    editor.editor().workbench.select.selection().len()
}

fn hut_selected() -> Driver {
    let mut editor = Driver::new();
    editor.script(HUT);
    editor.keys("S");
    editor.drag((-1.5, -1.5, 0.0), (3.5, 2.5, 0.0));
    assert_eq!(selected(&editor), 16);
    editor
}

#[test]
fn keys_transform_the_selection_and_the_history_goes_back() {
    let mut editor = hut_selected();
    let before = editor.text();
    editor.keys("V Left");
    assert_ne!(editor.text(), before);
    editor.keys("Ctrl+Z Ctrl+Z R Delete");
    assert_eq!((editor.count("floor"), selected(&editor)), (0, 0));
    editor.press("History");
    editor.press("3. Place Door");
    assert_eq!((editor.text(), selected(&editor)), (before, 16));
}

#[test]
fn escape_closes_a_menu_and_keeps_the_selection() {
    let mut editor = hut_selected();
    editor.press("Selection");
    editor.keys("Escape");
    assert_eq!((editor.shows("Invert the selection"), selected(&editor)), (false, 16));
}

#[test]
fn the_clipboard_is_text_and_bad_text_is_explained() {
    let mut editor = hut_selected();
    editor.harness.event(Event::Copy);
    editor.harness.step();
    let commands = &editor.harness.output().platform_output.commands;
    let Some(OutputCommand::CopyText(text)) = commands.first().cloned() else { panic!("nothing was copied") };
    for bad in ["hello", &text[..text.len() / 2], "// Gridwright pieces\n(size: (-1, 0))"] {
        editor.send(Event::Paste(bad.into()));
        assert!(editor.last_logged().starts_with("The clipboard cannot be pasted"), "{bad}");
    }
    editor.keys("Ctrl+N");
    editor.send(Event::Paste(text));
    editor.click((0.5, 0.5, 0.0));
    assert_eq!((editor.count("floor"), editor.count("door"), selected(&editor)), (6, 1, 16));
}

#[test]
fn a_blueprint_is_saved_to_the_catalog_and_stamped() {
    let mut editor = hut_selected();
    editor.keys("Ctrl+B");
    editor.enter("Blueprint name", "Small hut");
    editor.wait_for("the blueprint", |editor| editor.harness.query_by_label("Small hut").is_some());
    editor.press("Small hut");
    editor.keys("R");
    editor.click((-3.0, -1.5, 0.0));
    assert_eq!(editor.count("door"), 2);
    assert_eq!(editor.editor().log.notice().unwrap().text, "Saved the blueprint Small hut");

    editor.harness.get_by_label("Small hut").click_secondary();
    editor.settle();
    editor.press("Delete the blueprint's file");
    assert!(editor.in_project("kits/blueprints/small_hut.ron").exists(), "it asks first");
    editor.press("Delete the file");
    editor.wait_for("it to go", |editor| editor.editor().level.project.catalog().blueprints().is_empty());
    editor.settle();
    assert_eq!(editor.editor().log.notice().unwrap().text, "Deleted the blueprint small_hut");
}

#[test]
fn the_inspector_picks_links_and_sizes_regions() {
    let mut editor = Driver::new();
    editor.script(r#"Place(piece: "trigger", at: Free(0, 0, 0), name: "trap"), Place(piece: "floor", at: Cell(3, 0))"#);
    editor.press_menu("Level", "List pieces");
    editor.enter("Search the level", "tra");
    editor.press("trap");
    editor.enter("Size X", "5");
    editor.keys("Home");
    editor.press("Pick target in the level");
    editor.click((3.5, 0.5, 0.0));
    let view = editor.editor().level.document.view();
    let trap = view.target("trap").unwrap();
    assert_eq!(
        (trap.size().x, trap.links().map(|id| view.piece(id).unwrap().piece.def).next()),
        (5.0, Some("floor".into()))
    );
}

#[test]
fn a_layer_hides_its_pieces() {
    let mut editor = hut_selected();
    editor.press_menu("Level", "List layers");
    editor.press("New layer");
    editor.press("Move the selection to Layer 1");
    editor.enter("Name of Layer 1", "Hut");
    editor.keys("Escape");
    let shown = editor.color_at((1.0, 2.0, 1.0));
    editor.press("Hide Hut");
    assert_ne!(editor.color_at((1.0, 2.0, 1.0)), shown);
    editor.keys("Ctrl+A");
    assert_eq!(selected(&editor), 0);
    editor.press("Show Hut");
    editor.press("Select the pieces of Hut");
    assert_eq!(selected(&editor), 16);
    editor.press_menu("Level", "Show statistics");
    assert!(editor.shows("3 × 2"));
}

#[test]
fn the_designer_draws_a_pattern_for_blocked_ghosts() {
    let mut editor = Driver::new();
    editor.keys("Ctrl+Comma");
    editor.press("Own");
    let before = editor.editor().preferences.own_pattern[1];
    editor.press("Pattern row 2 column 3");
    assert_eq!(editor.editor().preferences.own_pattern[1], before ^ 4);
}

#[test]
fn a_large_selection_is_edited_in_the_background_as_one_step() {
    let mut editor = Driver::new();
    editor.script(r#"Fill(piece: "floor", shape: Rect, from: (0, 0), to: (189, 189))"#);
    let before = editor.text();
    editor.keys("Ctrl+A");
    assert_eq!(selected(&editor), 190 * 190);
    editor.keys("Left");
    assert_eq!((editor.last_logged(), selected(&editor)), ("Pieces: moved 36,100", 190 * 190));
    editor.keys("Ctrl+Z");
    assert!(editor.text() == before);
    editor.keys("Delete");
    assert_eq!(editor.count("floor"), 0);
}

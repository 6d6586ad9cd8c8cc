//! Terrain in the window.

use crate::driver::Driver;
use gridwright::open_level::OpenLevel;
use gridwright_core::catalog::TileKey;
use gridwright_core::grid::Cell;
use gridwright_core::store::Project;

const FIELD: &str = r#"Paint(terrain: "grass", shape: Rect, from: (-4, -4), to: (4, 4))"#;

fn on_a_field() -> Driver {
    let mut driver = Driver::new();
    driver.script(FIELD);
    driver.keys("T");
    driver
}

#[test]
fn a_stroke_is_previewed_as_it_will_be_and_is_the_same_as_its_command() {
    let mut driver = on_a_field();
    let (before, grass) = (driver.text(), driver.color_at((1.5, 0.5, 0.0)));
    driver.press("Stream");
    driver.begin_drag((-1.5, 0.5, 0.0), (2.5, 0.5, 0.0));
    let previewed = driver.color_at((1.5, 0.5, 0.0));
    assert!(previewed[2] > grass[2] + 60 && driver.text() == before);
    driver.button(egui::PointerButton::Primary, false);
    assert_eq!(driver.color_at((1.5, 0.5, 0.0)), previewed);

    let painted = driver.text();
    driver.keys("Ctrl+Z");
    assert_eq!(driver.text(), before);
    driver.script(r#"Paint(terrain: "stream", from: (-2, 0), to: (2, 0))"#);
    assert_eq!(driver.text(), painted);
}

#[test]
fn flood_and_sculpt_have_their_keys() {
    let mut driver = on_a_field();
    driver.press("Sand");
    driver.keys("G");
    driver.click((0.5, 0.5, 0.0));
    assert!(!driver.text().contains("grass"));
    driver.keys("G H");
    driver.press("Cliff");
    driver.click((0.5, 0.5, 0.0));
    assert_eq!(driver.editor().level.document.view().ground(Cell::new(0, 0)).unwrap().heights, [2; 4]);
}

#[test]
fn a_layer_is_added_renamed_stamped_on_hidden_and_locked() {
    let mut driver = on_a_field();
    driver.press("Add layer");
    driver.press("Rename layer");
    driver.send(egui::Event::Text("Hay".into()));
    driver.keys("Enter N");
    let grass = driver.color_at((0.5, 0.5, 0.0));
    driver.press("Tile (4, 3)");
    driver.keys("R");
    driver.click((0.5, 0.5, 0.0));
    assert!(driver.text().contains(r#"Stamp("layer_2", (set: "field", tile: (4, 3), yaw: 90), 0, 0, 1)"#));
    assert_ne!(driver.color_at((0.5, 0.5, 0.0)), grass);
    driver.press("Hide Hay");
    assert_eq!(driver.color_at((0.5, 0.5, 0.0)), grass);
    driver.press("Lock Hay");
    driver.click((2.5, 0.5, 0.0));
    assert!(driver.last_logged().contains("Hay is locked"), "{}", driver.last_logged());
}

#[test]
fn the_tile_set_editor_shows_what_is_missing_and_saves_into_the_kit_file() {
    let mut driver = on_a_field();
    driver.press("Edit tile sets");
    assert!(driver.shows("No pattern is missing"));
    driver.press("Tile (0, 0)");
    driver.press("Clear its marks");
    assert!(driver.shows("Missing: field at SW; other at NW, NE, SE"));
    driver.press("Save tile set");
    driver.wait_for("the set to reload", |driver| {
        driver.editor().level.project.catalog().tile_set("field".into()).unwrap().listed(TileKey::At(0, 0)).is_none()
    });
    assert!(
        std::fs::read_to_string(driver.in_project("kits/terrain/field.ron")).unwrap().starts_with("// Tilled soil")
    );
    driver.press("16 corners");
    assert!(driver.shows("No pattern is missing"));
}

#[test]
fn the_starter_kit_has_every_pattern_and_file() {
    let folder = tempfile::tempdir().unwrap();
    let project =
        gridwright_core::store::Project::open(&gridwright::starter::create_project(folder.path()).unwrap()).unwrap();
    assert_eq!(project.all_faults(), []);
    let missing: Vec<_> = project.catalog().tile_sets().iter().map(|set| set.table.missing().len()).collect();
    assert_eq!(missing, [0; 3]);
}

#[test]
fn an_empty_project_gets_its_first_terrain_in_the_window() {
    let mut driver = Driver::on(|folder| OpenLevel::open(&Project::create_empty(folder).unwrap()).unwrap());
    let view = driver.editor().viewport.rect;
    driver.keys("T");
    driver.harness.run_steps(20);
    assert_eq!(driver.editor().viewport.rect, view, "the form does not widen its panel");
    driver.enter("Terrain name", "Wet \"sand\"");
    driver.wait_for("the terrain", |it| it.editor().level.project.catalog().terrain("wet_sand".into()).is_some());
    driver.click((0.5, 0.5, 0.0));
    assert_eq!(driver.last_logged(), "Wet \"sand\": painted");
    assert!(!driver.shows("Terrain name"));
    driver.press("Add a terrain");
    driver.send(egui::Event::Text("Mud".into()));
    driver.keys("Enter");
    driver.wait_for("the second", |it| it.editor().level.project.catalog().terrain("mud".into()).is_some());
}

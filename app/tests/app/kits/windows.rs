use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridwright_core::grid::MountKind;

use crate::desk::Desk;
use crate::driver::Driver;

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

const KIT: &str = "[\r\n    // Ours\r\n    Piece(id: \"hedge\", mount: Edge(), tags: [\"green\"]), // trim it\r\n    Piece(id: \"urn\", mount: Free()),\r\n]\r\n";

fn editing(desk: &Desk) -> Driver {
    desk.write("game/kits/own.ron", KIT);
    let mut window = desk.window();
    window.keys("F4");
    window
}

#[test]
fn a_dropped_folder_is_reviewed_and_corrected_before_it_is_written() {
    let desk = Desk::new();
    let mut window = desk.window();
    window.harness.input_mut().dropped_files.push(Arc::new(Dropped(desk.path("Navette spatiale"))));
    window.press_last("Include Deck");
    window.press_last("Kind of Canister");
    window.press_last("Post");
    assert!(!desk.path("game/kits/Navette spatiale").exists());
    window.press_last("Add 2 pieces");
    window.wait_for("the kit", |window| window.editor().level.project.catalog().pieces().len() == 2);
    let catalog = window.editor().level.project.catalog();
    assert_eq!(catalog.piece("Canister".into()).unwrap().kind, MountKind::Corner);
    assert_eq!(catalog.project.grid().cell().x, 3.0);
    assert!(window.shows("Bulkhead") && !desk.path("game/kits/Navette spatiale/Deck.obj").exists());
}

#[test]
fn one_change_goes_to_every_selected_piece_and_the_rest_of_the_file_stays() {
    let desk = Desk::new();
    let mut window = editing(&desk);
    window.press_last("Select urn");
    window.press_last("Catalog");
    window.fill_in("Tags", "green, garden");
    // Changed elsewhere while the window is open.
    let on_disk = KIT.replace("Edge()", "Edge(span: 2)");
    desk.write("game/kits/own.ron", &on_disk);
    window.press_last("Save");
    let expected =
        on_disk.replace("\"green\"", "\"green\", \"garden\"").replace("Free()", "Free(), tags: [\"garden\"]");
    assert_eq!(desk.read("game/kits/own.ron"), expected);
}

#[test]
fn a_taken_id_cannot_be_saved_and_a_new_one_leaves_an_alias() {
    let desk = Desk::new();
    let mut window = editing(&desk);
    window.press_last("Catalog");
    window.fill_in("Id", "urn");
    window.press_last("Save");
    assert!(window.shows("hedge: another piece has the id \"urn\""));
    window.fill_in("Id", "box_hedge");
    window.keys("Escape");
    window.keys("Escape");
    window.press_last("Save");
    let expected = KIT.replace("\"hedge\"", "\"box_hedge\"").replace("\"green\"]", "\"green\"], aliases: [\"hedge\"]");
    assert_eq!(desk.read("game/kits/own.ron"), expected);
}

#[test]
fn closing_the_program_waits_for_unsaved_definitions() {
    let desk = Desk::new();
    let mut window = editing(&desk);
    window.press_last("Catalog");
    window.fill_in("Tags", "garden");
    window
        .harness
        .input_mut()
        .viewports
        .entry(egui::ViewportId::ROOT)
        .or_default()
        .events
        .push(egui::ViewportEvent::Close);
    window.harness.step();
    let commands = &window.harness.output().viewport_output[&egui::ViewportId::ROOT].commands;
    assert!(commands.contains(&egui::ViewportCommand::CancelClose));
    window.harness.step();
    assert!(window.shows("Save or discard the changes to close."));
}

fn add_the_shuttle(desk: &Desk, window: &mut Driver) {
    window.keys("Ctrl+K");
    window.enter("Path", desk.path("Navette spatiale").to_str().unwrap());
    window.press_last("Add 3 pieces");
    window.wait_for("the kit", |window| window.editor().level.project.catalog().piece("Deck".into()).is_some());
}

#[test]
fn a_new_empty_project_takes_the_grid_of_its_first_kit() {
    let (desk, mut window) = (Desk::new(), Driver::new());
    window.press_menu("File", "New empty project…");
    window.enter("Path", desk.path("own").to_str().unwrap());
    add_the_shuttle(&desk, &mut window);
    let grid = window.editor().level.document.level().grid();
    assert_eq!((grid.cell().x, grid.storey_height), (3.0, 2.5));
}

#[test]
fn rooms_are_built_of_the_kit_that_was_just_added() {
    let (desk, mut window) = (Desk::new(), Driver::new());
    add_the_shuttle(&desk, &mut window);
    window.keys("O");
    window.drag((-0.5, -0.5, 0.0), (0.5, 0.5, 0.0));
    assert_eq!(["Bulkhead", "Deck"].map(|id| window.count(id)), [8, 4]);
}

#[test]
fn a_faulty_field_that_is_out_of_sight_does_not_block_saving() {
    let desk = Desk::new();
    let mut window = editing(&desk);
    window.press_last("Offers: Up");
    window.fill_in("Extent", "(1,");
    assert!(window.shows("Extent: "));
    window.press_last("Offers: Up");
    window.press_last("Face pieces can hang on it");
    window.press_last("Save");
    assert!(desk.read("game/kits/own.ron").contains("faces: true"));
}

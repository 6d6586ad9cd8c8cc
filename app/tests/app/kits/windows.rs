use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Key;
use gridwright_core::grid::MountKind;

use crate::kits::desk::{Desk, Window, click, fill_in, shows, wait_until};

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

fn editing(desk: &Desk) -> Window {
    desk.write("game/kits/own.ron", KIT);
    let window = desk.window();
    window.key_press(Key::F4);
    window
}

#[test]
fn a_dropped_folder_is_reviewed_and_corrected_before_it_is_written() {
    let desk = Desk::new();
    let mut window = desk.window();
    window.input_mut().dropped_files.push(Arc::new(Dropped(desk.path("Navette spatiale"))));
    click(&mut window, "Include Deck");
    click(&mut window, "Kind of Canister");
    click(&mut window, "Post");
    assert!(!desk.path("game/kits/Navette spatiale").exists());
    click(&mut window, "Add 2 pieces");
    wait_until(&mut window, |window| window.state().level.project.catalog().pieces().len() == 2);
    let catalog = window.state().level.project.catalog();
    assert_eq!(catalog.piece("Canister".into()).unwrap().kind, MountKind::Corner);
    assert_eq!(catalog.project.grid().cell().x, 3.0);
    assert!(shows(&window, "Bulkhead") && !desk.path("game/kits/Navette spatiale/Deck.obj").exists());
}

#[test]
fn one_change_goes_to_every_selected_piece_and_the_rest_of_the_file_stays() {
    let desk = Desk::new();
    let mut window = editing(&desk);
    click(&mut window, "Select urn");
    click(&mut window, "Catalog");
    fill_in(&mut window, "Tags", "green, garden");
    // Changed elsewhere while the window is open.
    let on_disk = KIT.replace("Edge()", "Edge(span: 2)");
    desk.write("game/kits/own.ron", &on_disk);
    click(&mut window, "Save");
    let expected =
        on_disk.replace("\"green\"", "\"green\", \"garden\"").replace("Free()", "Free(), tags: [\"garden\"]");
    assert_eq!(desk.read("game/kits/own.ron"), expected);
}

#[test]
fn a_taken_id_cannot_be_saved_and_a_new_one_leaves_an_alias() {
    let desk = Desk::new();
    let mut window = editing(&desk);
    click(&mut window, "Catalog");
    fill_in(&mut window, "Id", "urn");
    click(&mut window, "Save");
    assert!(shows(&window, "hedge: another piece has the id \"urn\""));
    fill_in(&mut window, "Id", "box_hedge");
    window.key_press(Key::Escape);
    window.key_press(Key::Escape);
    click(&mut window, "Save");
    let expected = KIT.replace("\"hedge\"", "\"box_hedge\"").replace("\"green\"]", "\"green\"], aliases: [\"hedge\"]");
    assert_eq!(desk.read("game/kits/own.ron"), expected);
}

#[test]
fn closing_the_program_waits_for_unsaved_definitions() {
    let desk = Desk::new();
    let mut window = editing(&desk);
    click(&mut window, "Catalog");
    fill_in(&mut window, "Tags", "garden");
    window.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default().events.push(egui::ViewportEvent::Close);
    window.step();
    let commands = &window.output().viewport_output[&egui::ViewportId::ROOT].commands;
    assert!(commands.contains(&egui::ViewportCommand::CancelClose));
    window.step();
    assert!(shows(&window, "Save or discard the changes to close."));
}

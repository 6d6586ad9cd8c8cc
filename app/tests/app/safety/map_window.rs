//! Saving, importing and closing another editor's map in the window.

use std::fs;

use gridwright::open_level::OpenLevel;

use super::{tiled_map, write_map};
use crate::driver::Driver;

const MAP: &str = "game/town.tmx";
const ERASE: &str = r#"Erase(layer: "tiled_1", from: (0, 0), to: (0, 0))"#;

/// Its own kit has a piece that Tiled cannot hold.
fn on_the_map() -> Driver {
    Driver::on(|folder| {
        write_map(&folder.join(MAP), &tiled_map(1, 5, "1,1,5,5"));
        fs::create_dir_all(folder.join("game/.gridwright/kits")).unwrap();
        fs::write(folder.join("game/.gridwright/kits/own.ron"), r#"[Piece(id: "totem", mount: Cell())]"#).unwrap();
        OpenLevel::open(&folder.join(MAP)).unwrap()
    })
}

fn asked_about_a_totem() -> Driver {
    let mut driver = on_the_map();
    driver.script(&format!(r#"{ERASE}, Place(piece: "totem", at: Cell(2, 0))"#));
    driver.keys("Ctrl+S");
    assert!(driver.shows("Tiled cannot hold all of this level") && driver.editor().level.is_unsaved());
    assert_eq!(fs::read_to_string(driver.scratch(MAP)).unwrap(), tiled_map(1, 5, "0,1,5,5"));
    driver
}

fn answer_with(driver: &mut Driver, path: &str) {
    let path = driver.scratch(path);
    driver.enter("Path", path.to_str().unwrap());
}

#[test]
fn what_a_map_cannot_hold_is_unsaved_until_it_is_given_up() {
    let mut driver = asked_about_a_totem();
    driver.press("Cancel");
    assert!(driver.editor().level.is_unsaved());
    driver.keys("Ctrl+S");
    driver.press("Leave it out");
    assert!(!driver.editor().level.is_unsaved());
}

#[test]
fn what_a_map_cannot_hold_is_kept_in_a_project() {
    let mut driver = asked_about_a_totem();
    driver.press("Keep it in a project…");
    answer_with(&mut driver, "kept");
    let level = &driver.editor().level;
    assert!(level.path().unwrap().ends_with("kept/levels/town.level.ron") && !level.is_unsaved());
    assert!(level.project.catalog().piece("totem".into()).is_some());
    assert_eq!((driver.count("totem"), driver.editor().levels().count()), (1, 1));
}

#[test]
fn a_chosen_map_is_imported_into_a_tab_of_its_own() {
    let mut driver = Driver::new();
    write_map(&driver.scratch(MAP), &tiled_map(1, 5, "1,1,5,5"));
    driver.press_menu("File", "Import a map as a project…");
    answer_with(&mut driver, MAP);
    answer_with(&mut driver, "imported");
    assert!(driver.editor().level.path().unwrap().ends_with("imported/levels/town.level.ron"));
    assert_eq!(driver.text().matches("Stamp(").count(), 2);
}

#[test]
fn save_as_leaves_the_first_map_alone_and_later_saves_go_to_the_new_one() {
    let mut driver = on_the_map();
    driver.keys("Ctrl+Shift+S");
    answer_with(&mut driver, "game/copy.tmx");
    driver.script(ERASE);
    driver.keys("Ctrl+S");
    let texts = [MAP, "game/copy.tmx"].map(|name| fs::read_to_string(driver.scratch(name)).unwrap());
    assert_eq!(texts, ["1,1,5,5", "0,1,5,5"].map(|cells| tiled_map(1, 5, cells)));
}

#[test]
fn closing_the_last_map_leaves_a_level_that_can_be_saved() {
    let mut driver = on_the_map();
    driver.keys("Ctrl+W");
    driver.script(r#"Place(piece: "floor", at: Cell(0, 0))"#);
    driver.keys("Ctrl+S");
    answer_with(&mut driver, "fresh");
    assert!(fs::read_to_string(driver.scratch("fresh/levels/main.level.ron")).unwrap().contains("floor"));
}

#[test]
fn a_map_is_saved_even_where_its_kits_cannot_follow() {
    let mut driver = on_the_map();
    driver.script(ERASE);
    fs::create_dir_all(driver.scratch("other/.gridwright")).unwrap();
    fs::write(driver.scratch("other/.gridwright/kits"), "a file, where the folder would go").unwrap();
    driver.keys("Ctrl+Shift+S");
    answer_with(&mut driver, "other/town.tmx");
    assert!(driver.last_logged().starts_with("The map's kits were not all copied"), "{:?}", driver.log());
    assert!(driver.scratch("other/town.tmx").is_file() && !driver.editor().level.is_unsaved());
}

#[test]
fn an_export_onto_the_map_itself_is_refused_and_not_remembered() {
    let mut driver = on_the_map();
    driver.keys("Ctrl+Shift+E");
    answer_with(&mut driver, MAP);
    driver.press("Replace");
    assert!(driver.shows("write into a copy of the game") && driver.editor().level.last_export.is_none());
}

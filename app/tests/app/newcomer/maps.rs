//! Changing a game's Tiled map.

use std::fs;
use std::path::Path;

use gridwright::open_level::OpenLevel;

use crate::driver::Driver;

const MAP: &str = r#"<map orientation="orthogonal" width="6" height="4" tilewidth="8" tileheight="8">
<layer id="1" name="Ground" width="6" height="4"/>
<objectgroup id="2" name="Things"><object id="1" name="door" x="0" y="16" width="16" height="16"/></objectgroup>
</map>"#;
const TOTEM: &str = r#"[Piece(id: "totem", mount: Cell())]"#;

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.with_file_name("")).unwrap();
    fs::write(path, text).unwrap();
}

fn on_the_map() -> Driver {
    Driver::on(|folder| {
        write(&folder.join("game/town.tmx"), MAP);
        write(&folder.join("game/.gridwright/kits/own/kit.ron"), TOTEM);
        OpenLevel::open(&folder.join("game/town.tmx")).unwrap()
    })
}

fn answer_with(driver: &mut Driver, path: &str) {
    let path = driver.scratch(path);
    driver.enter("Path", path.to_str().unwrap());
}

#[test]
fn its_own_kits_go_along_to_another_folder() {
    let mut driver = on_the_map();
    driver.keys("Ctrl+Shift+S");
    answer_with(&mut driver, "mine/maps/town.tmx");
    assert!(driver.editor().level.project.catalog().piece("totem".into()).is_some());
    for folder in ["game", "mine/maps"] {
        assert_eq!(fs::read_to_string(driver.scratch(folder).join(".gridwright/kits/own/kit.ron")).unwrap(), TOTEM);
    }
}

#[test]
fn a_kit_file_that_is_there_already_is_kept_and_named() {
    let mut driver = on_the_map();
    let theirs = driver.scratch("mine/.gridwright/kits/own/kit.ron");
    write(&theirs, "[]");
    driver.keys("Ctrl+Shift+S");
    answer_with(&mut driver, "mine/town.tmx");
    assert_eq!(fs::read_to_string(theirs).unwrap(), "[]");
    assert!(driver.shows("kit.ron differs from the old folder's, and was kept"), "{:?}", driver.log());
}

#[cfg(unix)]
#[test]
fn a_link_out_of_its_kits_stays_behind() {
    let mut driver = on_the_map();
    write(&driver.scratch("diary.txt"), "private");
    std::os::unix::fs::symlink(driver.scratch("diary.txt"), driver.scratch("game/.gridwright/kits/a.png")).unwrap();
    driver.keys("Ctrl+Shift+S");
    answer_with(&mut driver, "mine/town.tmx");
    assert!(!driver.scratch("mine/.gridwright/kits/a.png").exists() && driver.shows("a.png is a link"));
}

#[test]
fn what_is_typed_after_a_new_property_is_its_value() {
    let mut driver = on_the_map();
    driver.press("Select");
    driver.click((0.7, 2.7, 0.0));
    driver.enter("New property", "target");
    driver.send(egui::Event::Text("cellar".into()));
    driver.keys("Enter");
    assert!(driver.text().contains(r#""target": Text("cellar")"#), "{}", driver.text());
}

#[test]
fn a_mod_of_it_is_exported_as_a_map_unless_told_otherwise() {
    let mut driver = on_the_map();
    driver.press_menu("File", "Edit as mod…");
    answer_with(&mut driver, "game/town.tmx");
    answer_with(&mut driver, "my-mod");
    driver.script(r#"Edit(target: "door", name: "gate")"#);
    driver.keys("Ctrl+Shift+E Enter");
    assert_eq!(fs::read_to_string(driver.scratch("my-mod/town.tmx")).unwrap(), MAP.replace("door", "gate"));
}

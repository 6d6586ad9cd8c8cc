//! A reload that follows the designer's own step leaves that step's notice up.

use gridwright::build_log::BuildLog;

use crate::desk::Desk;

#[test]
fn the_notice_of_an_added_kit_outlasts_its_reload() {
    let desk = Desk::new();
    let mut window = desk.window();
    window.keys("Ctrl+K");
    window.enter("Path", desk.path("Navette spatiale").to_str().unwrap());
    window.press_last("Add 3 pieces");
    window.wait_for("the reload", |window| window.log().iter().any(|line| line.starts_with("Reloaded")));
    let log = &window.editor().log;
    let added = log.entries().iter().find(|entry| entry.text.starts_with("Added 3 pieces")).unwrap();
    assert!(log.notice().unwrap().text == added.text || added.time_left().is_none(), "{:?}", window.log());
}

#[test]
fn a_mention_gives_way_to_anything_and_replaces_only_another() {
    let mut log = BuildLog::default();
    log.mention("Reloaded Urn".into());
    log.mention("Reloaded Hedge".into());
    assert_eq!(log.notice().unwrap().text, "Reloaded Hedge");
    log.announce("Saved 1 definition".into());
    log.mention("Reloaded Urn".into());
    assert_eq!((log.notice().unwrap().text.as_str(), log.entries().len()), ("Saved 1 definition", 4));
}

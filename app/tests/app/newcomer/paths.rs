//! The dialog in which paths are typed.

use egui::{Event, Key, Modifiers};

use crate::driver::Driver;

#[test]
fn no_letter_is_lost_when_typing_begins_at_once() {
    let mut driver = Driver::new();
    let modifiers = Modifiers::COMMAND | Modifiers::SHIFT;
    let chord = Event::Key { key: Key::S, physical_key: None, pressed: true, repeat: false, modifiers };
    for event in [chord, Event::Text("at".into()), Event::Text("tic".into())] {
        driver.harness.input_mut().events.push(event);
        driver.harness.step();
    }
    driver.keys("Enter");
    assert!(driver.in_project("levels/attic.level.ron").is_file(), "{:?}", driver.log());
}

#[test]
fn a_folder_that_would_be_made_is_named_first() {
    let mut driver = Driver::new();
    driver.keys("Ctrl+Shift+S");
    driver.fill_in("Path", "attic");
    assert!(!driver.shows("This makes the folder"));
    driver.fill_in("Path", "levles/attic");
    assert!(driver.shows("This makes the folder"));
}

#[test]
fn tab_completes_as_far_as_the_names_agree() {
    let mut driver = Driver::new();
    for name in ["Cellar east", "cellar west"] {
        std::fs::write(driver.in_project(&format!("levels/{name}.level.ron")), driver.text()).unwrap();
    }
    driver.keys("Ctrl+O");
    driver.fill_in("Path", "../le");
    for typed in ["../levels", "ce", "w"] {
        driver.keys("Tab");
        driver.send(Event::Text(typed.into()));
    }
    driver.keys("Tab Enter");
    assert_eq!(driver.editor().level.title(), "cellar west");
}

#[test]
fn the_key_for_open_works_on_the_welcome_screen() {
    let mut driver = Driver::new();
    driver.press_menu("Help", "Welcome");
    driver.keys("Ctrl+O");
    assert!(driver.shows("Open a level, project or map") && !driver.shows("Village sample"));
}

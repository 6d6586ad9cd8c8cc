//! Follows `docs/first-level.md`. Whatever is bold there is pressed or chosen here, in the same order.

use std::collections::VecDeque;

use egui::{Event, PointerButton, Rect};
use gridwright::open_level::OpenLevel;
use gridwright_core::grid::Cell;

use super::fixtures::Fixture;
use super::pages::Page;
use super::pictures;
use super::shell::run_line;
use crate::driver::Driver;

struct Reader {
    window: Driver,
    /// The bold words that are still to come.
    ahead: VecDeque<String>,
}

impl Reader {
    fn reads(&mut self, words: &str) {
        assert_eq!(self.ahead.pop_front().as_deref(), Some(words), "the page and its test differ");
    }

    fn keys(&mut self, chords: &str) {
        chords.split(' ').for_each(|chord| self.reads(chord));
        self.window.keys(chords);
    }

    fn press(&mut self, label: &str) {
        self.reads(label);
        self.window.press_last(label);
    }

    fn search_for(&mut self, name: &str) {
        self.reads(name);
        self.window.enter("Search pieces", name);
    }

    /// The viewport, with the panel that holds the tool.
    fn picture(&mut self, name: &str) {
        let viewport = self.window.editor().viewport.rect;
        pictures::take(
            &mut self.window,
            name,
            Rect::from_min_max(egui::pos2(0.0, viewport.top() - 28.0), viewport.max),
        );
    }
}

#[test]
fn the_steps_make_the_cottage() {
    let page = Page::named("first-level");
    let fixture = Fixture::of(&page);
    let window = Driver::on(|folder| OpenLevel::sample_in(Some(folder), "village").unwrap());
    let mut reader = Reader { window, ahead: page.prose.split("**").skip(1).step_by(2).map(String::from).collect() };

    reader.keys("Ctrl+Shift+N");
    reader.window.enter("Path", fixture.desk.path("my-game").to_str().unwrap());
    lay_the_ground(&mut reader);
    build_the_room(&mut reader);
    furnish_it(&mut reader);
    finish_the_outside(&mut reader);

    reader.keys("Ctrl+S Ctrl+Shift+E");
    reader.window.enter("Path", "cottage.glb");
    assert!(fixture.desk.path("my-game/cottage.glb").is_file(), "{:?}", reader.window.log());
    assert!(!reader.window.editor().level.is_unsaved());
    page.blocks_in("sh").flat_map(str::lines).for_each(|line| run_line(&fixture, line));
    assert!(reader.ahead.is_empty(), "the page goes on with {:?}", reader.ahead);
}

fn lay_the_ground(reader: &mut Reader) {
    reader.keys("T U");
    reader.window.drag((-7.5, -6.5, 0.0), (4.5, 3.5, 0.0));
    assert!(reader.window.editor().level.document.view().ground(Cell::new(4, 3)).is_some());
}

fn build_the_room(reader: &mut Reader) {
    reader.keys("O");
    reader.window.begin_drag((-2.5, -2.5, 0.0), (1.5, 0.5, 0.0));
    reader.picture("first-room");
    reader.window.button(PointerButton::Primary, false);
    assert_eq!(reader.window.count("floor"), 20);

    reader.keys("B P");
    reader.search_for("Door");
    reader.window.click((-0.5, 1.05, 1.0));
    reader.search_for("Window");
    for spot in [(-1.5, 1.05, 1.0), (0.5, 1.05, 1.0), (2.05, -1.5, 1.0)] {
        reader.window.click(spot);
    }
    assert_eq!(["door", "window"].map(|id| reader.window.count(id)), [1, 3]);
}

fn furnish_it(reader: &mut Reader) {
    reader.search_for("Bed");
    reader.window.hover((3.5, 0.5, 0.0));
    assert!(reader.window.shows("Bed needs a floor"));
    reader.picture("first-refusal");
    reader.keys("R");
    reader.window.click((-1.5, -2.5, 0.0));
    reader.keys("Ctrl+Z");
    assert_eq!(reader.window.count("bed"), 0);
    reader.keys("Ctrl+Y");
    reader.search_for("Spawn point");
    reader.window.click((1.5, 2.5, 0.0));
    assert_eq!(["bed", "spawn"].map(|id| reader.window.count(id)), [1, 1]);
}

fn finish_the_outside(reader: &mut Reader) {
    reader.search_for("Pine");
    reader.keys("J");
    reader.window.drag((-5.5, 1.5, 0.0), (-5.5, -4.5, 0.0));
    assert!(reader.window.count("pine") > 1);
    reader.keys("T");
    reader.press("Road");
    reader.window.drag((-0.5, 1.5, 0.0), (-0.5, 3.5, 0.0));
    assert!(reader.window.text().contains("\"road\""));

    let before = reader.window.editor().level.document.level().piece_count();
    reader.keys("Shift+A");
    reader.window.click((-0.5, 1.05, 2.7));
    assert!(reader.window.editor().level.document.level().piece_count() >= before + 20, "{:?}", reader.window.log());
    reader.keys("Home");
    let camera = &mut reader.window.harness.state_mut().viewport.camera;
    (camera.target.y, camera.distance) = (1.0, camera.distance * 0.72);
    reader.window.send(Event::PointerGone);
    reader.picture("first-cottage");
}

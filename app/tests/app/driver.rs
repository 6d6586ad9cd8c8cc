//! Drives the editor through `egui_kittest`, aiming at places in the level.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::Vec2;
use gridwright::editor::{Editor, Environment};
use gridwright::open_level::OpenLevel;
use gridwright::starter;
use gridwright_core::file::parse_ron;
use gridwright_core::plan::Command;
use gridwright_core::store::level_text;
use tempfile::TempDir;

/// Long, because tests share few cores with a software rasteriser.
const PATIENCE: Duration = Duration::from_secs(60);

/// x and z in cells, and a height in metres.
pub type Spot = (f32, f32, f32);

pub struct Driver {
    pub harness: Harness<'static, Editor>,
    held: Modifiers,
    folder: TempDir,
}

impl Driver {
    /// An empty level in a new project with the starter kit.
    pub fn new() -> Self {
        Self::on(|folder| OpenLevel::open(&starter::create_project(&folder.join("my gâme")).unwrap()).unwrap())
    }

    pub fn on(open: impl FnOnce(&Path) -> OpenLevel) -> Self {
        Self::with_state(None, open)
    }

    /// On a level or map that is written with this name and text.
    pub fn on_file(name: &str, text: &str) -> Self {
        Self::on(|folder| {
            std::fs::write(folder.join(name), text).unwrap();
            OpenLevel::open(&folder.join(name)).unwrap()
        })
    }

    /// With a folder for recovery journals, which may outlast the editor.
    pub fn with_state(state: Option<PathBuf>, open: impl FnOnce(&Path) -> OpenLevel) -> Self {
        Self::with_environment(|folder| {
            (open(folder), Environment { config: Some(folder.join("config")), state, ..Environment::default() })
        })
    }

    pub fn with_environment(open: impl FnOnce(&Path) -> (OpenLevel, Environment)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (level, environment) = open(folder.path());
        let harness = Harness::builder()
            .with_size([1280.0, 720.0])
            .wgpu()
            .build_eframe(|creation| Editor::new(creation, level, environment).unwrap());
        let mut driver = Self { harness, held: Modifiers::NONE, folder };
        driver.settle();
        driver
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state()
    }

    /// A path in the test's own folder.
    pub fn scratch(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    pub fn in_project(&self, path: &str) -> PathBuf {
        self.editor().level.project.root().join(path)
    }

    pub fn wait_for(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(start.elapsed() < PATIENCE, "waited in vain for {what}; the log says {:#?}", self.log());
            std::thread::sleep(Duration::from_millis(2));
            self.harness.step();
        }
    }

    pub fn settle(&mut self) {
        self.harness.run_steps(2);
        self.wait_for("the editor to settle", |driver| !driver.editor().is_busy());
        self.harness.step();
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    /// Keeps these modifiers down until told otherwise.
    pub fn hold(&mut self, modifiers: Modifiers) {
        self.held = modifiers;
        self.send(Event::ModifiersChanged(modifiers));
    }

    pub fn set_key(&mut self, key: Key, pressed: bool) {
        self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: self.held });
    }

    /// Presses chords such as "Ctrl+S", separated by spaces.
    pub fn keys(&mut self, chords: &str) {
        for chord in chords.split(' ') {
            let modifier = |name, modifier| if chord.contains(name) { modifier } else { Modifiers::NONE };
            let key = Key::from_name(chord.rsplit('+').next().unwrap()).unwrap();
            self.harness.key_press_modifiers(
                modifier("Ctrl+", Modifiers::COMMAND)
                    | modifier("Shift+", Modifiers::SHIFT)
                    | modifier("Alt+", Modifiers::ALT),
                key,
            );
            self.settle();
        }
    }

    pub fn press(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.settle();
    }

    /// Waits for the control to appear. Where a caption and its control share a label, the control comes last.
    pub fn press_last(&mut self, label: &str) {
        self.wait_for(label, |driver| driver.harness.query_all_by_label(label).next().is_some());
        self.settle();
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.settle();
    }

    /// Replaces a field's text and stays in it.
    pub fn fill_in(&mut self, label: &str, text: &str) {
        self.press_last(label);
        self.keys("Ctrl+A Backspace");
        self.send(Event::Text(text.into()));
    }

    pub fn open_menu(&mut self, menu: &str) {
        self.harness.get_all_by_label(menu).next().unwrap().click();
        self.settle();
    }

    /// An item that the menu lacks is looked for in the submenu that its first word names.
    pub fn press_menu(&mut self, menu: &str, item: &str) {
        self.open_menu(menu);
        if self.harness.query_by_role_and_label(egui::Role::MenuItem, item).is_none() {
            let submenu = item.split([' ', '…']).next().unwrap();
            let is_submenu = |label: String| label.trim_matches(|letter: char| !letter.is_alphabetic()) == submenu;
            self.harness.get_by(|node| node.label().is_some_and(is_submenu)).click();
            self.settle();
        }
        self.harness.get_by_role_and_label(egui::Role::MenuItem, item).click();
        self.settle();
    }

    /// Replaces a field's text and presses Enter.
    pub fn enter(&mut self, label: &str, text: &str) {
        self.harness.get_by_label(label).focus();
        self.settle();
        self.keys("Ctrl+A");
        self.send(Event::Text(text.into()));
        self.keys("Enter");
    }

    pub fn choose(&mut self, piece: &str) {
        let name = self.editor().level.project.catalog().piece(piece.into()).unwrap().name;
        self.enter("Search pieces", &name);
        if self.editor().workbench.place.piece() != Some(piece.into()) {
            self.harness.get_by_role_and_label(egui::Role::Button, &name).click();
            self.settle();
        }
        assert_eq!(self.editor().workbench.place.piece(), Some(piece.into()));
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub fn position(&self, (x, z, height): Spot) -> Pos2 {
        let editor = self.editor();
        let position =
            editor.viewport.project(editor.level.document.level().grid().to_world(Vec2::new(x, z), height)).unwrap();
        assert!(editor.viewport.rect.contains(position), "({x}, {z}) is out of view");
        position
    }

    pub fn hover(&mut self, spot: Spot) {
        self.send(Event::PointerMoved(self.position(spot)));
    }

    pub fn button(&mut self, button: PointerButton, pressed: bool) {
        let pos = self.harness.ctx.pointer_latest_pos().unwrap();
        self.send(Event::PointerButton { pos, button, pressed, modifiers: self.held });
    }

    pub fn click(&mut self, spot: Spot) {
        self.drag(spot, spot);
    }

    pub fn begin_drag(&mut self, from: Spot, to: Spot) {
        self.hover(from);
        self.button(PointerButton::Primary, true);
        self.hover(to);
    }

    pub fn drag(&mut self, from: Spot, to: Spot) {
        self.begin_drag(from, to);
        self.button(PointerButton::Primary, false);
    }

    /// Sets a scene up without gestures.
    pub fn script(&mut self, commands: &str) {
        for command in parse_ron::<Vec<Command>>(&format!("[{commands}]"), "script".as_ref()).unwrap() {
            let Editor { level, log, .. } = self.harness.state_mut();
            let report = level.document.run(command);
            log.report(&report, level.document.level().grid());
            assert_eq!(report.verdicts.refused, []);
        }
        self.settle();
    }

    pub fn count(&self, piece: &str) -> usize {
        self.editor().level.document.level().pieces().filter(|placed| placed.def == piece).count()
    }

    pub fn text(&self) -> String {
        level_text(self.editor().level.document.level())
    }

    pub fn log(&self) -> Vec<&str> {
        self.editor().log.entries().iter().map(|entry| entry.text.as_str()).collect()
    }

    pub fn last_logged(&self) -> &str {
        self.log().last().unwrap()
    }

    /// The colour that the window shows at a place in the level.
    pub fn color_at(&mut self, spot: Spot) -> [u8; 4] {
        let position = self.position(spot);
        self.harness.render().unwrap().get_pixel(position.x as u32, position.y as u32).0
    }
}

/// A closed room of 3 by 2 cells with a door.
pub const HUT: &str = r#"
    Fill(piece: "floor", shape: Rect, from: (0, 0), to: (2, 1)),
    Fill(piece: "wall", shape: Outline, from: (0, 0), to: (2, 1)),
    Place(piece: "door", at: Edge(1, 1, South)),
"#;

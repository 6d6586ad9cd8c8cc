//! A scratch project, a small downloaded kit, and the window on them.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::{Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use gridwright::editor::{Editor, Environment};
use gridwright::files::OpenLevel;
use gridwright_core::store::Project;

pub struct Desk(tempfile::TempDir);

pub type Window = Harness<'static, Editor>;

/// A box from the origin to a corner.
fn block([x, y, z]: [f32; 3]) -> String {
    let corners =
        (0..8).map(|bits| [(x, 1), (y, 2), (z, 4)].map(|(side, bit)| if bits & bit == 0 { 0.0 } else { side }));
    let vertices: String = corners.map(|[x, y, z]| format!("v {x} {y} {z}\r\n")).collect();
    vertices + "f 1 3 4 2\r\nf 5 6 8 7\r\nf 1 2 6 5\r\nf 3 7 8 4\r\nf 1 5 7 3\r\nf 2 4 8 6\r\n"
}

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        Project::create_empty(&desk.path("game")).unwrap();
        for (name, size) in [("Deck", [3.0, 0.1, 3.0]), ("Bulkhead", [0.2, 2.5, 3.0]), ("Canister", [0.5, 0.8, 0.5])] {
            desk.write(&format!("Navette spatiale/{name}.obj"), &block(size));
        }
        desk
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// The exit status, and all that it printed.
    pub fn run(&self, arguments: &[&str]) -> (i32, String) {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_gridwright"));
        let output = command.args(arguments).current_dir(self.0.path()).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    pub fn window(&self) -> Window {
        let (config, cache) = (Some(self.path("config")), Some(self.path("cache")));
        let (level, environment) =
            (OpenLevel::open(&self.path("game")).unwrap(), Environment { config, cache, ..Default::default() });
        let builder = Harness::builder().with_size([1280.0, 720.0]).wgpu();
        builder.build_eframe(|creation| Editor::new(creation, level, environment).unwrap())
    }
}

#[track_caller]
pub fn wait_until(window: &mut Window, is_done: impl Fn(&Window) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !is_done(window) {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
        window.step();
    }
    window.run_steps(3);
}

pub fn shows(window: &Window, label: &str) -> bool {
    window.query_all_by_label(label).next().is_some()
}

/// Where a caption and its control share a label, the control comes last.
#[track_caller]
pub fn click(window: &mut Window, label: &str) {
    wait_until(window, |window| shows(window, label));
    window.get_all_by_label(label).last().unwrap().click();
    window.run_steps(3);
}

#[track_caller]
pub fn fill_in(window: &mut Window, label: &str, text: &str) {
    click(window, label);
    window.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.key_press(Key::Backspace);
    window.event(egui::Event::Text(text.into()));
    window.run_steps(3);
}

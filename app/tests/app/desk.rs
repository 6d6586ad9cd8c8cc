//! A scratch project, a small downloaded kit, and the window on them.

use std::fs;
use std::path::PathBuf;

use gridwright::editor::Environment;
use gridwright::open_level::OpenLevel;
use gridwright_core::store::Project;

use crate::driver::Driver;
use crate::program::{finish, gridwright};

pub struct Desk(tempfile::TempDir);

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
        let ran = finish(gridwright(self.0.path(), "").args(arguments));
        (ran.code, ran.out + &ran.err)
    }

    /// Its preferences and cache last from one window to the next.
    pub fn window(&self) -> Driver {
        let (config, cache) = (Some(self.path("config")), Some(self.path("cache")));
        let level = OpenLevel::open(&self.path("game")).unwrap();
        Driver::with_environment(|_| (level, Environment { config, cache, ..Default::default() }))
    }
}

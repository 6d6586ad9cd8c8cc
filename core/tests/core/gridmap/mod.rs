//! Godot scenes with GridMap nodes.
//!
//! The scene has the layer Floor, with cells of 2 m, and Wing/Props, whose cell (x, z) has its middle at
//! (23 + 4z, 1, -1 - 2x) in the world.

mod editing;
mod fuzzing;
mod meshes;
mod reading;
mod writing;

use std::path::PathBuf;

use gridwright_core::document::Document;
use gridwright_core::level::Placed;
use gridwright_core::maps::{Map, Written};
use gridwright_core::store::{Project, load_level};
use tempfile::TempDir;

use crate::fixture::{build, write};

const SCENE: &str = include_str!("scene.tscn");
const LIBRARY: &str = include_str!("library.tres");
const FLOOR_CELLS: &str = "1, 0, 0, 0, 0, 0, 196607, 65533, 1048579";

/// A Godot project on disk.
struct Game {
    folder: TempDir,
    text: String,
}

impl Game {
    fn new() -> Self {
        Self::with(SCENE, LIBRARY)
    }

    fn with(scene: &str, library: &str) -> Self {
        let game = Self { folder: tempfile::tempdir().unwrap(), text: scene.into() };
        game.write("project.godot", "config_version=5");
        game.write("scenes/main.tscn", scene);
        game.write("art/library.tres", library);
        game
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        write(self.folder.path(), name, bytes);
    }

    fn with_map<T>(&self, ask: impl FnOnce(Map) -> T) -> T {
        ask(Map { path: &self.path("scenes/main.tscn"), text: &self.text })
    }

    fn notes(&self) -> String {
        self.with_map(|map| map.kit()).unwrap().notes.into_iter().collect::<Vec<_>>().join("\n")
    }

    fn open(&self) -> Document {
        let path = self.path("scenes/main.tscn");
        Document::new(load_level(&path, Project::open(&path).unwrap().catalog().clone()).unwrap())
    }

    fn written(&self, document: &Document) -> Written {
        self.with_map(|map| map.write_back(document.level(), map.path)).unwrap()
    }

    /// Its text after commands that must all be accepted, and must lose nothing.
    fn after(&self, commands: &str) -> String {
        let mut document = self.open();
        build(&mut document, commands);
        let written = self.written(&document);
        assert_eq!(written.left_out, [].into());
        written.text
    }
}

fn piece_at<'a>(document: &'a Document, layer: &str, [x, y, z]: [i16; 3]) -> Option<Placed<'a>> {
    document.view().in_cell((x.into(), z.into()).into(), y).find(|piece| piece.layer() == layer)
}

//! The designer's favourite and recent pieces and thumbnail size. They are personal, so they stay out of the project.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;

use gridwright_core::ustr::Ustr;
use serde::{Deserialize, Serialize};

use crate::editor::Editor;
use crate::preferences::{read_or_set_aside, write_settings};

const FILE: &str = "catalog.ron";
const RECENT_PIECES: usize = 24;
pub const TILE_SIZES: RangeInclusive<f32> = 56.0..=200.0;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Picks {
    pub favourites: Vec<Ustr>,
    /// Newest first.
    pub recent: Vec<Ustr>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    tile_size: f32,
    /// By the project's folder. The samples, whose folders are temporary, share the empty name.
    projects: BTreeMap<String, Picks>,
}

impl Default for Saved {
    fn default() -> Self {
        Self { tile_size: 76.0, projects: BTreeMap::new() }
    }
}

#[derive(Default)]
pub struct Shelf {
    pub tile_size: f32,
    /// Those of the open project.
    pub picks: Picks,
    project: Option<String>,
    saved: Saved,
}

impl Picks {
    pub fn toggle_favourite(&mut self, piece: Ustr) {
        match self.favourites.iter().position(|&other| other == piece) {
            Some(index) => drop(self.favourites.remove(index)),
            None => self.favourites.push(piece),
        }
    }
}

/// Follows the open project and the piece in hand, and saves what changed.
pub fn keep_current(editor: &mut Editor) {
    let (shelf, level) = (&mut editor.kits.shelf, &editor.level);
    let project = if level.is_scratch() { "".into() } else { level.project.root().to_string_lossy() };
    let path = editor.environment.config.as_ref().map(|folder| folder.join(FILE));
    if shelf.project.as_deref() != Some(&project) {
        shelf.read(path.as_deref());
        shelf.picks = shelf.saved.projects.entry(project.to_string()).or_default().clone();
        shelf.tile_size = shelf.saved.tile_size.max(*TILE_SIZES.start()).min(*TILE_SIZES.end());
        shelf.project = Some(project.to_string());
    }
    let recent = &mut shelf.picks.recent;
    if let Some(piece) = editor.workbench.place.piece().filter(|piece| recent.first() != Some(piece)) {
        recent.retain(|&other| other != piece);
        recent.insert(0, piece);
        recent.truncate(RECENT_PIECES);
    }
    let is_saved =
        shelf.saved.tile_size == shelf.tile_size && shelf.saved.projects.get(&*project) == Some(&shelf.picks);
    if !is_saved && !editor.egui.input(|input| input.pointer.any_down()) {
        // Another window may have saved the picks of another project.
        shelf.read(path.as_deref());
        shelf.saved.tile_size = shelf.tile_size;
        shelf.saved.projects.insert(project.into(), shelf.picks.clone());
        let written = path.map_or(Ok(()), |path| write_settings(&path, &shelf.saved));
        editor.report_error(written);
    }
}

impl Shelf {
    fn read(&mut self, path: Option<&Path>) {
        if let Some(Ok(saved)) = path.filter(|path| path.is_file()).map(read_or_set_aside) {
            self.saved = saved;
        }
    }
}

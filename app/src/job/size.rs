//! Telling work that fits in a frame or two from work that does not.

use std::path::Path;

use gridwright_core::file::has_suffix;
use gridwright_core::level::Level;
use gridwright_core::maps::MapFormat;
use gridwright_core::store::MOD_SUFFIX;

const LARGE_BYTES: usize = 1 << 20;
const LARGE_EDIT: usize = 5000;
/// A small map can hold a large level.
const MAP_COMPRESSION: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Size {
    Small,
    Large,
}

impl Size {
    pub fn of_bytes(bytes: usize) -> Self {
        if bytes < LARGE_BYTES { Self::Small } else { Self::Large }
    }

    /// Of a level's file, or of the largest level in a project. A mod says nothing of the size of its base.
    pub fn of_path(path: &Path) -> Self {
        let folder = if path.is_dir() { path.join("levels") } else { path.to_owned() };
        let files = walkdir::WalkDir::new(folder).into_iter().flatten().filter_map(|entry| entry.metadata().ok());
        let bytes = files.map(|meta| meta.len() as usize).max().unwrap_or(0);
        let bytes = if MapFormat::of(path).is_some() { bytes * MAP_COMPRESSION } else { bytes };
        if has_suffix(path, MOD_SUFFIX) { Self::Large } else { Self::of_bytes(bytes) }
    }

    /// Of an edit to so many pieces.
    pub fn of_edit(pieces: usize) -> Self {
        if pieces < LARGE_EDIT { Self::Small } else { Self::Large }
    }

    pub fn of_level(level: &Level) -> Self {
        Self::of_bytes(level.piece_count() * 32 + level.terrain().chunks().count() * 4096)
    }
}

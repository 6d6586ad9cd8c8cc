//! Levels on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::level_reader::check_size;
use super::{MOD_SUFFIX, Project, level_text, parse_level, save_text};
use crate::catalog::Catalog;
use crate::file::{FileError, has_suffix, read_text, read_verbatim, resolved};
use crate::level::Level;
use crate::maps::{Map, MapFormat, Written};

/// How a level's file name ends.
pub const LEVEL_SUFFIX: &str = ".level.ron";

/// The text of a level, mod or map. A map keeps its byte-order mark, so that it goes back as it came.
pub fn read_level_text(path: &Path) -> Result<String, FileError> {
    if MapFormat::of(path).is_some() { read_verbatim(path) } else { read_text(path) }
}

/// Reads a level or a map. A piece that `catalog` does not define is kept as a placeholder.
pub fn load_level(path: &Path, catalog: Arc<Catalog>) -> Result<Level, FileError> {
    parse_level(&read_level_text(path)?, path, catalog)
}

/// Replaces the file whole or not at all, and keeps the old one as a backup.
pub fn save_level(path: &Path, level: &Level) -> Result<(), FileError> {
    if has_suffix(path, MOD_SUFFIX) {
        return Err(FileError::new(path, "that is a mod's name, and a whole level cannot be saved under it"));
    }
    if MapFormat::of(path).is_some() {
        return Err(FileError::new(path, format!("that is a map's name; end a level's in {LEVEL_SUFFIX}")));
    }
    save_text(path, &loadable_text(path, level)?)
}

/// The map that the level came from, with the level's edits in it, as a file at `to`. It writes nothing.
pub fn write_back(project: &Project, level: &Level, to: &Path) -> Result<Written, FileError> {
    let path = map_to_write_back(project, level, to)?;
    Map { path: &path, text: &read_level_text(&path)? }.write_back(level, &resolved(to))
}

/// It fails unless the level came from a map in the format of `to`, and `to` is another file.
pub fn map_to_write_back(project: &Project, level: &Level, to: &Path) -> Result<PathBuf, FileError> {
    let Some(path) = project.map_of(level).filter(|map| MapFormat::of(map) == MapFormat::of(to)) else {
        return Err(FileError::new(to, "the level did not come from a map in this format"));
    };
    if resolved(&path) == resolved(to) {
        let cause = "it is the map that the level came from, which stays as it is; write into a copy of the game";
        return Err(FileError::new(to, cause));
    }
    Ok(path)
}

/// The level's text, unless it is past a limit and so could not be opened again.
pub fn loadable_text(path: &Path, level: &Level) -> Result<String, FileError> {
    check_size(level.piece_count(), level.terrain().chunks().count(), path)?;
    let text = level_text(level);
    crate::file::check_length(text.len() as u64, path)?;
    Ok(text)
}

/// "main" for `levels/main.level.ron` or `main.tmx`.
pub fn level_name(path: &Path) -> String {
    let name = if MapFormat::of(path).is_some() { path.file_stem() } else { path.file_name() };
    let name = name.unwrap_or_default().to_string_lossy();
    let suffix = [LEVEL_SUFFIX, MOD_SUFFIX].into_iter().find(|suffix| has_suffix(path, suffix));
    let end = name.len().saturating_sub(suffix.map_or(0, str::len));
    name[..name.floor_char_boundary(end)].to_owned()
}

//! Levels on disk.

use std::path::Path;
use std::sync::Arc;

use super::level_reader::check_size;
use super::{MOD_SUFFIX, level_text, parse_level, save_text};
use crate::catalog::Catalog;
use crate::file::{FileError, has_suffix, read_text};
use crate::level::Level;

pub const LEVEL_SUFFIX: &str = ".level.ron";

pub fn load_level(path: &Path, catalog: Arc<Catalog>) -> Result<Level, FileError> {
    parse_level(&read_text(path)?, path, catalog)
}

pub fn save_level(path: &Path, level: &Level) -> Result<(), FileError> {
    if has_suffix(path, MOD_SUFFIX) {
        return Err(FileError::new(path, "that is a mod's name, and a whole level cannot be saved under it"));
    }
    save_text(path, &loadable_text(path, level)?)
}

/// The level's text, unless it is past a limit and so could not be opened again.
pub fn loadable_text(path: &Path, level: &Level) -> Result<String, FileError> {
    check_size(level.piece_count(), level.terrain().chunks().count(), path)?;
    let text = level_text(level);
    crate::file::check_length(text.len() as u64, path)?;
    Ok(text)
}

/// "main" for `levels/main.level.ron`.
pub fn level_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let suffix = [LEVEL_SUFFIX, MOD_SUFFIX].into_iter().find(|suffix| has_suffix(path, suffix));
    let end = name.len().saturating_sub(suffix.map_or(0, str::len));
    name[..name.floor_char_boundary(end)].to_owned()
}

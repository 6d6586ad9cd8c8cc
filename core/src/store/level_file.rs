//! Levels on disk.

use std::path::Path;
use std::sync::Arc;

use super::{FileError, has_suffix, level_text, parse_level, read_text, write_atomically};
use crate::catalog::Catalog;
use crate::level::Level;

pub const LEVEL_SUFFIX: &str = ".level.ron";

pub fn load_level(path: &Path, catalog: Arc<Catalog>) -> Result<Level, FileError> {
    parse_level(&read_text(path)?, path, catalog)
}

pub fn save_level(path: &Path, level: &Level) -> Result<(), FileError> {
    write_atomically(path, level_text(level).as_bytes())
}

/// "main" for `levels/main.level.ron`.
pub fn level_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let end = if has_suffix(path, LEVEL_SUFFIX) { name.len().saturating_sub(LEVEL_SUFFIX.len()) } else { name.len() };
    name[..name.floor_char_boundary(end)].to_owned()
}

//! What a tab's file holds: a whole level, its difference from a shipped one, or another editor's map.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridwright_core::catalog::{Catalog, FileStamp};
use gridwright_core::file::{FileError, has_suffix, relative_path, resolved};
use gridwright_core::level::Level;
use gridwright_core::maps::{Map, MapFormat, Written};
use gridwright_core::patch::{Stack, make_mod};
use gridwright_core::store::{MOD_SUFFIX, Mod, level_name, load_level, loadable_text, parse_level, read_level_text};

#[derive(Clone)]
pub(crate) enum Format {
    Level,
    /// The base is never written.
    Mod {
        base: Arc<Level>,
        base_path: PathBuf,
        base_stamp: FileStamp,
    },
    /// As it was read. Each save starts from this, so that undo brings back even what we do not understand.
    Map {
        text: Arc<String>,
        path: PathBuf,
    },
}

impl Format {
    pub fn of(path: &Path, text: &Arc<String>, catalog: &Arc<Catalog>) -> Result<Self, FileError> {
        if MapFormat::of(path).is_some() {
            return Ok(Self::Map { text: text.clone(), path: resolved(path) });
        }
        if !has_suffix(path, MOD_SUFFIX) {
            return Ok(Self::Level);
        }
        let base_path = Mod::find_base(path)?;
        let base_stamp = FileStamp::of(&base_path);
        Ok(Self::Mod { base: Arc::new(load_level(&base_path, catalog.clone())?), base_path, base_stamp })
    }

    /// The level that a level, mod or map comes to, and which of those the file is.
    pub fn read(path: &Path, catalog: &Arc<Catalog>) -> Result<(Level, Self), FileError> {
        let text = read_level_text(path)?.into();
        let format = Self::of(path, &text, catalog)?;
        Ok((format.decode(&text, path, catalog)?, format))
    }

    pub fn decode(&self, text: &str, path: &Path, catalog: &Arc<Catalog>) -> Result<Level, FileError> {
        let Self::Mod { base, .. } = self else { return parse_level(text, path, catalog.clone()) };
        let base = under(base, catalog);
        let mut stack = Stack::on(&base);
        stack.push("the mod", &Mod::parse(text, path, catalog)?);
        Ok(stack.level)
    }

    /// `to` must be in a canonical folder.
    pub fn encode(&self, level: &Level, to: &Path) -> Result<Written, FileError> {
        let text = match self {
            Self::Level => loadable_text(to, level)?,
            Self::Mod { base, base_path, .. } => {
                let base_path = relative_path(&to.with_file_name(""), base_path);
                make_mod(&under(base, level.catalog()), level, base_path).text(level.catalog())
            }
            Self::Map { text, path } => return Map { path, text }.write_back(level, to),
        };
        Ok(Written { text, ..Written::default() })
    }

    pub fn title(&self, path: &Path) -> String {
        match self {
            Self::Level => level_name(path),
            Self::Map { .. } => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            Self::Mod { .. } => format!("{} (mod)", level_name(path)),
        }
    }
}

fn under(level: &Level, catalog: &Arc<Catalog>) -> Level {
    let mut level = level.clone();
    if !Arc::ptr_eq(level.catalog(), catalog) {
        level.set_catalog(catalog.clone());
    }
    level
}

//! What a tab's file holds: a whole level, or its difference from a shipped one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridwright_core::catalog::Catalog;
use gridwright_core::file::relative_path;
use gridwright_core::file::{FileError, has_suffix};
use gridwright_core::level::Level;
use gridwright_core::patch::{Stack, make_mod};
use gridwright_core::store::{MOD_SUFFIX, Mod, level_name, load_level, loadable_text, parse_level};

#[derive(Clone)]
pub(crate) enum Format {
    Level,
    /// The base is read once and never written.
    Mod {
        base: Arc<Level>,
        base_path: PathBuf,
    },
}

impl Format {
    pub fn of(path: &Path, catalog: &Arc<Catalog>) -> Result<Self, FileError> {
        if !has_suffix(path, MOD_SUFFIX) {
            return Ok(Self::Level);
        }
        let base_path = Mod::find_base(path)?;
        Ok(Self::Mod { base: Arc::new(load_level(&base_path, catalog.clone())?), base_path })
    }

    pub fn decode(&self, text: &str, path: &Path, catalog: &Arc<Catalog>) -> Result<Level, FileError> {
        let Self::Mod { base, .. } = self else { return parse_level(text, path, catalog.clone()) };
        let base = under(base, catalog);
        let mut stack = Stack::on(&base);
        stack.push("the mod", &Mod::parse(text, path, catalog)?);
        Ok(stack.level)
    }

    /// A mod's `path` must be in a canonical folder.
    pub fn encode(&self, level: &Level, path: &Path) -> Result<String, FileError> {
        let Self::Mod { base, base_path } = self else { return loadable_text(path, level) };
        let base_path = relative_path(&path.with_file_name(""), base_path);
        Ok(make_mod(&under(base, level.catalog()), level, base_path).text(level.catalog()))
    }

    pub fn title(&self, path: &Path) -> String {
        match self {
            Self::Level => level_name(path),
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

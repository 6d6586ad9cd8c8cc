//! Changes as text: the records that go and the records that come. Mods and the recovery journal share it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::level_reader::{changes_of, level_of};
use super::level_records::Record;
use super::level_writer::{conflict_lines, record_lines};
use crate::catalog::Catalog;
use crate::file::{FileError, canonical, has_suffix, parse_ron, read_text, ron_text};
use crate::level::{Patch, PieceId};

/// How a mod's file name ends.
pub const MOD_SUFFIX: &str = ".mod.ron";
const MOD_VERSION: u32 = 1;

/// The difference between a shipped level and a modder's version of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mod {
    /// The level that it was made for, from the mod's folder.
    pub base: String,
    pub patch: Patch,
    /// Problems that the modder left in, by piece and code. They are not signs that the mod no longer fits.
    pub known_problems: Vec<(Option<PieceId>, String)>,
}

#[derive(Deserialize)]
#[serde(rename = "Mod", deny_unknown_fields)]
struct ModRecord<'a> {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    base: String,
    #[serde(default)]
    known_problems: Vec<(Option<PieceId>, String)>,
    #[serde(borrow)]
    before: Vec<Record<'a>>,
    #[serde(borrow)]
    after: Vec<Record<'a>>,
    #[serde(borrow, default)]
    conflicts: Option<Vec<Record<'a>>>,
}

impl Mod {
    /// What its file holds, which [`Mod::parse`] reads back.
    pub fn text(&self, catalog: &Arc<Catalog>) -> String {
        let [before, after] = self.patch.changes.sides(catalog).map(|side| record_lines(&side));
        let mut text = format!("Mod(\nversion: {MOD_VERSION},\nbase: {},\n", ron_text(&self.base));
        if !self.known_problems.is_empty() {
            text += &format!("known_problems: {},\n", ron_text(&self.known_problems));
        }
        text += &format!("before: [\n{before}],\nafter: [\n{after}],\n");
        if let Some(conflicts) = &self.patch.conflicts {
            text += &format!("conflicts: [\n{}],\n", conflict_lines(conflicts, catalog));
        }
        text + ")\n"
    }

    /// `path` is only for errors.
    pub fn parse(text: &str, path: &Path, catalog: &Arc<Catalog>) -> Result<Self, FileError> {
        let ModRecord { base, known_problems, before, after, conflicts, .. } = record(text, path)?;
        let conflicts = conflicts.map(|records| level_of(records, path, catalog)).transpose()?;
        let conflicts = conflicts.map(|level| level.conflicts().into());
        Ok(Self {
            base,
            known_problems,
            patch: Patch { changes: changes_of(before, after, path, catalog)?, conflicts },
        })
    }

    /// The level that the mod at `path` was made for.
    pub fn find_base(path: &Path) -> Result<PathBuf, FileError> {
        let base = record(&read_text(path)?, path)?.base;
        let lost = format!("its base level, {base}, is not there; put the level's path after `base:` in the mod");
        canonical(path.with_file_name("").join(base)).map_err(|_| FileError::new(path, lost))
    }

    /// The first of [`Mod::all_at`].
    pub fn at(path: &Path) -> Option<PathBuf> {
        Self::all_at(path).into_iter().next()
    }

    /// The mod that `path` is, or those in the folder that it is, unless that is a project's. In order of name.
    pub fn all_at(path: &Path) -> Vec<PathBuf> {
        let is_mod = |path: &PathBuf| has_suffix(path, MOD_SUFFIX) && path.is_file();
        let inside = path.read_dir().ok().filter(|_| !path.join(super::PROJECT_FILE).exists());
        let paths = inside.into_iter().flatten().flatten().map(|entry| entry.path()).chain([path.to_owned()]);
        let mut mods: Vec<_> = paths.filter(is_mod).collect();
        mods.sort();
        mods
    }
}

fn record<'a>(text: &'a str, path: &Path) -> Result<ModRecord<'a>, FileError> {
    // A later version may not parse at all, so its number is looked for first.
    let stated = |line: &str| line.split_once("version:")?.1.split(',').next()?.trim().parse::<u32>().ok();
    match text.lines().take(8).find_map(stated) {
        None | Some(MOD_VERSION) => parse_ron(text, path),
        Some(version) => Err(FileError::new(
            path,
            format!(
                "it is a version {version} mod, and this Gridwright reads version {MOD_VERSION}; update Gridwright"
            ),
        )),
    }
}

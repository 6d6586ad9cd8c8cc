//! A new, empty project.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{PROJECT_FILE, Project};
use crate::catalog::Catalog;
use crate::file::{FileError, make_folder, write_atomically};
use crate::level::Level;
use crate::store::{LEVEL_SUFFIX, save_level};

const EMPTY_PROJECT: &str = "\
// A Gridwright project. Sizes are in metres.
Project(
    version: 1,
    cell_size: 1,
    storey_height: 1,
    height_step: 0.25,
    kits: [\"kits\"],
)
";

impl Project {
    /// Where a new project in this folder would have its level. It fails if the folder is taken.
    pub fn first_level_in(folder: &Path) -> Result<PathBuf, FileError> {
        let level = folder.join("levels").join(format!("main{LEVEL_SUFFIX}"));
        match [folder.join(PROJECT_FILE), level.clone()].into_iter().find(|path| path.exists()) {
            Some(taken) => Err(FileError::new(&taken, "it is there already; choose another folder")),
            None => Ok(level),
        }
    }

    /// Makes a project with no definitions and one empty level, and returns that level's path.
    pub fn create_empty(folder: &Path) -> Result<PathBuf, FileError> {
        let level = Self::first_level_in(folder)?;
        ["kits", "levels"].iter().try_for_each(|name| make_folder(&folder.join(name)))?;
        write_atomically(&folder.join(PROJECT_FILE), EMPTY_PROJECT.as_bytes())?;
        save_level(&level, &Level::new(Arc::new(Catalog::default())))?;
        Ok(level)
    }
}

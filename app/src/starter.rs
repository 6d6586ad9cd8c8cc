//! The starter kit and sample levels that are built into the program.

use std::path::{Path, PathBuf};

use gridwright_core::file::{FileError, write_atomically};
use gridwright_core::store::{LEVEL_SUFFIX, Project};
use include_dir::{Dir, include_dir};

static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/../assets/starter");
static SAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../assets/samples");

/// Makes a project with the starter kit and one empty level, and returns that level's path.
pub fn create_project(folder: &Path) -> Result<PathBuf, FileError> {
    let kits = STARTER.get_dir("kits").into_iter().flat_map(Dir::entries);
    if let Some(taken) = kits.map(|kit| folder.join(kit.path())).find(|path| path.exists()) {
        return Err(FileError::new(&taken, "it is there already; choose another folder"));
    }
    let level = Project::create_empty(folder)?;
    STARTER
        .extract(folder)
        .map_err(|error| FileError::new(folder, format!("the starter kit cannot be written: {error}")))?;
    Ok(level)
}

/// The names of the sample levels. The first is what the editor opens on.
pub fn sample_names() -> Vec<&'static str> {
    let mut names: Vec<_> =
        SAMPLES.files().filter_map(|file| file.path().to_str()?.strip_suffix(LEVEL_SUFFIX)).collect();
    names.sort_by_key(|&name| (name != "village", name));
    names
}

/// Makes a project with the starter kit whose level is a copy of a sample, and returns that level's path.
pub fn create_sample(folder: &Path, name: &str) -> Result<PathBuf, FileError> {
    let sample = SAMPLES.get_file(format!("{name}{LEVEL_SUFFIX}")).ok_or_else(|| {
        FileError::new(name.as_ref(), format!("there is no such sample; there are {}", sample_names().join(" and ")))
    })?;
    let level = create_project(folder)?;
    write_atomically(&level, sample.contents())?;
    Ok(level)
}

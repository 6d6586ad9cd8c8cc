//! Where a project's files are: under a project file or beside a map, and in the folders of mods.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{MAP_KITS, PROJECT_FILE};
use crate::catalog::ProjectSpec;
use crate::file::{FileError, canonical, parse_ron, read_text};
use crate::maps::MapFormat;
use crate::store::map_source::MapSource;

#[derive(Clone)]
pub(super) struct Place {
    /// Where new files go: the project's folder, or that of the mod being edited.
    pub root: PathBuf,
    /// The folder of the project file, or of the map.
    pub home: PathBuf,
    /// The kit folders of mods and the one beside a map, each overriding those after it.
    pub overriding_kits: Vec<PathBuf>,
    pub map: Option<Arc<MapSource>>,
}

impl Place {
    pub fn of(path: &Path, mods: &[PathBuf]) -> Result<Self, FileError> {
        let map = MapFormat::of(path).filter(|_| !path.is_dir()).map(|_| MapSource::read(&existing(path)?));
        let map = map.transpose()?;
        let home = match &map {
            Some(map) => map.path.parent().unwrap_or(&map.path).to_owned(),
            None => find_root(path)?,
        };
        let folder_of = |file: &PathBuf| canonical(file.with_file_name(".")).ok().filter(|folder| *folder != home);
        let folders: Vec<PathBuf> = mods.iter().rev().filter_map(folder_of).collect();
        let beside_map = map.iter().map(|_| home.join(MAP_KITS));
        let overriding_kits = folders.iter().map(|folder| folder.join("kits")).chain(beside_map).collect();
        Ok(Self { root: folders.first().unwrap_or(&home).clone(), home, overriding_kits, map })
    }

    /// What the project file says, or what stands in for it.
    pub fn spec(&self) -> Result<ProjectSpec, FileError> {
        if let Some(map) = &self.map {
            return Ok(ProjectSpec { kits: Vec::new(), ..map.kit.project.clone() });
        }
        let path = self.home.join(PROJECT_FILE);
        let spec: ProjectSpec = parse_ron(&read_text(&path)?, &path)?;
        spec.validate().map_err(|cause| FileError::new(&path, cause))?;
        Ok(spec)
    }
}

pub(super) fn find_root(path: &Path) -> Result<PathBuf, FileError> {
    let absolute = existing(path)?;
    let root = absolute.ancestors().find(|folder| folder.join(PROJECT_FILE).is_file());
    let cause = format!("it is in no project: no folder above it has a {PROJECT_FILE}. `gridwright new` makes one");
    root.map(Path::to_owned).ok_or_else(|| FileError::new(path, cause))
}

fn existing(path: &Path) -> Result<PathBuf, FileError> {
    canonical(path).map_err(|_| FileError::new(path, "there is no such file or folder"))
}

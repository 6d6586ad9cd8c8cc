//! A project folder as it was when last read.

mod creating;
mod faults;
mod place;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::kits::{build_catalog, files_under, read_kits};
use super::{KitFault, KitFile, LEVEL_SUFFIX, Mod};
use crate::catalog::{Catalog, Definition, ProjectSpec};
use crate::file::{FileError, has_suffix};
use crate::level::Level;
use crate::model::ImageCache;
use place::Place;

/// The file that makes a folder a project.
pub const PROJECT_FILE: &str = "gridwright.ron";
/// Beside a map that is opened with no project, definitions that add to the map's own or override them.
pub(crate) const MAP_KITS: &str = ".gridwright/kits";

/// A project's settings and kits, as they were when last read. It holds no level.
#[derive(Clone)]
pub struct Project {
    place: Place,
    /// As the project file last gave it.
    spec: ProjectSpec,
    catalog: Arc<Catalog>,
    files: Vec<KitFile>,
    faults: Vec<KitFault>,
    images: Arc<ImageCache>,
}

impl Project {
    /// Opens the project that holds `path`: a level, a folder or the project file itself. A broken kit file does not
    /// stop it; see [`Project::faults`]. For a mod or its folder, it is the base's project under the mod's kit.
    /// A map is a project by itself.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        match Mod::at(path) {
            Some(file) => Self::open_modded(&Mod::find_base(&file)?, &[file]),
            None => Self::open_modded(path, &[]),
        }
    }

    /// The project that holds `path`, with the `kits` folder beside each mod overriding it and the mods before.
    pub fn open_modded(path: &Path, mods: &[PathBuf]) -> Result<Self, FileError> {
        let place = Place::of(path, mods)?;
        let spec = place.spec()?;
        Ok(Self::read(place, &spec, None))
    }

    /// The nearest folder at or above `path` that has a project file.
    pub fn find_root(path: &Path) -> Result<PathBuf, FileError> {
        place::find_root(path)
    }

    /// The project as it now is on disk. A file that is broken keeps what it last gave.
    pub fn reloaded(&self) -> Self {
        let mut place = self.place.clone();
        let spec = place.map.iter_mut().try_for_each(|map| map.reloaded().map(|now| *map = now));
        let spec = spec.and_then(|()| place.spec());
        let mut project = Self::read(place, spec.as_ref().unwrap_or(&self.spec), Some(self));
        project.faults.splice(..0, spec.err().map(|error| KitFault { code: KitFault::UNREADABLE, error }));
        if defines_the_same(&self.catalog, &project.catalog) {
            project.catalog = self.catalog.clone();
        }
        project
    }

    fn read(place: Place, written: &ProjectSpec, previous: Option<&Self>) -> Self {
        let mut spec = written.clone();
        if !place.overriding_kits.is_empty() {
            let folders =
                place.overriding_kits.iter().cloned().chain(written.kits.iter().map(|kit| place.home.join(kit)));
            spec.kits = folders.map(|folder| folder.to_string_lossy().into_owned()).collect();
        }
        let mut files = read_kits(&place.root, &spec, previous.map_or(&[], |previous| &previous.files));
        files.extend(place.map.iter().map(|map| map.kit_file.clone()));
        let images = previous.map(|previous| previous.images.clone()).unwrap_or_default();
        let (catalog, faults) =
            build_catalog(&spec, &files, &place.overriding_kits, previous.map(|previous| &*previous.catalog), &images);
        Self { place, spec: written.clone(), catalog: Arc::new(catalog), files, faults, images }
    }

    /// Where new files go: the folder of the project or map, or that of the mod being edited.
    pub fn root(&self) -> &Path {
        &self.place.root
    }

    /// The map that stands in for a project file, if one does.
    pub fn map(&self) -> Option<&Path> {
        self.place.map.as_ref().map(|map| map.path.as_path())
    }

    /// The tile sets, images, libraries and the like that [`Project::map`] names.
    pub fn map_files(&self) -> impl Iterator<Item = &Path> {
        self.place.map.iter().flat_map(|map| &map.kit.files).map(PathBuf::as_path)
    }

    /// Those of [`Project::map`] that no kit file overrides.
    pub(crate) fn map_definitions(&self) -> impl Iterator<Item = &Definition> {
        let key = |item: &Definition| (std::mem::discriminant(item), item.id());
        let written: FxHashSet<_> = self.kit_files().iter().flat_map(|file| file.definitions.iter()).map(key).collect();
        let generated = self.place.map.iter().flat_map(|map| map.kit_file.definitions.iter());
        generated.filter(move |item| !written.contains(&key(item)))
    }

    /// The map that one of its levels was opened or imported from.
    pub fn map_of(&self, level: &Level) -> Option<PathBuf> {
        let imported = || Some(self.place.home.join(level.settings().source.as_ref()?));
        self.map().map(Path::to_owned).or_else(imported)
    }

    /// The same `Arc` after a reload that changed no definition.
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    /// Those that may be edited: under a mod, only the mod's own.
    pub fn kit_files(&self) -> &[KitFile] {
        let is_own = |file: &&KitFile| self.place.overriding_kits.first().is_none_or(|kit| file.path.starts_with(kit));
        &self.files[..self.files.iter().take_while(is_own).count()]
    }

    /// Where new definitions go: the first folder of kits that the project lists.
    pub fn own_kits(&self) -> Result<PathBuf, FileError> {
        let none = || FileError::new(&self.root().join(PROJECT_FILE), "it lists no folder of kits to put that in");
        Ok(self.root().join(self.catalog.project.kits.first().ok_or_else(none)?))
    }

    /// Every level under the project's `levels` folder.
    pub fn levels(&self) -> Vec<PathBuf> {
        files_under(&self.root().join("levels"), |path| has_suffix(path, LEVEL_SUFFIX))
    }
}

/// A reload shares what has not changed, so addresses tell.
fn defines_the_same(old: &Catalog, new: &Catalog) -> bool {
    let same_texture = |id| old.texture(id).map(Arc::as_ptr) == new.texture(id).map(Arc::as_ptr);
    old.pieces().iter().map(Arc::as_ptr).eq(new.pieces().iter().map(Arc::as_ptr))
        && old.tile_sets().iter().map(Arc::as_ptr).eq(new.tile_sets().iter().map(Arc::as_ptr))
        && new.terrains().iter().all(|terrain| same_texture(terrain.id))
        && old.project == new.project
        && old.terrains() == new.terrains()
        && old.blueprints() == new.blueprints()
}

//! A project folder as it was when last read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::kits::{build_catalog, files_under, read_kits};
use super::map_source::MapSource;
use super::{KitFault, KitFile, LEVEL_SUFFIX, Mod, save_level};
use crate::catalog::{Catalog, Definition, ProjectSpec};
use crate::file::{FileError, has_suffix, make_folder, parse_ron, read_text, write_atomically};
use crate::level::Level;
use crate::maps::MapFormat;
use crate::model::ImageCache;

pub const PROJECT_FILE: &str = "gridwright.ron";
/// Beside a map that is opened with no project, definitions that add to the map's own or override them.
pub const MAP_KITS: &str = ".gridwright/kits";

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

#[derive(Clone, Copy, PartialEq)]
enum Unread {
    Skip,
    Read,
}

#[derive(Clone)]
struct Place {
    /// Where new files go: the project's folder, or that of the mod being edited.
    root: PathBuf,
    /// The folder of the project file, or of the map.
    home: PathBuf,
    /// The kit folders of mods, each overriding those after it.
    mod_kits: Vec<PathBuf>,
    map: Option<Arc<MapSource>>,
}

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
        let map = MapFormat::of(path).filter(|_| !path.is_dir()).map(|_| MapSource::read(&existing(path)?));
        let map = map.transpose()?;
        let home = match &map {
            Some(map) => map.path.parent().unwrap_or(&map.path).to_owned(),
            None => Self::find_root(path)?,
        };
        let folder_of = |file: &PathBuf| file.with_file_name(".").canonicalize().ok().filter(|folder| *folder != home);
        let folders: Vec<PathBuf> = mods.iter().rev().filter_map(folder_of).collect();
        let beside_map = map.iter().map(|_| home.join(MAP_KITS));
        let mod_kits = folders.iter().map(|folder| folder.join("kits")).chain(beside_map).collect();
        let place = Place { root: folders.first().unwrap_or(&home).clone(), home, mod_kits, map };
        let spec = place.spec()?;
        Ok(Self::read(place, &spec, None))
    }

    /// The nearest folder at or above `path` that has a project file.
    pub fn find_root(path: &Path) -> Result<PathBuf, FileError> {
        let absolute = existing(path)?;
        let root = absolute.ancestors().find(|folder| folder.join(PROJECT_FILE).is_file());
        let cause = format!("it is in no project: no folder above it has a {PROJECT_FILE}. `gridwright new` makes one");
        root.map(Path::to_owned).ok_or_else(|| FileError::new(path, cause))
    }

    /// Makes a project with no definitions and one empty level, and returns that level's path.
    pub fn create_empty(folder: &Path) -> Result<PathBuf, FileError> {
        let level = folder.join("levels").join(format!("main{LEVEL_SUFFIX}"));
        if let Some(taken) = [folder.join(PROJECT_FILE), level.clone()].into_iter().find(|path| path.exists()) {
            return Err(FileError::new(&taken, "it is there already; choose another folder"));
        }
        ["kits", "levels"].iter().try_for_each(|name| make_folder(&folder.join(name)))?;
        write_atomically(&folder.join(PROJECT_FILE), EMPTY_PROJECT.as_bytes())?;
        save_level(&level, &Level::new(Arc::new(Catalog::new(ProjectSpec::default(), Vec::new(), Vec::new()))))?;
        Ok(level)
    }

    /// The project as it now is on disk. A file that is broken keeps what it last gave.
    pub fn reloaded(&self) -> Self {
        let mut place = self.place.clone();
        let spec = place.map.iter_mut().try_for_each(|map| map.reloaded().map(|now| *map = now));
        let spec = spec.and_then(|()| place.spec());
        let mut project = Self::read(place, spec.as_ref().unwrap_or(&self.spec), Some(self));
        project.faults.splice(..0, spec.err().map(|error| KitFault { code: KitFault::UNREADABLE, error }));
        let (old, new) = (&self.catalog, &project.catalog);
        let same_pieces = old.pieces().iter().map(Arc::as_ptr).eq(new.pieces().iter().map(Arc::as_ptr));
        let same_sets = old.tile_sets().iter().map(Arc::as_ptr).eq(new.tile_sets().iter().map(Arc::as_ptr));
        let same_texture = |id| old.texture(id).map(Arc::as_ptr) == new.texture(id).map(Arc::as_ptr);
        let same_art = same_sets && new.terrains().iter().all(|terrain| same_texture(terrain.id));
        if same_pieces
            && same_art
            && old.project == new.project
            && old.terrains() == new.terrains()
            && old.blueprints() == new.blueprints()
        {
            project.catalog = old.clone();
        }
        project
    }

    fn read(place: Place, written: &ProjectSpec, previous: Option<&Self>) -> Self {
        let mut spec = written.clone();
        if !place.mod_kits.is_empty() {
            let folders = place.mod_kits.iter().cloned().chain(written.kits.iter().map(|kit| place.home.join(kit)));
            spec.kits = folders.map(|folder| folder.to_string_lossy().into_owned()).collect();
        }
        let mut files = read_kits(&place.root, &spec, previous.map_or(&[], |previous| &previous.files));
        files.extend(place.map.iter().map(|map| map.kit_file.clone()));
        let images = previous.map(|previous| previous.images.clone()).unwrap_or_default();
        let (catalog, faults) =
            build_catalog(&spec, &files, &place.mod_kits, previous.map(|previous| &*previous.catalog), &images);
        Self { place, spec: written.clone(), catalog: Arc::new(catalog), files, faults, images }
    }

    pub fn root(&self) -> &Path {
        &self.place.root
    }

    /// Itself, unless a kit is broken, in which case its pieces would be judged and placed wrongly.
    pub fn sound(self) -> Result<Self, FileError> {
        self.faults.first().map_or(Ok(()), |fault| Err(fault.error.clone())).map(|()| self)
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
        let is_own = |file: &&KitFile| self.place.mod_kits.first().is_none_or(|kit| file.path.starts_with(kit));
        &self.files[..self.files.iter().take_while(is_own).count()]
    }

    /// Files that could not be read, and ids defined twice.
    pub fn faults(&self) -> &[KitFault] {
        &self.faults
    }

    /// The faults of the models and images that have been read so far.
    pub fn model_faults(&self) -> Vec<KitFault> {
        self.asset_faults(Unread::Skip)
    }

    /// Every fault in the project's kits. It reads each model and image that has not been read yet.
    pub fn all_faults(&self) -> Vec<KitFault> {
        self.catalog.pieces().par_iter().for_each(|def| def.looks().for_each(drop));
        self.faults.iter().cloned().chain(self.asset_faults(Unread::Read)).collect()
    }

    fn asset_faults(&self, unread: Unread) -> Vec<KitFault> {
        let (catalog, mut faults) = (&self.catalog, Vec::new());
        faults.extend(self.place.map.iter().flat_map(|map| map.notes()));
        for (file, item) in self.files.iter().flat_map(|file| file.definitions.iter().map(move |item| (file, item))) {
            let (id, mut models, mut images) = (item.id(), Vec::new(), Vec::new());
            match item {
                Definition::Piece(_) => models.extend(catalog.piece(id).into_iter().flat_map(|def| def.files())),
                Definition::Terrain(_) => images.extend(catalog.texture(id)),
                Definition::Blueprint(_) => {}
                Definition::TileSet(_) => {
                    models.extend(catalog.tile_set(id).into_iter().flat_map(|set| set.model_files()));
                    images.extend(catalog.tile_set(id).into_iter().flat_map(|set| set.image_files()));
                }
            }
            let models = models.iter().filter(|it| unread == Unread::Read || it.is_loaded()).flat_map(|it| it.faults());
            let images = images.iter().filter(|it| unread == Unread::Read || it.is_loaded()).flat_map(|it| it.faults());
            let causes = models.map(|cause| ("bad_model", cause)).chain(images.map(|cause| ("bad_image", cause)));
            faults.extend(causes.map(|(code, cause)| KitFault { code, error: file.fault_in(id, cause) }));
        }
        faults
    }

    /// Every level under the project's `levels` folder.
    pub fn levels(&self) -> Vec<PathBuf> {
        files_under(&self.root().join("levels"), |path| has_suffix(path, LEVEL_SUFFIX))
    }
}

impl Place {
    fn spec(&self) -> Result<ProjectSpec, FileError> {
        match &self.map {
            Some(map) => Ok(ProjectSpec { kits: Vec::new(), ..map.kit.project.clone() }),
            None => read_spec(&self.home),
        }
    }
}

fn existing(path: &Path) -> Result<PathBuf, FileError> {
    path.canonicalize().map_err(|_| FileError::new(path, "there is no such file or folder"))
}

fn read_spec(root: &Path) -> Result<ProjectSpec, FileError> {
    let path = root.join(PROJECT_FILE);
    let spec: ProjectSpec = parse_ron(&read_text(&path)?, &path)?;
    spec.validate().map_err(|cause| FileError::new(&path, cause))?;
    Ok(spec)
}

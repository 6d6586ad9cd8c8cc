//! A project folder as it was when last read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::kits::{build_catalog, files_under, read_kits};
use super::{KitFault, KitFile, LEVEL_SUFFIX, Mod, save_level};
use crate::catalog::{Catalog, Definition, ProjectSpec};
use crate::file::{FileError, has_suffix, parse_ron, read_text, write_atomically};
use crate::level::Level;
use crate::model::ImageCache;

pub const PROJECT_FILE: &str = "gridwright.ron";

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
    /// The folder of the project file.
    home: PathBuf,
    /// The kit folders of mods, each overriding those after it.
    mod_kits: Vec<PathBuf>,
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
    pub fn open(path: &Path) -> Result<Self, FileError> {
        match Mod::at(path) {
            Some(file) => Self::open_modded(&Mod::find_base(&file)?, &[file]),
            None => Self::open_modded(path, &[]),
        }
    }

    /// The project that holds `path`, with the `kits` folder beside each mod overriding it and the mods before.
    pub fn open_modded(path: &Path, mods: &[PathBuf]) -> Result<Self, FileError> {
        let home = Self::find_root(path)?;
        let folder_of = |file: &PathBuf| file.with_file_name(".").canonicalize().ok().filter(|folder| *folder != home);
        let folders: Vec<PathBuf> = mods.iter().rev().filter_map(folder_of).collect();
        let mod_kits = folders.iter().map(|folder| folder.join("kits")).collect();
        let spec = read_spec(&home)?;
        Ok(Self::read(Place { root: folders.first().unwrap_or(&home).clone(), home, mod_kits }, &spec, None))
    }

    /// The nearest folder at or above `path` that has a project file.
    pub fn find_root(path: &Path) -> Result<PathBuf, FileError> {
        let absolute = path.canonicalize().map_err(|_| FileError::new(path, "there is no such file or folder"))?;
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
        for path in ["kits", "levels"].map(|name| folder.join(name)) {
            std::fs::create_dir_all(&path)
                .map_err(|error| FileError::new(&path, format!("it cannot be made: {error}")))?;
        }
        write_atomically(&folder.join(PROJECT_FILE), EMPTY_PROJECT.as_bytes())?;
        save_level(&level, &Level::new(Arc::new(Catalog::new(ProjectSpec::default(), Vec::new(), Vec::new()))))?;
        Ok(level)
    }

    /// The project as it now is on disk. A file that is broken keeps what it last gave.
    pub fn reloaded(&self) -> Self {
        let spec = read_spec(&self.place.home);
        let mut project = Self::read(self.place.clone(), spec.as_ref().unwrap_or(&self.spec), Some(self));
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
        let files = read_kits(&place.root, &spec, previous.map_or(&[], |previous| &previous.files));
        let images = previous.map(|previous| previous.images.clone()).unwrap_or_default();
        let (catalog, faults) =
            build_catalog(&spec, &files, &place.mod_kits, previous.map(|previous| &*previous.catalog), &images);
        Self { place, spec: written.clone(), catalog: Arc::new(catalog), files, faults, images }
    }

    pub fn root(&self) -> &Path {
        &self.place.root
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

fn read_spec(root: &Path) -> Result<ProjectSpec, FileError> {
    let path = root.join(PROJECT_FILE);
    let spec: ProjectSpec = parse_ron(&read_text(&path)?, &path)?;
    spec.validate().map_err(|cause| FileError::new(&path, cause))?;
    Ok(spec)
}

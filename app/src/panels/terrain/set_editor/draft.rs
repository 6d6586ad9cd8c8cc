//! A tile set while it is edited.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridwright_core::catalog::{
    Catalog, Definition, ImageFile, Pattern, TerrainSpec, TileKey, TileSet, TileSetSpec, TileSpec,
};
use gridwright_core::document::Direction;
use gridwright_core::file::FileError;
use gridwright_core::kit::source::KitSource;
use gridwright_core::store::Project;
use gridwright_core::ustr::ustr;

use super::history::History;

pub(super) struct SetDraft {
    pub spec: TileSetSpec,
    /// Its kit file.
    pub path: PathBuf,
    /// `spec`, ready to draw, and the patterns that it lacks.
    pub set: Arc<TileSet>,
    pub missing: Vec<Pattern>,
    /// The number of the terrain that a click marks. Without one a click only selects.
    pub ink: Option<u8>,
    pub selected: Option<TileKey>,
    pub new_terrain: String,
    pub zoom: f32,
    pub history: History,
    /// `None` until a new set is first saved.
    saved: Option<TileSetSpec>,
    /// The catalog's version, as last seen.
    loaded: Arc<TileSet>,
}

impl SetDraft {
    pub fn of(project: &Project, set: &Arc<TileSet>) -> Option<Self> {
        let is_it = |item: &Definition| matches!(item, Definition::TileSet(spec) if spec.id == set.spec.id);
        let file = project.kit_files().iter().find(|file| file.definitions.iter().any(is_it))?;
        Some(Self { saved: Some(set.spec.clone()), ..Self::new(set.clone(), file.path.clone()) })
    }

    /// A new set, which will be saved beside its image.
    pub fn from_image(catalog: &Catalog, image: &Path) -> Self {
        let stem = image.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().replace(' ', "_");
        let mut ids =
            std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}"))).map(|id| ustr(&id));
        let id = ids.find(|&id| catalog.tile_set(id).is_none()).unwrap_or_default();
        let name = image.file_name().map(|name| name.to_string_lossy().into_owned());
        let spec = TileSetSpec { id, image: name, tile_size: Some((32, 32)), ..TileSetSpec::default() };
        let file = Arc::new(ImageFile::new(image.to_owned(), Arc::default()));
        let set = TileSet::new(spec, &catalog.project, |_| None, |_| Some(file.clone()));
        Self::new(Arc::new(set), image.with_extension("ron"))
    }

    fn new(set: Arc<TileSet>, path: PathBuf) -> Self {
        let (spec, missing, loaded) = (set.spec.clone(), set.table.missing(), set.clone());
        Self {
            history: History::new(spec.clone()),
            spec,
            path,
            set,
            missing,
            ink: None,
            selected: None,
            new_terrain: String::new(),
            zoom: 1.0,
            saved: None,
            loaded,
        }
    }

    pub fn is_modified(&self) -> bool {
        self.saved.as_ref() != Some(&self.spec)
    }

    pub fn step(&mut self, direction: Direction) {
        self.history.record(&self.spec);
        if let Some(spec) = self.history.step(direction) {
            self.ink.take_if(|ink| usize::from(*ink) > spec.terrains.len());
            self.spec = spec;
        }
    }

    /// Follows its own edits, and the files on disk. Unsaved edits win over the kit file's text.
    pub fn refresh(&mut self, catalog: &Catalog) {
        let reloaded = catalog.tile_set(self.spec.id).filter(|set| !Arc::ptr_eq(set, &self.loaded));
        if let Some(set) = reloaded {
            if !self.is_modified() {
                self.spec = set.spec.clone();
            }
            (self.loaded, self.saved) = (set.clone(), Some(set.spec.clone()));
        }
        if reloaded.is_some() || self.set.spec != self.spec {
            self.set = Arc::new(self.loaded.with_spec(self.spec.clone(), &catalog.project));
            self.missing = self.set.table.missing();
        }
    }

    /// Changes one tile. A tile of the sheet is listed only while something is said about it.
    pub fn edit_tile(&mut self, key: TileKey, edit: impl FnOnce(&mut TileSpec)) {
        let mut tile = self.spec.tile(key).cloned().unwrap_or(TileSpec::new(key));
        edit(&mut tile);
        if matches!(key, TileKey::At(..)) && tile == TileSpec::new(key) {
            self.spec.tiles.retain(|other| other.tile != key);
        } else {
            *self.spec.tile_mut(key) = tile;
        }
    }

    /// Also defines the terrains that it lists and no kit has.
    pub fn save(&mut self, catalog: &Catalog) -> Result<(), FileError> {
        let mut source = KitSource::open(&self.path)?;
        for &id in self.spec.terrains.iter().filter(|&&id| catalog.terrain(id).is_none()) {
            source.put(&Definition::Terrain(Box::new(TerrainSpec::new(id))))?;
        }
        source.put(&Definition::TileSet(Box::new(self.spec.clone())))?;
        source.save()?;
        self.saved = Some(self.spec.clone());
        Ok(())
    }
}

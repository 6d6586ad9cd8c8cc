//! Unsaved changes to definitions, and writing them to their files.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use gridwright_core::catalog::{Def, Definition, ModelFile, PieceSpec};
use gridwright_core::file::FileError;
use gridwright_core::kit::carry_change;
use gridwright_core::kit::source::KitSource;
use gridwright_core::model::ImageCache;
use gridwright_core::store::Project;
use gridwright_core::ustr::Ustr;

/// Pieces are known throughout by the ids that they had when the editor opened.
pub struct Edits {
    pub project: Project,
    changed: BTreeMap<Ustr, PieceSpec>,
    images: Arc<ImageCache>,
}

impl Edits {
    pub fn new(project: Project) -> Self {
        Self { project, changed: BTreeMap::new(), images: Arc::default() }
    }

    pub fn count(&self) -> usize {
        self.changed.len()
    }

    pub fn is_changed(&self, id: Ustr) -> bool {
        self.changed.contains_key(&id)
    }

    pub fn spec<'a>(&'a self, def: &'a Def) -> &'a PieceSpec {
        self.changed.get(&def.id).unwrap_or(&def.spec)
    }

    pub fn set(&mut self, def: &Def, spec: PieceSpec) {
        if spec == def.spec {
            self.changed.remove(&def.id);
        } else {
            self.changed.insert(def.id, spec);
        }
    }

    pub fn file_of(&self, id: Ustr) -> Option<&Path> {
        let defines = |item: &Definition| matches!(item, Definition::Piece(piece) if piece.id == id);
        self.project.kit_files().iter().find(|file| file.definitions.iter().any(defines)).map(|file| &*file.path)
    }

    /// The first thing that stops the changes from being saved.
    pub fn fault(&self) -> Option<String> {
        self.changed.iter().find_map(|(&id, spec)| {
            if self.file_of(id).is_none() {
                return Some(format!("{id} is the game's own; copy it into the mod's kits folder to change it"));
            }
            let is_taken = self.project.catalog().piece(spec.id).is_some_and(|other| other.id != id)
                || self.changed.iter().any(|(&other, changed)| other != id && changed.id == spec.id);
            let taken = is_taken.then(|| format!("another piece has the id \"{}\"", spec.id));
            Some(format!("{id}: {}", Definition::Piece(Box::new(spec.clone())).validate().err().or(taken)?))
        })
    }

    /// The definition as it would be, if it is valid. It shares the models that `def` or `shown` has read.
    pub fn previewed(&self, def: &Def, shown: Option<&Def>) -> Option<Arc<Def>> {
        let (spec, folder) = (self.spec(def), self.file_of(def.id)?.parent()?);
        Definition::Piece(Box::new(spec.clone())).validate().ok()?;
        let open = |path: &str| {
            let path = folder.join(path.replace('\\', "/"));
            let known = def.files().chain(shown.into_iter().flat_map(Def::files)).find(|file| file.path() == path);
            Some(known.cloned().unwrap_or_else(|| Arc::new(ModelFile::new(path, self.images.clone()))))
        };
        Some(Arc::new(Def::new(spec.clone(), &self.project.catalog().project, open)))
    }

    /// Makes the same changes to the files as they now are, so that edits made elsewhere meanwhile stay. No file is
    /// written until every change has been made.
    pub fn save(&self) -> Result<(), FileError> {
        let mut sources = BTreeMap::<&Path, KitSource>::new();
        for (&id, after) in &self.changed {
            let (Some(path), Some(def)) = (self.file_of(id), self.project.catalog().piece(id)) else { continue };
            let mut source = sources.remove(path).map_or_else(|| KitSource::open(path), Ok)?;
            let on_disk = source.definitions().iter().find_map(|item| match item {
                Definition::Piece(piece) if piece.id == id => Some(&**piece),
                _ => None,
            });
            let mut new = carry_change(&def.spec, after, on_disk.unwrap_or(&def.spec))
                .map_err(|cause| FileError::new(path, cause))?;
            // Levels know the piece by its old id.
            if new.id != id && !new.aliases.contains(&id) {
                new.aliases.retain(|&alias| alias != after.id);
                new.aliases.push(id);
            }
            source.replace(id, &Definition::Piece(Box::new(new)))?;
            sources.insert(path, source);
        }
        sources.values().try_for_each(KitSource::save)
    }
}

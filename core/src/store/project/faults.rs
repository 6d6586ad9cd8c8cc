//! What is wrong with a project's kits, models and images.

use rayon::prelude::*;

use super::Project;
use crate::catalog::Definition;
use crate::file::FileError;
use crate::store::KitFault;

/// What to do about a model or image that nothing has asked for yet.
#[derive(Clone, Copy, PartialEq)]
enum Unread {
    Skip,
    Read,
}

impl Project {
    /// Itself, unless a kit is broken, in which case its pieces would be judged and placed wrongly.
    pub fn sound(self) -> Result<Self, FileError> {
        self.faults.first().map_or(Ok(()), |fault| Err(fault.error.clone())).map(|()| self)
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
}

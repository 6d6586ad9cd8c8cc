//! Another editor's map in the place of a project's files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{KitFault, KitFile, read_level_text};
use crate::catalog::FileStamp;
use crate::file::FileError;
use crate::maps::{Map, MapKit};

/// A map and its kit, as they were when last read.
pub(super) struct MapSource {
    pub path: PathBuf,
    pub kit: MapKit,
    pub kit_file: KitFile,
    stamps: Vec<FileStamp>,
}

impl MapSource {
    pub fn read(path: &Path) -> Result<Arc<Self>, FileError> {
        let own = FileStamp::of(path);
        let mut kit = Map { path, text: &read_level_text(path)? }.kit()?;
        let kit_file = KitFile::generated(path, std::mem::take(&mut kit.definitions));
        let stamps = kit.files.iter().map(|file| FileStamp::of(file)).chain([own]).collect();
        Ok(Arc::new(Self { path: path.to_owned(), kit, kit_file, stamps }))
    }

    pub fn reloaded(self: &Arc<Self>) -> Result<Arc<Self>, FileError> {
        if self.stamps.iter().all(FileStamp::is_current) { Ok(self.clone()) } else { Self::read(&self.path) }
    }

    pub fn notes(&self) -> impl Iterator<Item = KitFault> {
        self.kit.notes.iter().map(|note| KitFault { code: KitFault::IN_MAP, error: FileError::new(&self.path, note) })
    }
}

//! A model or image on disk, read at most once and only when needed.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use crate::model::{self, Image, ImageCache, Loaded, Model, ModelError};

/// Enough about a file to notice that it was written, replaced or removed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileStamp {
    path: PathBuf,
    state: Option<(SystemTime, u64)>,
}

impl FileStamp {
    pub fn of(path: &Path) -> Self {
        let state = path.metadata().and_then(|meta| Ok((meta.modified()?, meta.len()))).ok();
        Self { path: path.to_owned(), state }
    }

    /// Whether the file is still as it was. It asks the disk.
    pub fn is_current(&self) -> bool {
        *self == Self::of(&self.path)
    }

    /// Whether there was a file when the stamp was taken.
    pub fn exists(&self) -> bool {
        self.state.is_some()
    }
}

/// Something that is read from a file.
pub trait Asset {
    /// It, with any warnings. Every other file that it looks for goes onto `sources`.
    fn read(
        path: &Path,
        images: &ImageCache,
        sources: &mut Vec<PathBuf>,
    ) -> Result<(Arc<Self>, Vec<String>), ModelError>;
}

impl Asset for Model {
    fn read(
        path: &Path,
        images: &ImageCache,
        sources: &mut Vec<PathBuf>,
    ) -> Result<(Arc<Self>, Vec<String>), ModelError> {
        let is_image = |found: &std::ffi::OsStr| ["png", "jpg", "jpeg"].iter().any(|it| found.eq_ignore_ascii_case(it));
        if path.extension().is_some_and(is_image) {
            let picture = super::flat::picture_model(Some(model::load_image(path, images)?), glam::Vec2::ONE, None);
            return Ok((Arc::new(picture), Vec::new()));
        }
        model::load(path, images, sources).map(|Loaded { model, warnings }| (Arc::new(model), warnings))
    }
}

impl Asset for Image {
    fn read(path: &Path, images: &ImageCache, _: &mut Vec<PathBuf>) -> Result<(Arc<Self>, Vec<String>), ModelError> {
        Ok((model::load_image(path, images)?, Vec::new()))
    }
}

pub type ModelFile = AssetFile<Model>;
pub type ImageFile = AssetFile<Image>;

/// A file that is read when its content is first asked for.
pub struct AssetFile<T> {
    path: PathBuf,
    images: Arc<ImageCache>,
    /// Shown while the file on disk is broken.
    last_good: Option<Arc<T>>,
    read: OnceLock<Reading<T>>,
}

struct Reading<T> {
    asset: Option<Arc<T>>,
    faults: Vec<String>,
    stamps: Vec<FileStamp>,
}

impl ModelFile {
    pub fn model(&self) -> Option<Arc<Model>> {
        self.asset()
    }
}

impl<T: Asset> AssetFile<T> {
    pub fn new(path: PathBuf, images: Arc<ImageCache>) -> Self {
        Self { path, images, last_good: None, read: OnceLock::new() }
    }

    /// This file if nothing that it read has changed; otherwise one that reads it anew.
    pub fn refreshed(self: &Arc<Self>) -> Arc<Self> {
        match self.read.get() {
            Some(reading) if !reading.stamps.iter().all(FileStamp::is_current) => {
                Arc::new(Self { last_good: reading.asset.clone(), ..Self::new(self.path.clone(), self.images.clone()) })
            }
            _ => self.clone(),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_loaded(&self) -> bool {
        self.read.get().is_some()
    }

    /// Reads it if nothing has yet. `None` if it is broken and has no earlier good version.
    pub fn asset(&self) -> Option<Arc<T>> {
        self.reading().asset.clone()
    }

    /// What went wrong in reading it. Each message names the file.
    pub fn faults(&self) -> &[String] {
        &self.reading().faults
    }

    fn reading(&self) -> &Reading<T> {
        self.read.get_or_init(|| {
            // Taken first, so that a write during the read still counts as a change.
            let own = FileStamp::of(&self.path);
            let mut sources = Vec::new();
            let (asset, faults) = match T::read(&self.path, &self.images, &mut sources) {
                Ok((asset, warnings)) => (Some(asset), warnings),
                Err(error) => (self.last_good.clone(), vec![error.to_string()]),
            };
            Reading { asset, faults, stamps: sources.iter().map(|path| FileStamp::of(path)).chain([own]).collect() }
        })
    }
}

//! A model on disk, read at most once and only when needed.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use crate::model::{self, ImageCache, Model};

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

    pub fn is_current(&self) -> bool {
        *self == Self::of(&self.path)
    }

    pub fn exists(&self) -> bool {
        self.state.is_some()
    }
}

pub struct ModelFile {
    path: PathBuf,
    images: Arc<ImageCache>,
    /// Shown while the file on disk is broken.
    last_good: Option<Arc<Model>>,
    read: OnceLock<Reading>,
}

struct Reading {
    model: Option<Arc<Model>>,
    faults: Vec<String>,
    stamps: Vec<FileStamp>,
}

impl ModelFile {
    pub fn new(path: PathBuf, images: Arc<ImageCache>) -> Self {
        Self { path, images, last_good: None, read: OnceLock::new() }
    }

    /// This file if nothing that it read has changed; otherwise one that reads it anew.
    pub fn refreshed(self: &Arc<Self>) -> Arc<Self> {
        match self.read.get() {
            Some(reading) if !reading.stamps.iter().all(FileStamp::is_current) => {
                Arc::new(Self { last_good: reading.model.clone(), ..Self::new(self.path.clone(), self.images.clone()) })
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

    pub fn model(&self) -> Option<Arc<Model>> {
        self.reading().model.clone()
    }

    /// What went wrong in reading it. Each message names the file.
    pub fn faults(&self) -> &[String] {
        &self.reading().faults
    }

    fn reading(&self) -> &Reading {
        self.read.get_or_init(|| {
            // Taken first, so that a write during the read still counts as a change.
            let own = FileStamp::of(&self.path);
            let mut sources = Vec::new();
            let (model, faults) = match model::load(&self.path, &self.images, &mut sources) {
                Ok(loaded) => (Some(Arc::new(loaded.model)), loaded.warnings),
                Err(error) => (self.last_good.clone(), vec![error.to_string()]),
            };
            Reading { model, faults, stamps: sources.iter().map(|path| FileStamp::of(path)).chain([own]).collect() }
        })
    }
}

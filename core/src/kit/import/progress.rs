//! How far slow work has come, shared between the thread that does it and the one that shows it.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use crate::file::FileError;

#[derive(Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

impl Progress {
    /// Files done, and files in all.
    pub fn counts(&self) -> (usize, usize) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub(super) fn start(&self, total: usize) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    /// Counts a file, or fails if the work was cancelled.
    pub(super) fn step(&self, path: &Path) -> Result<(), FileError> {
        self.done.fetch_add(1, Relaxed);
        if self.cancelled.load(Relaxed) { Err(FileError::new(path, "the import was cancelled")) } else { Ok(()) }
    }
}

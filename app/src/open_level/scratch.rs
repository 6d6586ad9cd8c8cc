//! The temporary project that a sample is unpacked into.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use gridwright_core::catalog::FileStamp;

/// Every editor that uses the folder holds a shared lock on this file in it.
pub(crate) const LOCK: &str = ".in-use";

pub(crate) struct Scratch {
    pub folder: PathBuf,
    /// Its files when there was nothing in them to lose.
    pristine: Mutex<Vec<FileStamp>>,
    is_edited: AtomicBool,
    /// A journal may need it, so it is left for [`sweep`].
    is_kept: AtomicBool,
    _lock: File,
}

impl Scratch {
    /// In the editor's state folder, which outlasts a restart of the machine, or else in the system's temporary one.
    pub fn new(state: Option<&Path>) -> io::Result<Self> {
        let make = |parent: PathBuf| {
            fs::create_dir_all(&parent)?;
            tempfile::TempDir::with_prefix_in("gridwright-sample-", parent)
        };
        let folder =
            state.and_then(|state| make(state.join("samples")).ok()).map_or_else(|| make(std::env::temp_dir()), Ok)?;
        Self::hold(folder.keep())
    }

    /// One that a journal names. What was done to its kits is not known, so they count as edited.
    pub fn recovered(folder: PathBuf) -> io::Result<Self> {
        let scratch = Self::hold(folder)?;
        scratch.keep();
        scratch.look_for_edits();
        Ok(scratch)
    }

    fn hold(folder: PathBuf) -> io::Result<Self> {
        let lock = File::options().read(true).append(true).create(true).open(folder.join(LOCK))?;
        lock.lock_shared()?;
        Ok(Self { folder, pristine: Mutex::default(), is_edited: false.into(), is_kept: false.into(), _lock: lock })
    }

    fn stamps(&self) -> Vec<FileStamp> {
        let entries = walkdir::WalkDir::new(&self.folder).sort_by_file_name().into_iter().flatten();
        entries.filter(|entry| entry.file_type().is_file()).map(|entry| FileStamp::of(entry.path())).collect()
    }

    pub fn look_for_edits(&self) {
        self.is_edited.store(self.pristine.lock().is_ok_and(|old| *old != self.stamps()), Ordering::Relaxed);
    }

    /// As of the last look.
    pub fn is_edited(&self) -> bool {
        self.is_edited.load(Ordering::Relaxed)
    }

    /// Its files as they are now may be lost without a question.
    pub fn mark_pristine(&self) {
        _ = self.pristine.lock().map(|mut pristine| *pristine = self.stamps());
        self.is_edited.store(false, Ordering::Relaxed);
    }

    pub fn keep(&self) {
        self.is_kept.store(true, Ordering::Relaxed);
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if !*self.is_kept.get_mut() {
            _ = fs::remove_dir_all(&self.folder);
        }
    }
}

/// Deletes the samples that no editor is using. No journal may be waiting for one.
pub(crate) fn sweep(state: &Path) {
    for entry in state.join("samples").read_dir().into_iter().flatten().flatten() {
        if File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}

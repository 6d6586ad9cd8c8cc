//! The files of one export, and putting them on disk without harm to anyone else's.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::file::{FileError, make_folder, write_atomically};
use crate::maps::Written;
use crate::progress;
use crate::store::save_text;

/// Near the start of every file that an export may replace. Another program drops it when it saves the file.
pub(super) const MARK: &str = "Gridwright export";
const MARK_WITHIN: u64 = 160;

/// The files of one export, in memory.
pub struct Bundle {
    /// The file that was asked for.
    pub path: PathBuf,
    /// The files that go with it, by their path from its folder.
    pub companions: BTreeMap<String, Vec<u8>>,
    pub bytes: Vec<u8>,
    /// Files that are written if they are missing, and are the team's own from then on.
    pub seeds: BTreeMap<String, Vec<u8>>,
    /// What the format could not hold.
    pub notes: BTreeSet<String>,
    /// Files of an earlier export that would now mislead.
    pub(super) obsolete: Vec<PathBuf>,
    /// A map that is written back carries no mark. It may replace any file, which is kept as a backup.
    is_map: bool,
}

impl Bundle {
    pub(super) fn new(path: &Path) -> Self {
        let (companions, bytes, seeds, notes, obsolete) = Default::default();
        Self { path: path.to_owned(), companions, bytes, seeds, notes, obsolete, is_map: false }
    }

    pub(super) fn of_map(path: &Path, written: Written) -> Self {
        let notes = written.left_out.iter().map(|thing| format!("Left out: {thing}")).collect();
        let mut bundle = Self { bytes: written.text.into_bytes(), notes, is_map: true, ..Self::new(path) };
        if written.is_repointed {
            let note =
                "Its paths to other files now lead back to the game; to share it, export into a copy of the game";
            bundle.notes.insert(note.into());
        }
        if path.exists() && bundle.changed().next().is_some() {
            bundle.notes.insert("The file that was there is kept beside it, under .gridwright/backups".into());
        }
        bundle
    }

    /// The name of the file without its extension.
    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The files on disk that writing would make, change or remove.
    pub fn stale(&self) -> Vec<PathBuf> {
        self.changed().map(|(path, _)| path).chain(self.removable().cloned()).collect()
    }

    /// Leaves alone the files that are up to date, so that an engine does not import them again, and returns how many
    /// it wrote. Nothing is written if any file in the way is not an export, or if it was cancelled before the first.
    pub fn write(&self) -> Result<usize, FileError> {
        let mut changed: Vec<_> = self.changed().collect();
        changed.iter().filter(|_| !self.is_map).try_for_each(|(path, _)| ensure_replaceable(path))?;
        changed.extend(self.located(&self.seeds).filter(|(path, _)| path.symlink_metadata().is_err()));
        progress::begin_writing().map_err(|cancelled| FileError::new(&self.path, cancelled))?;
        for (path, bytes) in &changed {
            make_folder(path.parent().unwrap_or(path))?;
            if self.is_map { save_text(path, bytes) } else { write_atomically(path, bytes) }?;
        }
        for path in self.removable() {
            fs::remove_file(path).map_err(|error| FileError::new(path, format!("it cannot be removed: {error}")))?;
        }
        Ok(changed.len())
    }

    fn located<'a>(&'a self, files: &'a BTreeMap<String, Vec<u8>>) -> impl Iterator<Item = (PathBuf, &'a [u8])> {
        files.iter().map(|(name, bytes)| (self.path.with_file_name(name), bytes.as_slice()))
    }

    /// The main file comes last, so that it never names a companion that is not there yet.
    fn changed(&self) -> impl Iterator<Item = (PathBuf, &[u8])> {
        let files = self.located(&self.companions).chain([(self.path.clone(), self.bytes.as_slice())]);
        files.filter(|(path, bytes)| !holds(path, bytes))
    }

    fn removable(&self) -> impl Iterator<Item = &PathBuf> {
        self.obsolete.iter().filter(|path| ensure_replaceable(path).is_ok())
    }
}

/// A block at a time, so that a large export is not in memory twice.
fn holds(path: &Path, bytes: &[u8]) -> bool {
    const BLOCK: usize = 1 << 16;
    let is_as_long = path.metadata().is_ok_and(|found| found.is_file() && found.len() == bytes.len() as u64);
    is_as_long
        && File::open(path).is_ok_and(|mut file| {
            let mut block = vec![0; BLOCK];
            bytes.chunks(BLOCK).all(|part| file.read_exact(&mut block[..part.len()]).is_ok() && block.starts_with(part))
        })
}

/// Fails if there is something at `path` that an export did not write.
pub fn ensure_replaceable(path: &Path) -> Result<(), FileError> {
    let unreadable = |error| FileError::new(path, format!("it cannot be read: {error}"));
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        Err(error) => return Err(unreadable(error)),
        Ok(found) if !found.is_file() => return Err(FileError::new(path, "it is not a file; choose another name")),
        Ok(_) => {}
    }
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(MARK_WITHIN).read_to_end(&mut start)).map_err(unreadable)?;
    if start.is_empty() || start.windows(MARK.len()).any(|at| at == MARK.as_bytes()) {
        return Ok(());
    }
    let cause = "it was made or saved by something other than an export, so it is left as it is; \
                 move or delete it, or choose another name";
    Err(FileError::new(path, cause))
}

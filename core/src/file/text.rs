//! Reading and writing text files.

use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::{FileError, canonical};
use crate::progress::Stage;

const MAX_TEXT_BYTES: u64 = 1 << 30;
const BLOCK: usize = 1 << 22;

pub(crate) fn check_length(bytes: u64, path: &Path) -> Result<(), FileError> {
    if bytes > MAX_TEXT_BYTES { Err(FileError::new(path, "it is larger than the limit of 1 GiB")) } else { Ok(()) }
}

/// A UTF-8 file, without its byte-order mark if it has one.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let mut text = read_verbatim(path)?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}

/// A UTF-8 file with its byte-order mark, for text that is edited and written back.
pub fn read_verbatim(path: &Path) -> Result<String, FileError> {
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => FileError::new(path, "there is no such file"),
        io::ErrorKind::InvalidData => FileError::new(path, "it is not UTF-8 text; save it again as UTF-8"),
        _ => FileError::new(path, format!("it cannot be read: {error}")),
    };
    check_length(path.metadata().map_err(unreadable)?.len(), path)?;
    std::fs::read_to_string(path).map_err(unreadable)
}

/// Makes the folder and those above it, unless they are there.
pub fn make_folder(folder: &Path) -> Result<(), FileError> {
    std::fs::create_dir_all(folder).map_err(|error| FileError::new(folder, format!("it cannot be made: {error}")))
}

/// Replaces the file whole or not at all, and returns once it is on the disk. A link's target is what is replaced,
/// and it keeps its permissions.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    replace_by(path, write_beside(path, bytes)?)
}

/// Its first half, which changes nothing if the result is dropped.
pub(crate) fn write_beside(path: &Path, bytes: &[u8]) -> Result<AtomicWriteFile, FileError> {
    let write = || {
        let target = canonical(path).unwrap_or_else(|_| path.to_owned());
        // A rename would replace a read-only file without complaint. Windows marks folders so for other reasons.
        let is_read_only = |path: &Path| path.metadata().is_ok_and(|meta| meta.permissions().readonly());
        if is_read_only(&target) {
            return Err(io::Error::other("it is read-only"));
        }
        if cfg!(unix) && target.parent().is_some_and(is_read_only) {
            return Err(io::Error::other("its folder is read-only"));
        }
        let mut file = AtomicWriteFile::open(&target)?;
        if bytes.len() <= BLOCK {
            return file.write_all(bytes).map(|()| file);
        }
        let stage = Stage::begin("Writing to the disk", bytes.len());
        for block in bytes.chunks(BLOCK) {
            file.write_all(block)?;
            stage.advance(block.len());
        }
        // Here, so that the wait comes while it can still be cancelled.
        file.sync_data().map(|()| file)
    };
    write().map_err(|error| unwritten(path, error))
}

pub(crate) fn replace_by(path: &Path, written: AtomicWriteFile) -> Result<(), FileError> {
    written.commit().map_err(|error| unwritten(path, error))
}

fn unwritten(path: &Path, error: io::Error) -> FileError {
    FileError::new(path, format!("it cannot be written, and is as it was: {error}"))
}

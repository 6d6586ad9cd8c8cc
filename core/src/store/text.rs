//! Reading and writing text files, and the dialect of RON that they are in.

use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use super::FileError;
use crate::catalog::nearest_word;

const MAX_TEXT_BYTES: u64 = 1 << 30;

pub fn has_suffix(path: &Path, lower_case_suffix: &str) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().ends_with(lower_case_suffix))
}

pub(super) fn check_length(bytes: u64, path: &Path) -> Result<(), FileError> {
    if bytes > MAX_TEXT_BYTES { Err(FileError::new(path, "it is larger than the limit of 1 GiB")) } else { Ok(()) }
}

/// UTF-8, with or without a byte-order mark.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => FileError::new(path, "there is no such file"),
        io::ErrorKind::InvalidData => FileError::new(path, "it is not UTF-8 text; save it again as UTF-8"),
        _ => FileError::new(path, format!("it cannot be read: {error}")),
    };
    check_length(path.metadata().map_err(unreadable)?.len(), path)?;
    let mut text = std::fs::read_to_string(path).map_err(unreadable)?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}

/// Replaces the file whole or not at all, and returns once it is on the disk. A link's target is what is replaced,
/// and it keeps its permissions.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || {
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        // A rename would replace a read-only file without complaint. Windows marks folders so for other reasons.
        let is_read_only = |path: &Path| path.metadata().is_ok_and(|meta| meta.permissions().readonly());
        if is_read_only(&target) {
            return Err(io::Error::other("it is read-only"));
        }
        if cfg!(unix) && target.parent().is_some_and(is_read_only) {
            return Err(io::Error::other("its folder is read-only"));
        }
        let mut file = AtomicWriteFile::open(&target)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|error| FileError::new(path, format!("it cannot be written, and is as it was: {error}")))
}

pub(super) fn dialect() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

/// `path` is only for the error.
pub fn parse_ron<'a, T: Deserialize<'a>>(text: &'a str, path: &Path) -> Result<T, FileError> {
    dialect().from_str(text).map_err(|error| {
        let start = error.span.start;
        let conflict = text.lines().position(|line| line.starts_with("<<<<<<< "));
        let (position, cause) = match conflict {
            Some(line) => {
                ((line + 1, 1), "it has git conflict markers; keep one side or both, and remove the markers".into())
            }
            None if text.trim().is_empty() => ((1, 1), "the file is empty".into()),
            None if ends_early(text, &error) => ((start.line, start.col), explain(&ron::Error::Eof)),
            None => ((start.line, start.col), explain(&error.code)),
        };
        FileError { position: Some(position), ..FileError::new(path, cause) }
    })
}

/// The parser names whatever it expected next, which hides that a file was cut short.
fn ends_early(text: &str, error: &ron::error::SpannedError) -> bool {
    let is_at_the_end = error.span.end.line >= text.trim_end().lines().count();
    is_at_the_end && text.matches('[').count() > text.matches(']').count()
}

fn explain(error: &ron::Error) -> String {
    let unknown = |kind: &str, found: &str, expected: &[&str]| match nearest_word(found, expected.iter().copied()) {
        Some(meant) => format!("unknown {kind} `{found}`; did you mean `{meant}`?"),
        None if expected.is_empty() => format!("unknown {kind} `{found}`"),
        None => format!("unknown {kind} `{found}`; it can be {}", expected.join(", ")),
    };
    match error {
        ron::Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        ron::Error::NoSuchEnumVariant { expected, found, .. } => unknown("name", found, expected),
        ron::Error::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
        ron::Error::Eof => "the file ends too early; a bracket or quote is not closed".into(),
        ron::Error::ExceededRecursionLimit => "brackets are nested too deeply".into(),
        other => other.to_string(),
    }
}

/// One line of RON that [`parse_ron`] reads back.
pub fn ron_text(value: &impl Serialize) -> String {
    let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
    dialect().without_recursion_limit().to_string_pretty(value, one_line).expect("plain data always has a RON form")
}

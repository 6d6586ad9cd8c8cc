//! Other programs' formats.

mod layout;
mod layout_terrain;

use std::path::Path;

pub use layout::layout_json;

use crate::document::Document;
use crate::store::{FileError, has_suffix, write_atomically};

/// Writes the level in the format that the file's extension names.
pub fn export(document: &Document, path: &Path) -> Result<(), FileError> {
    if !has_suffix(path, ".json") {
        return Err(FileError::new(path, "a level cannot be exported in this format; end the name in .json"));
    }
    write_atomically(path, &layout_json(document))
}

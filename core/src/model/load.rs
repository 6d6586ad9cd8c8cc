//! The entry points for model and image files.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg(feature = "model-files")]
use super::file::read_model;
use super::{Fault, Image, ImageCache, MAX_FILE_BYTES, Model, ModelError};

/// A model as it was read from a file.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub model: Model,
    /// What was left out. Each names the file and says what to do.
    pub warnings: Vec<String>,
}

/// Whether the extension, in any letter case, is one that [`load`] reads.
pub fn is_model_file(path: &Path) -> bool {
    ["gltf", "glb", "obj"].iter().any(|extension| has_extension(path, extension))
}

/// Reads a glTF, GLB or OBJ file, or an item of a Godot MeshLibrary, as in `library.tres#3`.
///
/// Pushes every file it read or looked for onto `sources` (also on failure), for hot reload.
pub fn load(path: &Path, images: &ImageCache, sources: &mut Vec<PathBuf>) -> Result<Loaded, ModelError> {
    sources.push(path.to_owned());
    read_model(path, images, sources).map_err(|fault| ModelError { path: path.to_owned(), fault })
}

/// Reads a PNG or JPEG file.
pub fn load_image(path: &Path, images: &ImageCache) -> Result<Arc<Image>, ModelError> {
    let encoded = if cfg!(feature = "model-files") { read_file(path) } else { Err(Fault::FeatureOff) };
    encoded.and_then(|bytes| images.decode(&bytes)).map_err(|fault| ModelError { path: path.to_owned(), fault })
}

#[cfg(not(feature = "model-files"))]
fn read_model(_path: &Path, _images: &ImageCache, _sources: &mut Vec<PathBuf>) -> Result<Loaded, Fault> {
    Err(Fault::FeatureOff)
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub(super) fn read_file(path: &Path) -> Result<Vec<u8>, Fault> {
    let fault = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => Fault::Missing,
        _ => Fault::Unreadable(error.to_string()),
    };
    let metadata = fs::metadata(path).map_err(fault)?;
    // Reading a pipe or a device might never end.
    if !metadata.is_file() {
        return Err(Fault::Unreadable("it is not a regular file".into()));
    }
    if metadata.len() > MAX_FILE_BYTES as u64 {
        return Err(Fault::TooManyBytes);
    }
    fs::read(path).map_err(fault)
}

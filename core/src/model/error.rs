//! Why a file could not be loaded, and the limits past which it is refused.

use std::path::PathBuf;

/// The largest model, buffer or image file, and the most bytes that a model's buffers may unpack to.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// The greatest width or height of an image.
pub const MAX_IMAGE_SIDE: u32 = 8192;
/// The most triangles in a model file, counting each use of a mesh.
pub const MAX_TRIANGLES: usize = 2_000_000;

/// A model or image that could not be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct ModelError {
    /// The model or image that was asked for.
    pub path: PathBuf,
    pub fault: Fault,
}

/// What is wrong with a model or image file. Each message says what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the file does not exist; check the path and its letter case")]
    Missing,
    #[error("the file cannot be read ({0}); check the path and its permissions")]
    Unreadable(String),
    #[error("this is not a known model format; export it as .glb, .gltf or .obj")]
    UnknownFormat,
    #[error("the file is damaged or incomplete ({0}); export or download it again")]
    Damaged(String),
    #[error(
        "the mesh uses Draco compression, which is not supported; re-export it with compression off, or with meshopt"
    )]
    Draco,
    #[error("{0} is not supported; re-export the model as plain glTF 2.0")]
    Unsupported(String),
    #[error("the image is neither PNG nor JPEG; save it as one of those")]
    UnknownImageFormat,
    #[error("the data is over the limit of {} MiB; simplify or split it", MAX_FILE_BYTES >> 20)]
    TooManyBytes,
    #[error("the image is over the limit of {MAX_IMAGE_SIDE} pixels a side; scale it down")]
    ImageTooLarge,
    #[error(
        "the model is over the limit of {MAX_TRIANGLES} triangles, or three times as many vertices; simplify or split it"
    )]
    TooManyTriangles,
    /// Why a Godot resource cannot be used, as a whole clause.
    #[error("{0}")]
    Godot(String),
    /// A fault in a buffer, image or material library that the model names.
    #[error("it needs {name}, but {fault}")]
    InDependency { name: String, fault: Box<Fault> },
    #[error("this build reads no model or image files; enable the `model-files` feature of gridwright-core")]
    FeatureOff,
}

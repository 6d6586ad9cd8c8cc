//! Godot 4 scenes with GridMap nodes.

use std::path::Path;
use std::sync::Arc;

use super::{Codec, Map, MapKit, Written};
use crate::catalog::Catalog;
use crate::file::FileError;
use crate::level::Level;

pub(super) struct GridMap;

impl Codec for GridMap {
    fn kit(&self, map: Map) -> Result<MapKit, FileError> {
        Err(FileError::new(map.path, "this format cannot be read yet"))
    }

    fn level(&self, map: Map, _: Arc<Catalog>) -> Result<Level, FileError> {
        Err(FileError::new(map.path, "this format cannot be read yet"))
    }

    fn write_back(&self, _: Map, _: &Level, to: &Path) -> Result<Written, FileError> {
        Err(FileError::new(to, "this format cannot be written yet"))
    }
}

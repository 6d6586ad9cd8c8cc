//! Tiled maps, as TMX or JSON.
//!
//! Either syntax is read into one tree of elements. A cell is one metre wide, and Tiled's y is Z.

mod back;
mod cells;
mod element;
mod gids;
mod kit;
mod layers;
mod level;
mod limits;
mod objects;
mod properties;
mod reading;
mod sets;
mod syntax;
mod wang;

use std::path::Path;
use std::sync::Arc;

pub(crate) use back::write_with;
use reading::Reading;

use super::{Codec, Map, MapKit, Written};
use crate::catalog::Catalog;
use crate::file::{FileError, relative_path, resolved};
use crate::level::Level;

pub(super) struct Tiled;

impl Codec for Tiled {
    fn kit(&self, map: Map) -> Result<MapKit, FileError> {
        kit::of(&Reading::of(map)?).map_err(|cause| FileError::new(map.path, cause))
    }

    fn level(&self, map: Map, catalog: Arc<Catalog>) -> Result<Level, FileError> {
        level::of(&Reading::of(map)?, catalog).map_err(|cause| FileError::new(map.path, cause))
    }

    fn write_back(&self, map: Map, level: &Level, to: &Path) -> Result<Written, FileError> {
        let folder = reading::folder_of(to);
        write_with(map, level, to, &mut |image| relative_path(&folder, &resolved(image.path())))
    }
}

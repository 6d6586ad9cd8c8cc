//! The formats that a level is exported in.

use std::path::Path;

use super::{Axes, ExportOptions, Meshes};
use crate::file::{FileError, has_suffix};
use crate::store::LEVEL_SUFFIX;

/// What an export is written as. `Json` and `Ron` are the layout, and `Plan` is floor plans as PNG files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Ron,
    Gltf,
    Godot,
    Plan,
    Tiled,
    TiledJson,
}

impl Format {
    pub const ALL: [Self; 7] =
        [Self::Json, Self::Ron, Self::Gltf, Self::Godot, Self::Plan, Self::Tiled, Self::TiledJson];
    /// In the order of [`Format::ALL`].
    pub const EXTENSIONS: [&str; 7] = ["json", "ron", "glb", "tscn", "png", "tmx", "tmj"];

    pub fn extension(self) -> &'static str {
        Self::EXTENSIONS[self as usize]
    }

    /// The one that the file's extension names.
    pub fn of(path: &Path) -> Result<Self, FileError> {
        if has_suffix(path, LEVEL_SUFFIX) {
            return Err(FileError::new(path, "that is a name for a level; give the export another"));
        }
        let found = Self::ALL.into_iter().find(|format| has_suffix(path, &format!(".{}", format.extension())));
        let cause = "a level cannot be exported in this format; use .json, .ron, .glb, .tscn, .png, .tmx or .tmj";
        found.ok_or_else(|| FileError::new(path, cause))
    }

    /// With the options of other formats back at their defaults.
    pub fn own_options(self, options: ExportOptions) -> ExportOptions {
        ExportOptions {
            axes: if matches!(self, Self::Json | Self::Ron) { options.axes } else { Axes::default() },
            meshes: if self == Self::Gltf { options.meshes } else { Meshes::default() },
            tile_maps: self == Self::Godot && options.tile_maps,
        }
    }

    pub(super) fn misplaced_option(self, options: ExportOptions) -> String {
        let own = self.own_options(options);
        let cause = if own.axes != options.axes {
            "axes are chosen only for .json and .ron; an engine converts the other formats itself"
        } else if own.meshes != options.meshes {
            "meshes are instanced or merged only in .glb"
        } else {
            "tile maps go only into .tscn"
        };
        cause.into()
    }
}

//! Other editors' maps, read as a kit and a level, and written back.
//!
//! Nothing of a map is kept but its text. Writing back reads that text again and changes in it only what the level
//! has changed, so whatever Gridwright does not understand stays as it was.
//!
//! ```
//! # if !cfg!(feature = "maps") { return Ok(()); }
//! use gridwright_core::catalog::Catalog;
//! use gridwright_core::document::Document;
//! use gridwright_core::file::parse_ron;
//! use gridwright_core::maps::Map;
//!
//! let text = r#"<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
//!  <objectgroup id="1" name="Things"><object id="1" name="door" x="0" y="0" width="16" height="16"/></objectgroup>
//! </map>"#;
//! let map = Map { path: "town.tmx".as_ref(), text };
//! let kit = map.kit()?;
//! let catalog = Catalog::from_definitions(kit.project, kit.definitions)?;
//! let mut document = Document::new(map.level(catalog.into())?);
//!
//! document.run(parse_ron(r#"Edit(target: "door", name: "gate")"#, "script.ron".as_ref())?);
//! assert_eq!(map.write_back(document.level(), map.path)?.text, text.replace("door", "gate"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "maps")]
mod gridmap;
#[cfg(feature = "maps")]
pub(crate) mod tiled;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::catalog::{Catalog, Definition, ProjectSpec};
use crate::file::{FileError, has_suffix};
use crate::level::Level;

/// The other editors whose maps can be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapFormat {
    /// TMX or JSON.
    Tiled,
    /// A Godot 4 scene with GridMap nodes.
    GridMap,
}

impl MapFormat {
    /// Those of every format, without the dot.
    pub const EXTENSIONS: [&str; 4] = ["tmx", "tmj", "json", "tscn"];

    /// By the file's name alone.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = Self::EXTENSIONS.into_iter().find(|extension| has_suffix(path, &format!(".{extension}")))?;
        Some(if extension == "tscn" { Self::GridMap } else { Self::Tiled })
    }

    /// The program whose format it is.
    pub fn program(self) -> &'static str {
        match self {
            Self::Tiled => "Tiled",
            Self::GridMap => "Godot",
        }
    }
}

/// A map's text, and where it lies. The files that it names are read from there.
#[derive(Clone, Copy)]
pub struct Map<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

/// What a map is built from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapKit {
    /// Its grid and rules.
    pub project: ProjectSpec,
    /// Their paths count from the map's folder.
    pub definitions: Vec<Definition>,
    /// Every other file that reading or drawing the map needs, whether or not it is there.
    pub files: BTreeSet<PathBuf>,
    /// What is missing or cannot be shown. None of it stops the map from opening or is lost on the way back.
    pub notes: BTreeSet<String>,
}

/// A map with a level's edits in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Written {
    pub text: String,
    /// A sentence for each kind of thing in the level that the format cannot hold.
    pub left_out: BTreeSet<String>,
    /// Paths to other files were rewritten, to lead to them from the new folder.
    pub is_repointed: bool,
}

/// One program's format.
trait Codec {
    fn kit(&self, map: Map) -> Result<MapKit, FileError>;
    fn level(&self, map: Map, catalog: Arc<Catalog>) -> Result<Level, FileError>;
    fn write_back(&self, map: Map, level: &Level, to: &Path) -> Result<Written, FileError>;
}

impl Map<'_> {
    /// The map's tile sets or libraries as definitions. It reads the files that the map names.
    pub fn kit(self) -> Result<MapKit, FileError> {
        self.codec()?.kit(self)
    }

    /// `catalog` may be of another version of the map, or lack anything.
    pub fn level(self, catalog: Arc<Catalog>) -> Result<Level, FileError> {
        self.codec()?.level(self, catalog)
    }

    /// This map made to hold `level`, as a file at `to`, which need not exist. It writes nothing.
    pub fn write_back(self, level: &Level, to: &Path) -> Result<Written, FileError> {
        let mut written = self.codec()?.write_back(self, level, to)?;
        if !level.conflicts().is_empty() {
            written.left_out.insert("The other side of each conflict that is not settled".into());
        }
        Ok(written)
    }

    fn codec(self) -> Result<&'static dyn Codec, FileError> {
        match MapFormat::of(self.path) {
            #[cfg(feature = "maps")]
            Some(MapFormat::Tiled) => Ok(&tiled::Tiled),
            #[cfg(feature = "maps")]
            Some(MapFormat::GridMap) => Ok(&gridmap::GridMap),
            #[cfg(not(feature = "maps"))]
            Some(_) => Err(FileError::new(self.path, "reading it needs the `maps` feature of gridwright-core")),
            None => {
                Err(FileError::new(self.path, "it is not a map: its name ends in none of .tmx, .tmj, .json, .tscn"))
            }
        }
    }
}

//! Other programs' formats.
//!
//! An export is made whole in memory as a [`Bundle`], which is then written, or compared with what is on disk. A game
//! that links this crate needs only [`Layout`].
//!
//! ```
//! use gridwright_core::catalog::{Catalog, ProjectSpec};
//! use gridwright_core::document::Document;
//! use gridwright_core::exchange::{Layout, export};
//! use gridwright_core::file::parse_ron;
//! use gridwright_core::level::Level;
//!
//! let kit = parse_ron(r#"[Piece(id: "chest", mount: Cell())]"#, "kit.ron".as_ref())?;
//! let mut document = Document::new(Level::new(Catalog::from_definitions(ProjectSpec::default(), kit)?.into()));
//! document.run(parse_ron(r#"Place(piece: "chest", at: Cell(3, 1), name: "loot")"#, "script.ron".as_ref())?);
//!
//! # let scratch = tempfile::tempdir()?;
//! # let folder = scratch.path();
//! export(&document, &folder.join("main.json"))?;
//! let layout = Layout::open(folder.join("main.json"))?;
//! assert_eq!(layout.piece("loot").map(|piece| piece.translation), Some([3.5, 0.0, 1.5]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bundle;
mod format;
#[cfg(feature = "scene-exports")]
mod gltf;
#[cfg(feature = "scene-exports")]
mod godot;
mod import;
pub mod layout;
#[cfg(any(feature = "maps", feature = "scene-exports"))]
mod picture;
#[cfg(feature = "scene-exports")]
mod plan;
#[cfg(feature = "scene-exports")]
mod scenery;
mod source;
mod targets;
#[cfg(feature = "maps")]
mod tiled;

use std::path::Path;

pub use bundle::{Bundle, ensure_replaceable};
pub use format::Format;
pub use import::{Imported, import};
pub use layout::Layout;
pub use source::Source;
pub use targets::{Destination, destinations};

pub use crate::catalog::{Axes, ExportOptions, ExportTarget, Meshes};
use crate::document::Document;
use crate::file::FileError;
use crate::store::write_back;

/// Makes the files of an export in the format that the extension of `path` names, and writes nothing. A level that
/// came from a map in that format is written back into it. It can be [watched](crate::progress) and cancelled.
pub fn prepare(source: Source, path: &Path, options: ExportOptions) -> Result<Bundle, FileError> {
    let format = Format::of(path)?;
    if let Some(project) = source.project.filter(|_| source.goes_back_to(path)) {
        if options != ExportOptions::default() {
            return Err(FileError::new(path, "the level goes back into the map that it came from, with no options"));
        }
        return Ok(Bundle::of_map(path, write_back(project, source.document.level(), path)?));
    }
    let mut bundle = Bundle::new(path);
    bundle.notes.extend(source.missing_definitions());
    bundle.notes.extend(source.losses().filter(|_| format != Format::Plan));
    let made = match format {
        _ if format.own_options(options) != options => Err(format.misplaced_option(options)),
        Format::Json | Format::Ron => layout::export(source, format, options.axes, &mut bundle),
        #[cfg(feature = "scene-exports")]
        Format::Gltf => gltf::export(source, options.meshes, &mut bundle),
        #[cfg(feature = "scene-exports")]
        Format::Godot => godot::export(source, options.tile_maps, &mut bundle),
        #[cfg(feature = "scene-exports")]
        Format::Plan => plan::export(source, &mut bundle),
        #[cfg(feature = "maps")]
        Format::Tiled | Format::TiledJson => tiled::export(source, &mut bundle),
        #[cfg(not(feature = "maps"))]
        Format::Tiled | Format::TiledJson => Err("this format needs the `maps` feature of gridwright-core".into()),
        #[cfg(not(feature = "scene-exports"))]
        _ => Err("this format needs the `scene-exports` feature of gridwright-core".into()),
    };
    made.map(|()| bundle).map_err(|cause| FileError::new(path, cause))
}

/// Writes the level, with the default options, in the format that the file's extension names.
pub fn export(document: &Document, path: &Path) -> Result<(), FileError> {
    prepare(Source::new(document), path, ExportOptions::default())?.write().map(drop)
}

//! The project's own files: the project file, kits, levels, mods, scripts and recovery journals.
//!
//! ```
//! use gridwright_core::document::Document;
//! use gridwright_core::grid::Slot;
//! use gridwright_core::plan::{Command, Place};
//! use gridwright_core::store::{Project, load_level, save_level};
//!
//! # let scratch = tempfile::tempdir()?;
//! # let folder = scratch.path();
//! let path = Project::create_empty(folder)?;
//! std::fs::write(folder.join("kits/props.ron"), r#"[Piece(id: "barrel", mount: Cell())]"#)?;
//!
//! let project = Project::open(&path)?.sound()?;
//! let mut document = Document::new(load_level(&path, project.catalog().clone())?);
//! document.run(Command::Place(Place::new("barrel", Slot::Cell(4, 2))));
//! save_level(&path, document.level())?;
//! assert!(std::fs::read_to_string(&path)?.contains(r#"Cell("barrel", 4, 2, 0)"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backups;
mod journal;
mod kits;
mod level_contents;
mod level_file;
mod level_lines;
mod level_reader;
mod level_records;
mod level_writer;
mod map_source;
mod patch_file;
mod project;

use std::path::Path;

pub use backups::{BACKUPS_KEPT, backups_of, save_text};
pub use journal::{Abandoned, Journal, Origin, fingerprint};
pub(crate) use kits::files_under;
pub use kits::{KitFault, KitFile};
pub use level_file::{
    LEVEL_SUFFIX, level_name, load_level, loadable_text, map_to_write_back, read_level_text, save_level, write_back,
};
pub use level_reader::parse_level;
pub use level_records::LEVEL_VERSION;
pub use level_writer::level_text;
pub use patch_file::{MOD_SUFFIX, Mod};
pub(crate) use project::MAP_KITS;
pub use project::{PROJECT_FILE, Project};

use crate::file::{FileError, has_suffix, parse_ron, read_text};
use crate::plan::Command;

/// Reads a list of commands: JSON if the name ends in `.json`, else RON.
pub fn read_script(path: &Path) -> Result<Vec<Command>, FileError> {
    let text = read_text(path)?;
    if has_suffix(path, ".json") {
        serde_json::from_str(&text).map_err(|error| FileError::new(path, error))
    } else {
        parse_ron(&text, path)
    }
}

//! Comparing and merging levels, and mods.
//!
//! [`Changes`](crate::level::Changes) hold both the old and the new value of all that they touch, so they can be
//! carried onto a level that has moved on since. A merge, a mod and a recovered journal are all that one operation.
//!
//! ```
//! use std::sync::Arc;
//! use gridwright_core::catalog::{Catalog, ProjectSpec};
//! use gridwright_core::file::parse_ron;
//! use gridwright_core::patch::{Stack, make_mod};
//! use gridwright_core::store::parse_level;
//!
//! let kit = parse_ron(r#"[Piece(id: "tree", mount: Cell())]"#, "kit.ron".as_ref())?;
//! let catalog = Arc::new(Catalog::from_definitions(ProjectSpec::default(), kit)?);
//! let level = |records| parse_level(&format!("[Version(1), {records}]"), "a.level.ron".as_ref(), catalog.clone());
//!
//! let orchard = make_mod(&level("")?, &level(r#"Cell("tree", 0, 0, 0)"#)?, "a.level.ron".into());
//! let updated_game = level(r#"Cell("tree", 5, 5, 0)"#)?;
//! let mut stack = Stack::on(&updated_game);
//! stack.push("orchard", &orchard);
//! assert_eq!((stack.level.piece_count(), stack.misfits.len()), (2, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod diff;
mod fields;
mod merge;
mod mods;
mod rebase;
mod validate;

pub use diff::{Diff, FieldChange, PieceChange, TerrainRun};
pub use merge::{Sides, merge, replay, settle};
pub use mods::{Misfit, Stack, make_mod};

/// One side of a merge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Ours,
    Theirs,
}

//! Comparing and merging levels, and mods.
//!
//! [`Changes`](crate::level::Changes) hold both the old and the new value of all that they touch, so they can be
//! carried onto a level that has moved on since. A merge, a mod and a recovered journal are all that one operation.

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

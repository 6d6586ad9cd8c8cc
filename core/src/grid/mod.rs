//! Cells, edges, slots and the shapes that brushes draw. Nothing here knows what a piece is.
//!
//! The world is right-handed with Y up. North is -Z and East is +X.

mod cell;
mod chunk;
mod footprint;
mod metrics;
mod slot;
mod span;

pub use cell::{Axis, Cell, Edge, MAX_COORDINATE, Rect, Side, Turn};
pub use chunk::{CHUNK_AREA, CHUNK_SIDE, ChunkPos, Region};
pub use footprint::Footprint;
pub use metrics::{CellSize, Grid};
pub use slot::{MountKind, Slot};
pub use span::{Shape, Span};

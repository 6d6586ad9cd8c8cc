//! Cells, edges, slots and the shapes that brushes draw. Nothing here knows what a piece is.
//!
//! The world is right-handed with Y up. North is -Z and East is +X.
//!
//! ```
//! use gridwright_core::glam::vec3;
//! use gridwright_core::grid::{Cell, CellSize, Edge, Grid, Side};
//!
//! let grid = Grid { cell_size: CellSize::Square(2.0), ..Grid::default() };
//! let cell = grid.cell_at(vec3(5.0, 0.0, -0.5));
//! assert_eq!(cell, Cell::new(2, -1));
//!
//! // Two neighbours name the wall between them alike.
//! assert_eq!(Edge::of(cell, Side::East), Edge::of(cell.step(Side::East), Side::West));
//! ```

mod cell;
mod chunk;
mod footprint;
mod metrics;
mod slot;
mod span;

pub use cell::{Axis, Cell, Edge, MAX_COORDINATE, Rect, Side, Turn};
pub use chunk::{CHUNK_AREA, CHUNK_SIDE, ChunkPos, Region};
pub use footprint::Footprint;
pub use metrics::{CellSize, Grid, tidy};
pub use slot::{MountKind, Slot};
pub use span::{Shape, Span};

//! What is derived from painted terrain: the ground's surface, what shows in each cell, its tile and its mesh.
//!
//! None of it is stored. A tile is a pure function of the nine cells around it, its position and the level's seed.

mod area;
mod block;
mod faults;
mod flood;
mod joins;
mod laid;
mod mesh;
mod patch;
mod resolve;
mod surface;

pub use area::{Area, Rows, Tip};
pub use block::{Block, BlockCell};
pub use faults::{Fault, faults_in};
pub use flood::{FloodError, Likeness, flood};
pub use joins::smallest_brush;
pub use laid::{shown_cover, shown_terrain, topmost_terrain};
pub use mesh::{FlatMesh, FlatSite, Site, TerrainMesh, mesh_reach};
pub use patch::{Patch, terrain_chunks};
pub use resolve::{Origin, Resolved, Tiles, resolve, tile_at, tile_reach};
pub use surface::{CORNERS, corner_heights, ground_height, height_in_cell, slope_degrees, triangles};

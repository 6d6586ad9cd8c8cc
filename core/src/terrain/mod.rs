//! What is derived from painted terrain: the ground's surface, and the terrain that shows in each cell.

mod laid;
mod surface;

pub use laid::{shown_terrain, topmost_terrain};
pub use surface::{CORNERS, corner_heights, ground_height, height_in_cell, slope_degrees, triangles};

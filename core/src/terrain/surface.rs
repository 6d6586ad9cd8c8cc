//! The ground as geometry. A cell is two triangles that share its NW to SE diagonal.

use glam::{Vec2, Vec3};

use crate::grid::{Cell, Grid};
use crate::level::{TerrainCell, View};

/// The offsets of a cell's corners, in the order of its heights: NW, NE, SE, SW.
pub const CORNERS: [Cell; 4] = [Cell::new(0, 0), Cell::new(1, 0), Cell::new(1, 1), Cell::new(0, 1)];

/// In metres.
pub fn corner_heights(ground: TerrainCell, grid: &Grid) -> [f32; 4] {
    ground.heights.map(|steps| f32::from(steps) * grid.height_step)
}

/// The height at `within`, which runs from 0 to 1 across the cell.
pub fn height_in_cell(ground: TerrainCell, within: Vec2, grid: &Grid) -> f32 {
    let [nw, ne, se, sw] = corner_heights(ground, grid);
    if within.x >= within.y {
        nw + (ne - nw) * within.x + (se - ne) * within.y
    } else {
        nw + (se - sw) * within.x + (sw - nw) * within.y
    }
}

/// The height of the ground at a point in cells, if there is ground.
pub fn ground_height(view: View, point: Vec2) -> Option<f32> {
    let cell = Cell::containing(point);
    Some(height_in_cell(view.ground(cell)?, point - cell.corner(), view.grid()))
}

/// Anticlockwise from above, in metres.
pub fn triangles(cell: Cell, ground: TerrainCell, grid: &Grid) -> [[Vec3; 3]; 2] {
    let heights = corner_heights(ground, grid);
    let [nw, ne, se, sw] = [0, 1, 2, 3].map(|index| grid.to_world((cell + CORNERS[index]).corner(), heights[index]));
    [[nw, se, ne], [nw, sw, se]]
}

/// That of the steeper triangle.
pub fn slope_degrees(ground: TerrainCell, grid: &Grid) -> f32 {
    let [nw, ne, se, sw] = corner_heights(ground, grid);
    let gradient = |x: f32, z: f32| (Vec2::new(x, z) / grid.cell()).length();
    gradient(ne - nw, se - ne).max(gradient(se - sw, sw - nw)).atan().to_degrees()
}

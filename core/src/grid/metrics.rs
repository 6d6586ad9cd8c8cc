//! The sizes that turn cells, storeys and steps into metres.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::Cell;

/// Written as one number, or as `(x, z)` for cells that are not square.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a cell size in metres, such as 2 or (2, 1.5)")]
pub enum CellSize {
    Square(f32),
    Oblong(f32, f32),
}

/// The size of a cell, a storey and one step of ground height, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grid {
    pub cell_size: CellSize,
    pub storey_height: f32,
    pub height_step: f32,
}

impl Default for Grid {
    fn default() -> Self {
        Self { cell_size: CellSize::Square(1.0), storey_height: 1.0, height_step: 0.25 }
    }
}

impl Grid {
    /// A cell's size along X and Z.
    pub fn cell(&self) -> Vec2 {
        match self.cell_size {
            CellSize::Square(side) => Vec2::splat(side),
            CellSize::Oblong(x, z) => Vec2::new(x, z),
        }
    }

    /// The size of one cell of one storey.
    pub fn block(&self) -> Vec3 {
        self.to_world(Vec2::ONE, self.storey_height)
    }

    /// The point in metres over a point in cells.
    pub fn to_world(&self, in_cells: Vec2, height: f32) -> Vec3 {
        let point = in_cells * self.cell();
        Vec3::new(point.x, height, point.y)
    }

    /// Where a point in metres lies on the plan, in cells.
    pub fn to_cells(&self, world: Vec3) -> Vec2 {
        world.xz() / self.cell()
    }

    pub fn cell_at(&self, world: Vec3) -> Cell {
        Cell::containing(self.to_cells(world))
    }

    /// Says which size is out of range, if one is.
    pub fn validate(&self) -> Result<(), String> {
        let sizes = [
            ("cell_size", self.cell().x),
            ("cell_size", self.cell().y),
            ("storey_height", self.storey_height),
            ("height_step", self.height_step),
        ];
        match sizes.into_iter().find(|(_, size)| !(0.001..=10_000.0).contains(size)) {
            Some((name, size)) => Err(format!("{name} is {size}; give a size from 0.001 to 10000 metres")),
            None => Ok(()),
        }
    }
}

/// To a tenth of a millimetre and with no -0, which hides how sums and platforms round.
pub fn tidy(metres: f32) -> f32 {
    ((f64::from(metres) * 1e4).round() / 1e4) as f32 + 0.0
}

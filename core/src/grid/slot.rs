//! Where a piece is put.

use std::fmt;

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cell, Edge, Grid, Side};

/// A place for a piece, as commands and level files name it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Slot {
    /// The lowest x and z of the turned footprint.
    Cell(i32, i32),
    /// That side of the cell, which is the host side.
    Edge(i32, i32, Side),
    /// The surface on that side of the cell, seen from inside it.
    Face(i32, i32, Side),
    /// The intersection at the cell's lowest x and z.
    Corner(i32, i32),
    /// The top of that edge.
    Top(i32, i32, Side),
    /// The top over the cell's centre.
    Ridge(i32, i32),
    /// A point in metres.
    Free(f32, f32, f32),
}

/// The kinds of [`Slot`], without their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum MountKind {
    Cell,
    Edge,
    Face,
    Corner,
    Top,
    Ridge,
    Free,
}

impl MountKind {
    pub const ALL: [Self; 7] = [Self::Cell, Self::Edge, Self::Face, Self::Corner, Self::Top, Self::Ridge, Self::Free];

    pub fn name(self) -> &'static str {
        ["Cell", "Edge", "Face", "Corner", "Top", "Ridge", "Free"][self as usize]
    }

    /// Whether its slots name a side as well as a cell.
    pub fn has_side(self) -> bool {
        matches!(self, Self::Edge | Self::Face | Self::Top)
    }
}

impl Slot {
    /// The slot of a kind at a cell. Kinds without a side ignore it; a free slot is the cell's centre at height 0.
    pub fn at(kind: MountKind, cell: Cell, side: Side, grid: &Grid) -> Self {
        let Cell { x, z } = cell;
        match kind {
            MountKind::Cell => Self::Cell(x, z),
            MountKind::Edge => Self::Edge(x, z, side),
            MountKind::Face => Self::Face(x, z, side),
            MountKind::Corner => Self::Corner(x, z),
            MountKind::Top => Self::Top(x, z, side),
            MountKind::Ridge => Self::Ridge(x, z),
            MountKind::Free => Self::free(grid.to_world(cell.centre(), 0.0)),
        }
    }

    pub fn free(point: Vec3) -> Self {
        // Adding zero turns -0.0 into 0.0, which hashes and prints differently.
        Self::Free(point.x + 0.0, point.y + 0.0, point.z + 0.0)
    }

    pub fn kind(self) -> MountKind {
        match self {
            Self::Cell(..) => MountKind::Cell,
            Self::Edge(..) => MountKind::Edge,
            Self::Face(..) => MountKind::Face,
            Self::Corner(..) => MountKind::Corner,
            Self::Top(..) => MountKind::Top,
            Self::Ridge(..) => MountKind::Ridge,
            Self::Free(..) => MountKind::Free,
        }
    }

    /// The cell that the slot names, or that holds a free point.
    pub fn cell(self, grid: &Grid) -> Cell {
        match self {
            Self::Cell(x, z) | Self::Corner(x, z) | Self::Ridge(x, z) => Cell::new(x, z),
            Self::Edge(x, z, _) | Self::Face(x, z, _) | Self::Top(x, z, _) => Cell::new(x, z),
            Self::Free(x, y, z) => grid.cell_at(Vec3::new(x, y, z)),
        }
    }

    pub fn side(self) -> Option<Side> {
        match self {
            Self::Edge(.., side) | Self::Face(.., side) | Self::Top(.., side) => Some(side),
            _ => None,
        }
    }

    /// The unit edge of an edge, face or top slot.
    pub fn edge(self) -> Option<Edge> {
        match self {
            Self::Edge(x, z, side) | Self::Face(x, z, side) | Self::Top(x, z, side) => {
                Some(Edge::of(Cell::new(x, z), side))
            }
            _ => None,
        }
    }

    /// The position of a free slot.
    pub fn point(self) -> Option<Vec3> {
        match self {
            Self::Free(x, y, z) => Some(Vec3::new(x, y, z)),
            _ => None,
        }
    }

    /// One name for each physical slot: an edge or top is named from the cell to its south or east.
    pub fn canonical(self) -> Self {
        match (self, self.edge()) {
            (Self::Edge(..), Some(Edge { start, axis })) => Self::Edge(start.x, start.z, axis.low_side()),
            (Self::Top(..), Some(Edge { start, axis })) => Self::Top(start.x, start.z, axis.low_side()),
            _ => self,
        }
    }

    pub fn is_in_range(self, grid: &Grid) -> bool {
        self.point().is_none_or(|point| point.is_finite() && point.y.abs() <= 1e6) && self.cell(grid).is_in_range()
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = self.kind().name();
        match *self {
            Self::Cell(x, z) | Self::Corner(x, z) | Self::Ridge(x, z) => write!(f, "{kind}({x}, {z})"),
            Self::Edge(x, z, side) | Self::Face(x, z, side) | Self::Top(x, z, side) => {
                write!(f, "{kind}({x}, {z}, {})", side.name())
            }
            Self::Free(x, y, z) => write!(f, "{kind}({x:.2}, {y:.2}, {z:.2})"),
        }
    }
}

//! The ways in which a piece can sit on the grid, with their options.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use ustr::{Ustr, ustr};

use super::{OBJECT_LAYER, check_lengths, check_range};
use crate::grid::{Cell, MountKind, Side};

/// The longest footprint side, span or rule distance, in cells.
pub(super) const MAX_EXTENT: i32 = 64;

/// Which kind of slot a piece takes, with the options of that kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mount {
    Cell(CellMount),
    Edge(EdgeMount),
    Face(FaceMount),
    Corner(CornerMount),
    Top(TopMount),
    Ridge(RidgeMount),
    Free(FreeMount),
}

/// A piece that stands in one or more cells. Pieces on different `layer`s can share a cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CellMount {
    pub size: Cell,
    /// Takes the place of `size` for a footprint that is not a rectangle.
    pub cells: Vec<Cell>,
    pub layer: Ustr,
    pub attach_all: bool,
    pub seam: bool,
    /// Sides of the footprint on which the piece is a wall.
    pub edges: Vec<Side>,
    pub thickness: Option<f32>,
    /// How many height steps a roof course climbs, toward its -Z side.
    pub rise: i16,
}

impl Default for CellMount {
    fn default() -> Self {
        Self {
            size: Cell::new(1, 1),
            cells: Vec::new(),
            layer: ustr(OBJECT_LAYER),
            attach_all: false,
            seam: false,
            edges: Vec::new(),
            thickness: None,
            rise: 0,
        }
    }
}

/// A piece on a grid line, `span` cells long, such as a wall.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EdgeMount {
    pub span: i32,
    pub thickness: Option<f32>,
    pub dressing: Dressing,
}

impl Default for EdgeMount {
    fn default() -> Self {
        Self { span: 1, thickness: None, dressing: Dressing::Along }
    }
}

/// Which way an edge piece's +Z face looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dressing {
    /// South or east, whichever side hosts it.
    Along,
    Outward,
    Inward,
}

/// A piece that hangs on one side of a wall. Pieces in different `band`s can share a face.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FaceMount {
    pub band: u8,
    pub height: f32,
}

/// A piece on an intersection, such as a post.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CornerMount {
    pub hosts: CornerHosts,
    /// Directions in which the piece is a wall, for one cell.
    pub arms: Vec<Side>,
    pub thickness: Option<f32>,
}

/// Which walls must meet at a corner to hold a piece there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CornerHosts {
    #[default]
    Inherit,
    TwoOrthogonal,
    AnyOne,
}

/// A piece along the top of a wall, `span` cells long.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TopMount {
    pub span: i32,
}

impl Default for TopMount {
    fn default() -> Self {
        Self { span: 1 }
    }
}

/// A piece over a cell's centre, held by pieces at most `within` cells away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RidgeMount {
    pub within: i32,
}

impl Default for RidgeMount {
    fn default() -> Self {
        Self { within: 1 }
    }
}

/// A piece at any position and angle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FreeMount {
    /// The model's bounds, if not given.
    pub size: Option<Vec3>,
    pub snap_radius: f32,
}

impl Mount {
    /// The mount of that kind with every option at its default.
    pub fn plain(kind: MountKind) -> Self {
        match kind {
            MountKind::Cell => Self::Cell(CellMount::default()),
            MountKind::Edge => Self::Edge(EdgeMount::default()),
            MountKind::Face => Self::Face(FaceMount::default()),
            MountKind::Corner => Self::Corner(CornerMount::default()),
            MountKind::Top => Self::Top(TopMount::default()),
            MountKind::Ridge => Self::Ridge(RidgeMount::default()),
            MountKind::Free => Self::Free(FreeMount::default()),
        }
    }

    pub fn kind(&self) -> MountKind {
        match self {
            Self::Cell(_) => MountKind::Cell,
            Self::Edge(_) => MountKind::Edge,
            Self::Face(_) => MountKind::Face,
            Self::Corner(_) => MountKind::Corner,
            Self::Top(_) => MountKind::Top,
            Self::Ridge(_) => MountKind::Ridge,
            Self::Free(_) => MountKind::Free,
        }
    }

    /// How many unit edges an edge or top piece covers; 1 for the rest.
    pub fn span(&self) -> i32 {
        match self {
            Self::Edge(EdgeMount { span, .. }) | Self::Top(TopMount { span }) => *span,
            _ => 1,
        }
    }

    pub fn thickness(&self) -> Option<f32> {
        match self {
            Self::Cell(CellMount { thickness, .. })
            | Self::Edge(EdgeMount { thickness, .. })
            | Self::Corner(CornerMount { thickness, .. }) => *thickness,
            _ => None,
        }
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        check_range("span", self.span(), 1, MAX_EXTENT)?;
        check_lengths("thickness", self.thickness(), 0.001)?;
        match self {
            Self::Cell(mount) => {
                [mount.size.x, mount.size.z].into_iter().try_for_each(|n| check_range("size", n, 1, MAX_EXTENT))?;
                check_range("rise", mount.rise, 0, 1000)?;
                check_cells("cells", &mount.cells)
            }
            Self::Face(mount) => check_lengths("height", [mount.height], -10_000.0),
            Self::Ridge(mount) => check_range("within", mount.within, 1, MAX_EXTENT),
            Self::Free(mount) => {
                check_lengths("size", mount.size.iter().flat_map(Vec3::to_array), 0.0)?;
                check_range("snap_radius", mount.snap_radius, 0.0, 100.0)
            }
            Self::Edge(_) | Self::Corner(_) | Self::Top(_) => Ok(()),
        }
    }
}

pub(super) fn check_cells(name: &str, cells: &[Cell]) -> Result<(), String> {
    let name = format!("a coordinate in {name}");
    cells.iter().flat_map(|cell| [cell.x, cell.z]).try_for_each(|n| check_range(&name, n, -MAX_EXTENT, MAX_EXTENT))
}

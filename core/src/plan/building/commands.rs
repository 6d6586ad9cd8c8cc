//! The building commands, as scripts write them.

use serde::{Deserialize, Serialize};
use ustr::Ustr;

use super::Style;
use crate::grid::{Cell, Shape, Side};
use crate::plan::command::{Place, placing_commands};

/// Floor, walls and corners over a rectangle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    pub from: Cell,
    pub to: Cell,
    #[serde(default)]
    pub storey: i16,
    #[serde(default)]
    pub style: Style,
    #[serde(default)]
    pub join: Join,
    /// The id or name of a piece layer.
    pub layer: Option<Ustr>,
    #[serde(default)]
    pub force: bool,
}

/// What becomes of the wall between a new room and one that it touches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Join {
    #[default]
    Share,
    Merge,
}

/// A floor and outer walls on top of a building, under its roof.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddStorey {
    pub at: Cell,
    /// The storey to build on; by default the highest with a room at `at`.
    pub storey: Option<i16>,
    #[serde(default)]
    pub style: Style,
    /// The id or name of a piece layer.
    pub layer: Option<Ustr>,
    #[serde(default)]
    pub force: bool,
}

/// A roof on a building, in place of any that it has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roof {
    pub at: Cell,
    /// That of the walls; by default the highest with a room at `at`.
    pub storey: Option<i16>,
    #[serde(default)]
    pub kind: RoofKind,
    /// Puts the gables on the long sides.
    #[serde(default)]
    pub across: bool,
    #[serde(default)]
    pub style: Style,
    /// The id or name of a piece layer.
    pub layer: Option<Ustr>,
    #[serde(default)]
    pub force: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoofKind {
    #[default]
    Gable,
    Hip,
    Flat,
}

placing_commands! {
    /// Fills the cells that are like `at` and that no wall parts from it.
    #[derive(Default)]
    Flood {
        /// Each with its weight.
        pub pieces: Vec<(f32, Ustr)>,
        pub at: Cell,
        pub spread: Option<Spread>,
    }
    /// A fill that draws each piece from several by weight and, with a `spread`, strews them.
    #[derive(Default)]
    Scatter {
        /// Each with its weight.
        pub pieces: Vec<(f32, Ustr)>,
        pub shape: Shape,
        pub from: Cell,
        pub to: Cell,
        #[serde(default)]
        pub via: Vec<Cell>,
        pub side: Option<Side>,
        pub spread: Option<Spread>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spread {
    /// Tries for each cell. For grid pieces, the share of slots that get one.
    pub density: f32,
    /// The least distance in metres between free pieces of the brush.
    pub spacing: f32,
    /// How many cells a line reaches to each side.
    pub radius: u8,
    /// Each piece turns by up to this many degrees; cell pieces by quarter turns.
    pub yaw: f32,
    /// The least and most that a free piece's scale is multiplied by.
    pub scale: (f32, f32),
    /// Mixed with the level's seed.
    pub seed: u32,
}

impl Spread {
    pub const MAX_DENSITY: f32 = 16.0;
    pub const MAX_SPACING: f32 = 50.0;
    pub const MAX_RADIUS: u8 = 32;
}

impl Default for Spread {
    fn default() -> Self {
        Self { density: 0.5, spacing: 0.0, radius: 0, yaw: 360.0, scale: (1.0, 1.0), seed: 0 }
    }
}

/// Swaps every piece of one definition for another of the same mount.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReplaceAll {
    pub piece: Ustr,
    pub with: Ustr,
    /// Only on this storey.
    pub storey: Option<i16>,
    #[serde(default)]
    pub force: bool,
}

//! Naming a tile, and the eight ways in which it can lie.

use std::fmt;

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ustr::Ustr;

/// A tile within its set. Neither form changes when the sheet grows or the definitions are reordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a tile: its column and row, such as (2, 0), or its name")]
pub enum TileKey {
    /// Column and row in the sheet.
    At(u16, u16),
    Named(#[schemars(with = "String")] Ustr),
}

impl fmt::Display for TileKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::At(column, row) => write!(f, "({column}, {row})"),
            Self::Named(name) => write!(f, "\"{name}\""),
        }
    }
}

/// A mirror in X, or none, followed by quarter turns anticlockwise from above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Orientation {
    flip_x: bool,
    quarters: u8,
}

impl Orientation {
    pub const UPRIGHT: Self = Self::new(0, false);
    pub const FLIP_X: Self = Self::new(0, true);
    /// Swaps north and south.
    pub const FLIP_Y: Self = Self::new(2, true);

    pub const fn new(quarters: i32, flip_x: bool) -> Self {
        Self { flip_x, quarters: quarters.rem_euclid(4) as u8 }
    }

    pub fn from_yaw(degrees: i32, flip_x: bool) -> Result<Self, String> {
        let whole = (degrees % 90 == 0).then(|| Self::new(degrees / 90, flip_x));
        whole.ok_or_else(|| format!("a tile's yaw is {degrees}; it must be a multiple of 90"))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|index| Self::new(index, index >= 4))
    }

    /// In degrees.
    pub fn yaw(self) -> i32 {
        i32::from(self.quarters) * 90
    }

    pub fn flip_x(self) -> bool {
        self.flip_x
    }

    /// This, and then `next`.
    pub fn then(self, next: Self) -> Self {
        let own = i32::from(self.quarters) * if next.flip_x { -1 } else { 1 };
        Self::new(own + i32::from(next.quarters), self.flip_x != next.flip_x)
    }

    pub fn inverse(self) -> Self {
        if self.flip_x { self } else { Self::new(-i32::from(self.quarters), false) }
    }

    /// Where an offset in x and z from the tile's centre ends up.
    pub fn apply(self, offset: Vec2) -> Vec2 {
        let Vec2 { x, y } = if self.flip_x { Vec2::new(-offset.x, offset.y) } else { offset };
        [Vec2::new(x, y), Vec2::new(y, -x), Vec2::new(-x, -y), Vec2::new(-y, x)][usize::from(self.quarters)]
    }
}

/// One tile of one set, as it lies in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Tile {
    pub set: Ustr,
    pub key: TileKey,
    pub orientation: Orientation,
}

impl Tile {
    pub fn new(set: impl Into<Ustr>, key: TileKey) -> Self {
        Self { set: set.into(), key, orientation: Orientation::UPRIGHT }
    }

    pub fn turned(self, by: Orientation) -> Self {
        Self { orientation: self.orientation.then(by), ..self }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Tile", deny_unknown_fields)]
struct Written {
    set: Ustr,
    tile: TileKey,
    #[serde(default, skip_serializing_if = "super::is_default")]
    yaw: i32,
    #[serde(default, skip_serializing_if = "super::is_default")]
    flip_x: bool,
}

impl TryFrom<Written> for Tile {
    type Error = String;
    fn try_from(Written { set, tile, yaw, flip_x }: Written) -> Result<Self, String> {
        Ok(Self { set, key: tile, orientation: Orientation::from_yaw(yaw, flip_x)? })
    }
}

impl From<Tile> for Written {
    fn from(Tile { set, key, orientation }: Tile) -> Self {
        Self { set, tile: key, yaw: orientation.yaw(), flip_x: orientation.flip_x }
    }
}

//! The commands that edit terrain.

use serde::{Deserialize, Serialize};
use ustr::Ustr;

use crate::grid::{Cell, Shape};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Paint {
    pub terrain: Ustr,
    pub shape: Shape,
    pub from: Cell,
    pub to: Cell,
    #[serde(default)]
    pub via: Vec<Cell>,
    #[serde(default)]
    pub force: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Erase {
    pub shape: Shape,
    pub from: Cell,
    pub to: Cell,
    #[serde(default)]
    pub via: Vec<Cell>,
    #[serde(default)]
    pub force: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sculpt {
    pub op: SculptOp,
    pub shape: Shape,
    pub from: Cell,
    pub to: Cell,
    #[serde(default)]
    pub via: Vec<Cell>,
    #[serde(default)]
    pub force: bool,
}

/// Heights are in steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SculptOp {
    Level(i16),
    /// NW, NE, SE, SW.
    Corners(i16, i16, i16, i16),
}

//! A terrain as a kit file defines it, and the terrain that pieces lay.

use serde::{Deserialize, Serialize};
use ustr::Ustr;

use super::name_from_id;
use crate::model::Color;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainSpec {
    pub id: Ustr,
    pub name: Option<String>,
    #[serde(default = "grey")]
    pub color: Color,
    /// It cannot be painted over or erased.
    #[serde(default)]
    pub locked: bool,
    #[serde(default)]
    pub aliases: Vec<Ustr>,
}

fn grey() -> Color {
    Color::rgb(140, 140, 140)
}

impl TerrainSpec {
    pub fn display_name(&self) -> String {
        self.name.clone().unwrap_or_else(|| name_from_id(&self.id))
    }
}

/// What a piece does to the ground that it covers. Where pieces share a cell, the least of these shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum LaidTerrain {
    Fixed(Ustr),
    /// The commonest painted terrain around each cell, or this one if there is none.
    Auto(Ustr),
}

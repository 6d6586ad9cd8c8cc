//! A terrain as a kit file defines it, and the terrain that pieces lay.

use serde::{Deserialize, Serialize};
use ustr::Ustr;

use super::{Tile, check_range, name_from_id};
use crate::model::Color;

/// Something that the ground can be painted with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainSpec {
    pub id: Ustr,
    pub name: Option<String>,
    #[serde(default = "grey")]
    pub color: Color,
    /// An image that repeats in place of the colour, from the kit file's folder.
    pub texture: Option<String>,
    /// How many cells one repeat covers.
    #[serde(default = "one")]
    pub texture_cells: f32,
    /// The colour of the cliffs under it.
    #[serde(default = "rock")]
    pub cliff: Color,
    /// Where it is painted and laid, unless a command says otherwise.
    pub layer: Option<Ustr>,
    /// It cannot be painted over or erased.
    #[serde(default)]
    pub locked: bool,
    #[serde(default)]
    pub aliases: Vec<Ustr>,
}

fn grey() -> Color {
    Color::rgb(140, 140, 140)
}

fn one() -> f32 {
    1.0
}

fn rock() -> Color {
    TerrainSpec::ROCK
}

impl TerrainSpec {
    pub const ROCK: Color = Color::rgb(150, 136, 120);

    /// A definition with only what is required.
    pub fn new(id: Ustr) -> Self {
        let (color, texture_cells, cliff) = (grey(), one(), rock());
        Self {
            id,
            name: None,
            color,
            texture: None,
            texture_cells,
            cliff,
            layer: None,
            locked: false,
            aliases: Vec::new(),
        }
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        check_range("texture_cells", self.texture_cells, 0.01, 1000.0)
    }

    pub fn display_name(&self) -> String {
        self.name.clone().unwrap_or_else(|| name_from_id(&self.id))
    }
}

/// What a piece does to the ground that it covers. Where pieces share a cell, the least of these shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum LaidTerrain {
    Tile(Tile),
    Fixed(Ustr),
    /// The commonest painted terrain around each cell, or this one if there is none.
    Auto(Ustr),
}

//! What a level holds besides its pieces and terrain.

use std::collections::BTreeMap;

use ustr::Ustr;

use super::{Layer, LayerGrid};
use crate::catalog::Rule;
use crate::grid::{Cell, Grid, Rect};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// Varies the tiles that are chosen at random.
    pub seed: u64,
    /// Overrides the project's.
    pub grid: Option<Grid>,
    pub bounds: Option<Rect>,
    pub budget: BTreeMap<Ustr, u64>,
    pub rules: Vec<Rule>,
    /// By storey and a cell. A label belongs to whichever room holds that cell.
    pub rooms: BTreeMap<(i16, Cell), RoomLabel>,
    /// Lowest first. [`View::layers`](super::View::layers) adds those that are in use without being listed.
    pub layers: Vec<Layer>,
    /// Named groups of pieces, for hiding and locking.
    pub piece_layers: Vec<Layer>,
    /// The map that the level was imported from and is written back onto, from the project's folder.
    pub source: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoomLabel {
    pub name: String,
    /// It is meant to be out of reach.
    pub sealed: bool,
}

impl Settings {
    pub fn validate(&self) -> Result<(), String> {
        self.grid.iter().try_for_each(Grid::validate)?;
        self.layer_grids().try_for_each(|(_, grid)| grid.validate())?;
        if self.bounds.is_some_and(|bounds| !(bounds.min.is_in_range() && bounds.max.is_in_range())) {
            return Err("bounds must be within 1,000,000 cells of the origin".into());
        }
        Rule::validate_all(&self.rules)
    }

    /// Whether pieces are placed and judged the same under both.
    pub(super) fn judges_like(&self, other: &Self) -> bool {
        (self.seed, self.grid, self.bounds, &self.rules) == (other.seed, other.grid, other.bounds, &other.rules)
            && self.layer_grids().eq(other.layer_grids())
    }

    fn layer_grids(&self) -> impl Iterator<Item = (Ustr, &LayerGrid)> {
        self.piece_layers.iter().filter_map(|layer| Some((layer.id, layer.grid.as_ref()?)))
    }
}

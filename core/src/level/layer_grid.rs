//! A piece layer's own cell size and place in the world.
//!
//! The cell pieces of such a layer count their cells and storeys in the layer's space. They share the level's index,
//! so whatever compares two pieces by their cells first asks [`View::share_cells`].

use glam::Affine3A;
use serde::{Deserialize, Serialize};
use ustr::Ustr;

use super::{Layer, Piece, View, default_layer};
use crate::catalog::Def;
use crate::grid::{Grid, Slot};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LayerGrid {
    pub cells: Grid,
    /// Along X, Y and Z: whether a piece's origin is in the middle of its cell, and not on the cell's low side.
    pub centred: [bool; 3],
    /// Scales the pieces, and not their spacing.
    pub piece_scale: f32,
    pub world_from_layer: Affine3A,
    /// The pieces with this tag are the ones meant for it.
    pub tag: Ustr,
}

impl Default for LayerGrid {
    fn default() -> Self {
        let (cells, world_from_layer) = (Grid::default(), Affine3A::IDENTITY);
        Self { cells, centred: [true, false, true], piece_scale: 1.0, world_from_layer, tag: Ustr::default() }
    }
}

impl LayerGrid {
    pub fn validate(&self) -> Result<(), String> {
        self.cells.validate()?;
        let is_sane = |transform: Affine3A| transform.to_cols_array().iter().all(|number| number.abs() <= 1e9);
        if !(0.0001..=10_000.0).contains(&self.piece_scale.abs()) {
            Err("the scale of a layer's pieces must be 0.0001 to 10000".into())
        } else if !is_sane(self.world_from_layer) || !is_sane(self.world_from_layer.inverse()) {
            Err("a layer's transform must be finite, and must not flatten it".into())
        } else {
            Ok(())
        }
    }

    pub fn takes(&self, def: &Def) -> bool {
        def.spec.tags.contains(&self.tag)
    }

    /// Whether a cell of one is in the same place as that cell of the other.
    fn lines_up_with(&self, other: &Self) -> bool {
        (self.cells, self.world_from_layer) == (other.cells, other.world_from_layer)
    }
}

impl<'a> View<'a> {
    /// The piece layers that have a grid of their own.
    pub fn layer_grids(self) -> impl Iterator<Item = (&'a Layer, &'a LayerGrid)> {
        self.settings().piece_layers.iter().filter_map(|layer| Some((layer, layer.grid.as_ref()?)))
    }

    pub fn layer_grid(self, id: Ustr) -> Option<&'a LayerGrid> {
        self.layer_grids().find(|(layer, _)| layer.id == id).map(|(_, grid)| grid)
    }

    /// The grid that the piece stands on, unless that is the level's.
    #[inline]
    pub fn own_grid(self, piece: &Piece) -> Option<&'a LayerGrid> {
        self.layer_grid(piece.details().layer.filter(|_| matches!(piece.slot, Slot::Cell(..)))?)
    }

    /// Whether two pieces can be in each other's way.
    #[inline]
    pub fn share_cells(self, one: &Piece, other: &Piece) -> bool {
        self.own_grid(one).map(std::ptr::from_ref) == self.own_grid(other).map(std::ptr::from_ref)
    }

    /// Whether the piece's cells are those of [`View::grid`].
    pub fn is_on_grid(self, piece: &Piece) -> bool {
        match (self.frame(), self.own_grid(piece)) {
            (Some(frame), Some(own)) => frame.lines_up_with(own),
            (frame, own) => frame.is_none() && own.is_none(),
        }
    }

    /// Where a new piece goes if nothing says: the first layer that is meant for it, and open if any is. Without a
    /// definition, any layer with a grid will do.
    pub fn home_layer(self, def: Option<&Def>) -> Ustr {
        let meant = self.layer_grids().filter(|(_, grid)| def.is_none_or(|def| grid.takes(def)));
        meant.min_by_key(|(layer, _)| layer.hidden || layer.locked).map_or_else(default_layer, |(layer, _)| layer.id)
    }
}

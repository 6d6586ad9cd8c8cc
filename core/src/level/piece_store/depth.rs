//! How far down a store's pieces can reach, so that a ray need not be followed beyond.

use ustr::{Ustr, UstrSet};

use crate::catalog::Catalog;
use crate::grid::Grid;
use crate::level::Piece;

/// It counts every piece that the store has ever held.
#[derive(Clone, Default)]
pub struct Depth {
    lowest_base: f32,
    largest_scale: f32,
    defs: UstrSet,
    last_def: Option<Ustr>,
}

impl Depth {
    #[inline]
    pub(super) fn note(&mut self, piece: &Piece, grid: &Grid) {
        self.lowest_base = self.lowest_base.min(piece.base(grid));
        if piece.has_details() {
            self.largest_scale = self.largest_scale.max(piece.scales().max_element());
        }
        if self.last_def.replace(piece.def) != Some(piece.def) {
            self.defs.insert(piece.def);
        }
    }

    pub(super) fn defs(&self) -> impl Iterator<Item = Ustr> {
        self.defs.iter().copied()
    }

    /// A height that no model on the level's own grid goes below. There is none until every model is read.
    pub fn floor(&self, catalog: &Catalog, grid: &Grid) -> Option<f32> {
        let mut radius = grid.storey_height;
        for def in self.defs.iter().filter_map(|&id| catalog.piece(id)) {
            def.is_loaded().then_some(())?;
            let radii = def.looks().map(|look| look.model.bounds.max.max(-look.model.bounds.min).length());
            radius = radii.fold(radius, f32::max);
        }
        // A piece may be turned over about its middle, and hung by its far end from a point under its host's base.
        Some(self.lowest_base - 4.0 * radius * self.largest_scale.max(1.0))
    }
}

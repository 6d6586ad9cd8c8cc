//! How far down and up a store's pieces can reach, so that a ray is followed only between.

use ustr::{Ustr, UstrSet};

use crate::catalog::Mount;
use crate::grid::Grid;
use crate::level::{Piece, View};

/// It counts every piece that the store has ever held.
#[derive(Clone, Default)]
pub struct Reach {
    lowest_base: f32,
    highest_base: f32,
    largest_scale: f32,
    defs: UstrSet,
    last_def: Option<Ustr>,
}

impl Reach {
    #[inline]
    pub(super) fn note(&mut self, piece: &Piece, grid: &Grid) {
        let base = piece.base(grid);
        (self.lowest_base, self.highest_base) = (self.lowest_base.min(base), self.highest_base.max(base));
        if piece.has_details() {
            self.largest_scale = self.largest_scale.max(piece.scales().max_element());
        }
        if self.last_def.replace(piece.def) != Some(piece.def) {
            self.defs.insert(piece.def);
        }
    }

    pub fn defs(&self) -> impl Iterator<Item = Ustr> {
        self.defs.iter().copied()
    }

    /// Heights that no model on the level's own grid goes below or above. There are none until every model is read.
    pub fn heights(&self, view: View) -> Option<(f32, f32)> {
        let (catalog, storey) = (view.catalog(), view.level().grid().storey_height);
        let (mut radius, mut highest_face) = (storey, 0.0_f32);
        for def in self.defs.iter().filter_map(|&id| catalog.piece(id)) {
            def.is_loaded().then_some(())?;
            let radii = def.looks().map(|look| look.model.bounds.max.max(-look.model.bounds.min).length());
            radius = radii.fold(radius, f32::max);
            if let Mount::Face(face) = &def.spec.mount {
                highest_face = highest_face.max(f32::from(face.band) * view.band_height() + face.height.abs());
            }
        }
        // A piece may be turned over about its middle, and hung by its far end from the far end of its host.
        let stretch = (storey / catalog.project.grid().storey_height).max(1.0);
        let margin = 4.0 * radius * self.largest_scale.max(stretch) + highest_face;
        Some((self.lowest_base - margin, self.highest_base + margin))
    }
}

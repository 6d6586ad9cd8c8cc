//! A box that has been dragged, and what it selects.

use super::queries::in_box;
use super::{Combine, Selection};
use crate::grid::Rect;
use crate::level::{LayerGrid, Level};

#[derive(Clone)]
pub struct Marquee {
    pub(super) rect: Rect,
    /// The grid that `rect` is on, unless that is the level's.
    pub(super) frame: Option<LayerGrid>,
    pub(super) only_storey: Option<i16>,
    pub(super) before: Selection,
    pub(super) combine: Combine,
}

impl Marquee {
    /// At most about how many pieces it has to look at.
    pub fn weight(&self, level: &Level) -> usize {
        let cells = (self.rect.size().x as usize).saturating_mul(self.rect.size().z as usize);
        let kept = if self.combine == Combine::Replace { 0 } else { self.before.len() };
        cells.min(level.piece_count()) + kept
    }

    pub fn selection(&self, level: &Level) -> Selection {
        let view = level.view().framed(self.frame.as_ref());
        self.before.combined(view, in_box(view, self.rect, self.only_storey), self.combine)
    }
}

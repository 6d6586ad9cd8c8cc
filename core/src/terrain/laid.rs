//! Terrain that pieces lay. It is never stored, so removing the piece brings back exactly what was there.

use std::cmp::Reverse;

use ustr::Ustr;

use crate::catalog::LaidTerrain;
use crate::grid::{Cell, Rect};
use crate::level::{View, ground_layer};

/// The terrain that shows in a cell of a layer: what a piece on storey 0 lays, or else what was painted.
pub fn shown_terrain(view: View, layer: Ustr, cell: Cell) -> Option<Ustr> {
    let laid = view.in_cell(cell, 0).filter_map(|piece| piece.def.spec.terrain).min();
    match laid.filter(|_| layer == ground_layer()) {
        Some(LaidTerrain::Fixed(terrain)) => Some(terrain),
        Some(LaidTerrain::Auto(fallback)) => Some(commonest_around(view, layer, cell).unwrap_or(fallback)),
        None => view.painted(layer, cell).terrain,
    }
}

pub fn topmost_terrain(view: View, cell: Cell) -> Option<Ustr> {
    shown_terrain(view, ground_layer(), cell)
}

fn commonest_around(view: View, layer: Ustr, cell: Cell) -> Option<Ustr> {
    let around = Rect::of(cell).grown(1).cells().filter(move |&other| other != cell);
    let painted = around.filter_map(move |other| view.painted(layer, other).terrain);
    painted.clone().max_by_key(|&terrain| (painted.clone().filter(|&other| other == terrain).count(), Reverse(terrain)))
}

//! Terrain that pieces lay. It is never stored, so removing the piece brings back exactly what was there.

use std::cmp::Reverse;

use ustr::Ustr;

use crate::catalog::LaidTerrain;
use crate::grid::{Cell, Rect};
use crate::level::{Cover, View, ground_layer};

/// What shows in a cell of a layer: what the pieces on storey 0 lay, over what was painted and stamped.
pub fn shown_cover(view: View, layer: Ustr, cell: Cell) -> Cover {
    laid_cover(view, layer, cell).unwrap_or_else(|| view.painted(layer, cell).cover())
}

pub fn shown_terrain(view: View, layer: Ustr, cell: Cell) -> Option<Ustr> {
    shown_cover(view, layer, cell).terrain
}

/// That of the highest layer that is not hidden and has one.
pub fn topmost_terrain(view: View, cell: Cell) -> Option<Ustr> {
    view.layers().iter().rev().filter(|layer| !layer.hidden).find_map(|layer| shown_terrain(view, layer.id, cell))
}

/// `None` where no piece lays anything.
pub(super) fn laid_cover(view: View, layer: Ustr, cell: Cell) -> Option<Cover> {
    let is_here = |laid: &LaidTerrain| view.catalog().layer_of(*laid).unwrap_or_else(ground_layer) == layer;
    let laid = || view.in_cell(cell, 0).filter_map(|piece| piece.def.spec.terrain).filter(is_here);
    let tile = if let LaidTerrain::Tile(tile) = laid().min()? { Some(tile) } else { None };
    let terrain = match laid().filter(|laid| !matches!(laid, LaidTerrain::Tile(_))).min() {
        Some(LaidTerrain::Fixed(terrain)) => Some(terrain),
        Some(LaidTerrain::Auto(fallback)) => Some(commonest_around(view, layer, cell).unwrap_or(fallback)),
        Some(LaidTerrain::Tile(_)) | None => view.painted(layer, cell).terrain,
    };
    Some(Cover { terrain, tile })
}

fn commonest_around(view: View, layer: Ustr, cell: Cell) -> Option<Ustr> {
    let around = Rect::of(cell).grown(1).cells().filter(move |&other| other != cell);
    commonest(around.filter_map(move |other| view.painted(layer, other).terrain))
}

/// Ties go to the first id in alphabetical order.
pub(super) fn commonest(terrains: impl Iterator<Item = Ustr> + Clone) -> Option<Ustr> {
    terrains.clone().max_by_key(|&id| (terrains.clone().filter(|&other| other == id).count(), Reverse(id)))
}

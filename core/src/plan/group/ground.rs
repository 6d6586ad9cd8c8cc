//! What a group stands on: the terrain that goes with it, and how high it lands without any.

use super::super::Context;
use super::super::context::too_far;
use super::super::cover_job::{check_policies, lock_on};
use super::super::layers::writable_layer;
use super::super::motion::Motion;
use super::super::paint::known_terrain;
use super::super::settle::datum;
use crate::catalog::{GroupCell, Orientation};
use crate::grid::{Cell, Rect, Region, Shape, Slot, Span, tidy};
use crate::level::{Draft, Piece, TerrainCell, TerrainChange, ground_layer};
use crate::rules::{Judge, Refusal};
use crate::terrain::{CORNERS, ground_height};

/// The pieces of a group that its height is sampled at.
const SAMPLES: usize = 256;

/// The terrain of a rectangle, on the layers that are shown.
pub(super) fn cells_in(context: Context, rect: Rect) -> Result<Vec<GroupCell>, Box<Refusal>> {
    context.check_size(Span { shape: Shape::Rect, from: rect.min, via: &[], to: rect.max })?;
    let view = context.level.view();
    let layers = view.layers().into_iter().filter(|layer| !layer.hidden);
    let cells = layers.flat_map(|layer| rect.cells().map(move |at| (layer.id, at))).filter_map(|(layer, at)| {
        let TerrainCell { terrain, heights, tile } =
            Some(view.painted(layer, at)).filter(|it| !it.cover().is_empty())?;
        Some(GroupCell { at, layer, terrain, tile, heights })
    });
    Ok(cells.collect())
}

pub(super) fn moved(cell: &GroupCell, motion: &Motion, turn: Orientation) -> GroupCell {
    let mut heights = [0; 4];
    for (corner, height) in CORNERS.into_iter().zip(cell.heights) {
        let to = Cell::containing(turn.apply(corner.corner() - 0.5) + 1.0);
        CORNERS.iter().zip(&mut heights).filter(|(at, _)| **at == to).for_each(|(_, into)| *into = height);
    }
    let at = Cell::containing(motion.point(cell.at.centre()));
    GroupCell { at, heights, tile: cell.tile.map(|tile| tile.turned(turn)), ..*cell }
}

pub(super) fn erased(cell: &GroupCell) -> GroupCell {
    GroupCell { terrain: None, tile: None, heights: [0; 4], ..*cell }
}

/// Writes the cells in order, and notes where the ground changed.
pub(super) fn write(
    context: Context,
    cells: impl Iterator<Item = GroupCell>,
    force: bool,
    draft: &mut Draft,
    disturbed: &mut Region,
) -> Result<(), Box<Refusal>> {
    let (level, mut checked) = (context.level, None);
    for GroupCell { at, layer: named, terrain, tile, heights } in cells {
        let layer = match checked {
            Some((name, layer)) if name == named => layer,
            _ => checked.insert((named, writable_layer(context, Some(named), force)?)).1,
        };
        if !at.is_in_range() {
            return Err(too_far());
        }
        terrain.map(|id| known_terrain(level.catalog(), id)).transpose()?;
        let has_heights = layer == ground_layer() && (terrain.is_some() || tile.is_some());
        let after = TerrainCell { terrain, tile, heights: if has_heights { heights } else { [0; 4] } };
        let change = TerrainChange { layer, cell: at, before: level.view().painted(layer, at), after };
        if change.before != after && !force {
            lock_on(level.catalog(), change.before.cover()).map_or(Ok(()), Err)?;
            check_policies(context, draft.over(level), &change).pop().map_or(Ok(()), Err)?;
        }
        draft.set_terrain(level, layer, at, after);
        disturbed.add(at);
    }
    Ok(())
}

/// The places in a group of the pieces that carry it: the lowest on the grid, nearest the ground floor.
pub(super) fn feet(pieces: &[Piece]) -> Vec<usize> {
    let rank = |piece: &Piece| (piece.slot.point().is_some(), piece.storey.unsigned_abs(), (piece.datum * 1e3) as i64);
    let lowest = pieces.iter().map(rank).min();
    let feet: Vec<usize> = (0..pieces.len()).filter(|&index| Some(rank(&pieces[index])) == lowest).collect();
    feet.iter().copied().step_by(feet.len().div_ceil(SAMPLES).max(1)).collect()
}

/// The height at which those pieces would stand, if they were placed one by one.
pub(super) fn footing<'a>(judge: Judge<'a>, pieces: &'a [Piece], feet: &[usize]) -> f32 {
    let height = |piece| {
        let piece = judge.view.placed(piece);
        match piece.slot.point() {
            Some(_) => ground_height(judge.view, piece.centre()).unwrap_or(0.0),
            None => datum(judge, piece, None),
        }
    };
    feet.iter().map(|&index| height(&pieces[index])).reduce(f32::max).unwrap_or(0.0)
}

pub(super) fn raise(pieces: &mut [Piece], metres: f32) {
    let raised = |height: f32| tidy(height + metres);
    for piece in pieces.iter_mut().filter(|_| metres != 0.0) {
        match &mut piece.slot {
            Slot::Free(_, y, _) => *y = raised(*y),
            _ => piece.datum = raised(piece.datum),
        }
    }
}

//! The heights that each way of sculpting gives. Every one is worked out from the ground as it was before the stroke.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{Rim, Sculpt, SculptOp};
use crate::grid::{Cell, Rect, Shape, Side};
use crate::level::{TerrainCell, View};
use crate::terrain::{Area, CORNERS};

/// Each ground cell that the stroke covers or drags along, as it was and with its new heights.
pub(super) fn sculpted(view: View, sculpt: &Sculpt, area: &Area) -> Vec<(Cell, TerrainCell, [i16; 4])> {
    let depths = match (sculpt.op, sculpt.rim) {
        (SculptOp::Raise(steps) | SculptOp::Lower(steps), Rim::Slope) => Some(depths(area, steps.saturating_abs())),
        _ => None,
    };
    // However small the brush, its middle moves the whole way.
    let deepest = depths.iter().flat_map(FxHashMap::values).copied().max().unwrap_or(1);
    let eased = |steps: i16, at: Cell| {
        let depth = depths.as_ref().and_then(|depths| depths.get(&at)).copied().unwrap_or(deepest);
        (f32::from(steps) * f32::from(depth) / f32::from(deepest)).round() as i16
    };
    let height = |at: Cell, corner: usize, old: i16| match sculpt.op {
        SculptOp::Level(height) => height,
        SculptOp::Corners(nw, ne, se, sw) => [nw, ne, se, sw][corner],
        SculptOp::Raise(steps) => old.saturating_add(eased(steps, at)),
        SculptOp::Lower(steps) => old.saturating_sub(eased(steps, at)),
        SculptOp::Smooth => smoothed(view, at).unwrap_or(old),
        SculptOp::Ramp(start, end) => {
            (f32::from(start) + (f32::from(end) - f32::from(start)) * along_ramp(sculpt, at)).round() as i16
        }
    };
    let drags = sculpt.rim == Rim::Slope || sculpt.op == SculptOp::Smooth;
    let (mut cells, mut dragged) = (Vec::new(), std::collections::BTreeMap::new());
    for (cell, before) in area.cells().filter_map(|cell| Some((cell, view.ground(cell)?))) {
        let heights: [i16; 4] = std::array::from_fn(|it| height(cell + CORNERS[it], it, before.heights[it]));
        cells.push((cell, before, heights));
        for corner in (0..4).filter(|&corner| drags && heights[corner] != before.heights[corner]) {
            for (other, theirs) in sharing(cell + CORNERS[corner]).filter(|(other, _)| !area.contains(*other)) {
                // Only what was joined follows, so a cliff at the rim stays a cliff.
                if let Some(ground) = view.ground(other).filter(|it| it.heights[theirs] == before.heights[corner]) {
                    dragged.entry(other).or_insert((ground, ground.heights)).1[theirs] = heights[corner];
                }
            }
        }
    }
    cells.extend(dragged.into_iter().map(|(cell, (before, heights))| (cell, before, heights)));
    cells
}

/// The four cells at an intersection, each with which of its corners that is.
fn sharing(intersection: Cell) -> impl Iterator<Item = (Cell, usize)> {
    (0..4).map(move |corner| (intersection - CORNERS[corner], corner))
}

/// For the intersections within `most` cells of the area's rim, how far in they are, from 1.
fn depths(area: &Area, most: i16) -> FxHashMap<Cell, i16> {
    let corners = area.cells().flat_map(|cell| CORNERS.map(|corner| cell + corner));
    let mut ring: Vec<Cell> = corners.filter(|&at| sharing(at).any(|(cell, _)| !area.contains(cell))).collect();
    let mut depths = FxHashMap::default();
    for depth in 1..=most {
        ring.retain(|&at| {
            sharing(at).any(|(cell, _)| area.contains(cell)) && *depths.entry(at).or_insert(depth) == depth
        });
        ring.sort_unstable();
        ring.dedup();
        if ring.is_empty() {
            break;
        }
        ring = ring.iter().flat_map(|at| Side::ALL.map(|side| at.step(side))).collect();
    }
    depths
}

/// The mean of every corner of the four cells at an intersection.
fn smoothed(view: View, intersection: Cell) -> Option<i16> {
    let heights = sharing(intersection).filter_map(|(cell, _)| view.ground(cell)).flat_map(|ground| ground.heights);
    let (sum, count) = heights.fold((0.0, 0.0), |(sum, count), height| (sum + f32::from(height), count + 1.0));
    (count > 0.0).then(|| f32::round(sum / count) as i16)
}

/// From 0 at the outer edge of the first cell to 1 at that of the last. A rectangle climbs along its longer side.
fn along_ramp(sculpt: &Sculpt, intersection: Cell) -> f32 {
    let (mut run, size) = ((sculpt.to - sculpt.from).corner(), Rect::between(sculpt.from, sculpt.to).size());
    if matches!(sculpt.shape, Shape::Rect | Shape::Outline) {
        run *= if size.x >= size.z { Vec2::X } else { Vec2::Y };
    }
    let Some(direction) = run.try_normalize() else { return 0.0 };
    let overhang = direction.abs().element_sum() / 2.0;
    let distance = ((intersection - sculpt.from).corner() - 0.5).dot(direction);
    ((distance + overhang) / (run.length() + 2.0 * overhang)).clamp(0.0, 1.0)
}

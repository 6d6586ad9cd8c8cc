//! Rounding the borders between plain terrains.
//!
//! Where both cells beside a corner have one other terrain, that terrain takes the corner, along a curve between the
//! middles of the two sides. A staircase of such corners becomes one straight diagonal.

use glam::Vec2;
use smallvec::SmallVec;

use super::canvas::SQUARE;
use super::plain::Plain;
use crate::grid::{Cell, Rect};
use crate::terrain::CORNERS;

/// How far a cubic's handles reach to make a quarter circle half a cell in radius.
const HANDLE: f32 = 0.276;

pub(super) struct Cut {
    /// The plain terrain that takes the corner.
    pub taker: u16,
    /// Clockwise around the cell.
    pub curve: SmallVec<Vec2, 5>,
}

pub(super) fn cut(plain: &Plain, cell: Cell, corner: usize) -> Option<Cut> {
    let taker = taker(plain, cell, corner)?;
    let [before, after] = [3, 1].map(|step| (corner + step) % 4);
    let (tip, [start, end]) = (SQUARE[corner], [before, after].map(|other| SQUARE[corner].midpoint(SQUARE[other])));
    // The border bends back at the far end of a side if the cell across that side gives way there.
    let bends_back = |far: usize| {
        let across = CORNERS[corner] + CORNERS[far] - Cell::new(1, 1);
        let theirs = CORNERS.iter().position(|&it| it == CORNERS[far] - across);
        theirs.is_some_and(|theirs| self::taker(plain, cell + across, theirs) == Some(plain.at(cell)))
    };
    let (is_start_diagonal, is_end_diagonal) = (bends_back(before), bends_back(after));
    let is_whole = |far: usize| self::taker(plain, cell, far).is_none();
    let curve = match (is_start_diagonal, is_end_diagonal) {
        (true, true) => [start, end].into_iter().collect(),
        // A step in a straight border eases in over the whole side.
        (false, true) if is_whole(before) => parabola(SQUARE[before], start, end),
        (true, false) if is_whole(after) => parabola(start, end, SQUARE[after]),
        _ => {
            let handle = |from: Vec2, toward: Vec2| from + (toward - from).normalize() * HANDLE;
            let first = handle(start, if is_start_diagonal { end } else { tip });
            cubic([start, first, handle(end, if is_end_diagonal { start } else { tip }), end], 4)
        }
    };
    Some(Cut { taker, curve })
}

fn parabola(start: Vec2, control: Vec2, end: Vec2) -> SmallVec<Vec2, 5> {
    cubic([start, start.lerp(control, 2.0 / 3.0), end.lerp(control, 2.0 / 3.0), end], 3)
}

fn cubic([a, b, c, d]: [Vec2; 4], segments: u8) -> SmallVec<Vec2, 5> {
    let point = |step: u8| {
        let (t, s) = (f32::from(step) / f32::from(segments), f32::from(segments - step) / f32::from(segments));
        a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
    };
    (0..=segments).map(point).collect()
}

fn taker(plain: &Plain, cell: Cell, corner: usize) -> Option<u16> {
    let (way, intersection) = (CORNERS[corner].times(2) - Cell::new(1, 1), cell + CORNERS[corner]);
    let (own, other) = (plain.at(cell), plain.at(cell + Cell::new(way.x, 0)));
    if own == other || other != plain.at(cell + Cell::new(0, way.z)) || !plain.may_round(intersection) {
        return None;
    }
    // Of two terrains that cross at a corner, the one that is rarer there stays joined, as a path does through a field.
    let rank = |terrain: u16| {
        let near = Rect::between(intersection - Cell::new(2, 2), intersection + Cell::new(1, 1)).cells();
        (near.filter(|&cell| plain.at(cell) == terrain).count(), plain.id(terrain))
    };
    (plain.at(cell + way) != own || rank(other) < rank(own)).then_some(other)
}

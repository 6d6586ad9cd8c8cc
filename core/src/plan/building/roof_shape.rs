//! The shape of a roof over any set of cells: each intersection is as many courses high as it is far from the eaves.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::site::{Site, outline};
use crate::grid::{Axis, Cell, Edge, Side};
use crate::terrain::CORNERS;

/// A straight stretch of the outline, from its low end.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: Cell,
    pub side: Side,
    pub length: i32,
}

/// A side of a wing, by its length against the wing's depth behind it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WingEnd {
    Short,
    Long,
}

pub(super) struct RoofShape {
    heights: FxHashMap<Cell, i16>,
    eaves: FxHashSet<Edge>,
    pub gables: Vec<Run>,
}

impl Run {
    pub fn cell(self, along: i32) -> Cell {
        self.first + self.side.axis().step().times(along)
    }

    pub fn edge(self, along: i32) -> Edge {
        Edge::of(self.cell(along), self.side)
    }

    /// `None` unless it is the whole of one side of a wing.
    fn wing_end(self, Site { cells, taller, .. }: &Site) -> Option<WingEnd> {
        let beside = [self.cell(-1), self.cell(self.length)];
        if beside.iter().any(|cell| cells.contains(cell)) {
            return None;
        }
        let row = |back: i32| (0..self.length).map(move |along| self.cell(along) - self.side.offset().times(back));
        let depth =
            (0..=2 * self.length).take_while(|&back| row(back).all(|cell| cells.contains(&cell))).count() as i32;
        // Against a taller part, the lower of a lean-to and a ridge that runs into it.
        let is_short = if beside.iter().any(|cell| taller.contains(cell)) {
            depth >= 2 * self.length
        } else if row(depth).all(|cell| taller.contains(&cell)) {
            2 * depth > self.length
        } else {
            depth > self.length || depth == self.length && self.side.axis() == Axis::X
        };
        Some(if is_short { WingEnd::Short } else { WingEnd::Long })
    }
}

impl RoofShape {
    /// Ends of the `gabled` sort get gables, and the rest of the outline gets eaves.
    pub fn new(site: &Site, gabled: Option<WingEnd>) -> Self {
        // A roof climbs to a taller part of the building, which closes it.
        let is_open = |cell: Cell, side: Side| {
            let beyond = cell.step(side);
            site.cells.contains(&cell) && !site.cells.contains(&beyond) && !site.taller.contains(&beyond)
        };
        let (mut eaves, mut gables) = (FxHashSet::default(), Vec::new());
        for (first, side) in outline(&site.cells) {
            let mut run = Run { first, side, length: 0 };
            if is_open(first, side) && !is_open(run.cell(-1), side) {
                run.length = (0..).take_while(|&along| is_open(run.cell(along), side)).count() as i32;
                if gabled.is_some() && run.wing_end(site) == gabled {
                    gables.push(run);
                } else {
                    eaves.extend((0..run.length).map(|along| run.edge(along)));
                }
            }
        }
        let mut heights: FxHashMap<Cell, i16> = eaves.iter().flat_map(|it| [(it.start, 0), (it.end(), 0)]).collect();
        let mut waiting: VecDeque<(Cell, i16)> = heights.iter().map(|(&at, &height)| (at, height)).collect();
        while let Some((at, height)) = waiting.pop_front() {
            let cells = at.around_corner().cells().filter(|cell| site.cells.contains(cell));
            for next in cells.flat_map(|cell| CORNERS.map(|corner| cell + corner)) {
                heights.entry(next).or_insert_with(|| {
                    waiting.push_back((next, height.saturating_add(1)));
                    height.saturating_add(1)
                });
            }
        }
        Self { heights, eaves, gables }
    }

    pub fn height(&self, intersection: Cell) -> i16 {
        self.heights.get(&intersection).copied().unwrap_or(0)
    }

    /// How many courses lie outside a cell.
    pub fn course(&self, cell: Cell) -> i16 {
        CORNERS.iter().map(|&corner| self.height(cell + corner)).min().unwrap_or(0)
    }

    /// North-west, north-east, south-east and south-west.
    pub fn high_corners(&self, cell: Cell) -> [bool; 4] {
        let course = self.course(cell);
        CORNERS.map(|corner| self.height(cell + corner) > course)
    }

    /// For a cell with no high corner, the sides that its cap falls toward: eaves, lower courses, and the foot of a
    /// slope, against which its end would otherwise stand open.
    pub fn falls(&self, site: &Site, cell: Cell) -> [bool; 4] {
        Side::ALL.map(|side| {
            let (beyond, far) = (cell.step(side), Edge::of(cell.step(side), side));
            let is_foot_of_slope = || self.height(far.start).min(self.height(far.end())) > self.course(cell);
            self.eaves.contains(&Edge::of(cell, side))
                || site.cells.contains(&beyond) && (self.course(beyond) < self.course(cell) || is_foot_of_slope())
        })
    }
}

//! Joining painted terrain to stamped tiles. A stamped tile never changes, so its pattern decides what it shares.

use ustr::Ustr;

use super::Patch;
use crate::catalog::{Matching, Pattern, TileSet, TileSetSpec};
use crate::grid::{Cell, Rect};
use crate::level::{Cover, View};

/// For each place of a cell's pattern, what a stamped neighbour has there.
pub(super) type Pins = [Option<u8>; 9];
pub(super) const FREE: Pins = [None; 9];

/// Among a map's own tiles, terrain that goes by corners shows only at a corner whose four cells are all painted.
pub fn smallest_brush(view: View, terrain: Ustr) -> u16 {
    let by_corners = |spec: &TileSetSpec| spec.matching == Matching::Corners && spec.terrains.contains(&terrain);
    1 + u16::from(view.is_flat() && view.catalog().tile_sets().iter().any(|set| by_corners(&set.spec)))
}

pub(super) struct Stamps<'a> {
    patch: &'a Patch,
    /// For each of the patch's covers.
    patterns: Vec<Option<Pattern>>,
}

impl<'a> Stamps<'a> {
    /// `None` unless a tile with a pattern of this set is stamped where there is no terrain.
    pub fn of(set: &TileSet, patch: &'a Patch) -> Option<Self> {
        let pattern = |cover: &Cover| {
            let tile = cover.tile.filter(|tile| cover.terrain.is_none() && tile.set == set.spec.owner())?;
            Some(set.listed(tile.key)?.pattern?.turned(tile.orientation))
        };
        let patterns: Vec<_> = patch.covers.iter().map(pattern).collect();
        patterns.iter().any(Option::is_some).then_some(Self { patch, patterns })
    }

    pub fn around(&self, cell: Cell) -> Pins {
        let (mut pins, ring) = (FREE, Rect::of(Cell::default()).grown(1));
        let place = |at: Cell| (at.z * 3 + at.x + 4) as usize;
        for step in ring.cells().filter(|&step| step != Cell::default()) {
            let Some(theirs) = self.patterns[usize::from(self.patch.cells[self.patch.index(cell + step)])] else {
                continue;
            };
            for own in ring.cells().filter(|&own| ring.contains(own - step.times(2))) {
                pins[place(own)].get_or_insert(theirs.0[place(own - step.times(2))]);
            }
        }
        pins
    }
}

pub(super) fn joined(wanted: Pattern, pins: Pins, matching: Matching) -> Pattern {
    if pins == FREE {
        return wanted;
    }
    let mut pattern = Pattern(std::array::from_fn(|place| pins[place].unwrap_or(wanted.0[place]))).reduced(matching);
    // No tile has a later terrain at its rim than at its centre.
    pattern.0[Pattern::CENTRE] = pattern.values(matching).max().unwrap_or(0);
    pattern.reduced(matching)
}

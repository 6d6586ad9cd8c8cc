//! Choosing each cell's tile from the nine cells around it.

use rustc_hash::FxHashMap;
use ustr::Ustr;

use super::Patch;
use super::joins::{FREE, Pins, Stamps, joined};
use crate::catalog::{Pattern, Tile, TileSet};
use crate::grid::{Cell, Rect};
use crate::level::View;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resolved {
    pub tile: Tile,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// By hand, or by a piece.
    Stamped,
    Matched,
    /// The set lacks this pattern.
    Nearest(Pattern),
}

/// The tiles of a rectangle of one layer.
pub struct Tiles {
    rect: Rect,
    choices: Vec<Resolved>,
    /// A position in `choices`, from 1, or 0 for no tile. Empty if no cell has one.
    cells: Vec<u32>,
}

/// How many cells beyond an edit a tile can change: the ring, and one more if `Auto` terrain passes the change on.
pub fn tile_reach(view: View) -> i32 {
    1 + i32::from(view.catalog().has_laid_terrain())
}

/// `rect` is at most a few chunks.
pub fn resolve(view: View, layer: Ustr, rect: Rect) -> Tiles {
    Tiles::of(view, &Patch::read(view, layer, rect.grown(1)), rect)
}

pub fn tile_at(view: View, layer: Ustr, cell: Cell) -> Option<Resolved> {
    resolve(view, layer, Rect::of(cell)).get(cell).copied()
}

/// The bits that vary a cell's tile. Levels look different if this changes.
pub(super) fn cell_bits(cell: Cell, seed: u64) -> u64 {
    let mut bits =
        (u64::from(cell.x as u32) << 32 | u64::from(cell.z as u32)) ^ seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// What a set offers one neighbourhood.
#[derive(Clone, Copy, Default)]
struct Offer<'a> {
    /// Of the sets that offer a tile, that of the cell's own terrain wins, then the one that knows most neighbours.
    claim: u8,
    first_choice: u32,
    variants: &'a [(Tile, f32)],
    total_weight: f32,
}

impl Tiles {
    /// `patch` must reach one cell beyond `rect`.
    pub(super) fn of(view: View, patch: &Patch, rect: Rect) -> Self {
        let mut tiles = Self { rect, choices: Vec::new(), cells: Vec::new() };
        let (area, mut claims) = ((rect.size().x * rect.size().z) as usize, Vec::new());
        for set in view.catalog().tile_sets().iter().filter(|set| !set.table.is_empty()) {
            let position = |id| set.spec.terrains.iter().position(|&own| view.catalog().terrain_id(own) == id);
            let numbers: Vec<u8> = patch
                .covers
                .iter()
                .map(|cover| cover.terrain.and_then(position).map_or(0, |at| at as u8 + 1))
                .collect();
            if numbers.iter().any(|&number| number != 0) {
                tiles.cells.resize(area, 0);
                claims.resize(area, 0);
                tiles.match_set(set, patch, &numbers, &mut claims, view.settings().seed);
            }
        }
        if patch.covers.iter().any(|cover| cover.tile.is_some()) {
            tiles.cells.resize(area, 0);
            for (index, cell) in rect.cells().enumerate() {
                if let Some(tile) = patch.cover(cell).tile {
                    tiles.choices.push(Resolved { tile, origin: Origin::Stamped });
                    tiles.cells[index] = tiles.choices.len() as u32;
                }
            }
        }
        tiles
    }

    fn match_set(&mut self, set: &TileSet, patch: &Patch, numbers: &[u8], claims: &mut [u8], seed: u64) {
        let values: Vec<u8> = patch.cells.iter().map(|&cover| numbers[usize::from(cover)]).collect();
        let (Rect { min, max }, width) = (self.rect, self.rect.size().x as usize);
        let (mut offers, mut last) = (FxHashMap::default(), (0, Offer::default()));
        let (stamps, mut pinned) = (Stamps::of(set, patch), FxHashMap::default());
        for (z, start) in (min.z..=max.z).zip((0..).step_by(width)) {
            let [north, middle, south] =
                [z - 1, z, z + 1].map(|z| &values[patch.index(Cell::new(min.x - 1, z))..][..width + 2]);
            let column = |x: usize| u128::from(u32::from_le_bytes([north[x], middle[x], south[x], 0]));
            // Three columns of three cells, sliding east.
            let mut window = column(0) << 32 | column(1) << 64;
            for x in 0..width {
                window = window >> 32 | column(x + 2) << 64;
                if window != last.0 {
                    last = (window, *offers.entry(window).or_insert_with(|| self.offer(set, window, FREE)));
                }
                let near = stamps.as_ref().filter(|_| last.1.claim > 0);
                let offer = match near.map(|stamps| stamps.around(Cell::new(min.x + x as i32, z))) {
                    None | Some(FREE) => &last.1,
                    Some(pins) => pinned.entry((window, pins)).or_insert_with(|| self.offer(set, window, pins)),
                };
                if offer.claim > claims[start + x] {
                    claims[start + x] = offer.claim;
                    self.cells[start + x] = offer.first_choice + offer.pick(Cell::new(min.x + x as i32, z), seed);
                }
            }
        }
    }

    fn offer<'a>(&mut self, set: &'a TileSet, window: u128, pins: Pins) -> Offer<'a> {
        let bytes = window.to_le_bytes();
        let cells: [u8; 9] = std::array::from_fn(|place| bytes[place % 3 * 4 + place / 3]);
        let Some(wanted) = set.table.wanted(cells) else { return Offer::default() };
        let wanted = joined(wanted, pins, set.spec.matching);
        let Some((shown, variants)) = set.table.nearest(wanted) else { return Offer::default() };
        let origin = if shown == wanted { Origin::Matched } else { Origin::Nearest(wanted) };
        let first_choice = self.choices.len() as u32 + 1;
        self.choices.extend(variants.iter().map(|&(tile, _)| Resolved { tile, origin }));
        let known = cells.iter().filter(|&&value| value != 0).count() as u8;
        let claim = known + if cells[Pattern::CENTRE] == 0 { 0 } else { 9 };
        Offer { claim, first_choice, variants, total_weight: variants.iter().map(|(_, weight)| weight).sum() }
    }

    /// The cell must be in the rectangle.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<&Resolved> {
        let at = cell - self.rect.min;
        self.choices.get((*self.cells.get((at.z * self.rect.size().x + at.x) as usize)? as usize).checked_sub(1)?)
    }

    /// The cells that have a tile, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &Resolved)> {
        let choices = self.rect.cells().zip(&self.cells).filter(|(_, choice)| **choice != 0);
        choices.map(|(cell, &choice)| (cell, &self.choices[choice as usize - 1]))
    }
}

impl Offer<'_> {
    #[inline]
    fn pick(&self, cell: Cell, seed: u64) -> u32 {
        if self.variants.len() == 1 {
            return 0;
        }
        let mut left = (cell_bits(cell, seed) & 0xff_ffff) as f32 / (1 << 24) as f32 * self.total_weight;
        let is_chosen = |(_, weight): &(Tile, f32)| {
            left -= weight;
            left < 0.0
        };
        self.variants.iter().position(is_chosen).unwrap_or(0) as u32
    }
}

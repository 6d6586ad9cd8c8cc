//! Flooding through like cells, a row of bits at a time.

use rustc_hash::FxHashMap;
use ustr::Ustr;

use super::area::add_bits;
use super::{Area, Rows};
use crate::grid::{CHUNK_SIDE, Cell, ChunkPos, Rect};
use crate::level::{TerrainCell, View};

const LAST: usize = CHUNK_SIDE as usize - 1;

/// What a cell must share with the first one for a flood to enter it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    /// Its terrain and its stamped tile.
    Cover,
    CoverAndHeights,
}

/// Why a flood fills nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloodError {
    /// It is of empty cells, and neither terrain nor the level's bounds close it in.
    Open,
    TooLarge,
}

/// The cells like `start` that are joined to it by their sides, within the level's bounds.
pub fn flood(view: View, layer: Ustr, start: Cell, likeness: Likeness, limit: u64) -> Result<Area, FloodError> {
    let (like, bounds) = (view.painted(layer, start), view.settings().bounds);
    let painted = view.level().terrain().chunks().filter(|(other, _)| *other == layer);
    let extent = bounds.or_else(|| painted.map(|(_, chunk)| chunk.rect()).reduce(Rect::union));
    let (mut area, mut count, mut open) = (Area::default(), 0, FxHashMap::default());
    let mut seeds = Rows::default();
    add_bits(&mut seeds, Rect::of(start));
    let mut waiting = vec![(ChunkPos::of(start), seeds)];
    while let Some((chunk, seeds)) = waiting.pop() {
        let Some(share) = extent.and_then(|extent| extent.intersection(chunk.rect())) else {
            if bounds.is_none() && like.cover().is_empty() {
                return Err(FloodError::Open);
            }
            continue;
        };
        let open = open.entry(chunk).or_insert_with(|| like_cells(view, layer, share, like, likeness));
        let reached = spread(seeds, open);
        if reached == Rows::default() {
            continue;
        }
        for ((filled, open), reached) in area.rows_mut(chunk).iter_mut().zip(open).zip(reached) {
            (*filled, *open, count) = (*filled | reached, *open & !reached, count + u64::from(reached.count_ones()));
        }
        if count > limit {
            return Err(FloodError::TooLarge);
        }
        let only = |row: usize, bits: u32| std::array::from_fn(|index| if index == row { bits } else { 0 });
        let beyond = [
            (0, -1, only(LAST, reached[0])),
            (0, 1, only(0, reached[LAST])),
            (-1, 0, reached.map(|row| row << LAST)),
            (1, 0, reached.map(|row| row >> LAST)),
        ];
        let beyond = beyond.into_iter().filter(|(.., seeds)| *seeds != Rows::default());
        waiting.extend(beyond.map(|(x, z, seeds)| (ChunkPos { x: chunk.x + x, z: chunk.z + z }, seeds)));
    }
    Ok(area)
}

fn like_cells(view: View, layer: Ustr, share: Rect, like: TerrainCell, likeness: Likeness) -> Rows {
    let mut rows = Rows::default();
    match view.terrain_chunk(layer, ChunkPos::of(share.min)) {
        None if like.cover().is_empty() => add_bits(&mut rows, share),
        None => {}
        Some(chunk) => {
            let number = chunk.covers().iter().position(|cover| *cover == like.cover());
            for index in share.cells().map(ChunkPos::index_of) {
                let is_like = Some(usize::from(chunk.cells()[index])) == number
                    && (likeness == Likeness::Cover || chunk.heights(index) == like.heights);
                rows[index / (LAST + 1)] |= u32::from(is_like) << (index & LAST);
            }
        }
    }
    rows
}

fn spread(seeds: Rows, open: &Rows) -> Rows {
    let mut reached: Rows = std::array::from_fn(|row| seeds[row] & open[row]);
    loop {
        let before = reached;
        for row in (0..=LAST).chain((0..LAST).rev()) {
            let (own, beside) = (reached[row], reached[row.saturating_sub(1)] | reached[(row + 1).min(LAST)]);
            reached[row] = (own | own << 1 | own >> 1 | beside) & open[row];
        }
        if reached == before {
            return reached;
        }
    }
}

//! Square blocks of cells: the unit of storage, of drawing and of redoing derived work.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Axis, Cell, Rect};

const SHIFT: i32 = 5;
/// In cells.
pub const CHUNK_SIDE: i32 = 1 << SHIFT;
pub const CHUNK_AREA: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;

/// A block of [`CHUNK_SIDE`] by [`CHUNK_SIDE`] cells, counted in such blocks from the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ChunkPos {
    pub z: i32,
    pub x: i32,
}

impl ChunkPos {
    pub fn of(cell: Cell) -> Self {
        Self { x: cell.x >> SHIFT, z: cell.z >> SHIFT }
    }

    /// Where a cell lies in its chunk's array, row by row.
    pub fn index_of(cell: Cell) -> usize {
        ((cell.z & (CHUNK_SIDE - 1)) << SHIFT | cell.x & (CHUNK_SIDE - 1)) as usize
    }

    pub fn rect(self) -> Rect {
        let min = Cell::new(self.x << SHIFT, self.z << SHIFT);
        Rect { min, max: min + Cell::new(CHUNK_SIDE - 1, CHUNK_SIDE - 1) }
    }

    /// The chunks that `rect` touches, each with its share of it.
    pub fn split(rect: Rect) -> impl Iterator<Item = (Self, Rect)> {
        let corner = |cell| {
            let chunk = Self::of(cell);
            Cell::new(chunk.x, chunk.z)
        };
        Rect::between(corner(rect.min), corner(rect.max)).cells().filter_map(move |Cell { x, z }| {
            let chunk = Self { x, z };
            Some((chunk, chunk.rect().intersection(rect)?))
        })
    }
}

/// Cells that need another look, kept as one rectangle a chunk. It may hold more cells than were added.
#[derive(Clone, Debug, Default)]
pub struct Region {
    /// In the order in which they came, which keeps neighbours together.
    rects: IndexMap<ChunkPos, Rect, FxBuildHasher>,
}

impl Region {
    pub fn add(&mut self, cell: Cell) {
        self.add_within(ChunkPos::of(cell), Rect::of(cell));
    }

    pub fn add_rect(&mut self, rect: Rect) {
        ChunkPos::split(rect).for_each(|(chunk, share)| self.add_within(chunk, share));
    }

    /// Adds `other` with a margin of cells around it.
    pub fn add_grown(&mut self, other: &Self, margin: i32) {
        other.rects().for_each(|rect| self.add_rect(rect.grown(margin)));
    }

    pub fn grown(&self, margin: i32) -> Self {
        let mut grown = Self::default();
        grown.add_grown(self, margin);
        grown
    }

    /// Adds the rows or columns of `other` and those beside them, for `reach` cells past each end.
    pub(crate) fn add_in_line(&mut self, other: &Self, axis: Axis, reach: i32) {
        let past = axis.step().times(reach);
        other.rects().for_each(|rect| self.add_rect(Rect { min: rect.min - past, max: rect.max + past }.grown(1)));
    }

    fn add_within(&mut self, chunk: ChunkPos, rect: Rect) {
        self.rects.entry(chunk).and_modify(|held| *held = held.union(rect)).or_insert(rect);
    }

    pub fn rects(&self) -> impl Iterator<Item = Rect> + '_ {
        self.rects.values().copied()
    }

    pub fn chunks(&self) -> impl Iterator<Item = ChunkPos> + '_ {
        self.rects.keys().copied()
    }

    /// Removes and returns one chunk's rectangle.
    pub fn pop(&mut self) -> Option<Rect> {
        self.rects.pop().map(|(_, rect)| rect)
    }

    pub fn chunk_count(&self) -> usize {
        self.rects.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rects.is_empty()
    }
}

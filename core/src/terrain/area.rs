//! A set of cells as one bit each, chunk by chunk: what a brush covers.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::grid::{CHUNK_SIDE, Cell, ChunkPos, MAX_COORDINATE, Rect};

/// A chunk's rows from north to south. The lowest bit is the westmost cell.
pub type Rows = [u32; CHUNK_SIDE as usize];

/// The outline of a brush.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tip {
    #[default]
    Round,
    Square,
}

impl Tip {
    pub const MAX_SIZE: u16 = 128;

    /// Rectangles that make up a brush `size` cells across, counted from the cell that it is held on.
    pub fn rects(self, size: u16) -> Vec<Rect> {
        let size = i32::from(size.max(1));
        let inset = |row: i32| {
            // In half cells. The radius is a little short, so that a brush of three is a cross and not a square.
            let is_outside =
                |column: &i32| (2 * column + 1 - size).pow(2) + (2 * row + 1 - size).pow(2) > size * size - size;
            if self == Self::Round { (0..size).take_while(is_outside).count() as i32 } else { 0 }
        };
        let (insets, first) = ((0..size).map(|row| (row, inset(row))).collect::<Vec<_>>(), (1 - size) / 2);
        let band = |rows: &[(i32, i32)]| Rect {
            min: Cell::new(first + rows[0].1, first + rows[0].0),
            max: Cell::new(first + size - 1 - rows[0].1, first + rows[rows.len() - 1].0),
        };
        insets.chunk_by(|a, b| a.1 == b.1).map(band).collect()
    }
}

/// Any set of cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Area {
    chunks: FxHashMap<ChunkPos, Rows>,
}

/// The bits of a rectangle that lies within one chunk.
pub(super) fn add_bits(rows: &mut Rows, share: Rect) {
    let local = |coordinate: i32| (coordinate & (CHUNK_SIDE - 1)) as usize;
    let bits = (u32::MAX >> (CHUNK_SIDE - share.size().x)) << local(share.min.x);
    rows[local(share.min.z)..=local(share.max.z)].iter_mut().for_each(|row| *row |= bits);
}

impl Area {
    /// What lies past the coordinate limit is left out.
    pub fn add_rect(&mut self, rect: Rect) {
        let world = Rect::of(Cell::default()).grown(MAX_COORDINATE);
        for (chunk, share) in rect.intersection(world).into_iter().flat_map(ChunkPos::split) {
            add_bits(self.rows_mut(chunk), share);
        }
    }

    /// Without the cells outside `bounds`.
    pub fn within(mut self, bounds: Rect) -> Self {
        self.chunks.retain(|chunk, rows| {
            let mut inside = Rows::default();
            chunk.rect().intersection(bounds).into_iter().for_each(|share| add_bits(&mut inside, share));
            rows.iter_mut().zip(inside).for_each(|(row, inside)| *row &= inside);
            *rows != Rows::default()
        });
        self
    }

    pub fn add_cells(&mut self, cells: &[Cell]) {
        for run in cells.chunk_by(|a, b| ChunkPos::of(*a) == ChunkPos::of(*b)) {
            let rows = self.rows_mut(ChunkPos::of(run[0]));
            run.iter().for_each(|cell| rows[(cell.z & (CHUNK_SIDE - 1)) as usize] |= 1 << (cell.x & (CHUNK_SIDE - 1)));
        }
    }

    pub(super) fn rows_mut(&mut self, chunk: ChunkPos) -> &mut Rows {
        self.chunks.entry(chunk).or_default()
    }

    pub fn rows(&self, chunk: ChunkPos) -> Rows {
        self.chunks.get(&chunk).copied().unwrap_or_default()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let row = |rows: &Rows| rows[(cell.z & (CHUNK_SIDE - 1)) as usize];
        self.chunks.get(&ChunkPos::of(cell)).is_some_and(|rows| row(rows) >> (cell.x & (CHUNK_SIDE - 1)) & 1 == 1)
    }

    pub fn count(&self) -> u64 {
        self.chunks.values().flatten().map(|row| u64::from(row.count_ones())).sum()
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    /// In reading order.
    pub fn chunks(&self) -> Vec<(ChunkPos, Rows)> {
        let mut chunks: Vec<_> = self.chunks.iter().map(|(&chunk, &rows)| (chunk, rows)).collect();
        chunks.sort_unstable_by_key(|(chunk, _)| *chunk);
        chunks
    }

    /// Chunk by chunk.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.chunks().into_iter().flat_map(|(chunk, rows)| Self::cells_of(chunk, rows))
    }

    /// The cells whose bits are set in one chunk's rows.
    pub fn cells_of(chunk: ChunkPos, rows: Rows) -> impl Iterator<Item = Cell> {
        let min = chunk.rect().min;
        rows.into_iter().zip(min.z..).flat_map(move |(mut row, z)| {
            std::iter::from_fn(move || {
                let x = (row != 0).then(|| row.trailing_zeros())?;
                row &= row - 1;
                Some(Cell::new(min.x + x as i32, z))
            })
        })
    }
}

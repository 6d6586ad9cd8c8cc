//! For each cell, where its list of claims begins.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::END;
use crate::grid::{CHUNK_AREA, CHUNK_SIDE, Cell, ChunkPos, Side};

pub type Heads = [u32; CHUNK_AREA];

#[derive(Clone, Default)]
pub struct Places {
    /// The storeys of each chunk, lowest first, each with its position in `heads`.
    columns: FxHashMap<ChunkPos, SmallVec<(i16, u32), 2>>,
    heads: Vec<Box<Heads>>,
    /// A plan reads mostly where it has just written.
    last_written: Option<(ChunkPos, i16, u32)>,
}

impl Places {
    pub fn chunks(&self) -> impl Iterator<Item = (ChunkPos, i16)> + '_ {
        self.columns.iter().flat_map(|(&chunk, storeys)| storeys.iter().map(move |(storey, _)| (chunk, *storey)))
    }

    /// The storeys of a chunk that hold, or have held, a claim.
    pub fn storeys(&self, chunk: ChunkPos) -> impl Iterator<Item = i16> + '_ {
        self.columns.get(&chunk).into_iter().flatten().map(|(storey, _)| *storey)
    }

    #[inline(always)]
    fn position(&self, chunk: ChunkPos, storey: i16) -> Option<u32> {
        let (last_chunk, last_storey, position) = self.last_written?;
        if (last_chunk, last_storey) == (chunk, storey) {
            return Some(position);
        }
        let storeys = self.columns.get(&chunk)?;
        storeys.binary_search_by_key(&storey, |(storey, _)| *storey).ok().map(|index| storeys[index].1)
    }

    #[inline(always)]
    pub fn heads(&self, chunk: ChunkPos, storey: i16) -> Option<&Heads> {
        Some(&self.heads[self.position(chunk, storey)? as usize])
    }

    #[inline(always)]
    pub fn head(&self, cell: Cell, storey: i16) -> u32 {
        self.heads(ChunkPos::of(cell), storey).map_or(END, |heads| heads[ChunkPos::index_of(cell)])
    }

    /// Those of the four cells beside one. Mostly they share its chunk, which is then found once.
    #[inline(always)]
    pub fn heads_beside(&self, cell: Cell, storey: i16) -> [u32; 4] {
        let (chunk, index, row) = (ChunkPos::of(cell), ChunkPos::index_of(cell), CHUNK_SIDE as usize);
        if ![index % row, index / row].iter().all(|along| (1..row - 1).contains(along)) {
            let head = |side| self.head(cell.step(side), storey);
            return [head(Side::North), head(Side::East), head(Side::South), head(Side::West)];
        }
        let around = |heads: &Heads| [heads[index - row], heads[index + 1], heads[index + row], heads[index - 1]];
        self.heads(chunk, storey).map_or([END; 4], around)
    }

    #[inline(always)]
    pub fn head_mut(&mut self, cell: Cell, storey: i16) -> &mut u32 {
        let chunk = ChunkPos::of(cell);
        let position = self.position(chunk, storey).unwrap_or_else(|| self.add(chunk, storey));
        self.last_written = Some((chunk, storey, position));
        &mut self.heads[position as usize][ChunkPos::index_of(cell)]
    }

    #[cold]
    fn add(&mut self, chunk: ChunkPos, storey: i16) -> u32 {
        let (storeys, position) = (self.columns.entry(chunk).or_default(), self.heads.len() as u32);
        storeys.insert(storeys.partition_point(|(lower, _)| *lower < storey), (storey, position));
        self.heads.push(Box::new([END; CHUNK_AREA]));
        position
    }
}

//! Painted terrain, by layer and chunk. Chunks are shared with drafts and with the history until they are written.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;
use ustr::{Ustr, UstrMap, ustr};

use super::{TerrainCell, TerrainChunk};
use crate::grid::{CHUNK_AREA, CHUNK_SIDE, Cell, ChunkPos};

/// The default layer, which pieces stand on.
pub fn ground_layer() -> Ustr {
    static GROUND: LazyLock<Ustr> = LazyLock::new(|| ustr("ground"));
    *GROUND
}

#[derive(Clone, Default)]
pub struct TerrainStore {
    layers: UstrMap<FxHashMap<ChunkPos, Arc<TerrainChunk>>>,
}

impl TerrainStore {
    pub fn get(&self, layer: Ustr, cell: Cell) -> TerrainCell {
        self.chunk(layer, ChunkPos::of(cell)).map(|chunk| chunk.get(ChunkPos::index_of(cell))).unwrap_or_default()
    }

    pub fn set(&mut self, layer: Ustr, cell: Cell, value: TerrainCell) {
        self.chunk_mut(layer, ChunkPos::of(cell), None).set(ChunkPos::index_of(cell), value);
    }

    pub fn chunk(&self, layer: Ustr, chunk: ChunkPos) -> Option<&Arc<TerrainChunk>> {
        self.layers.get(&layer)?.get(&chunk)
    }

    /// A chunk that is not here yet starts as a copy of the one in `base`.
    pub(super) fn chunk_mut(&mut self, layer: Ustr, chunk: ChunkPos, base: Option<&Self>) -> &mut TerrainChunk {
        let start = || base.and_then(|base| base.chunk(layer, chunk)).cloned().unwrap_or_default();
        Arc::make_mut(self.layers.entry(layer).or_default().entry(chunk).or_insert_with(start))
    }

    pub(crate) fn put(&mut self, layer: Ustr, chunk: ChunkPos, cells: Option<Arc<TerrainChunk>>) {
        let chunks = self.layers.entry(layer).or_default();
        match cells {
            Some(cells) => drop(chunks.insert(chunk, cells)),
            None => drop(chunks.remove(&chunk)),
        }
        if chunks.is_empty() {
            self.layers.remove(&layer);
        }
    }

    pub(super) fn into_chunks(self) -> impl Iterator<Item = (Ustr, ChunkPos, Arc<TerrainChunk>)> {
        self.layers
            .into_iter()
            .flat_map(|(layer, chunks)| chunks.into_iter().map(move |(at, cells)| (layer, at, cells)))
    }

    /// The layers that hold anything, in no fixed order.
    pub fn layers(&self) -> impl Iterator<Item = Ustr> + '_ {
        self.layers.keys().copied()
    }

    /// In no fixed order.
    pub fn chunks(&self) -> impl Iterator<Item = (Ustr, ChunkPos)> + '_ {
        self.layers.iter().flat_map(|(&layer, chunks)| chunks.keys().map(move |&chunk| (layer, chunk)))
    }

    /// Rows of equal cells as layer, first cell, length and value, in a fixed order. None crosses a chunk.
    pub fn runs(&self) -> Vec<(Ustr, Cell, usize, TerrainCell)> {
        const SIDE: usize = CHUNK_SIDE as usize;
        let mut runs = Vec::new();
        for (&layer, chunks) in &self.layers {
            for (at, chunk) in chunks {
                let key = |index: usize| (chunk.cells()[index], chunk.heights(index));
                let mut first = 0;
                for end in 1..=CHUNK_AREA {
                    if end % SIDE == 0 || key(end) != key(first) {
                        let cell = at.rect().min + Cell::new((first % SIDE) as i32, (first / SIDE) as i32);
                        runs.extend((key(first).0 != 0).then(|| (layer, cell, end - first, chunk.get(first))));
                        first = end;
                    }
                }
            }
        }
        runs.sort_unstable_by_key(|&(layer, cell, ..)| (layer, cell));
        runs
    }
}

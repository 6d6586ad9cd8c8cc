//! Painted terrain, by layer and chunk.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use ustr::{Ustr, ustr};

use crate::grid::{CHUNK_AREA, Cell, ChunkPos};

/// The default layer, which pieces stand on.
pub fn ground_layer() -> Ustr {
    static GROUND: LazyLock<Ustr> = LazyLock::new(|| ustr("ground"));
    *GROUND
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TerrainCell {
    pub terrain: Option<Ustr>,
    /// In height steps: NW, NE, SE, SW.
    pub heights: [i16; 4],
}

#[derive(Clone, Default)]
pub struct TerrainStore {
    chunks: FxHashMap<(Ustr, ChunkPos), Box<[TerrainCell; CHUNK_AREA]>>,
}

impl TerrainStore {
    pub fn get(&self, layer: Ustr, cell: Cell) -> TerrainCell {
        self.chunk(layer, ChunkPos::of(cell)).map(|cells| cells[ChunkPos::index_of(cell)]).unwrap_or_default()
    }

    pub fn set(&mut self, layer: Ustr, cell: Cell, value: TerrainCell) {
        self.chunk_mut(layer, ChunkPos::of(cell), None)[ChunkPos::index_of(cell)] = value;
    }

    pub fn chunk(&self, layer: Ustr, chunk: ChunkPos) -> Option<&[TerrainCell; CHUNK_AREA]> {
        self.chunks.get(&(layer, chunk)).map(Box::as_ref)
    }

    /// A chunk that is not here yet starts as a copy of the one in `base`.
    pub(super) fn chunk_mut(
        &mut self,
        layer: Ustr,
        chunk: ChunkPos,
        base: Option<&Self>,
    ) -> &mut [TerrainCell; CHUNK_AREA] {
        self.chunks.entry((layer, chunk)).or_insert_with(|| {
            Box::new(
                base.and_then(|base| base.chunk(layer, chunk)).copied().unwrap_or([TerrainCell::default(); CHUNK_AREA]),
            )
        })
    }

    /// In no fixed order. A chunk may be empty.
    pub fn chunks(&self) -> impl Iterator<Item = (Ustr, ChunkPos)> + '_ {
        self.chunks.keys().copied()
    }

    /// Rows of equal painted cells as layer, first cell, length and value, in a fixed order. None crosses a chunk.
    pub fn runs(&self) -> Vec<(Ustr, Cell, usize, TerrainCell)> {
        let mut runs = Vec::new();
        for (&(layer, chunk), cells) in &self.chunks {
            let rect = chunk.rect();
            for (row, z) in cells.chunks(rect.size().x as usize).zip(rect.min.z..) {
                let mut x = rect.min.x;
                for run in row.chunk_by(PartialEq::eq) {
                    if run[0] != TerrainCell::default() {
                        runs.push((layer, Cell::new(x, z), run.len(), run[0]));
                    }
                    x += run.len() as i32;
                }
            }
        }
        runs.sort_unstable_by_key(|&(layer, cell, ..)| (layer, cell));
        runs
    }
}

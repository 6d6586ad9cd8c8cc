//! What shows in a rectangle of one layer, gathered into one array so that neighbours cost no look-up.

use std::collections::BTreeSet;

use ustr::Ustr;

use super::laid::laid_cover;
use crate::grid::{Cell, ChunkPos, Rect};
use crate::level::{Cover, Level, View};

/// What shows in each cell of a rectangle of one layer.
#[derive(Hash)]
pub struct Patch {
    min: Cell,
    pub(super) width: usize,
    /// The empty cover first. Terrains are under their present ids, not their aliases.
    pub(super) covers: Vec<Cover>,
    pub(super) cells: Vec<u16>,
}

impl Patch {
    /// `rect` is at most a few chunks.
    pub fn read(view: View, layer: Ustr, rect: Rect) -> Self {
        let (width, depth) = (rect.size().x as usize, rect.size().z as usize);
        let mut patch = Self { min: rect.min, width, covers: vec![Cover::default()], cells: vec![0; width * depth] };
        let mut numbers = Vec::new();
        for (at, share) in ChunkPos::split(rect) {
            if let Some(chunk) = view.terrain_chunk(layer, at) {
                // Numbered as they are met, so that the same cells give the same patch whatever else the chunk holds.
                numbers.clear();
                numbers.resize(chunk.covers().len(), u16::MAX);
                for first in (share.min.z..=share.max.z).map(|z| Cell::new(share.min.x, z)) {
                    let row = &chunk.cells()[ChunkPos::index_of(first)..][..share.size().x as usize];
                    for (&own, index) in row.iter().zip(patch.index(first)..) {
                        let number = &mut numbers[usize::from(own)];
                        if *number == u16::MAX {
                            *number = patch.number_of(view, chunk.covers()[usize::from(own)]);
                        }
                        patch.cells[index] = *number;
                    }
                }
            }
            if view.catalog().has_laid_terrain() && view.storeys(at).contains(&0) {
                for (cell, cover) in share.cells().filter_map(|cell| Some((cell, laid_cover(view, layer, cell)?))) {
                    let index = patch.index(cell);
                    patch.cells[index] = patch.number_of(view, cover);
                }
            }
        }
        patch
    }

    fn number_of(&mut self, view: View, cover: Cover) -> u16 {
        let cover = Cover { terrain: cover.terrain.map(|id| view.catalog().terrain_id(id)), ..cover };
        self.covers.iter().position(|known| *known == cover).unwrap_or_else(|| {
            self.covers.push(cover);
            self.covers.len() - 1
        }) as u16
    }

    #[inline]
    pub(super) fn index(&self, cell: Cell) -> usize {
        (cell.z - self.min.z) as usize * self.width + (cell.x - self.min.x) as usize
    }

    /// The cell must be in the patch.
    pub fn cover(&self, cell: Cell) -> &Cover {
        &self.covers[usize::from(self.cells[self.index(cell)])]
    }

    pub fn is_empty(&self) -> bool {
        self.covers.len() == 1
    }
}

/// Every chunk in which terrain or a tile may show, in reading order.
pub fn terrain_chunks(level: &Level) -> Vec<ChunkPos> {
    let laid = level.chunks().filter(|&(_, storey)| storey == 0 && level.catalog().has_laid_terrain());
    let held = level.terrain().chunks().map(|(_, chunk)| chunk).chain(laid.map(|(chunk, _)| chunk));
    // Tiles and rounded borders reach into the cells beside them.
    let around = held.flat_map(|chunk| ChunkPos::split(chunk.rect().grown(1)).map(|(near, _)| near));
    around.collect::<BTreeSet<_>>().into_iter().collect()
}

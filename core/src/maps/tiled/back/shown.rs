//! The tiles that one layer of a level shows, with painted terrain resolved.

use std::borrow::Cow;
use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use ustr::Ustr;

use crate::catalog::Tile;
use crate::grid::{CHUNK_AREA, Cell, ChunkPos, Rect};
use crate::level::View;
use crate::terrain::{Patch, resolve, terrain_chunks};

#[derive(Default)]
pub(super) struct Shown<'a> {
    chunks: FxHashMap<ChunkPos, Chunk<'a>>,
    pub left_out: BTreeSet<String>,
}

struct Chunk<'a> {
    tiles: Vec<Option<Tile>>,
    /// For each of `tiles`, once they are numbered.
    gids: Vec<u32>,
    cells: Cow<'a, [u16; CHUNK_AREA]>,
}

impl<'a> Shown<'a> {
    pub fn of(view: View<'a>, layer: Ustr) -> Self {
        let (mut shown, mut painted) = (Self::default(), BTreeSet::new());
        for (_, at) in view.level().terrain().chunks().filter(|(id, _)| *id == layer) {
            let Some(chunk) = view.terrain_chunk(layer, at) else { continue };
            if chunk.covers().iter().any(|cover| cover.terrain.is_some()) {
                painted.extend(ChunkPos::split(at.rect().grown(1)).map(|(near, _)| near));
            }
            shown.left_out.extend(chunk.has_heights().then(|| "The ground's heights".into()));
            let tiles = chunk.covers().iter().map(|cover| cover.tile).collect();
            shown.chunks.insert(at, Chunk { tiles, gids: Vec::new(), cells: Cow::Borrowed(chunk.cells()) });
        }
        if view.catalog().has_laid_terrain() {
            painted.extend(terrain_chunks(view.level()));
        }
        let resolved: Vec<_> = painted.into_par_iter().map(|at| (at, Chunk::resolved(view, layer, at))).collect();
        for (at, (chunk, untiled)) in resolved {
            shown.left_out.extend(untiled.iter().map(|id| format!("The terrain \"{id}\", where it has no tile")));
            shown.chunks.insert(at, chunk);
        }
        shown
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.chunks.values().flat_map(|chunk| chunk.tiles.iter().flatten().copied())
    }

    pub fn number(&mut self, gids: &FxHashMap<Tile, u32>) {
        for chunk in self.chunks.values_mut() {
            chunk.gids =
                chunk.tiles.iter().map(|tile| tile.and_then(|it| gids.get(&it).copied()).unwrap_or(0)).collect();
        }
    }

    /// Calls `visit` with the place in `rect`, in reading order, and the gid of each of its cells.
    #[inline]
    pub fn each_gid(&self, rect: Rect, mut visit: impl FnMut(usize, u32)) {
        for (at, share) in ChunkPos::split(rect) {
            let chunk = self.chunks.get(&at);
            for first in (share.min.z..=share.max.z).map(|z| Cell::new(share.min.x, z)) {
                let (from, width) = (first - rect.min, share.size().x as usize);
                let places = (from.z as usize * rect.size().x as usize + from.x as usize..).take(width);
                match chunk {
                    Some(Chunk { gids, cells, .. }) => (places.zip(&cells[ChunkPos::index_of(first)..]))
                        .for_each(|(place, &number)| visit(place, gids[usize::from(number)])),
                    None => places.for_each(|place| visit(place, 0)),
                }
            }
        }
    }

    /// The cells with a tile that are outside `rect`, in no fixed order.
    pub fn outside(&self, rect: Option<Rect>) -> impl Iterator<Item = Cell> {
        let reach_out = self.chunks.iter().filter(move |(at, _)| rect.is_none_or(|it| it.union(at.rect()) != it));
        let held = reach_out.flat_map(|(at, chunk)| {
            at.rect().cells().filter(|&cell| chunk.gids[usize::from(chunk.cells[ChunkPos::index_of(cell)])] != 0)
        });
        held.filter(move |&cell| rect.is_none_or(|rect| !rect.contains(cell)))
    }
}

impl Chunk<'_> {
    /// With the terrains that got no tile somewhere.
    fn resolved(view: View, layer: Ustr, at: ChunkPos) -> (Self, BTreeSet<Ustr>) {
        let (rect, bounds) = (at.rect(), view.settings().bounds);
        let (resolved, patch) = (resolve(view, layer, rect), Patch::read(view, layer, rect));
        let (mut tiles, mut cells, mut untiled) = (vec![None], [0; CHUNK_AREA], BTreeSet::new());
        for (cell, number) in rect.cells().zip(&mut cells) {
            // Terrain spreads into the cells around it, but that is no reason for a map to grow.
            let counts = !patch.cover(cell).is_empty() || bounds.is_none_or(|bounds| bounds.contains(cell));
            match resolved.get(cell).filter(|_| counts).map(|resolved| Some(resolved.tile)) {
                Some(tile) => {
                    *number = tiles.iter().position(|known| *known == tile).unwrap_or(tiles.len()) as u16;
                    tiles.extend((usize::from(*number) == tiles.len()).then_some(tile));
                }
                None => untiled.extend(patch.cover(cell).terrain),
            }
        }
        (Self { tiles, gids: Vec::new(), cells: Cow::Owned(cells) }, untiled)
    }
}

//! Terrain edits, kept as whole chunks before and after, so that applying one is swapping pointers.

use std::sync::Arc;

use ustr::Ustr;

use super::{TerrainCell, TerrainChunk, TerrainStore};
use crate::grid::{CHUNK_AREA, CHUNK_SIDE, Cell, ChunkPos, Rect, Region};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TerrainChange {
    pub layer: Ustr,
    pub cell: Cell,
    pub before: TerrainCell,
    pub after: TerrainCell,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TerrainChanges {
    chunks: Vec<ChunkChange>,
}

#[derive(Clone, Debug, PartialEq)]
struct ChunkChange {
    layer: Ustr,
    /// Around the cells that differ.
    rect: Rect,
    before: Option<Arc<TerrainChunk>>,
    after: Option<Arc<TerrainChunk>>,
}

type Side<'a> = Option<&'a Arc<TerrainChunk>>;

/// The cells of `rect`, which is within one chunk, that differ.
pub(super) fn differences<'a>(
    layer: Ustr,
    rect: Rect,
    before: Side<'a>,
    after: Side<'a>,
) -> impl Iterator<Item = TerrainChange> + 'a {
    rect.cells().filter_map(move |cell| {
        let [before, after] =
            [before, after].map(|side| side.map(|chunk| chunk.get(ChunkPos::index_of(cell))).unwrap_or_default());
        (before != after).then_some(TerrainChange { layer, cell, before, after })
    })
}

/// The rectangle around the cells that differ.
pub(super) fn changed_rect(at: ChunkPos, before: Side, after: &TerrainChunk) -> Option<Rect> {
    let empty = TerrainChunk::default();
    let before = before.map_or(&empty, Arc::as_ref);
    let renumber = |cover| after.covers().iter().position(|other| other == cover).map_or(u16::MAX, |n| n as u16);
    let renumbered: Vec<u16> = before.covers().iter().map(renumber).collect();
    let differs = |index: usize| {
        renumbered[usize::from(before.cells()[index])] != after.cells()[index]
            || before.heights(index) != after.heights(index)
    };
    let rows = (0..CHUNK_AREA).step_by(CHUNK_SIDE as usize).zip(0..).filter_map(|(start, z)| {
        let mut changed = (0..CHUNK_SIDE).filter(|&x| differs(start + x as usize));
        let first = changed.next()?;
        let ends = [first, changed.next_back().unwrap_or(first)].map(|x| at.rect().min + Cell::new(x, z));
        Some(Rect { min: ends[0], max: ends[1] })
    });
    rows.reduce(Rect::union)
}

impl TerrainChanges {
    /// How the chunks of `edited` differ from those of `base`.
    pub(super) fn between(base: &TerrainStore, edited: TerrainStore) -> Self {
        let change = |(layer, at, mut after): (Ustr, ChunkPos, Arc<TerrainChunk>)| {
            let before = base.chunk(layer, at);
            let rect = changed_rect(at, before, &after)?;
            Arc::make_mut(&mut after).compact();
            Some(ChunkChange { layer, rect, before: before.cloned(), after: (!after.is_empty()).then_some(after) })
        };
        let mut chunks: Vec<_> = edited.into_chunks().filter_map(change).collect();
        chunks.sort_unstable_by_key(|change| (change.layer, change.rect.min));
        Self { chunks }
    }

    /// How two whole stores differ.
    pub(super) fn of_stores(old: &TerrainStore, new: &TerrainStore) -> Self {
        let mut edited = TerrainStore::default();
        for (layer, at) in old.chunks().chain(new.chunks()) {
            let [before, after] = [old, new].map(|store| store.chunk(layer, at));
            if before.map(Arc::as_ptr) != after.map(Arc::as_ptr) {
                edited.put(layer, at, Some(after.cloned().unwrap_or_default()));
            }
        }
        Self::between(old, edited)
    }

    /// Their chunks hold nothing but these cells.
    pub(super) fn of_cells(cells: impl IntoIterator<Item = TerrainChange>) -> Self {
        let [old, new] = Self::stores(cells);
        Self::of_stores(&old, &new)
    }

    /// These cells alone, before and after.
    pub(super) fn stores(cells: impl IntoIterator<Item = TerrainChange>) -> [TerrainStore; 2] {
        let [mut old, mut new] = <[TerrainStore; 2]>::default();
        for TerrainChange { layer, cell, before, after } in cells.into_iter().filter(|it| it.before != it.after) {
            old.set(layer, cell, before);
            new.set(layer, cell, after);
        }
        [old, new]
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// Cell by cell, in a fixed order.
    pub fn iter(&self) -> impl Iterator<Item = TerrainChange> + '_ {
        self.chunks.iter().flat_map(|it| differences(it.layer, it.rect, it.before.as_ref(), it.after.as_ref()))
    }

    pub fn first(&self) -> Option<TerrainChange> {
        self.iter().next()
    }

    pub(super) fn invert(&mut self) {
        self.chunks.iter_mut().for_each(|change| std::mem::swap(&mut change.before, &mut change.after));
    }

    pub(super) fn apply(&self, store: &mut TerrainStore, dirty: &mut Region) {
        for change in &self.chunks {
            store.put(change.layer, ChunkPos::of(change.rect.min), change.after.clone());
            dirty.add_rect(change.rect);
        }
    }
}

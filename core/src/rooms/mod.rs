//! Rooms, found from floors and walls.
//!
//! Each chunk's floor is split into patches once, and kept until an edit touches the chunk. An area is a set of
//! patches joined across chunk borders, so one new wall costs one chunk and a walk over patches, never over cells.
//!
//! In a `document` that holds a walled floor of 3 by 2 cells:
//!
#![doc = include_str!("../example_hut.md")]
//! use gridwright_core::grid::Cell;
//!
//! assert_eq!(document.rooms().room_at(Cell::new(1, 1), 0).unwrap().size, 6);
//! assert!(document.rooms().room_at(Cell::new(5, 5), 0).is_none());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod patches;
mod reach;
mod walk;

use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{Cell, ChunkPos, Rect, Side};
use crate::level::{Dirty, RoomLabel, View};
use patches::ChunkPatches;
pub use walk::{Footing, footings};

/// A largest set of floor cells on one storey that no wall or door divides.
pub struct Area {
    pub storey: i16,
    /// The first of its cells in reading order, which tells it from the storey's other areas.
    pub first: Cell,
    pub bounds: Rect,
    pub size: usize,
    /// How many of its outer edges hold a wall or door.
    pub walls: usize,
    /// The outer edges that hold neither.
    pub gaps: Vec<(Cell, Side)>,
    pub doors: Vec<(Cell, Side)>,
    patches: Vec<(Arc<ChunkPatches>, u16)>,
}

impl Area {
    pub fn is_room(&self) -> bool {
        self.gaps.is_empty()
    }

    /// Whether at least three quarters of its outline is closed, but not all.
    pub fn is_almost_room(&self) -> bool {
        !self.gaps.is_empty() && self.gaps.len() * 3 <= self.walls
    }

    pub fn key(&self) -> (i16, Cell) {
        (self.storey, self.first)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.patches.iter().flat_map(|(chunk, label)| chunk.cells_of(*label))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.patches.iter().any(|(chunk, label)| chunk.label_at(cell) == Some(*label))
    }

    pub fn chunks(&self) -> impl Iterator<Item = ChunkPos> + '_ {
        self.patches.iter().map(|(chunk, _)| chunk.position)
    }
}

/// What has been worked out so far for one level.
#[derive(Default)]
pub struct RoomCache {
    chunks: Mutex<FxHashMap<(ChunkPos, i16), Arc<ChunkPatches>>>,
    areas: Mutex<FxHashMap<(ChunkPos, i16, u16), Arc<Area>>>,
}

impl Clone for RoomCache {
    fn clone(&self) -> Self {
        // One lock at a time, as another thread may be taking both.
        let chunks = self.chunks.lock().clone();
        Self { chunks: chunks.into(), areas: self.areas.lock().clone().into() }
    }
}

impl RoomCache {
    pub fn forget(&mut self, dirty: &Dirty) {
        if dirty.everything {
            empty(self.chunks.get_mut());
        }
        if dirty.everything || dirty.roles {
            empty(self.areas.get_mut());
            for (&storey, region) in &dirty.pieces {
                for chunk in region.grown(1).chunks() {
                    self.chunks.get_mut().remove(&(chunk, storey));
                }
            }
        }
    }
}

/// Freeing the rooms of a large level takes longer than a frame, so another thread does it.
fn empty<K: Send + 'static, V: Send + 'static>(map: &mut FxHashMap<K, V>) {
    const MANY: usize = 1024;
    let old = std::mem::take(map);
    if old.len() >= MANY {
        rayon::spawn(move || drop(old));
    }
}

#[derive(Clone, Copy)]
pub struct Rooms<'a> {
    view: View<'a>,
    cache: &'a RoomCache,
}

impl<'a> Rooms<'a> {
    /// The cache must have been told of every change to what `view` shows.
    pub fn new(view: View<'a>, cache: &'a RoomCache) -> Self {
        Self { view, cache }
    }

    /// The area that holds a cell, closed or not.
    pub fn area_at(self, cell: Cell, storey: i16) -> Option<Arc<Area>> {
        let chunk = self.patches(ChunkPos::of(cell), storey);
        let label = chunk.label_at(cell)?;
        Some(self.area_of(chunk, storey, label))
    }

    pub fn room_at(self, cell: Cell, storey: i16) -> Option<Arc<Area>> {
        self.area_at(cell, storey).filter(|area| area.is_room())
    }

    /// Every area with a cell in a chunk.
    pub fn areas_in(self, chunk: ChunkPos, storey: i16) -> Vec<Arc<Area>> {
        let chunk = self.patches(chunk, storey);
        (0..chunk.patches.len() as u16).map(|label| self.area_of(chunk.clone(), storey, label)).collect()
    }

    /// Every area of the level, by storey and then in reading order.
    pub fn all_areas(self) -> Vec<Arc<Area>> {
        let mut areas: Vec<_> =
            self.view.level().chunks().flat_map(|(chunk, storey)| self.areas_in(chunk, storey)).collect();
        areas.sort_unstable_by_key(|area| area.key());
        areas.dedup_by_key(|area| area.key());
        areas
    }

    /// The labels in an area, with their cells. Rooms that were joined can have several; the first counts.
    pub fn labels<'b>(self, area: &'b Area) -> impl Iterator<Item = (Cell, &'a RoomLabel)> + use<'a, 'b> {
        let in_rows = self.view.settings().rooms.range((area.storey, area.bounds.min)..=(area.storey, area.bounds.max));
        in_rows.map(|(&(_, cell), label)| (cell, label)).filter(|(cell, _)| area.contains(*cell))
    }

    pub fn name(self, area: &Area) -> Option<&'a str> {
        self.labels(area).map(|(_, label)| label.name.as_str()).find(|name| !name.is_empty())
    }

    /// Does one chunk's part of the work, so that asking for a large area later is quick.
    pub(crate) fn prepare(self, chunk: ChunkPos, storey: i16) {
        self.patches(chunk, storey);
    }

    fn patches(self, chunk: ChunkPos, storey: i16) -> Arc<ChunkPatches> {
        let find = || Arc::new(ChunkPatches::find(self.view, chunk, storey));
        self.cache.chunks.lock().entry((chunk, storey)).or_insert_with(find).clone()
    }

    fn area_of(self, chunk: Arc<ChunkPatches>, storey: i16, label: u16) -> Arc<Area> {
        if let Some(area) = self.cache.areas.lock().get(&(chunk.position, storey, label)) {
            return area.clone();
        }
        let start = &chunk.patches[usize::from(label)];
        let (first, bounds) = (start.first, start.bounds);
        let mut area = Area { storey, first, bounds, size: 0, walls: 0, gaps: vec![], doors: vec![], patches: vec![] };
        let mut seen = FxHashSet::from_iter([(chunk.position, label)]);
        let mut waiting = vec![(chunk, label)];
        while let Some((chunk, label)) = waiting.pop() {
            let patch = &chunk.patches[usize::from(label)];
            area.first = area.first.min(patch.first);
            area.bounds = area.bounds.union(patch.bounds);
            area.size += patch.size;
            area.walls += patch.walls;
            area.gaps.extend(&patch.gaps);
            area.doors.extend(&patch.doors);
            for border in patch.continues_at.chunk_by(|&a, &b| ChunkPos::of(a) == ChunkPos::of(b)) {
                let next = self.patches(ChunkPos::of(border[0]), storey);
                let unseen =
                    border.iter().filter_map(|&cell| next.label_at(cell)).filter(|&l| seen.insert((next.position, l)));
                waiting.extend(unseen.map(|label| (next.clone(), label)));
            }
            area.patches.push((chunk, label));
        }
        area.gaps.sort_unstable();
        area.doors.sort_unstable();
        let area = Arc::new(area);
        self.cache.areas.lock().extend(seen.into_iter().map(|(chunk, label)| ((chunk, storey, label), area.clone())));
        area
    }
}

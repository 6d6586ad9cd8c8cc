//! For each cell, its list of claims.
//!
//! A storey of a chunk is a plan of small tiles, and only those that have been used take memory. An upper storey
//! is mostly air.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::lists::List;
use super::pages::{copy_with_room, reserve};
use crate::grid::{CHUNK_SIDE, Cell, ChunkPos, Side};

const TILE_SIDE: usize = 4;
const PLAN_SIDE: usize = CHUNK_SIDE as usize / TILE_SIDE;

type Tile = [List; TILE_SIDE * TILE_SIDE];
/// Positions among the tiles.
type Plan = [u32; PLAN_SIDE * PLAN_SIDE];

const EMPTY_TILE: Tile = [List::EMPTY; _];
const NO_TILE: u32 = u32::MAX;

#[derive(Default)]
pub struct Places {
    /// The storeys of each chunk, lowest first, each with its position in `plans`.
    columns: FxHashMap<ChunkPos, SmallVec<(i16, u32), 2>>,
    plans: Vec<Plan>,
    tiles: Vec<Tile>,
    /// A command reads mostly where it has just written.
    last_written: Option<(ChunkPos, i16, u32)>,
}

impl Clone for Places {
    fn clone(&self) -> Self {
        let (plans, tiles) = (copy_with_room(&self.plans), copy_with_room(&self.tiles));
        Self { columns: self.columns.clone(), plans, tiles, last_written: self.last_written }
    }
}

/// A cell's tile in its plan, and its place in that tile.
#[inline(always)]
fn address(cell: Cell) -> (usize, usize) {
    let (x, z) = ((cell.x & (CHUNK_SIDE - 1)) as usize, (cell.z & (CHUNK_SIDE - 1)) as usize);
    (z / TILE_SIDE * PLAN_SIDE + x / TILE_SIDE, z % TILE_SIDE * TILE_SIDE + x % TILE_SIDE)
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
    fn plan(&self, chunk: ChunkPos, storey: i16) -> Option<&Plan> {
        Some(&self.plans[self.position(chunk, storey)? as usize])
    }

    #[inline(always)]
    fn list_in(&self, plan: &Plan, cell: Cell) -> List {
        let (tile, place) = address(cell);
        self.tiles.get(plan[tile] as usize).map_or(List::EMPTY, |tile| tile[place])
    }

    #[inline(always)]
    pub(super) fn list(&self, cell: Cell, storey: i16) -> List {
        self.plan(ChunkPos::of(cell), storey).map_or(List::EMPTY, |plan| self.list_in(plan, cell))
    }

    #[inline(always)]
    pub(super) fn lists_in(&self, chunk: ChunkPos, storey: i16) -> Option<impl Fn(Cell) -> List> {
        self.plan(chunk, storey).map(|plan| move |cell| self.list_in(plan, cell))
    }

    /// Those of the four cells beside one. Mostly they share its chunk, which is then found once.
    #[inline(always)]
    pub(super) fn each_list_beside(&self, cell: Cell, storey: i16, mut visit: impl FnMut(List)) {
        let is_inside = |along: i32| (1..CHUNK_SIDE - 1).contains(&(along & (CHUNK_SIDE - 1)));
        if !(is_inside(cell.x) && is_inside(cell.z)) {
            Side::ALL.into_iter().for_each(|side| visit(self.list(cell.step(side), storey)));
        } else if let Some(plan) = self.plan(ChunkPos::of(cell), storey) {
            visit(self.list_in(plan, cell.step(Side::North)));
            visit(self.list_in(plan, cell.step(Side::East)));
            visit(self.list_in(plan, cell.step(Side::South)));
            visit(self.list_in(plan, cell.step(Side::West)));
        }
    }

    /// Those of a chunk, tile by tile.
    pub(super) fn lists_of(&self, chunk: ChunkPos, storey: i16) -> impl Iterator<Item = List> {
        let tiles = self.plan(chunk, storey).into_iter().flatten().filter_map(|&tile| self.tiles.get(tile as usize));
        tiles.flatten().copied()
    }

    #[inline(always)]
    pub(super) fn list_mut(&mut self, cell: Cell, storey: i16) -> &mut List {
        let (chunk, (tile, place)) = (ChunkPos::of(cell), address(cell));
        let position = self.position(chunk, storey).unwrap_or_else(|| self.add_plan(chunk, storey));
        self.last_written = Some((chunk, storey, position));
        let tile = &mut self.plans[position as usize][tile];
        if *tile == NO_TILE {
            *tile = self.tiles.len() as u32;
            reserve(&mut self.tiles, 1);
            self.tiles.push(EMPTY_TILE);
        }
        &mut self.tiles[*tile as usize][place]
    }

    #[cold]
    fn add_plan(&mut self, chunk: ChunkPos, storey: i16) -> u32 {
        let (storeys, position) = (self.columns.entry(chunk).or_default(), self.plans.len() as u32);
        storeys.insert(storeys.partition_point(|(lower, _)| *lower < storey), (storey, position));
        self.plans.push([NO_TILE; _]);
        position
    }
}

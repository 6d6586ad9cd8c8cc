//! Edits that are planned but not made.

use rustc_hash::FxHashSet;
use ustr::{Ustr, UstrMap};

use super::terrain_changes::{changed_rect, differences};
use super::{
    Changes, Level, Piece, PieceId, PieceStore, Settings, TerrainCell, TerrainChange, TerrainChanges, TerrainChunk,
    TerrainStore, View,
};
use crate::grid::{Cell, ChunkPos, Region};

/// Lies over one level, which every method is given and which must not change meanwhile.
#[derive(Default)]
pub struct Draft {
    pub(super) added: PieceStore,
    /// Pieces of the level that are gone, or that have a new version in `added`.
    pub(super) removed: FxHashSet<PieceId>,
    pub(super) refunds: UstrMap<u64>,
    /// Whole chunks, copied when first written.
    pub(super) terrain: TerrainStore,
    pub(super) settings: Option<Settings>,
}

/// The pieces that some changes add, indexed already.
pub(crate) struct Indexed(pub(super) PieceStore);

impl Indexed {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.0.iter()
    }
}

impl Draft {
    pub fn over<'a>(&'a self, level: &'a Level) -> View<'a> {
        View::new(level, Some(self))
    }

    pub fn reserve(&mut self, pieces: usize) {
        self.added.reserve(pieces);
    }

    /// No piece in view may have its id.
    pub fn add(&mut self, level: &Level, piece: Piece) {
        let def = level.catalog.piece_or_placeholder(piece.def, piece.slot.kind());
        self.added.insert(piece, def, &level.grid);
    }

    pub fn remove(&mut self, level: &Level, id: PieceId) {
        if self.added.remove(id, &level.catalog, &level.grid).is_none()
            && let Some(placed) = level.view().piece(id)
            && self.removed.insert(id)
        {
            for (&resource, &amount) in &placed.def.spec.cost {
                *self.refunds.entry(resource).or_default() += u64::from(amount);
            }
        }
    }

    /// Adds a piece in place of the one with its id.
    pub fn replace(&mut self, level: &Level, piece: Piece) {
        self.remove(level, piece.id);
        self.add(level, piece);
    }

    /// Makes a piece what it is in the level again.
    pub fn restore(&mut self, level: &Level, id: PieceId) {
        self.added.remove(id, &level.catalog, &level.grid);
        if self.removed.remove(&id)
            && let Some(placed) = level.view().piece(id)
        {
            for (&resource, &amount) in &placed.def.spec.cost {
                *self.refunds.entry(resource).or_default() -= u64::from(amount);
            }
        }
    }

    pub fn set_terrain(&mut self, level: &Level, layer: Ustr, cell: Cell, value: TerrainCell) {
        self.terrain_chunk(level, layer, ChunkPos::of(cell)).set(ChunkPos::index_of(cell), value);
    }

    pub(crate) fn terrain_chunk(&mut self, level: &Level, layer: Ustr, chunk: ChunkPos) -> &mut TerrainChunk {
        self.terrain.chunk_mut(layer, chunk, Some(&level.terrain))
    }

    pub fn set_settings(&mut self, settings: Settings) {
        self.settings = Some(settings);
    }

    /// New pieces, and new versions of changed ones.
    pub fn added(&self) -> impl Iterator<Item = &Piece> {
        self.added.iter()
    }

    /// Pieces that go, and those that have a new version.
    pub fn removed(&self) -> impl Iterator<Item = PieceId> + '_ {
        self.removed.iter().copied()
    }

    /// Whether the piece is new or changed.
    pub fn holds(&self, id: PieceId) -> bool {
        self.added.get(id).is_some()
    }

    /// Whether a new or changed cell piece covers the cell.
    pub fn covers(&self, cell: Cell, storey: i16) -> bool {
        self.added.claims_on(cell, storey).any(|(part, _)| part == super::Part::Cell)
    }

    /// The terrain cells that differ from the level's.
    pub fn terrain_changes<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = TerrainChange> + 'a {
        self.terrain.chunks().flat_map(move |(layer, at)| {
            differences(layer, at.rect(), level.terrain.chunk(layer, at), self.terrain.chunk(layer, at))
        })
    }

    /// Where the terrain differs from the level's, whether painted or laid by pieces.
    pub fn terrain_region(&self, level: &Level) -> Region {
        let mut region = Region::default();
        let changed = |(layer, at)| changed_rect(at, level.terrain.chunk(layer, at), self.terrain.chunk(layer, at)?);
        self.terrain.chunks().filter_map(changed).for_each(|rect| region.add_rect(rect));
        if level.catalog.has_laid_terrain() {
            let pieces = self.added().chain(self.removed().filter_map(|id| level.pieces.get(id)));
            let laying = pieces.map(|piece| level.view().placed(piece)).filter(|it| it.def.spec.terrain.is_some());
            laying.flat_map(|piece| piece.covered()).for_each(|cell| region.add(cell));
        }
        region
    }

    /// How many pieces applying it removes, adds or indexes again.
    pub(crate) fn weight(&self, level: &Level) -> usize {
        self.added.len() + self.removed.len() + self.settings.as_ref().map_or(0, |it| level.weight_of_settings(it))
    }

    /// What differs from the level, and nothing else.
    pub fn into_changes(self, level: &Level) -> Changes {
        let (changes, added) = self.split(level);
        Changes { added: added.into_pieces(), ..changes }
    }

    /// The same, with the added pieces apart if the level would do better to take their index over than add to its own.
    pub(crate) fn into_indexed_changes(self, level: &Level) -> (Changes, Option<Indexed>) {
        const WORTH_TAKING_OVER: usize = 1024;
        if self.added.len() < level.piece_count().max(WORTH_TAKING_OVER) || self.settings.is_some() {
            return (self.into_changes(level), None);
        }
        let (changes, store) = self.split(level);
        (changes, Some(Indexed(store)))
    }

    fn split(mut self, level: &Level) -> (Changes, PieceStore) {
        let terrain = TerrainChanges::between(&level.terrain, self.terrain);
        let mut removed = level.copies_of(&self.removed.into_iter().collect::<Vec<_>>());
        for unchanged in removed.extract_if(.., |old| self.added.get(old.id) == Some(old)).collect::<Vec<_>>() {
            self.added.remove(unchanged.id, &level.catalog, &level.grid);
        }
        // In the order of the index by place, applying and undoing stay in the cache.
        removed.sort_by_cached_key(|piece| (piece.storey, ChunkPos::of(piece.slot.cell(&level.grid)), piece.id));
        let settings = self.settings.filter(|settings| *settings != level.settings);
        let settings = settings.map(|after| Box::new((level.settings.clone(), after)));
        (Changes { removed, added: Vec::new(), terrain, settings }, self.added)
    }
}

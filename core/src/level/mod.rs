//! What a level holds, and the index that finds it by place.
//!
//! Only intent is stored. A [`Draft`] lays pending edits over a level without touching it, a [`View`] reads the two
//! as one, and [`Changes`] are the one way in which a level is edited.
//!
//! In a `document` that holds a walled floor of 3 by 2 cells:
//!
#![doc = include_str!("../example_hut.md")]
//! use gridwright_core::grid::{Cell, Edge, Side};
//!
//! let view = document.view();
//! assert_eq!(view.level().piece_count(), 6 + 10);
//! assert_eq!(view.in_cell(Cell::new(1, 1), 0).next().unwrap().def.id, "floor");
//! assert_eq!(view.on_edge(Edge::of(Cell::new(0, 0), Side::North), 0).count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod changes;
mod claims;
mod difference;
mod draft;
mod layer_grid;
mod layer_style;
mod layers;
mod piece;
mod piece_layers;
mod piece_store;
mod settings;
mod terrain_changes;
mod terrain_chunk;
mod terrain_store;
mod tilt;
mod view;

use std::sync::Arc;

pub use changes::{Changes, Dirty};
pub use claims::{Claim, Part, Placed};
pub use difference::{Conflict, Patch};
pub use draft::Draft;
pub(crate) use draft::Indexed;
pub use layer_grid::LayerGrid;
pub use layer_style::{DrawOrder, LayerStyle};
pub use layers::{Layer, LayerKind};
pub use piece::{Details, Joint, MAX_LIFT, MAX_SCALE, MAX_STOREY, Piece, PieceId, SortKey};
pub use piece_layers::default_layer;
use piece_store::PieceStore;
pub(crate) use piece_store::{LOOK_AHEAD, prefer_huge_pages};
pub use settings::{RoomLabel, Settings};
pub use terrain_changes::{TerrainChange, TerrainChanges};
pub use terrain_chunk::{Cover, TerrainCell, TerrainChunk};
pub use terrain_store::{TerrainStore, ground_layer};
pub use tilt::Tilt;
pub use view::View;

use crate::catalog::{Catalog, Rule};
use crate::grid::{ChunkPos, Grid};

#[derive(Clone)]
pub struct Level {
    catalog: Arc<Catalog>,
    settings: Settings,
    grid: Grid,
    pieces: PieceStore,
    terrain: TerrainStore,
    conflicts: Arc<[Conflict]>,
}

impl Level {
    pub fn new(catalog: Arc<Catalog>) -> Self {
        Self::from_parts(catalog, Settings::default(), Vec::new(), TerrainStore::default())
    }

    /// Takes any pieces, conflicting or not. One whose id is already taken gets the next id.
    pub fn from_parts(catalog: Arc<Catalog>, settings: Settings, pieces: Vec<Piece>, terrain: TerrainStore) -> Self {
        let grid = settings.grid.unwrap_or(catalog.project.grid());
        let pieces = PieceStore::from_pieces(pieces, &catalog, &grid);
        Self { catalog, settings, grid, pieces, terrain, conflicts: Arc::default() }
    }

    pub fn view(&self) -> View<'_> {
        View::new(self, None)
    }

    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The level's own grid, or else the project's.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn terrain(&self) -> &TerrainStore {
        &self.terrain
    }

    /// See [`Settings::source`].
    pub(crate) fn set_source(&mut self, source: Option<String>) {
        self.settings.source = source;
    }

    /// What merges have left to be settled.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    /// Returns those that it had.
    pub(crate) fn set_conflicts(&mut self, conflicts: Arc<[Conflict]>) -> Arc<[Conflict]> {
        std::mem::replace(&mut self.conflicts, conflicts)
    }

    /// In no fixed order.
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter()
    }

    pub fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    pub fn has_spawn(&self) -> bool {
        self.pieces.has_spawn()
    }

    /// Whether judging or drawing its pieces might have to wait for a file.
    pub fn has_unread_models(&self) -> bool {
        self.pieces.reach.defs().filter_map(|id| self.catalog.piece(id)).any(|def| !def.is_loaded())
    }

    /// Heights in metres that no piece on the level's own grid reaches below or above, if they are known.
    pub(crate) fn heights_reached(&self) -> Option<(f32, f32)> {
        self.pieces.reach.heights(self.view())
    }

    /// Each chunk and storey that holds, or has held, a piece.
    pub fn chunks(&self) -> impl Iterator<Item = (ChunkPos, i16)> + '_ {
        self.pieces.places.chunks()
    }

    /// Every piece belongs to exactly one chunk and storey.
    pub fn pieces_of_chunk(&self, chunk: ChunkPos, storey: i16) -> impl Iterator<Item = Placed<'_>> {
        self.pieces.of_chunk(chunk, storey).map(|piece| self.view().placed(piece))
    }

    /// The sum of each resource that the pieces cost.
    pub fn totals(&self) -> impl Iterator<Item = (ustr::Ustr, u64)> + '_ {
        self.pieces.totals().iter().map(|(&resource, &total)| (resource, total)).filter(|(_, total)| *total > 0)
    }

    /// The furthest, in cells, that any rule looks.
    pub fn reach(&self) -> i32 {
        self.catalog.reach().max(Rule::reach_of(&self.settings.rules))
    }

    /// The same, for the rules that look all around.
    pub(crate) fn radius(&self) -> i32 {
        self.catalog.radius().max(Rule::radius_of(&self.settings.rules))
    }

    /// Swaps the definitions. Pieces stay as they are, whatever became of theirs.
    pub fn set_catalog(&mut self, catalog: Arc<Catalog>) {
        let keeps_index = self.pieces.holds_alike(&self.catalog, &catalog);
        self.catalog = catalog;
        if !keeps_index {
            self.reindex();
        }
    }

    /// How many pieces swapping the definitions would index again.
    pub fn weight_of_catalog(&self, catalog: &Catalog) -> usize {
        if self.pieces.holds_alike(&self.catalog, catalog) { 0 } else { self.piece_count() }
    }

    /// The same for the settings.
    pub(crate) fn weight_of_settings(&self, settings: &Settings) -> usize {
        if settings.grid == self.settings.grid { 0 } else { self.piece_count() }
    }

    pub(crate) fn copies_of(&self, ids: &[PieceId]) -> Vec<Piece> {
        let mut pieces = Vec::with_capacity(ids.len());
        pieces.extend(self.view().pieces(ids).map(|placed| placed.piece.clone()));
        pieces
    }

    fn reindex(&mut self) {
        self.grid = self.settings.grid.unwrap_or(self.catalog.project.grid());
        self.pieces =
            PieceStore::from_pieces(std::mem::take(&mut self.pieces).into_pieces(), &self.catalog, &self.grid);
    }
}

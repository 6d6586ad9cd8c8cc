//! Reading a level, with or without a draft over it.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use ustr::Ustr;

use super::{
    Draft, LOOK_AHEAD, LayerGrid, Level, Part, Piece, PieceId, Placed, Settings, TerrainCell, TerrainChunk,
    ground_layer,
};
use crate::catalog::{Catalog, Def};
use crate::grid::{Cell, ChunkPos, Edge, Grid, Rect};

/// The queries that rules make of every cell are always inlined: returning their iterators costs more than running them.
///
/// Pieces in one place come in no fixed order: whatever picks among them must break ties by id.
#[derive(Clone, Copy)]
pub struct View<'a> {
    level: &'a Level,
    draft: Option<&'a Draft>,
    frame: Option<&'a LayerGrid>,
}

impl<'a> View<'a> {
    pub(super) fn new(level: &'a Level, draft: Option<&'a Draft>) -> Self {
        Self { level, draft, frame: None }
    }

    /// The view for a tool that works on a layer's own grid. [`View::grid`] is then that grid, rays and what they
    /// meet are in the layer's space, and searching a rectangle finds only pieces on those cells. Poses stay in the
    /// world.
    pub fn framed(self, frame: Option<&'a LayerGrid>) -> Self {
        Self { frame, ..self }
    }

    pub fn frame(self) -> Option<&'a LayerGrid> {
        self.frame
    }

    /// The level under the draft.
    pub fn level(self) -> &'a Level {
        self.level
    }

    pub(crate) fn has_draft(self) -> bool {
        self.draft.is_some()
    }

    pub fn catalog(self) -> &'a Catalog {
        &self.level.catalog
    }

    pub fn grid(self) -> &'a Grid {
        self.frame.map_or(&self.level.grid, |frame| &frame.cells)
    }

    /// How far apart face bands are, in metres.
    pub fn band_height(self) -> f32 {
        self.catalog().project.band_height.unwrap_or(self.grid().storey_height / 2.0)
    }

    pub fn settings(self) -> &'a Settings {
        self.draft.and_then(|draft| draft.settings.as_ref()).unwrap_or(&self.level.settings)
    }

    #[inline(always)]
    pub fn placed(self, piece: &'a Piece) -> Placed<'a> {
        Placed { piece, def: self.catalog().piece_or_placeholder(piece.def, piece.slot.kind()), grid: &self.level.grid }
    }

    #[inline(always)]
    fn keeps(self, piece: &Piece) -> bool {
        self.draft.is_none_or(|draft| draft.removed.is_empty() || !draft.removed.contains(&piece.id))
    }

    #[inline]
    pub fn piece(self, id: PieceId) -> Option<Placed<'a>> {
        let drafted = self.draft.and_then(|draft| draft.added.get(id));
        drafted.or_else(|| self.level.pieces.get(id).filter(|piece| self.keeps(piece))).map(|piece| self.placed(piece))
    }

    /// Brings into the processor's cache what looking these ids up will read.
    pub(crate) fn bring_near(self, ids: impl Iterator<Item = PieceId> + Clone) {
        let stores = self.draft.iter().map(|draft| &draft.added).chain([&self.level.pieces]);
        stores.for_each(|store| store.bring_near(ids.clone()));
    }

    /// Those that are there. It is quicker than asking for each, since their misses of the cache overlap.
    pub fn pieces(self, ids: &[PieceId]) -> impl Iterator<Item = Placed<'a>> {
        ids.chunks(LOOK_AHEAD).flat_map(move |ids| {
            self.bring_near(ids.iter().copied());
            ids.iter().filter_map(|&id| self.piece(id)).collect::<Vec<_>>()
        })
    }

    pub fn named(self, name: &str) -> impl Iterator<Item = Placed<'a>> + use<'a> {
        let drafted = self.draft.map(|draft| draft.added.named(name)).into_iter().flatten();
        let kept = self.level.pieces.named(name).filter(move |piece| self.keeps(piece));
        kept.chain(drafted).map(move |piece| self.placed(piece))
    }

    /// The piece with this name or, failing that, this id.
    pub fn target(self, target: &str) -> Option<Placed<'a>> {
        self.named(target).min_by_key(|piece| piece.id).or_else(|| self.piece(target.parse().ok()?))
    }

    /// Every claim on a cell of one storey.
    #[inline(always)]
    pub fn claims_on(self, cell: Cell, storey: i16) -> impl Iterator<Item = (Part, &'a Piece)> {
        let mut kept = self.level.pieces.claims_on(cell, storey);
        let mut drafted = self.draft.map(|draft| draft.added.claims_on(cell, storey));
        std::iter::from_fn(move || kept.find(|(_, piece)| self.keeps(piece)).or_else(|| drafted.as_mut()?.next()))
    }

    /// Every claim on a rectangle within one chunk, cell by cell.
    #[inline(always)]
    pub(crate) fn each_claim_in(self, share: Rect, storey: i16, mut visit: impl FnMut(Cell, Part, &'a Piece)) {
        let chunk = ChunkPos::of(share.min);
        let kept = self.level.pieces.claims_in(chunk, storey);
        let drafted = self.draft.and_then(|draft| draft.added.claims_in(chunk, storey));
        for z in share.min.z..share.max.z + 1 {
            for cell in (share.min.x..share.max.x + 1).map(|x| Cell::new(x, z)) {
                if let Some(kept) = &kept {
                    kept(cell)
                        .filter(|(_, piece)| self.keeps(piece))
                        .for_each(|(part, piece)| visit(cell, part, piece));
                }
                if let Some(drafted) = &drafted {
                    drafted(cell).for_each(|(part, piece)| visit(cell, part, piece));
                }
            }
        }
    }

    /// Every claim on the four cells beside one.
    #[inline(always)]
    pub(crate) fn each_claim_beside(self, cell: Cell, storey: i16, mut visit: impl FnMut(Part, &'a Piece)) {
        self.level.pieces.each_beside(
            cell,
            storey,
            #[inline(always)]
            |part, piece| {
                if self.keeps(piece) {
                    visit(part, piece);
                }
            },
        );
        if let Some(draft) = self.draft {
            draft.added.each_beside(cell, storey, visit);
        }
    }

    #[inline(always)]
    pub fn at(self, cell: Cell, storey: i16, part: Part) -> impl Iterator<Item = Placed<'a>> {
        self.claims_on(cell, storey).filter(move |(held, _)| *held == part).map(move |(_, piece)| self.placed(piece))
    }

    /// The cell pieces that cover a cell.
    #[inline(always)]
    pub fn in_cell(self, cell: Cell, storey: i16) -> impl Iterator<Item = Placed<'a>> {
        self.at(cell, storey, Part::Cell)
    }

    /// The edge and junction pieces on a unit edge.
    pub fn on_edge(self, edge: Edge, storey: i16) -> impl Iterator<Item = Placed<'a>> {
        self.at(edge.start, storey, Part::Edge(edge.axis))
    }

    /// The pieces in a cell, on its four edges or at its four corners. One that touches it twice comes twice.
    pub fn touching(self, cell: Cell, storey: i16) -> impl Iterator<Item = Placed<'a>> {
        let claims = Rect::of(cell)
            .intersections()
            .cells()
            .flat_map(move |at| self.claims_on(at, storey).filter(move |(part, _)| part.touches(at, Rect::of(cell))));
        claims.map(move |(_, piece)| self.placed(piece))
    }

    /// The storeys of a chunk that may hold pieces, lowest first.
    pub fn storeys(self, chunk: ChunkPos) -> SmallVec<i16, 8> {
        let mut storeys: SmallVec<i16, 8> = self.level.pieces.places.storeys(chunk).collect();
        if let Some(draft) = self.draft {
            storeys.extend(draft.added.places.storeys(chunk));
            storeys.sort_unstable();
            storeys.dedup();
        }
        storeys
    }

    /// Each piece with a claim in `rect`, on any storey, once.
    pub fn within(self, rect: Rect) -> Vec<Placed<'a>> {
        self.within_where(rect, |_, _| true)
    }

    /// The same, for the pieces whose definition passes `wanted`, which is asked once about each.
    pub(crate) fn within_of(self, rect: Rect, wanted: impl Fn(&'a Def) -> bool) -> Vec<Placed<'a>> {
        let mut answers = FxHashMap::default();
        self.within_where(rect, |_, piece| {
            *answers.entry((piece.def, piece.slot.kind())).or_insert_with(|| wanted(self.placed(piece).def))
        })
    }

    /// The same, for the claims whose part and piece pass `wanted`.
    pub fn within_where(self, rect: Rect, mut wanted: impl FnMut(Part, &'a Piece) -> bool) -> Vec<Placed<'a>> {
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        for (chunk, share) in ChunkPos::split(rect) {
            for storey in self.storeys(chunk) {
                self.each_claim_in(share, storey, |_, part, piece| {
                    if wanted(part, piece) && (self.frame.is_none() || self.is_on_grid(piece)) {
                        let piece = self.placed(piece);
                        if !piece.may_claim_twice() || seen.insert(piece.id) {
                            found.push(piece);
                        }
                    }
                });
            }
        }
        found
    }

    pub fn has_free_pieces(self) -> bool {
        self.level.pieces.has_free_pieces() || self.draft.is_some_and(|draft| draft.added.has_free_pieces())
    }

    /// How much of a resource the pieces cost.
    pub fn total(self, resource: Ustr) -> u64 {
        let of = |totals: &ustr::UstrMap<u64>| totals.get(&resource).copied().unwrap_or(0);
        let (spent, refunded) = self.draft.map_or((0, 0), |draft| (of(draft.added.totals()), of(&draft.refunds)));
        of(self.level.pieces.totals()) + spent - refunded
    }

    pub fn terrain_chunk(self, layer: Ustr, chunk: ChunkPos) -> Option<&'a TerrainChunk> {
        let drafted = self.draft.and_then(|draft| draft.terrain.chunk(layer, chunk));
        drafted.or_else(|| self.level.terrain.chunk(layer, chunk)).map(AsRef::as_ref)
    }

    pub(crate) fn painted_layers(self) -> impl Iterator<Item = Ustr> {
        self.level.terrain.layers().chain(self.draft.into_iter().flat_map(|draft| draft.terrain.layers()))
    }

    /// What was painted and stamped, without what pieces lay over it.
    pub fn painted(self, layer: Ustr, cell: Cell) -> TerrainCell {
        let chunk = self.terrain_chunk(layer, ChunkPos::of(cell));
        chunk.map(|chunk| chunk.get(ChunkPos::index_of(cell))).unwrap_or_default()
    }

    /// The default layer's cell, if it has ground: a terrain or a stamped tile.
    pub fn ground(self, cell: Cell) -> Option<TerrainCell> {
        Some(self.painted(ground_layer(), cell)).filter(|ground| !ground.cover().is_empty())
    }
}

//! Pieces in one array, found by id, by name and by place.
//!
//! Each cell has a list of the claims on it, so it can hold any number of pieces, even two in one slot.

mod id_index;
mod lists;
mod pages;
mod places;
mod reach;

use std::sync::Arc;

use id_index::IdIndex;
use lists::{Entry, List, Lists};
pub(crate) use pages::prefer_huge_pages;
use pages::{copy_with_room, reserve};
use places::Places;
use reach::Reach;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use ustr::UstrMap;

use super::{Part, Piece, PieceId, Placed};
use crate::catalog::{Catalog, Def, Role};
use crate::grid::{Cell, ChunkPos, Grid, MountKind};
use crate::progress::counted;

const WORTH_TWO_CORES: usize = 1 << 16;
/// How many ids are fetched together before they are looked up.
pub(crate) const LOOK_AHEAD: usize = 64;

#[derive(Default)]
pub(super) struct PieceStore {
    pieces: Vec<Option<Piece>>,
    vacant_pieces: Vec<u32>,
    by_id: IdIndex,
    by_name: FxHashMap<String, SmallVec<u32, 1>>,
    pub places: Places,
    lists: Lists,
    totals: UstrMap<u64>,
    free_pieces: usize,
    spawns: usize,
    pub reach: Reach,
}

impl Clone for PieceStore {
    fn clone(&self) -> Self {
        Self {
            pieces: copy_with_room(&self.pieces),
            vacant_pieces: self.vacant_pieces.clone(),
            by_id: self.by_id.clone(),
            by_name: self.by_name.clone(),
            places: self.places.clone(),
            lists: self.lists.clone(),
            totals: self.totals.clone(),
            reach: self.reach.clone(),
            ..*self
        }
    }
}

impl PieceStore {
    pub fn from_pieces(mut pieces: Vec<Piece>, catalog: &Catalog, grid: &Grid) -> Self {
        let mut store = Self::default();
        let in_order = counted("Indexing pieces", pieces.len(), pieces.iter());
        let by_place = || {
            for (position, piece) in (0..).zip(in_order) {
                store.index(piece, position, catalog.piece_or_placeholder(piece.def, piece.slot.kind()), grid);
            }
        };
        let by_id = || IdIndex::of(&pieces);
        let ((), (by_id, renamed)) =
            if pieces.len() < WORTH_TWO_CORES { (by_place(), by_id()) } else { rayon::join(by_place, by_id) };
        renamed.into_iter().for_each(|(position, id)| pieces[position as usize].id = id);
        Self { by_id, pieces: pieces.into_iter().map(Some).collect(), ..store }
    }

    /// Whether it is the same under either catalog. A free piece's claims also depend on its model.
    pub fn holds_alike(&self, old: &Catalog, new: &Catalog) -> bool {
        let is_alike = |a: &Def, b: &Def| {
            let (a, b, kind) = (&a.spec, &b.spec, a.kind);
            kind != MountKind::Free && (&a.mount, &a.cost, a.role, &a.stairs) == (&b.mount, &b.cost, b.role, &b.stairs)
        };
        old.project == new.project
            && self.reach.defs().all(|id| match (old.piece(id), new.piece(id)) {
                (Some(old), Some(new)) => Arc::ptr_eq(old, new) || is_alike(old, new),
                (old, new) => old.is_none() && new.is_none(),
            })
    }

    pub fn into_pieces(self) -> Vec<Piece> {
        // This collects in place, and `flatten` does not.
        #[expect(clippy::filter_map_identity)]
        let mut pieces: Vec<Piece> = self.pieces.into_iter().filter_map(|piece| piece).collect();
        pieces.shrink_to_fit();
        pieces
    }

    pub fn reserve(&mut self, more: usize) {
        reserve(&mut self.pieces, more.saturating_sub(self.vacant_pieces.len()));
        self.by_id.reserve(more);
    }

    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    pub fn has_free_pieces(&self) -> bool {
        self.free_pieces > 0
    }

    pub fn has_spawn(&self) -> bool {
        self.spawns > 0
    }

    pub fn totals(&self) -> &UstrMap<u64> {
        &self.totals
    }

    pub fn iter(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().flatten()
    }

    #[inline]
    pub fn get(&self, id: PieceId) -> Option<&Piece> {
        self.at_position(self.by_id.get(id, is_at(&self.pieces, id))?)
    }

    pub fn bring_near(&self, ids: impl Iterator<Item = PieceId>) {
        if self.len() > 0 {
            self.by_id.bring_near(ids);
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.by_name.keys()
    }

    pub fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Piece> + use<'a> {
        self.by_name.get(name).into_iter().flatten().filter_map(|&position| self.at_position(position))
    }

    fn at_position(&self, position: u32) -> Option<&Piece> {
        self.pieces[position as usize].as_ref()
    }

    /// The id must not be in the store.
    pub fn insert(&mut self, piece: Piece, def: &Def, grid: &Grid) {
        let position = self.vacant_pieces.pop().unwrap_or(self.pieces.len() as u32);
        self.index(&piece, position, def, grid);
        self.by_id.insert(piece.id, position);
        match self.pieces.get_mut(position as usize) {
            Some(vacant) => *vacant = Some(piece),
            None => self.pieces.push(Some(piece)),
        }
    }

    /// Enters a piece in everything but the index by id.
    #[inline(always)]
    fn index(&mut self, piece: &Piece, position: u32, def: &Def, grid: &Grid) {
        let mut is_home = true;
        Placed { piece, def, grid }.each_claim(|claim| {
            let entry = Entry::new(position, claim.part, std::mem::take(&mut is_home));
            self.lists.push(self.places.list_mut(claim.cell, claim.storey), entry);
        });
        if let Some(name) = piece.name() {
            self.by_name.entry(name.to_owned()).or_default().push(position);
        }
        if !def.spec.cost.is_empty() {
            def.spec.cost.iter().for_each(|(&it, &amount)| *self.totals.entry(it).or_default() += u64::from(amount));
        }
        self.free_pieces += usize::from(def.kind == MountKind::Free);
        self.spawns += usize::from(def.has_role(Role::Spawn));
        self.reach.note(piece, grid);
    }

    pub fn remove(&mut self, id: PieceId, catalog: &Catalog, grid: &Grid) -> Option<Piece> {
        let position = self.by_id.remove(id, is_at(&self.pieces, id))?;
        let piece = self.pieces[position as usize].take()?;
        self.vacant_pieces.push(position);
        let def = catalog.piece_or_placeholder(piece.def, piece.slot.kind());
        let mut is_home = true;
        Placed { piece: &piece, def, grid }.each_claim(|claim| {
            let entry = Entry::new(position, claim.part, std::mem::take(&mut is_home));
            self.lists.remove(self.places.list_mut(claim.cell, claim.storey), entry);
        });
        if let Some(name) = piece.name()
            && let Some(holders) = self.by_name.get_mut(name)
        {
            holders.retain(|holder| *holder != position);
            if holders.is_empty() {
                self.by_name.remove(name);
            }
        }
        for (&resource, &amount) in &def.spec.cost {
            *self.totals.entry(resource).or_default() -= u64::from(amount);
        }
        self.free_pieces -= usize::from(def.kind == MountKind::Free);
        self.spawns -= usize::from(def.has_role(Role::Spawn));
        Some(piece)
    }

    #[inline(always)]
    pub fn claims_on(&self, cell: Cell, storey: i16) -> Claims<'_> {
        Claims { store: self, rest: self.places.list(cell, storey) }
    }

    /// The same for any cell of a chunk, which is found once.
    #[inline(always)]
    pub fn claims_in<'a>(&'a self, chunk: ChunkPos, storey: i16) -> Option<impl Fn(Cell) -> Claims<'a>> {
        let list_of = self.places.lists_in(chunk, storey)?;
        Some(move |cell| Claims { store: self, rest: list_of(cell) })
    }

    /// The claims on the four cells beside one.
    #[inline(always)]
    pub fn each_beside<'a>(&'a self, cell: Cell, storey: i16, mut visit: impl FnMut(Part, &'a Piece)) {
        self.places.each_list_beside(
            cell,
            storey,
            #[inline(always)]
            |rest| {
                for (part, piece) in (Claims { store: self, rest }) {
                    visit(part, piece);
                }
            },
        );
    }

    pub fn of_chunk(&self, chunk: ChunkPos, storey: i16) -> impl Iterator<Item = &Piece> {
        let entries = self.places.lists_of(chunk, storey).flat_map(|list| self.lists.iter(list));
        entries.filter(|entry| entry.is_home()).filter_map(|entry| self.at_position(entry.piece()))
    }
}

fn is_at(pieces: &[Option<Piece>], id: PieceId) -> impl Fn(u32) -> bool {
    move |position| pieces[position as usize].as_ref().is_some_and(|piece| piece.id == id)
}

/// The claims on one cell of one storey.
pub(super) struct Claims<'a> {
    store: &'a PieceStore,
    rest: List,
}

impl<'a> Iterator for Claims<'a> {
    type Item = (Part, &'a Piece);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let entry;
        (entry, self.rest) = self.store.lists.split_first(self.rest)?;
        Some((entry.part(), self.store.at_position(entry.piece())?))
    }
}

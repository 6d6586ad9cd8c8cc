//! Pieces in one array, found by id, by name and by place.
//!
//! Each cell of a chunk heads a linked list of the claims on it, so a cell can hold any number of pieces, even two in
//! one slot, for four bytes when it holds none.

mod depth;
mod id_index;

use depth::Depth;
use id_index::IdIndex;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use ustr::UstrMap;

use super::{Claim, Part, Piece, PieceId, Placed};
use crate::catalog::{Catalog, Def, Role};
use crate::grid::{CHUNK_AREA, Cell, ChunkPos, Grid, MountKind};

const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    piece: u32,
    next: u32,
    part: Part,
    /// The piece's first claim.
    is_home: bool,
}

type Heads = Box<[u32; CHUNK_AREA]>;

#[derive(Clone, Default)]
pub(super) struct PieceStore {
    pieces: Vec<Option<Piece>>,
    vacant_pieces: Vec<u32>,
    by_id: IdIndex,
    by_name: FxHashMap<String, SmallVec<[u32; 1]>>,
    /// The storeys of each chunk, lowest first.
    columns: FxHashMap<ChunkPos, SmallVec<[(i16, Heads); 2]>>,
    links: Vec<Link>,
    vacant_links: Vec<u32>,
    totals: UstrMap<u64>,
    free_pieces: usize,
    spawns: usize,
    pub depth: Depth,
}

impl PieceStore {
    pub fn from_pieces(pieces: Vec<Piece>, catalog: &Catalog, grid: &Grid) -> Self {
        let mut store = Self::default();
        store.reserve(pieces.len());
        // Where each chain of taken ids has got to, so that many copies of one line cost no more than distinct ones.
        let mut last_tried = FxHashMap::default();
        for mut piece in pieces {
            if store.get(piece.id).is_some() {
                let id = last_tried.entry(piece.id).or_insert(piece.id);
                while store.get(*id).is_some() {
                    *id = id.next();
                }
                piece.id = *id;
            }
            let def = catalog.piece_or_placeholder(piece.def, piece.slot.kind());
            store.insert(piece, def, grid);
        }
        store
    }

    /// Whether a store is the same under either definition. A free piece's claims also depend on its model.
    pub fn holds_alike(a: &Def, b: &Def) -> bool {
        let (a, b, kind) = (&a.spec, &b.spec, a.kind);
        kind != MountKind::Free
            && (a.id, &a.aliases, &a.mount, &a.cost) == (b.id, &b.aliases, &b.mount, &b.cost)
            && (a.role, &a.stairs) == (b.role, &b.stairs)
    }

    pub fn into_pieces(self) -> Vec<Piece> {
        compacted(self.pieces)
    }

    pub fn reserve(&mut self, more: usize) {
        self.pieces.reserve(more.saturating_sub(self.vacant_pieces.len()));
        self.links.reserve(more.saturating_sub(self.vacant_links.len()));
        self.by_id.reserve(more, &self.pieces);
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

    pub fn get(&self, id: PieceId) -> Option<&Piece> {
        self.at_position(self.by_id.get(id, &self.pieces)?)
    }

    pub fn bring_near(&self, ids: &[PieceId]) {
        self.by_id.bring_near(ids);
    }

    /// On every core, because most of the time goes to the system's handing out of pages.
    pub fn cloned_pieces(&self) -> Vec<Piece> {
        let copies: Vec<_> = self.pieces.par_iter().with_min_len(1 << 16).cloned().collect();
        compacted(copies)
    }

    pub fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Piece> + use<'a> {
        self.by_name.get(name).into_iter().flatten().filter_map(|&position| self.at_position(position))
    }

    fn at_position(&self, position: u32) -> Option<&Piece> {
        self.pieces[position as usize].as_ref()
    }

    /// The id must not be in the store.
    pub fn insert(&mut self, piece: Piece, def: &Def, grid: &Grid) {
        let position = self.vacant_pieces.pop().unwrap_or_else(|| {
            self.pieces.push(None);
            self.pieces.len() as u32 - 1
        });
        let mut is_home = true;
        Placed { piece: &piece, def, grid }.each_claim(|claim| {
            let head = head_of(&mut self.columns, claim);
            let link = Link { piece: position, next: *head, part: claim.part, is_home };
            is_home = false;
            *head = self.vacant_links.pop().unwrap_or(self.links.len() as u32);
            match self.links.get_mut(*head as usize) {
                Some(vacant) => *vacant = link,
                None => self.links.push(link),
            }
        });
        if let Some(name) = piece.name() {
            self.by_name.entry(name.to_owned()).or_default().push(position);
        }
        for (&resource, &amount) in &def.spec.cost {
            *self.totals.entry(resource).or_default() += u64::from(amount);
        }
        self.free_pieces += usize::from(def.kind == MountKind::Free);
        self.spawns += usize::from(def.has_role(Role::Spawn));
        self.depth.note(&piece, grid);
        let id = piece.id;
        self.pieces[position as usize] = Some(piece);
        self.by_id.insert(id, position, &self.pieces);
    }

    pub fn remove(&mut self, id: PieceId, catalog: &Catalog, grid: &Grid) -> Option<Piece> {
        let position = self.by_id.remove(id, &self.pieces)?;
        let piece = self.pieces[position as usize].take()?;
        self.vacant_pieces.push(position);
        let def = catalog.piece_or_placeholder(piece.def, piece.slot.kind());
        Placed { piece: &piece, def, grid }.each_claim(|claim| self.unlink(claim, position));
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

    fn unlink(&mut self, claim: Claim, piece: u32) {
        let head = head_of(&mut self.columns, claim);
        let (mut previous, mut current) = (END, *head);
        while let Some(&link) = self.links.get(current as usize) {
            if link.piece == piece && link.part == claim.part {
                *self.links.get_mut(previous as usize).map_or(head, |before| &mut before.next) = link.next;
                self.vacant_links.push(current);
                return;
            }
            (previous, current) = (current, link.next);
        }
    }

    pub fn chunks(&self) -> impl Iterator<Item = (ChunkPos, i16)> + '_ {
        self.columns.iter().flat_map(|(&chunk, storeys)| storeys.iter().map(move |(storey, _)| (chunk, *storey)))
    }

    /// The storeys of a chunk that hold, or have held, a claim.
    pub fn storeys(&self, chunk: ChunkPos) -> impl Iterator<Item = i16> + '_ {
        self.columns.get(&chunk).into_iter().flatten().map(|(storey, _)| *storey)
    }

    #[inline(always)]
    fn heads(&self, chunk: ChunkPos, storey: i16) -> Option<&Heads> {
        let storeys = self.columns.get(&chunk)?;
        storeys.binary_search_by_key(&storey, |(storey, _)| *storey).ok().map(|index| &storeys[index].1)
    }

    #[inline(always)]
    pub fn claims_on(&self, cell: Cell, storey: i16) -> Claims<'_> {
        let head = self.heads(ChunkPos::of(cell), storey).map_or(END, |heads| heads[ChunkPos::index_of(cell)]);
        Claims { store: self, next: head }
    }

    pub fn of_chunk(&self, chunk: ChunkPos, storey: i16) -> impl Iterator<Item = &Piece> {
        let heads = self.heads(chunk, storey).into_iter().flat_map(|heads| heads.iter());
        let link = |index: u32| self.links.get(index as usize);
        let links = heads.flat_map(move |&head| std::iter::successors(link(head), move |current| link(current.next)));
        links.filter(|link| link.is_home).filter_map(|link| self.at_position(link.piece))
    }
}

/// `filter_map` collects in place, and `flatten` does not.
#[expect(clippy::filter_map_identity)]
fn compacted(pieces: Vec<Option<Piece>>) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = pieces.into_iter().filter_map(|piece| piece).collect();
    pieces.shrink_to_fit();
    pieces
}

fn head_of(columns: &mut FxHashMap<ChunkPos, SmallVec<[(i16, Heads); 2]>>, claim: Claim) -> &mut u32 {
    let storeys = columns.entry(ChunkPos::of(claim.cell)).or_default();
    let index = storeys.binary_search_by_key(&claim.storey, |(storey, _)| *storey).unwrap_or_else(|index| {
        storeys.insert(index, (claim.storey, Box::new([END; CHUNK_AREA])));
        index
    });
    &mut storeys[index].1[ChunkPos::index_of(claim.cell)]
}

/// The claims on one cell of one storey.
pub(super) struct Claims<'a> {
    store: &'a PieceStore,
    next: u32,
}

impl<'a> Iterator for Claims<'a> {
    type Item = (Part, &'a Piece);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let link = self.store.links.get(self.next as usize)?;
        self.next = link.next;
        Some((link.part, self.store.at_position(link.piece)?))
    }
}

//! From a piece's id to its position in the store.
//!
//! Ids are hashes already, so the tables hold nothing but positions. Each write to a large table misses the cache, and
//! one such write for each piece stalls the work around it. So new entries wait in a small table and move over
//! together, where their misses overlap.

use hashbrown::HashTable;

use crate::level::{Piece, PieceId};

const BATCH: usize = 1024;

#[derive(Clone, Default)]
pub(super) struct IdIndex {
    settled: HashTable<u32>,
    recent: HashTable<(PieceId, u32)>,
}

fn id_at(pieces: &[Option<Piece>], position: u32) -> u64 {
    pieces[position as usize].as_ref().map_or(0, |piece| piece.id.0)
}

impl IdIndex {
    pub fn len(&self) -> usize {
        self.settled.len() + self.recent.len()
    }

    pub fn reserve(&mut self, more: usize, pieces: &[Option<Piece>]) {
        if more >= BATCH {
            self.settled.reserve(more + self.recent.len(), |&position| id_at(pieces, position));
        }
    }

    pub fn get(&self, id: PieceId, pieces: &[Option<Piece>]) -> Option<u32> {
        let settled = || self.settled.find(id.0, |&position| id_at(pieces, position) == id.0);
        self.recent.find(id.0, |entry| entry.0 == id).map(|entry| &entry.1).or_else(settled).copied()
    }

    pub fn bring_near(&self, ids: &[PieceId]) {
        if self.settled.len() >= BATCH {
            std::hint::black_box(ids.iter().filter(|id| self.settled.find(id.0, |_| true).is_some()).count());
        }
    }

    /// The piece must be at its position already.
    pub fn insert(&mut self, id: PieceId, position: u32, pieces: &[Option<Piece>]) {
        self.recent.insert_unique(id.0, (id, position), |entry| entry.0.0);
        if self.recent.len() >= BATCH {
            for (id, position) in self.recent.drain() {
                self.settled.insert_unique(id.0, position, |&position| id_at(pieces, position));
            }
        }
    }

    pub fn remove(&mut self, id: PieceId, pieces: &[Option<Piece>]) -> Option<u32> {
        if let Ok(entry) = self.recent.find_entry(id.0, |entry| entry.0 == id) {
            return Some(entry.remove().0.1);
        }
        Some(self.settled.find_entry(id.0, |&position| id_at(pieces, position) == id.0).ok()?.remove().0)
    }
}

//! From a piece's id to its position in the store.
//!
//! In a large level each lookup misses the cache, so an entry holds part of its id's hash beside the position, and
//! the next entries to try follow it. Finding, adding and removing then read one place, which can be fetched ahead.
//! A general table keeps the two apart, and has to read every piece in order to grow.

use rustc_hash::FxHashMap;

use super::pages::copy_with_room;
use super::{LOOK_AHEAD, prefer_huge_pages};
use crate::level::{Piece, PieceId};

#[derive(Default)]
pub(super) struct IdIndex {
    /// The hash in the high half, and one more than the position in the low half.
    entries: Vec<u64>,
    len: usize,
}

impl Clone for IdIndex {
    fn clone(&self) -> Self {
        Self { entries: copy_with_room(&self.entries), len: self.len }
    }
}

const VACANT: u64 = 0;

/// Ids that were typed into a file need not be evenly spread.
fn hash_of(id: PieceId) -> u32 {
    ((id.0 ^ id.0 >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

fn hash_in(entry: u64) -> u32 {
    (entry >> 32) as u32
}

fn position_in(entry: u64) -> u32 {
    entry as u32 - 1
}

impl IdIndex {
    /// With the next free id for each position whose piece has one that is taken.
    pub fn of(pieces: &[Piece]) -> (Self, FxHashMap<u32, PieceId>) {
        let (mut index, mut renamed) = (Self::default(), FxHashMap::default());
        index.reserve(pieces.len());
        // Where each chain of taken ids has got to, so that many copies of one line cost no more than distinct ones.
        let mut last_tried = FxHashMap::default();
        for (position, piece) in pieces.iter().enumerate() {
            if position.is_multiple_of(LOOK_AHEAD) {
                index.bring_near(pieces[position..].iter().take(LOOK_AHEAD).map(|piece| piece.id));
            }
            let id_at = |at: u32| renamed.get(&at).copied().unwrap_or(pieces[at as usize].id);
            let is_taken = |id| index.get(id, |at| id_at(at) == id).is_some();
            let mut id = piece.id;
            if is_taken(id) {
                let tried = last_tried.entry(id).or_insert(id);
                while is_taken(*tried) {
                    *tried = tried.next();
                }
                id = *tried;
                renamed.insert(position as u32, id);
            }
            index.insert(id, position as u32);
        }
        (index, renamed)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.entries.len() as u64) >> 32) as usize
    }

    fn after(&self, index: usize) -> usize {
        if index + 1 == self.entries.len() { 0 } else { index + 1 }
    }

    /// At most four fifths of the entries are ever in use.
    #[inline]
    pub fn reserve(&mut self, more: usize) {
        if (self.len + more) * 5 > self.entries.len() * 4 {
            self.grow(((self.len + more) * 3 / 2).max(self.len * 2) + 8);
        }
    }

    fn grow(&mut self, size: usize) {
        let old = std::mem::replace(&mut self.entries, vec![VACANT; size]);
        prefer_huge_pages(&mut self.entries);
        old.into_iter().filter(|&entry| entry != VACANT).for_each(|entry| self.put(entry));
    }

    #[inline]
    fn put(&mut self, entry: u64) {
        let mut index = self.home(hash_in(entry));
        while self.entries[index] != VACANT {
            index = self.after(index);
        }
        self.entries[index] = entry;
    }

    #[inline]
    fn find(&self, id: PieceId, is_at: impl Fn(u32) -> bool) -> Option<usize> {
        let hash = hash_of(id);
        let mut index = self.home(hash);
        loop {
            let entry = self.entries.get(index).copied().filter(|&entry| entry != VACANT)?;
            if hash_in(entry) == hash && is_at(position_in(entry)) {
                return Some(index);
            }
            index = self.after(index);
        }
    }

    /// `is_at` says whether the piece at a position is the one.
    #[inline]
    pub fn get(&self, id: PieceId, is_at: impl Fn(u32) -> bool) -> Option<u32> {
        self.find(id, is_at).map(|index| position_in(self.entries[index]))
    }

    /// Reads the ids' entries together, so that their misses overlap.
    pub fn bring_near(&self, ids: impl Iterator<Item = PieceId>) {
        let entry = |index: usize| self.entries.get(index).copied().unwrap_or(VACANT);
        // A search often runs on into the next line of the cache.
        let read = ids.map(|id| self.home(hash_of(id))).map(|home| entry(home) ^ entry(home + 5));
        std::hint::black_box(read.fold(0, |all, entry| all ^ entry));
    }

    #[inline]
    pub fn insert(&mut self, id: PieceId, position: u32) {
        self.reserve(1);
        self.put(u64::from(hash_of(id)) << 32 | u64::from(position + 1));
        self.len += 1;
    }

    pub fn remove(&mut self, id: PieceId, is_at: impl Fn(u32) -> bool) -> Option<u32> {
        let mut hole = self.find(id, is_at)?;
        let (position, size, mut index) = (position_in(self.entries[hole]), self.entries.len(), self.after(hole));
        // An entry that was put past the hole moves back into it, or a search would stop short.
        while let entry @ 1.. = self.entries[index] {
            let steps_from = |start: usize| if start <= index { index - start } else { index + size - start };
            if steps_from(self.home(hash_in(entry))) >= steps_from(hole) {
                (self.entries[hole], hole) = (entry, index);
            }
            index = self.after(index);
        }
        (self.entries[hole], self.len) = (VACANT, self.len - 1);
        Some(position)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn it_agrees_with_a_map_through_growth_and_removal() {
        let (mut index, mut map, mut random) = (IdIndex::default(), HashMap::new(), fastrand::Rng::with_seed(1));
        for step in 0..50_000 {
            let position = random.u32(0..8 + step / 50);
            let (id, is_at) = (PieceId(u64::from(position) << (position % 3 * 20)), |other| other == position);
            assert_eq!(index.get(id, is_at), map.get(&id).copied());
            match map.remove(&id) {
                Some(_) => assert_eq!(index.remove(id, is_at), Some(position)),
                None => (index.insert(id, position), map.insert(id, position)).0,
            }
            assert_eq!(index.len(), map.len());
        }
    }
}

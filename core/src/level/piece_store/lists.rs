//! The claims on each cell, as a list. A piece has a claim for each cell or edge that it takes.
//!
//! A list's last claim stands where the pointer to it would, so the many cells with one claim need no link.

use super::pages::{copy_with_room, reserve};
use crate::grid::{Axis, Side};
use crate::level::Part;

/// Enough for four times the pieces that a level file may hold.
const PIECE_BITS: u32 = 26;
const HOME: u32 = 1 << 30;
const LINKED: u32 = 1 << 31;

/// The last three are never used, and spare a check of the index.
const PARTS: [Part; 16] = {
    use Part::*;
    let ([north, east, south, west], [x, z]) = (Side::ALL, [Axis::X, Axis::Z]);
    [
        Cell,
        Corner,
        Ridge,
        Free,
        Opening,
        Edge(x),
        Edge(z),
        Top(x),
        Top(z),
        Face(north),
        Face(east),
        Face(south),
        Face(west),
        Cell,
        Cell,
        Cell,
    ]
};

/// One claim.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Entry(u32);

impl Entry {
    /// `is_home` is for the piece's first claim.
    #[inline(always)]
    pub fn new(piece: u32, part: Part, is_home: bool) -> Self {
        assert!(piece < 1 << PIECE_BITS, "a level holds at most 67,108,864 pieces");
        let part = PARTS.iter().position(|known| *known == part).expect("every part is listed") as u32;
        Self(piece | part << PIECE_BITS | if is_home { HOME } else { 0 })
    }

    /// Its position in the store.
    #[inline(always)]
    pub fn piece(self) -> u32 {
        self.0 & ((1 << PIECE_BITS) - 1)
    }

    #[inline(always)]
    pub fn part(self) -> Part {
        PARTS[(self.0 >> PIECE_BITS) as usize % PARTS.len()]
    }

    pub fn is_home(self) -> bool {
        self.0 & HOME != 0
    }
}

/// Nothing, one entry, or the position of a link.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct List(u32);

impl List {
    pub const EMPTY: Self = Self(u32::MAX);

    /// An empty list's is past every link.
    #[inline(always)]
    fn link(self) -> Option<usize> {
        (self.0 & LINKED != 0).then_some((self.0 & !LINKED) as usize)
    }
}

#[derive(Default)]
pub(super) struct Lists {
    /// Each with the rest of its list, which is never empty.
    links: Vec<(Entry, List)>,
    vacant: Vec<u32>,
}

impl Clone for Lists {
    fn clone(&self) -> Self {
        Self { links: copy_with_room(&self.links), vacant: self.vacant.clone() }
    }
}

impl Lists {
    #[inline(always)]
    pub fn split_first(&self, list: List) -> Option<(Entry, List)> {
        match list.link() {
            Some(link) => self.links.get(link).copied(),
            None => Some((Entry(list.0), List::EMPTY)),
        }
    }

    pub fn iter(&self, list: List) -> impl Iterator<Item = Entry> {
        std::iter::successors(self.split_first(list), |&(_, rest)| self.split_first(rest)).map(|(entry, _)| entry)
    }

    #[inline(always)]
    pub fn push(&mut self, list: &mut List, entry: Entry) {
        if *list == List::EMPTY {
            *list = List(entry.0);
        } else if let Some(vacant) = self.vacant.pop() {
            self.links[vacant as usize] = (entry, std::mem::replace(list, List(vacant | LINKED)));
        } else {
            reserve(&mut self.links, 1);
            self.links.push((entry, std::mem::replace(list, List(self.links.len() as u32 | LINKED))));
        }
    }

    /// The first entry takes the place of the one that goes.
    pub fn remove(&mut self, list: &mut List, entry: Entry) {
        let Some(steps) = self.iter(*list).position(|own| own == entry) else { return };
        let Some(first) = list.link() else { return *list = List::EMPTY };
        let (moved, mut link) = (self.links[first].0, first);
        for _ in 0..steps {
            match self.links[link].1.link() {
                Some(next) => link = next,
                None => (self.links[link].1, link) = (List(moved.0), first),
            }
        }
        self.links[link].0 = moved;
        *list = self.links[first].1;
        self.vacant.push(first as u32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_agree_with_sets_through_pushes_and_removals() {
        let (mut lists, mut random) = (Lists::default(), fastrand::Rng::with_seed(1));
        let mut pairs = [(); 3].map(|()| (List::EMPTY, std::collections::BTreeSet::new()));
        for _ in 0..20_000 {
            let ((list, set), piece) = (&mut pairs[random.usize(..3)], random.u32(..5));
            let entry = Entry::new(piece, Part::Free, piece == 0);
            if random.bool() {
                set.remove(&piece);
                lists.remove(list, entry);
            } else if set.insert(piece) {
                lists.push(list, entry);
            }
            let mut listed: Vec<_> = lists.iter(*list).map(Entry::piece).collect();
            listed.sort_unstable();
            assert!(listed.iter().eq(set.iter()));
        }
        assert!(lists.links.len() <= 3 * 4);
    }
}

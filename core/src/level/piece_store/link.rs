//! One claim in a cell's list, in eight bytes. A piece has one for each cell or edge that it takes.

use crate::grid::{Axis, Side};
use crate::level::Part;

/// Enough for eight times the pieces that a level file may hold.
const PIECE_BITS: u32 = 27;
const HOME: u32 = 1 << 31;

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

#[derive(Clone, Copy)]
pub(super) struct Link {
    bits: u32,
    pub next: u32,
}

impl Link {
    /// `is_home` is for the piece's first claim.
    #[inline(always)]
    pub fn new(piece: u32, part: Part, is_home: bool, next: u32) -> Self {
        assert!(piece < 1 << PIECE_BITS, "a level holds at most 134,217,728 pieces");
        let part = PARTS.iter().position(|known| *known == part).expect("every part is listed") as u32;
        Self { bits: piece | part << PIECE_BITS | if is_home { HOME } else { 0 }, next }
    }

    /// Its position in the store.
    #[inline(always)]
    pub fn piece(self) -> u32 {
        self.bits & ((1 << PIECE_BITS) - 1)
    }

    #[inline(always)]
    pub fn part(self) -> Part {
        PARTS[(self.bits >> PIECE_BITS) as usize % PARTS.len()]
    }

    pub fn is_home(self) -> bool {
        self.bits & HOME != 0
    }
}

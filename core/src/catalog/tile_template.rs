//! Common layouts of tile sheets, which mark a whole set at once.

use super::{Matching, Pattern, TileKey, TileSetSpec};

/// A well-known arrangement of the tiles in a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Sides16,
    Corners16,
    /// Seven by seven, with a lone cell at the top left and plain background in two more corners.
    Blob47,
    /// Twelve by four, with one gap.
    Wide47,
}

/// The place of each bit of a mask: clockwise from north.
const PLACES: [usize; 8] = [1, 2, 5, 8, 7, 6, 3, 0];
const BACKGROUND: i16 = -1;

const SIDES: [i16; 16] = [16, 20, 84, 80, 17, 21, 85, 81, 1, 5, 69, 65, 0, 4, 68, 64];
const CORNERS: [i16; 16] = [32, 10, 168, 40, 136, 42, 170, 162, 2, 130, 138, 160, BACKGROUND, 8, 34, 128];
#[rustfmt::skip]
const BLOB: [i16; 49] = [
    0, 4, 92, 124, 116, 80, BACKGROUND,
    16, 20, 87, 223, 241, 21, 64,
    29, 117, 85, 71, 221, 125, 112,
    31, 253, 113, 28, 127, 247, 209,
    23, 199, 213, 95, 255, 245, 81,
    5, 84, 93, 119, 215, 193, 17,
    BACKGROUND, 1, 7, 197, 69, 68, 65,
];
#[rustfmt::skip]
const WIDE: [i16; 48] = [
    16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112,
    17, 21, 85, 81, 29, 127, 253, 113, 31, 119, BACKGROUND, 245,
    1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241,
    0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193,
];

impl Template {
    pub const ALL: [Self; 4] = [Self::Sides16, Self::Corners16, Self::Blob47, Self::Wide47];

    pub fn label(self) -> &'static str {
        ["16 sides", "16 corners", "47 in 7×7", "47 in 12×4"][self as usize]
    }

    /// Columns and rows.
    pub fn size(self) -> (u16, u16) {
        [(4, 4), (4, 4), (7, 7), (12, 4)][self as usize]
    }

    /// Marks the tiles from `first` toward the right and down as terrain number `inside` on number `outside`.
    pub fn apply(self, set: &mut TileSetSpec, first: (u16, u16), inside: u8, outside: u8) {
        let (matching, masks): (_, &[i16]) = match self {
            Self::Sides16 => (Matching::Sides, &SIDES),
            Self::Corners16 => (Matching::Corners, &CORNERS),
            Self::Blob47 => (Matching::Both, &BLOB),
            Self::Wide47 => (Matching::Both, &WIDE),
        };
        set.matching = matching;
        let columns = self.size().0;
        for (index, &mask) in (0..).zip(masks) {
            let mut pattern = Pattern([outside; 9]);
            if mask != BACKGROUND {
                pattern.0[Pattern::CENTRE] = inside;
                (0..8).filter(|bit| mask >> bit & 1 == 1).for_each(|bit| pattern.0[PLACES[bit]] = inside);
            } else if outside == 0 || self == Self::Wide47 {
                continue;
            }
            let key = TileKey::At(first.0.saturating_add(index % columns), first.1.saturating_add(index / columns));
            set.tile_mut(key).pattern = Some(pattern.reduced(matching));
        }
    }
}

//! What a tile shows at its corners, sides and centre, and what a cell's neighbours ask of it.
//!
//! A corner or side is decided by the cells that share it and by nothing else, so two tiles that meet always agree.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Orientation;

/// Nine places in reading order, north first. Each is a position in the set's `terrains`, from 1, or 0 for anything
/// outside the set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Pattern(pub [u8; 9]);

/// Which places of a [`Pattern`] a tile set tells apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Matching {
    /// Roads and rivers: 16 tiles.
    Sides,
    /// Areas that spread half a cell over their neighbours: 16 tiles.
    Corners,
    /// Areas and paths alike: 47 tiles.
    #[default]
    Both,
}

impl Matching {
    pub const ALL: [Self; 3] = [Self::Sides, Self::Corners, Self::Both];

    /// Whether that place of a pattern counts.
    pub fn uses(self, place: usize) -> bool {
        let is_corner = matches!(place, 0 | 2 | 6 | 8);
        self == Self::Both || is_corner == (self == Self::Corners)
    }

    /// The pattern for the middle one of nine cells. Where they differ, the later terrain takes a corner of a
    /// `Corners` set, and the earlier one takes what is shared in the others.
    #[inline]
    pub fn wanted(self, [nw, n, ne, w, c, e, sw, s, se]: [u8; 9]) -> Pattern {
        if self == Self::Corners {
            let [n, s] = [n.max(c), s.max(c)];
            let corner = |a: u8, b: u8, c: u8| a.max(b).max(c);
            return Pattern([corner(nw, n, w), 0, corner(ne, n, e), 0, 0, 0, corner(sw, s, w), 0, corner(se, s, e)]);
        }
        let [n, w, e, s] = [n.min(c), w.min(c), e.min(c), s.min(c)];
        let corner = |a: u8, b: u8, c: u8| if self == Self::Both { a.min(b).min(c) } else { 0 };
        Pattern([corner(nw, n, w), n, corner(ne, n, e), w, c, e, corner(sw, s, w), s, corner(se, s, e)])
    }
}

impl Pattern {
    pub const CENTRE: usize = 4;

    /// With 0 in the places that `matching` ignores.
    pub fn reduced(self, matching: Matching) -> Self {
        Self(std::array::from_fn(|place| if matching.uses(place) { self.0[place] } else { 0 }))
    }

    /// Those in the places that `matching` uses.
    pub fn values(self, matching: Matching) -> impl Iterator<Item = u8> + Clone {
        (0..9).filter(move |&place| matching.uses(place)).map(move |place| self.0[place])
    }

    pub fn turned(self, orientation: Orientation) -> Self {
        let mut turned = self;
        for (place, value) in self.0.into_iter().enumerate() {
            let to = orientation.apply(Vec2::new((place % 3) as f32, (place / 3) as f32) - 1.0) + 1.0;
            turned.0[to.y as usize * 3 + to.x as usize] = value;
        }
        turned
    }

    /// A wrong centre is worse than any wrong sides, and a wrong side than any wrong corners.
    pub fn distance(self, other: Self) -> u32 {
        const COSTS: [u32; 9] = [1, 5, 1, 5, 25, 5, 1, 5, 1];
        (0..9).filter(|&place| self.0[place] != other.0[place]).map(|place| COSTS[place]).sum()
    }

    /// The places of each value, given its name.
    pub(super) fn describe(self, matching: Matching, name: impl Fn(u8) -> String) -> String {
        const PLACES: [&str; 9] = ["NW", "N", "NE", "W", "centre", "E", "SW", "S", "SE"];
        let mut values: Vec<u8> = self.values(matching).collect();
        values.sort_unstable_by(|a, b| b.cmp(a));
        values.dedup();
        let clause = |value: u8| {
            let places = (0..9).filter(|&place| matching.uses(place) && self.0[place] == value);
            format!("{} at {}", name(value), places.map(|place| PLACES[place]).collect::<Vec<_>>().join(", "))
        };
        values.into_iter().map(clause).collect::<Vec<_>>().join("; ")
    }
}

//! Which tiles of a set show which pattern. Nothing here depends on the order in which they are listed.

use std::collections::{BTreeMap, BTreeSet};

use super::{Matching, Orientation, Pattern, Tile, TileSetSpec};

/// Finds the tiles of one set by the pattern that they show.
pub struct TileTable {
    matching: Matching,
    terrains: u8,
    /// Tiles with their weights.
    variants: BTreeMap<Pattern, Vec<(Tile, f32)>>,
    has_outside: bool,
}

impl TileTable {
    pub fn new(spec: &TileSetSpec) -> Self {
        let is_allowed = |way: &Orientation| match (spec.turn, spec.flip) {
            (true, flip) => flip || !way.flip_x(),
            (false, true) => way.yaw() % 180 == 0,
            (false, false) => *way == Orientation::UPRIGHT,
        };
        let mut variants = BTreeMap::<_, Vec<_>>::new();
        for tile in spec.tiles.iter().filter(|tile| tile.weight > 0.0) {
            let Some(pattern) = tile.pattern.map(|pattern| pattern.reduced(spec.matching)) else { continue };
            let ways: Vec<_> = Orientation::all().filter(is_allowed).map(|way| (way, pattern.turned(way))).collect();
            // A symmetric tile fits in several ways, which share its weight.
            let alike = ways.iter().filter(|(_, turned)| *turned == pattern).count();
            for (way, turned) in ways {
                let variant = (Tile::new(spec.owner(), tile.tile).turned(way), tile.weight / alike as f32);
                variants.entry(turned).or_default().push(variant);
            }
        }
        variants.values_mut().for_each(|tiles| tiles.sort_unstable_by_key(|(tile, _)| *tile));
        let has_outside = variants.keys().any(|pattern| pattern.values(spec.matching).any(|value| value == 0));
        Self { matching: spec.matching, terrains: spec.terrains.len().min(254) as u8, variants, has_outside }
    }

    /// A set with no patterns is only for stamping.
    pub fn is_empty(&self) -> bool {
        self.variants.is_empty()
    }

    /// The pattern that the middle one of nine cells needs from this set, if it needs any.
    #[inline]
    pub fn wanted(&self, cells: [u8; 9]) -> Option<Pattern> {
        if self.matching == Matching::Corners {
            let takes_part = cells[Pattern::CENTRE] != 0 || (self.has_outside && cells != [0; 9]);
            return takes_part.then(|| self.matching.wanted(cells));
        }
        // A set with no art for its outer border runs straight up to whatever is outside it.
        let outside = if self.has_outside { 0 } else { u8::MAX };
        (cells[Pattern::CENTRE] != 0).then(|| self.matching.wanted(cells.map(|v| if v == 0 { outside } else { v })))
    }

    /// The tiles that show the pattern or, if none does, the nearest one; and the pattern that they show.
    pub fn nearest(&self, wanted: Pattern) -> Option<(Pattern, &[(Tile, f32)])> {
        let closest = || self.variants.iter().min_by_key(|(pattern, _)| pattern.distance(wanted));
        self.variants.get_key_value(&wanted).or_else(closest).map(|(pattern, tiles)| (*pattern, tiles.as_slice()))
    }

    /// The patterns that painting can ask for and the set lacks, between each two terrains that share a tile. A
    /// terrain that shares none is tried against the background.
    pub fn missing(&self) -> Vec<Pattern> {
        let mut pairs = BTreeSet::new();
        for values in self.variants.keys().map(|pattern| pattern.values(self.matching)) {
            pairs.extend(values.clone().flat_map(|a| values.clone().filter(move |&b| a < b).map(move |b| (a, b))));
        }
        let background = u8::from(!self.has_outside);
        for terrain in 1..=self.terrains {
            if !pairs.iter().any(|&(a, b)| a == terrain || b == terrain) {
                pairs.insert((background, terrain));
            }
        }
        let neighbourhoods = pairs.into_iter().flat_map(|(a, b)| {
            (0..512).map(move |bits| std::array::from_fn(|place| if bits >> place & 1 == 1 { b } else { a }))
        });
        let wanted: BTreeSet<Pattern> = neighbourhoods.filter_map(|cells| self.wanted(cells)).collect();
        wanted.into_iter().filter(|pattern| !self.variants.contains_key(pattern)).collect()
    }
}

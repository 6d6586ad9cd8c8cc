//! Wang sets as terrains and patterns.

use rustc_hash::{FxHashMap, FxHashSet};
use ustr::{Ustr, ustr};

use super::element::Element;
use super::sets::Set;
use crate::catalog::{Definition, Matching, Pattern, TerrainSpec, TileSetSpec, TileSpec};

/// The place in a pattern of each number of a Wang id, which runs clockwise from the top.
pub(super) const PLACES: [usize; 8] = [1, 2, 5, 8, 7, 6, 3, 0];
pub(super) const TYPES: [(&str, Matching); 3] =
    [("corner", Matching::Corners), ("edge", Matching::Sides), ("mixed", Matching::Both)];
const MOST_COLORS: usize = 254;

struct WangSet<'e> {
    name: &'e str,
    matching: Matching,
    colors: Vec<&'e Element<'e>>,
    tiles: Vec<(u32, Pattern)>,
}

fn pattern(places: &[usize], numbers: impl Iterator<Item = u8>) -> Pattern {
    let mut pattern = Pattern::default();
    places.iter().zip(numbers).for_each(|(&place, number)| pattern.0[place] = number);
    pattern
}

fn wang_sets<'e>(set: &'e Element) -> impl Iterator<Item = WangSet<'e>> {
    let current = set.inside("wangsets").map(|wang| {
        let tile = |tile: &Element| {
            let numbers = tile.get("wangid")?.split(',').map(|number| number.trim().parse().unwrap_or(0));
            Some((tile.whole("tileid")?, pattern(&PLACES, numbers)))
        };
        WangSet {
            name: wang.word("name").unwrap_or("terrains"),
            matching: TYPES.iter().find(|(name, _)| wang.get("type") == Some(name)).map_or(Matching::Both, |it| it.1),
            colors: wang.all("wangcolor").take(MOST_COLORS).collect(),
            tiles: wang.all("wangtile").filter_map(tile).collect(),
        }
    });
    // Before Tiled 1.5, each tile listed the terrains at its corners, from 0.
    let cornered = |tile: &Element| {
        let numbers =
            tile.get("terrain")?.split(',').map(|it| it.trim().parse().map_or(0, |it: u8| it.wrapping_add(1)));
        Some((tile.whole("id")?, pattern(&[0, 2, 6, 8], numbers)))
    };
    let old = WangSet {
        name: "terrains",
        matching: Matching::Corners,
        colors: set.inside("terraintypes").take(MOST_COLORS).collect(),
        tiles: set.all("tile").filter_map(cornered).collect(),
    };
    current.chain([old]).filter(|wang| !wang.colors.is_empty() && !wang.tiles.is_empty())
}

/// The set and its terrains. A tile set has one list of terrains, so each further Wang set is a set of its own.
pub(super) fn definitions(set: &Set, plain: TileSetSpec, taken: &mut FxHashSet<Ustr>) -> Vec<Definition> {
    let mut free = |wanted: String| {
        let numbered = (2..).map(|number| format!("{wanted}_{number}"));
        [wanted.clone()]
            .into_iter()
            .chain(numbered)
            .map(|id| ustr(&id))
            .find(|&id| taken.insert(id))
            .unwrap_or_default()
    };
    let chance = |tile: &Element| Some((tile.whole("id")?, tile.number("probability")?.clamp(0.0, 1e6) as f32));
    let chances: FxHashMap<u32, f32> = set.element.all("tile").filter_map(chance).collect();
    let allows = |key| set.element.child("transformations").and_then(|it| it.flag(key)) == Some(true);
    let (mut specs, mut terrains) = (Vec::new(), Vec::new());
    for wang in wang_sets(&set.element) {
        let mut spec = TileSetSpec { matching: wang.matching, ..plain.clone() };
        (spec.turn, spec.flip) = (allows("rotate"), allows("hflip") && allows("vflip"));
        if !specs.is_empty() {
            spec.name = Some(format!("{}: {}", plain.display_name(), wang.name));
            (spec.id, spec.tiles_of) = (free(format!("{}/{}", set.id, wang.name)), Some(set.id));
        }
        for (color, number) in wang.colors.iter().zip(1..) {
            let name = color.word("name").map_or_else(|| format!("{} {number}", wang.name), str::to_owned);
            let plain = TerrainSpec::new(free(format!("{}/{name}", spec.id)));
            spec.terrains.push(plain.id);
            let terrain = TerrainSpec { name: Some(name), color: color.color("color").unwrap_or(plain.color), ..plain };
            terrains.push(Definition::Terrain(Box::new(terrain)));
        }
        let mut listed: FxHashMap<_, _> = spec.tiles.iter().enumerate().map(|(at, tile)| (tile.tile, at)).collect();
        for (number, mut pattern) in wang.tiles {
            // Tiled has no centre. What cells share goes to the earliest terrain, so the latest is the cell's own.
            let latest = pattern.values(wang.matching).max().unwrap_or(0);
            pattern.0[Pattern::CENTRE] = latest;
            if (1..=spec.terrains.len()).contains(&latest.into()) {
                let index = *listed.entry(set.key(number)).or_insert_with_key(|&key| {
                    spec.tiles.push(TileSpec::new(key));
                    spec.tiles.len() - 1
                });
                spec.tiles[index].pattern = Some(pattern.reduced(wang.matching));
                spec.tiles[index].weight = chances.get(&number).copied().unwrap_or(1.0);
            }
        }
        specs.push(spec);
    }
    specs.extend(specs.is_empty().then_some(plain));
    specs.into_iter().map(|spec| Definition::TileSet(Box::new(spec))).chain(terrains).collect()
}

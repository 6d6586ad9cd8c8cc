//! A set of image tiles as a `TileSet` resource, with terrain bits so that it can be painted with in Godot too.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, Vec2};

use super::library::Library;
use super::text::{Sections, call, color, file_stem, quoted, set as put};
use crate::catalog::{Catalog, Matching, Orientation, Pattern, Tile, TileKey, TileSet};
use crate::model::Color;

/// For the places of a pattern. The centre is not a peering bit.
const PEERING_BITS: [&str; 9] = [
    "top_left_corner",
    "top_side",
    "top_right_corner",
    "left_side",
    "",
    "right_side",
    "bottom_left_corner",
    "bottom_side",
    "bottom_right_corner",
];

pub(super) struct Written {
    pub path: String,
    /// Each tile's source, column and row.
    pub places: BTreeMap<TileKey, [u16; 3]>,
}

/// Each way that a tile lies is an alternative of its own, because a cell's flip flags do not turn terrain bits.
pub(super) fn alternative(orientation: Orientation) -> u16 {
    (orientation.yaw() / 90) as u16 + 4 * u16::from(orientation.flip_x())
}

pub(super) fn cell_pixels(set: &TileSet) -> IVec2 {
    glam::UVec2::from(set.spec.cell_pixels.or(set.spec.tile_size).unwrap_or((1, 1))).as_ivec2()
}

pub(super) fn write(
    catalog: &Catalog,
    set: &TileSet,
    used: &BTreeSet<Tile>,
    library: &mut Library,
) -> Result<Written, String> {
    let (spec, mut file, mut places) = (&set.spec, Sections::default(), BTreeMap::new());
    let (mut sheet_tiles, mut taken, mut sources) = (String::new(), BTreeSet::new(), Vec::new());
    let keys: BTreeSet<_> = spec.tiles.iter().map(|tile| tile.tile).chain(used.iter().map(|tile| tile.key)).collect();
    for (key, picture) in keys.into_iter().filter_map(|key| Some((key, set.picture(key)?))) {
        let size = [picture.image.width, picture.image.height];
        if let TileKey::At(column, row) = key {
            let (columns, rows) = set.listed(key).and_then(|tile| tile.span).unwrap_or((1, 1));
            let covered: Vec<_> =
                (column..column + columns).flat_map(|x| (row..row + rows).map(move |y| (x, y))).collect();
            if !covered.iter().any(|place| taken.contains(place)) {
                taken.extend(covered);
                put(&mut sheet_tiles, &format!("{column}:{row}/size_in_atlas"), call("Vector2i", [columns, rows]));
                sheet_tiles += &alternatives(set, key, &format!("{column}:{row}"), size, used);
                places.insert(key, [0, column, row]);
            }
        } else {
            let (texture, tiles) =
                (library.texture(&picture.image, &mut file)?, alternatives(set, key, "0:0", size, used));
            let id = sources.len() as u16 + 1;
            sources
                .push((id, format!("texture = {texture}\ntexture_region_size = {}\n{tiles}", call("Vector2i", size))));
            places.insert(key, [id, 0, 0]);
        }
    }
    if let Some((sheet, (width, height))) = set.sheet().zip(spec.tile_size) {
        let mut text = String::new();
        put(&mut text, "texture", library.texture(&sheet, &mut file)?);
        put(&mut text, "margins", call("Vector2i", [spec.margin; 2]));
        put(&mut text, "separation", call("Vector2i", [spec.spacing; 2]));
        put(&mut text, "texture_region_size", call("Vector2i", [width, height]));
        sources.insert(0, (0, text + &sheet_tiles));
    }
    file.body += "\n[resource]\n";
    file.set("tile_size", call("Vector2i", cell_pixels(set).to_array()));
    let mode = match spec.matching {
        Matching::Both => 0,
        Matching::Corners => 1,
        Matching::Sides => 2,
    };
    file.set("terrain_set_0/mode", mode);
    for (index, &id) in spec.terrains.iter().enumerate() {
        let Color([red, green, blue, _]) = catalog.terrain(id).map(|terrain| terrain.color).unwrap_or_default();
        file.set(&format!("terrain_set_0/terrain_{index}/name"), quoted(&id));
        file.set(&format!("terrain_set_0/terrain_{index}/color"), color(Color::rgb(red, green, blue)));
    }
    for (id, properties) in sources {
        let source = file.resource("TileSetAtlasSource", &properties);
        file.set(&format!("sources/{id}"), source);
    }
    let path =
        library.add(&format!("tiles_{}.tres", file_stem(&spec.id)), file.generated("gd_resource type=\"TileSet\""));
    Ok(Written { path, places })
}

/// The ways in which the tile may lie or does lie.
fn alternatives(set: &TileSet, key: TileKey, place: &str, [width, height]: [u32; 2], used: &BTreeSet<Tile>) -> String {
    let (spec, listed, mut text) = (&set.spec, set.listed(key), String::new());
    let pattern = listed.and_then(|tile| tile.pattern);
    for way in Orientation::all() {
        let is_turn_allowed = spec.turn || way.yaw() == 0 || (spec.flip && way.yaw() == 180);
        let is_allowed = is_turn_allowed && (spec.flip || !way.flip_x());
        let is_used = used.contains(&Tile::new(spec.id, key).turned(way));
        if !(way == Orientation::UPRIGHT || is_used || (is_allowed && pattern.is_some())) {
            continue;
        }
        let tile = format!("{place}/{}", alternative(way));
        put(&mut text, &tile, 0);
        let mut put = |property: &str, value: String| put(&mut text, &format!("{tile}/{property}"), value);
        // Godot transposes first, and then flips.
        let (diagonal, is_transposed) = (way.apply(Vec2::ONE), way.apply(Vec2::X).x == 0.0);
        for (flag, is_on) in [("flip_h", diagonal.x < 0.0), ("flip_v", diagonal.y < 0.0), ("transpose", is_transposed)]
        {
            if is_on {
                put(flag, true.to_string());
            }
        }
        // Godot centres a large tile on its cell, where ours reaches north and east.
        let spare = (way.apply(Vec2::new(width as f32, height as f32)).abs().as_ivec2() - cell_pixels(set)) / 2;
        if spare != IVec2::ZERO {
            put("texture_origin", call("Vector2i", [-spare.x, spare.y]));
        }
        let Some(pattern) = pattern.map(|pattern| pattern.turned(way)) else { continue };
        let weight = listed.filter(|_| is_allowed).map_or(0.0, |tile| tile.weight);
        put("terrain_set", 0.to_string());
        put("terrain", (i32::from(centre(pattern, spec.matching)) - 1).to_string());
        put("probability", format!("{weight:?}"));
        for at in (0..9).filter(|&at| at != Pattern::CENTRE && spec.matching.uses(at) && pattern.0[at] != 0) {
            put(&format!("terrains_peering_bit/{}", PEERING_BITS[at]), (pattern.0[at] - 1).to_string());
        }
    }
    text
}

/// Godot needs a centre, which a pattern of corners lacks. A painted terrain takes all four, so it is the earliest.
fn centre(pattern: Pattern, matching: Matching) -> u8 {
    if matching == Matching::Corners { pattern.values(matching).min().unwrap_or(0) } else { pattern.0[Pattern::CENTRE] }
}

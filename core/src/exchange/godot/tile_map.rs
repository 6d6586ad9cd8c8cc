//! Image terrain as `TileMapLayer` nodes: one for each tile set on each layer.

use std::collections::{BTreeMap, BTreeSet};

use ustr::Ustr;

use super::library::Library;
use super::text::{Sections, bytes, call, file_stem, node_name};
use super::tile_set::{self, alternative, cell_pixels};
use crate::catalog::{Tile, TileKey};
use crate::grid::Cell;
use crate::level::{Layer, View};
use crate::terrain::{Patch, resolve, terrain_chunks};

pub(super) fn write(
    view: View,
    layers: &[Layer],
    scene: &mut Sections,
    library: &mut Library,
    notes: &mut BTreeSet<String>,
) -> Result<(), String> {
    let maps = gather(view, layers, notes);
    if maps.is_empty() && layers.iter().all(|layer| layer.hidden) {
        return Ok(());
    }
    let mut sets = BTreeMap::new();
    for set in view.catalog().tile_sets() {
        let tiles = maps.iter().filter(|((_, id), _)| *id == set.spec.id).flat_map(|(_, cells)| cells);
        let used: BTreeSet<Tile> = tiles.map(|(_, tile)| *tile).collect();
        if !used.is_empty() {
            sets.insert(set.spec.id, (set, tile_set::write(view.catalog(), set, &used, library)?));
        }
    }
    scene.node("TileMaps", "Node2D", Some("."));
    let first_shown = maps.keys().find(|(layer, _)| !layers[*layer].hidden);
    let mut first_size = first_shown.map(|(_, id)| cell_pixels(sets[id].0).as_vec2());
    let mut opened = None;
    for ((layer, id), cells) in &maps {
        let (set, written) = &sets[id];
        // It starts with a version.
        let mut data = vec![0, 0];
        for (cell, tile) in cells {
            match (i16::try_from(cell.x), i16::try_from(cell.z), written.places.get(&tile.key)) {
                (Ok(x), Ok(y), Some(&[source, column, row])) => {
                    let words =
                        [x.cast_unsigned(), y.cast_unsigned(), source, column, row, alternative(tile.orientation)];
                    data.extend(words.into_iter().flat_map(u16::to_le_bytes));
                }
                (.., None) => {
                    _ = notes
                        .insert(format!("Tile {} of \"{id}\" overlaps another in its sheet, and is left out", tile.key))
                }
                _ => {
                    _ = notes
                        .insert("A tile map reaches 32,767 cells from the origin; tiles beyond are left out".into())
                }
            }
        }
        let (tile_set, size) = (scene.external("TileSet", &written.path), cell_pixels(set).as_vec2());
        let name = node_name_of(view, &layers[*layer]);
        if opened.replace(*layer) != Some(*layer) {
            scene.node(&name, "Node2D", Some("TileMaps"));
            if layers[*layer].hidden {
                scene.set("visible", false);
            }
        }
        scene.node(&file_stem(id), "TileMapLayer", Some(&format!("TileMaps/{name}")));
        scene.set("texture_filter", if set.spec.smooth { 2 } else { 1 });
        // Sets with tiles of different sizes still share one grid.
        scene.set("scale", call("Vector2", (*first_size.get_or_insert(size) / size).to_array()));
        scene.set("tile_map_data", bytes(&data));
        scene.set("tile_set", tile_set);
    }
    Ok(())
}

/// Its name, with its id too if another layer's node would have the same.
fn node_name_of(view: View, layer: &Layer) -> String {
    let name = node_name(&layer.display_name());
    let is_shared = view.layers().iter().any(|other| other.id != layer.id && node_name(&other.display_name()) == name);
    if is_shared || name.is_empty() { format!("{name}_{}", file_stem(&layer.id)) } else { name }
}

/// The tiles that have pictures, by the position of their layer and the id of their set.
fn gather(view: View, layers: &[Layer], notes: &mut BTreeSet<String>) -> BTreeMap<(usize, Ustr), Vec<(Cell, Tile)>> {
    let (mut maps, mut chunks) = (BTreeMap::<_, Vec<_>>::new(), terrain_chunks(view.level()));
    let (mut plain, mut unpictured, mut has_heights) = (BTreeSet::new(), BTreeSet::<(Ustr, TileKey)>::new(), false);
    chunks.sort_unstable();
    for (index, layer) in layers.iter().enumerate() {
        let mut is_hidden_part_lost = false;
        for rect in chunks.iter().map(|chunk| chunk.rect()) {
            let (tiles, patch) = (resolve(view, layer.id, rect), Patch::read(view, layer.id, rect));
            for cell in rect.cells() {
                has_heights |= !layer.hidden && view.painted(layer.id, cell).heights != [0; 4];
                let tile = tiles.get(cell).map(|resolved| resolved.tile);
                let set = tile
                    .and_then(|tile| view.catalog().tile_set(tile.set).filter(|set| set.picture(tile.key).is_some()));
                match (tile, set) {
                    (Some(tile), Some(set)) => maps.entry((index, set.spec.id)).or_default().push((cell, tile)),
                    _ if layer.hidden => is_hidden_part_lost |= tile.is_some() || patch.cover(cell).terrain.is_some(),
                    (Some(tile), None) => _ = unpictured.insert((tile.set, tile.key)),
                    (None, _) => plain.extend(patch.cover(cell).terrain),
                }
            }
        }
        if is_hidden_part_lost {
            notes.insert(format!(
                "The hidden terrain layer \"{}\" is left out, but for its image tiles",
                layer.display_name()
            ));
        }
    }
    notes.extend(
        plain.iter().map(|id| {
            format!("A tile map holds only image tiles, so the terrain \"{id}\" is left out where it has none")
        }),
    );
    notes.extend(unpictured.iter().map(|(set, _)| format!("The tiles of \"{set}\" that have no image are left out")));
    notes.extend(has_heights.then(|| "A tile map is flat, so the ground's heights are left out".into()));
    maps
}

//! The terrain's part of the JSON layout: what shows, after pieces have laid theirs and tiles are resolved.

use rayon::prelude::*;
use serde::Serialize;
use ustr::Ustr;

use crate::catalog::{TileKey, TileSet};
use crate::grid::{Cell, ChunkPos};
use crate::level::View;
use crate::terrain::{Origin, Patch, resolve, terrain_chunks};

#[derive(Serialize)]
pub(super) struct LayerEntry {
    id: Ustr,
    name: String,
    hidden: bool,
}

/// A row of equal cells, from `at` toward +X.
#[derive(Serialize)]
pub(super) struct TerrainEntry {
    layer: Ustr,
    terrain: Option<Ustr>,
    at: Cell,
    length: usize,
    heights: [i16; 4],
}

#[derive(Serialize)]
pub(super) struct TileEntry {
    layer: Ustr,
    set: Ustr,
    tile: TileKey,
    yaw: i32,
    flip_x: bool,
    stamped: bool,
    at: Cell,
    length: usize,
}

#[derive(Serialize)]
pub(super) struct TileSetEntry<'a> {
    id: Ustr,
    image: Option<&'a str>,
    tile_size: Option<(u32, u32)>,
    margin: u32,
    spacing: u32,
}

pub(super) fn layer_entries(view: View) -> Vec<LayerEntry> {
    view.layers().iter().map(|it| LayerEntry { id: it.id, name: it.display_name(), hidden: it.hidden }).collect()
}

pub(super) fn tile_set_entry(TileSet { spec, .. }: &TileSet) -> TileSetEntry<'_> {
    let (id, image, tile_size, margin, spacing) =
        (spec.id, spec.image.as_deref(), spec.tile_size, spec.margin, spec.spacing);
    TileSetEntry { id, image, tile_size, margin, spacing }
}

pub(super) fn terrain_entries(view: View) -> Vec<TerrainEntry> {
    let runs = runs(view, |layer, chunk| {
        let patch = Patch::read(view, layer, chunk.rect());
        let shown = |cell| Some(patch.cover(cell)).filter(|cover| !cover.is_empty());
        chunk.rect().cells().map(|cell| Some((shown(cell)?.terrain, view.painted(layer, cell).heights))).collect()
    });
    let entry = |(layer, at, length, (terrain, heights))| TerrainEntry { layer, terrain, at, length, heights };
    runs.into_iter().map(entry).collect()
}

pub(super) fn tile_entries(view: View) -> Vec<TileEntry> {
    let runs = runs(view, |layer, chunk| {
        let tiles = resolve(view, layer, chunk.rect());
        chunk.rect().cells().map(|cell| tiles.get(cell).map(|it| (it.tile, it.origin == Origin::Stamped))).collect()
    });
    let entries = runs.into_iter().map(|(layer, at, length, (tile, stamped))| {
        let (yaw, flip_x) = (tile.orientation.yaw(), tile.orientation.flip_x());
        TileEntry { layer, set: tile.set, tile: tile.key, yaw, flip_x, stamped, at, length }
    });
    entries.collect()
}

/// Rows of equal values, layer by layer from the lowest and then in reading order.
fn runs<T: Copy + PartialEq + Send>(
    view: View,
    values: impl Fn(Ustr, ChunkPos) -> Vec<Option<T>> + Sync,
) -> Vec<(Ustr, Cell, usize, T)> {
    let (chunks, mut all) = (terrain_chunks(view.level()), Vec::new());
    for layer in view.layers() {
        let of_chunk = |&chunk: &ChunkPos| {
            let (rect, mut runs) = (chunk.rect(), Vec::new());
            for (row, z) in values(layer.id, chunk).chunks(rect.size().x as usize).zip(rect.min.z..) {
                let mut x = rect.min.x;
                for run in row.chunk_by(PartialEq::eq) {
                    runs.extend(run[0].map(|value| (layer.id, Cell::new(x, z), run.len(), value)));
                    x += run.len() as i32;
                }
            }
            runs
        };
        let mut runs: Vec<_> = chunks.par_iter().flat_map_iter(of_chunk).collect();
        runs.sort_unstable_by_key(|run| run.1);
        all.extend(runs);
    }
    all
}

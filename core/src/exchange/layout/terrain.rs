//! The terrain's part of the layout: what shows, after pieces have laid theirs and tiles are resolved.

use rayon::prelude::*;
use ustr::Ustr;

use super::pieces::{asset_path, written_paths};
use super::{LayerEntry, TerrainEntry, TileEntry, TileSetEntry};
use crate::catalog::{TileKey, TileSet};
use crate::exchange::Source;
use crate::grid::{Cell, ChunkPos};
use crate::level::View;
use crate::terrain::{Origin, Patch, resolve, terrain_chunks};

pub(super) fn layer_entries(view: View) -> Vec<LayerEntry> {
    view.layers().iter().map(|it| LayerEntry { id: it.id, name: it.display_name(), hidden: it.hidden }).collect()
}

pub(super) fn tile_set_entry(source: Source, set: &TileSet) -> TileSetEntry {
    let (spec, mut files) = (&set.spec, std::collections::BTreeMap::new());
    // Both come in the order of the definition.
    let (mut images, mut models) = (set.image_files().map(|it| it.path()), set.model_files().map(|it| it.path()));
    let image = spec.image.as_deref().map(|path| asset_path(source, path, images.next()));
    for tile in &spec.tiles {
        let written = written_paths(tile.model.as_ref()).into_iter().flatten();
        let mut paths: Vec<_> = written.map(|path| asset_path(source, path, models.next())).collect();
        paths.extend(tile.image.as_deref().map(|path| asset_path(source, path, images.next())));
        if let (TileKey::Named(name), Some(&path)) = (tile.tile, paths.first()) {
            files.insert(name.to_string(), path);
        }
    }
    let (tile_size, margin, spacing) = (spec.tile_size.map(Into::into), spec.margin, spec.spacing);
    TileSetEntry { id: spec.id, image, tile_size, margin, spacing, files }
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
            let runs = runs_in(chunk, &values(layer.id, chunk));
            runs.into_iter().map(|(at, length, value)| (layer.id, at, length, value))
        };
        let mut runs: Vec<_> = chunks.par_iter().flat_map_iter(of_chunk).collect();
        runs.sort_unstable_by_key(|run| run.1);
        all.extend(runs);
    }
    all
}

/// The first cell, length and value of each row of equal values in a chunk.
pub(super) fn runs_in<T: Copy + PartialEq>(chunk: ChunkPos, values: &[Option<T>]) -> Vec<(Cell, usize, T)> {
    let (rect, mut runs) = (chunk.rect(), Vec::new());
    for (row, z) in values.chunks(rect.size().x as usize).zip(rect.min.z..) {
        let mut x = rect.min.x;
        for run in row.chunk_by(PartialEq::eq) {
            runs.extend(run[0].map(|value| (Cell::new(x, z), run.len(), value)));
            x += run.len() as i32;
        }
    }
    runs
}

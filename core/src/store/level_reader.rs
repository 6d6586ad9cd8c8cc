//! A level from text.

use std::path::Path;
use std::sync::Arc;

use super::level_contents::Contents;
use super::level_lines::parse_by_line;
use super::level_records::{LEVEL_VERSION, LayerRecord, Record, RoomRecord};
use crate::catalog::Catalog;
use crate::file::{FileError, parse_ron};
use crate::grid::{CHUNK_SIDE, Cell, ChunkPos};
use crate::level::{Changes, Conflict, Layer, Level, RoomLabel, Settings, TerrainCell, TerrainStore, ground_layer};
use crate::maps::{Map, MapFormat};
use crate::progress;

const MAX_PIECES: usize = 1 << 24;
/// Over all layers.
const MAX_TERRAIN_CHUNKS: usize = 1 << 19;

/// A level's text, or a map's if `path` is named like one.
pub fn parse_level(text: &str, path: &Path, catalog: Arc<Catalog>) -> Result<Level, FileError> {
    if MapFormat::of(path).is_some() {
        return Map { path, text }.level(catalog);
    }
    // A later version's records may not parse at all, so its number is looked for first.
    let stated =
        text.lines().take(8).find_map(|line| line.trim().strip_prefix("Version(")?.split(')').next()?.parse().ok());
    check_version(stated.unwrap_or(LEVEL_VERSION), path)?;
    // The whole file in one go gives the right answer, or the right error, however its lines are laid out.
    let stretches = match parse_by_line(text) {
        Some(stretches) => stretches,
        None if progress::is_cancelled() => return Err(FileError::new(path, progress::Cancelled)),
        None => vec![Contents::of(parse_ron(text, path)?)],
    };
    if stretches.iter().all(|stretch| stretch.versions.is_empty()) {
        return Err(FileError::new(path, "it has no Version record, so it is not a Gridwright level"));
    }
    assemble(stretches, path, &catalog)
}

pub(super) fn level_of(records: Vec<Record>, path: &Path, catalog: &Arc<Catalog>) -> Result<Level, FileError> {
    assemble(vec![Contents::of(records)], path, catalog)
}

pub(super) fn changes_of(
    before: Vec<Record>,
    after: Vec<Record>,
    path: &Path,
    catalog: &Arc<Catalog>,
) -> Result<Changes, FileError> {
    Ok(Changes::between(&level_of(before, path, catalog)?, &level_of(after, path, catalog)?))
}

pub(super) fn check_size(pieces: usize, terrain_chunks: usize, path: &Path) -> Result<(), FileError> {
    let cause = if pieces > MAX_PIECES {
        "it has more pieces than the limit of 16,777,216"
    } else if terrain_chunks > MAX_TERRAIN_CHUNKS {
        "its terrain is spread over more than the limit of 524,288 chunks"
    } else {
        return Ok(());
    };
    Err(FileError::new(path, cause))
}

fn assemble(stretches: Vec<Contents>, path: &Path, catalog: &Arc<Catalog>) -> Result<Level, FileError> {
    let piece_count = stretches.iter().map(|stretch| stretch.pieces.len()).sum();
    let runs = stretches.iter().flat_map(|stretch| &stretch.terrain);
    let chunks: rustc_hash::FxHashSet<_> = runs.map(|&(layer, first, ..)| (layer, ChunkPos::of(first))).collect();
    check_size(piece_count, chunks.len(), path)?;
    let (mut settings, mut terrain, mut has_settings) = (Settings::default(), TerrainStore::default(), false);
    let (mut pieces, mut conflicts) = (Vec::with_capacity(piece_count), Vec::new());
    crate::level::prefer_huge_pages(&mut pieces);
    let fault = |cause: &str| FileError::new(path, cause);
    for stretch in stretches {
        for version in stretch.versions {
            check_version(version, path)?;
        }
        for (message, sides, versions) in stretch.conflicts {
            let [ours, theirs] = versions.map(|side| assemble(vec![side], path, catalog));
            conflicts.push(Conflict { message, sides, changes: Changes::between(&ours?, &theirs?) });
        }
        for record in stretch.settings {
            if std::mem::replace(&mut has_settings, true) {
                return Err(fault("it has two Settings records, as after a merge; join them into one"));
            }
            record.put_into(&mut settings);
        }
        let labels = stretch
            .rooms
            .into_iter()
            .map(|RoomRecord { at, storey, name, sealed }| ((storey, at), RoomLabel { name, sealed }));
        settings.rooms.extend(labels);
        for (records, layers) in
            [(stretch.layers, &mut settings.layers), (stretch.piece_layers, &mut settings.piece_layers)]
        {
            for LayerRecord { id, name, hidden, locked, style, grid } in records {
                // A merge can list a layer twice.
                layers.retain(|layer| layer.id != id);
                layers.push(Layer { id, name, hidden, locked, style, grid });
            }
        }
        for (layer, first, length, value) in stretch.terrain {
            let last = || first + Cell::new(i32::from(length.max(1)) - 1, 0);
            if !first.is_in_range() || i32::from(length) > CHUNK_SIDE || !last().is_in_range() {
                return Err(fault(&format!(
                    "the terrain at {first} is out of range, or runs for more than {CHUNK_SIDE} cells"
                )));
            }
            if layer != ground_layer() && value.heights != [0; 4] {
                return Err(fault(&format!("the layer \"{layer}\" has heights at {first}; only the ground has any")));
            }
            for cell in (0..length.into()).map(|along| first + Cell::new(along, 0)) {
                // A cell's terrain and its stamp are separate records, in either order.
                let old = terrain.get(layer, cell);
                let heights =
                    if value.terrain.is_none() && old.terrain.is_some() { old.heights } else { value.heights };
                let (painted, tile) = (value.terrain.or(old.terrain), value.tile.or(old.tile));
                terrain.set(layer, cell, TerrainCell { terrain: painted, heights, tile });
            }
        }
        pieces.extend(stretch.pieces);
    }
    // Made again on this thread, or a few details would keep all that the parsing threads freed from the system.
    pieces.iter_mut().filter(|piece| piece.has_details()).for_each(|piece| piece.edit_details(|_| {}));
    settings.validate().map_err(|cause| fault(&cause))?;
    let grid = settings.grid.unwrap_or(catalog.project.grid());
    if let Some((piece, cause)) = pieces.iter().find_map(|piece| Some((piece, piece.validate(&grid).err()?))) {
        return Err(fault(&format!("in the \"{}\" at {}: {cause}", piece.def, piece.slot)));
    }
    let mut level = Level::from_parts(catalog.clone(), settings, pieces, terrain);
    level.set_conflicts(conflicts.into());
    Ok(level)
}

fn check_version(version: u32, path: &Path) -> Result<(), FileError> {
    if version == LEVEL_VERSION {
        return Ok(());
    }
    let cause = format!(
        "it is a version {version} level, and this Gridwright reads version {LEVEL_VERSION}; update Gridwright"
    );
    Err(FileError::new(path, cause))
}

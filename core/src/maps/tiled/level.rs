//! A map as a level.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::gids::{Sets, significant};
use super::layers::{Leaf, area, blocks, encoding_of, in_layer, leaves};
use super::reading::Reading;
use super::{limits, objects};
use crate::catalog::Catalog;
use crate::grid::{CHUNK_AREA, Cell, ChunkPos, Rect};
use crate::level::{Cover, Layer, LayerKind, LayerStyle, Level, Settings, TerrainChunk, TerrainStore, ground_layer};

pub(super) fn of(reading: &Reading, catalog: Arc<Catalog>) -> Result<Level, String> {
    let (leaves, grid) = (leaves(reading)?, reading.grid());
    let of_kind = |kind| leaves.iter().filter(move |leaf| leaf.kind == kind);
    let (mut pieces, mut covered) = (Vec::new(), 0);
    for object in objects::all(reading, &leaves, &mut reading.files.clone()) {
        let (piece, number) = (object.piece, object.number);
        piece.validate(&grid).map_err(|fault| format!("object {number} cannot be placed: {fault}"))?;
        let def = catalog.piece_or_placeholder(piece.def, piece.slot.kind());
        let side =
            (crate::level::Placed { piece: &piece, def, grid: &grid }).size().length() / grid.cell().min_element();
        covered += (side.min(257.0) as u64).pow(2) / 2;
        if covered > limits::OBJECT_CELLS {
            return Err(limits::past("cells under objects", limits::OBJECT_CELLS));
        }
        pieces.push(piece);
    }
    let tiled: Vec<&Leaf> = of_kind(LayerKind::Terrain).collect();
    let read = |leaf: &&Leaf| chunks(reading, leaf).map_err(|cause| in_layer(leaf.element, cause));
    let mut terrain = TerrainStore::default();
    for (leaf, chunks) in tiled.iter().zip(tiled.par_iter().map(read).collect::<Vec<_>>()) {
        chunks?.into_iter().for_each(|(at, chunk)| terrain.put(leaf.layer.id, at, Some(chunk)));
    }
    let [mut layers, mut piece_layers] = [LayerKind::Terrain, LayerKind::Pieces]
        .map(|kind| of_kind(kind).map(|it| it.layer.clone()).collect::<Vec<_>>());
    if layers.is_empty() {
        // Somewhere to stamp. It is written only once it holds something.
        layers.push(Layer { style: LayerStyle { flat: true, ..LayerStyle::default() }, ..Layer::new(ground_layer()) });
        piece_layers.iter_mut().for_each(|layer| layer.style.beneath = Some(ground_layer()));
    }
    layers[0].style.backdrop = reading.parsed.root.color("backgroundcolor");
    let grid = Some(grid).filter(|grid| grid.cell() != catalog.project.grid().cell());
    let settings = Settings { grid, bounds: reading.bounds, layers, piece_layers, ..Settings::default() };
    Ok(Level::from_parts(catalog, settings, pieces, terrain))
}

fn chunks(reading: &Reading, leaf: &Leaf) -> Result<Vec<(ChunkPos, Arc<TerrainChunk>)>, String> {
    let encoding = encoding_of(leaf.element)?;
    let decode = |(rect, text): (Rect, &str)| Ok((rect, encoding.decode(text, area(rect) as usize)?));
    let decoded: Vec<Result<_, String>> = blocks(leaf.element, reading.bounds)?.into_par_iter().map(decode).collect();
    let decoded = decoded.into_iter().collect::<Result<Vec<(Rect, Vec<u32>)>, _>>()?;
    let mut shares = FxHashMap::<ChunkPos, Vec<_>>::default();
    for block in &decoded {
        ChunkPos::split(block.0).for_each(|(at, share)| shares.entry(at).or_default().push((share, block)));
    }
    let shares: Vec<_> = shares.into_iter().collect();
    Ok(shares.into_par_iter().filter_map(|(at, shares)| Some((at, chunk(&reading.sets, &shares)?))).collect())
}

/// From its shares of the decoded blocks. `None` if it is empty.
fn chunk(sets: &Sets, shares: &[(Rect, &(Rect, Vec<u32>))]) -> Option<Arc<TerrainChunk>> {
    let (mut covers, mut cells) = (vec![Cover::default()], [0; CHUNK_AREA]);
    let (mut numbers, mut last) = (FxHashMap::from_iter([(0, 0)]), (0, 0));
    for (share, (rect, gids)) in shares {
        for first in (share.min.z..=share.max.z).map(|z| Cell::new(share.min.x, z)) {
            let (from, width) = (first - rect.min, share.size().x as usize);
            let row = &gids[from.z as usize * rect.size().x as usize + from.x as usize..][..width];
            for (cell, &gid) in cells[ChunkPos::index_of(first)..].iter_mut().zip(row) {
                if gid != last.0 {
                    let number = *numbers.entry(significant(gid)).or_insert_with(|| {
                        covers.push(Cover { terrain: None, tile: sets.tile(gid) });
                        covers.len() as u16 - 1
                    });
                    last = (gid, number);
                }
                *cell = last.1;
            }
        }
        // Only chunks that lie over each other could have more, and then the later ones are left as they are.
        if covers.len() > 2 * CHUNK_AREA {
            break;
        }
    }
    (cells != [0; CHUNK_AREA]).then(|| Arc::new(TerrainChunk::from_numbers(covers, cells)))
}

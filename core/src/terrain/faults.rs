//! What is wrong with the terrain of one chunk.

use std::collections::BTreeMap;

use ustr::Ustr;

use super::{Origin, Patch, Tiles};
use crate::catalog::{Catalog, Pattern, TileKey};
use crate::grid::{Cell, ChunkPos};
use crate::level::View;

/// The most cells that one fault points at.
const MAX_CELLS: usize = 16;

/// Something in a level's terrain that its kits cannot show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    UnknownTerrain(Ustr),
    UnknownSet(Ustr),
    UnknownTile(Ustr, TileKey),
    MissingPattern(Ustr, Pattern),
}

/// Each fault once, with the first cells that have it.
pub fn faults_in(view: View, chunk: ChunkPos) -> BTreeMap<Fault, Vec<Cell>> {
    let (catalog, rect, mut faults) = (view.catalog(), chunk.rect(), BTreeMap::<_, Vec<_>>::new());
    let mut note = |fault, cell| {
        let cells = faults.entry(fault).or_default();
        cells.extend((cells.len() < MAX_CELLS).then_some(cell));
    };
    for layer in view.layers() {
        let patch = Patch::read(view, layer.id, rect.grown(1));
        let is_unknown = |id: &Ustr| catalog.terrain(*id).is_none();
        if patch.covers.iter().any(|cover| cover.terrain.as_ref().is_some_and(is_unknown)) {
            let unknown = rect.cells().filter_map(|cell| Some((patch.cover(cell).terrain.filter(is_unknown)?, cell)));
            unknown.for_each(|(id, cell)| note(Fault::UnknownTerrain(id), cell));
        }
        for (cell, resolved) in Tiles::of(view, &patch, rect).iter() {
            let tile = resolved.tile;
            match resolved.origin {
                Origin::Matched => {}
                Origin::Nearest(pattern) => note(Fault::MissingPattern(tile.set, pattern), cell),
                Origin::Stamped => match catalog.tile_set(tile.set) {
                    None => note(Fault::UnknownSet(tile.set), cell),
                    Some(set) if !set.has(tile.key) => note(Fault::UnknownTile(tile.set, tile.key), cell),
                    Some(_) => {}
                },
            }
        }
    }
    faults
}

impl Fault {
    pub fn is_missing_pattern(self) -> bool {
        matches!(self, Self::MissingPattern(..))
    }

    pub fn message(self, catalog: &Catalog) -> String {
        match self {
            Self::UnknownTerrain(id) => format!("No kit defines the terrain \"{id}\"; it is kept as it was painted"),
            Self::UnknownSet(id) => {
                format!("No kit defines the tile set \"{id}\"; its tiles are kept as they were stamped")
            }
            Self::UnknownTile(id, key) => {
                format!("The tile set \"{id}\" has no tile {key}; it is kept as it was stamped")
            }
            Self::MissingPattern(id, pattern) => {
                let described = catalog.tile_set(id).map(|set| set.spec.describe(pattern)).unwrap_or_default();
                format!("The tile set \"{id}\" has no tile with {described}. The nearest is shown; add one, or repaint")
            }
        }
    }
}

//! The rooms, the doors and stairs between them, and the walkable grid.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::terrain::runs_in;
use super::{PassageEntry, PlaceEntry, RoomEntry, WalkEntry};
use crate::catalog::Role;
use crate::exchange::{Axes, Source};
use crate::grid::{Cell, ChunkPos, tidy};
use crate::level::{Placed, View};
use crate::rooms::{Footing, footings};
use crate::terrain::terrain_chunks;

/// Rooms, doors and stairs.
pub(super) fn rooms_and_passages(
    source: Source,
    pieces: &[Placed],
) -> (Vec<RoomEntry>, Vec<PassageEntry>, Vec<PassageEntry>) {
    let rooms = source.document.rooms();
    let mut areas = rooms.all_areas();
    areas.retain(|area| area.is_room());
    let numbers: FxHashMap<_, _> = areas.iter().map(|area| area.key()).zip(0..).collect();
    let place = |cell, storey| {
        let room = rooms.area_at(cell, storey).and_then(|area| numbers.get(&area.key()).copied());
        PlaceEntry { cell, storey, room }
    };
    let (mut doors, mut stairs) = (Vec::new(), Vec::new());
    for &piece in pieces {
        let passage = |from, to, climb| PassageEntry {
            piece: piece.id,
            from: place(from, piece.storey),
            to: place(to, piece.storey + climb),
        };
        if piece.def.has_role(Role::Door) {
            doors.extend(piece.walls().iter().map(|edge| edge.sides()).map(|[from, to]| passage(from.0, to.0, 0)));
        } else if piece.def.has_role(Role::Stairs)
            && let Some((enter, exit)) = piece.layout().stairs
            && rooms.is_landing_open(piece, enter, piece.storey)
            && rooms.is_landing_open(piece, exit, piece.storey + 1)
        {
            stairs.push(passage(piece.anchor() + enter, piece.anchor() + exit, 1));
        }
    }
    let entries = areas.par_iter().map(|room| {
        let mut cells: Vec<Cell> = room.cells().collect();
        cells.sort_unstable();
        RoomEntry { name: rooms.name(room).map(str::to_owned), storey: room.storey, cells }
    });
    (entries.collect(), doors, stairs)
}

pub(super) fn walk_entries(view: View, axes: Axes) -> Vec<WalkEntry> {
    let ground = terrain_chunks(view.level()).into_iter().map(|chunk| (chunk, 0));
    let mut chunks: Vec<_> = view.level().chunks().chain(ground).collect();
    chunks.sort_unstable();
    chunks.dedup();
    let of_chunk = |&(chunk, storey): &(ChunkPos, i16)| {
        let runs = runs_in(chunk, &footings(view, chunk.rect(), storey));
        runs.into_iter().map(move |(at, length, Footing { height, open })| WalkEntry {
            storey,
            at,
            length,
            height: tidy(height * axes.units_per_metre()),
            open,
        })
    };
    let mut entries: Vec<_> = chunks.par_iter().flat_map_iter(of_chunk).collect();
    entries.par_sort_unstable_by_key(|entry| (entry.storey, entry.at));
    entries
}

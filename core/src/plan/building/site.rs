//! The building at a cell: the rooms of one storey that touch, less what is built over.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use ustr::Ustr;

use super::profile::Profile;
use crate::catalog::Role;
use crate::grid::{Cell, ChunkPos, Edge, MountKind, Side};
use crate::level::{Part, Placed, View};
use crate::plan::{Context, refusal};
use crate::rooms::{Area, Rooms};
use crate::rules::{Code, Refusal};

/// A building is surveyed in one go, so its size is limited.
const MAX_CELLS: usize = 65_536;

pub(super) struct Site {
    pub storey: i16,
    pub cells: BTreeSet<Cell>,
    /// The cells beside it where the building is taller.
    pub taller: FxHashSet<Cell>,
}

pub fn floor_in(view: View<'_>, cell: Cell, storey: i16) -> Option<Placed<'_>> {
    view.in_cell(cell, storey).filter(|piece| piece.def.has_role(Role::Floor)).min_by_key(|piece| piece.id)
}

/// The highest room at a cell.
fn top_room(view: View, rooms: Rooms, cell: Cell) -> Option<Arc<Area>> {
    view.storeys(ChunkPos::of(cell)).into_iter().rev().find_map(|storey| rooms.room_at(cell, storey))
}

pub(super) fn encloses(piece: &Placed) -> bool {
    piece.def.has_role(Role::Wall) || piece.def.has_role(Role::Door)
}

/// Each side of the cells that has none of them beyond it.
pub(super) fn outline(cells: &BTreeSet<Cell>) -> impl Iterator<Item = (Cell, Side)> + '_ {
    let sides = cells.iter().flat_map(|&cell| Side::ALL.map(|side| (cell, side)));
    sides.filter(|&(cell, side)| !cells.contains(&cell.step(side)))
}

impl Site {
    pub fn at(context: Context, at: Cell, storey: Option<i16>) -> Result<Self, Box<Refusal>> {
        let rooms = context.judge().rooms;
        let room = Some(at).filter(|at| at.is_in_range()).and_then(|at| match storey {
            Some(storey) => rooms.room_at(at, storey),
            None => top_room(context.level.view(), rooms, at),
        });
        let no_room = || refusal(Code::NotIndoors, format!("There is no room at {at}; close its walls first"));
        let storey = room.ok_or_else(no_room)?.storey;
        let mut site = Self { storey, cells: BTreeSet::new(), taller: FxHashSet::default() };
        let mut waiting = vec![at];
        while let Some(cell) = waiting.pop() {
            if site.cells.contains(&cell) {
                continue;
            } else if rooms.room_at(cell, storey + 1).is_some() {
                site.taller.insert(cell);
            } else if rooms.room_at(cell, storey).is_some() {
                site.cells.insert(cell);
                waiting.extend(Side::ALL.map(|side| cell.step(side)));
            }
            if site.cells.len() > MAX_CELLS {
                return Err(refusal(Code::TooLarge, format!("That building covers more than {MAX_CELLS} cells")));
            }
        }
        if site.cells.is_empty() {
            return Err(refusal(Code::Occupied, format!("There is a room above {at} already; build on that one")));
        }
        Ok(site)
    }

    /// The wall that most of its outline is made of.
    pub fn wall(&self, view: View) -> Option<Ustr> {
        let mut lengths = BTreeMap::<&str, usize>::new();
        for wall in outline(&self.cells).flat_map(|(cell, side)| view.on_edge(Edge::of(cell, side), self.storey)) {
            if wall.def.kind == MountKind::Edge && wall.def.has_role(Role::Wall) {
                *lengths.entry(wall.def.id.as_str()).or_default() += 1;
            }
        }
        lengths.into_iter().max_by_key(|&(_, length)| length).map(|(id, _)| id.into())
    }

    /// The grid pieces that lie over its walls, from the bottom up.
    pub fn roofing<'a>(&self, view: View<'a>) -> Vec<Placed<'a>> {
        let is_overhead = |piece: &Placed| match piece.def.kind {
            MountKind::Free | MountKind::Face => false,
            MountKind::Top | MountKind::Ridge => true,
            _ if piece.storey > self.storey => !piece.def.has_role(Role::Floor),
            kind => kind == MountKind::Cell && Profile { def: piece.def, grid: piece.grid }.is_raised(),
        };
        let is_of_taller_part = |piece: &Placed| {
            let mut beside =
                piece.walls().into_iter().flat_map(Edge::sides).map(|(cell, _)| cell).chain(piece.covered());
            beside.any(|cell| self.taller.contains(&cell))
        };
        let storeys = [self.storey, self.storey + 1];
        let near = self.cells.iter().flat_map(|&cell| storeys.map(|storey| view.touching(cell, storey))).flatten();
        let mut pieces: Vec<_> = near.filter(|piece| is_overhead(piece) && !is_of_taller_part(piece)).collect();
        // Courses come before what stands on them.
        let is_course = |piece: &Placed| piece.def.cell_mount().is_some_and(|mount| mount.rise > 0);
        pieces.sort_by_key(|piece| (!is_course(piece), piece.def.kind, piece.lift, piece.anchor(), piece.id));
        pieces.dedup_by_key(|piece| piece.id);
        pieces
    }
}

/// Whether stairs come up through a cell.
pub(super) fn is_opening(view: View, cell: Cell, storey: i16) -> bool {
    view.at(cell, storey, Part::Opening).next().is_some()
}

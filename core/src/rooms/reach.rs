//! Which rooms can be walked to from the spawn points.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::patches::has_role_on;
use super::{Area, Rooms};
use crate::catalog::Role;
use crate::grid::{Cell, Edge, Side};
use crate::level::Placed;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Area((i16, Cell)),
    /// All of storey 0 that has no floor.
    Outdoors,
}

impl Rooms<'_> {
    /// The rooms that no spawn point leads to through doors and stairs. Without a spawn point, there are none.
    pub fn unreachable(self) -> Vec<Arc<Area>> {
        let level = self.view.level();
        if !level.has_spawn() {
            return Vec::new();
        }
        let (mut waiting, mut ways) = (Vec::new(), Vec::new());
        for (chunk, storey) in level.chunks() {
            for piece in self.patches(chunk, storey).landmarks.iter().filter_map(|&id| self.view.piece(id)) {
                match piece.layout().stairs {
                    Some((enter, exit)) => ways.extend(self.landing(piece, enter, piece.storey).zip(self.landing(
                        piece,
                        exit,
                        piece.storey + 1,
                    ))),
                    None => waiting.extend(self.place(piece.anchor(), piece.storey)),
                }
            }
        }
        let mut areas = self.all_areas();
        for area in &areas {
            let is_open = |&&(cell, side): &&(Cell, Side)| {
                !has_role_on(self.view, Edge::of(cell, side), area.storey, Role::Fence)
            };
            let exits = area.doors.iter().chain(area.gaps.iter().find(is_open));
            let beyond = exits.filter_map(|&(cell, side)| self.place(cell.step(side), area.storey));
            ways.extend(beyond.map(|place| (Place::Area(area.key()), place)));
        }
        let mut neighbours: FxHashMap<Place, Vec<Place>> = FxHashMap::default();
        for (from, to) in ways.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
            neighbours.entry(from).or_default().push(to);
        }
        let mut reached: FxHashSet<Place> = waiting.iter().copied().collect();
        while let Some(place) = waiting.pop() {
            waiting.extend(neighbours.get(&place).into_iter().flatten().filter(|&&next| reached.insert(next)));
        }
        areas.retain(|area| area.is_room() && !reached.contains(&Place::Area(area.key())));
        areas
    }

    fn place(self, cell: Cell, storey: i16) -> Option<Place> {
        self.area_at(cell, storey).map(|area| Place::Area(area.key())).or((storey == 0).then_some(Place::Outdoors))
    }

    /// Where one end of a flight of stairs leads, unless a wall stands across it.
    fn landing(self, stairs: Placed, offset: Cell, storey: i16) -> Option<Place> {
        self.place(stairs.anchor() + offset, storey).filter(|_| self.is_landing_open(stairs, offset, storey))
    }

    /// Whether no wall stands between stairs and the cell at `offset` from their slot.
    pub fn is_landing_open(self, stairs: Placed, offset: Cell, storey: i16) -> bool {
        let cell = stairs.anchor() + offset;
        let walled_off = |&side: &Side| {
            stairs.covers(cell.step(side)) && has_role_on(self.view, Edge::of(cell, side), storey, Role::Wall)
        };
        stairs.covers(cell) || !Side::ALL.iter().any(walled_off)
    }
}

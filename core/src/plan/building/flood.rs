//! Flood fill for pieces: finding the cells, a few at a time, and then laying a mix on them.

use std::collections::BTreeSet;

use ustr::Ustr;

use super::Flood;
use super::mix::Mix;
use super::site::{encloses, floor_in, outline};
use super::work::{Work, refuse};
use crate::catalog::{Def, Role};
use crate::grid::{Cell, Edge, MountKind, Rect, Side, Slot};
use crate::level::{Draft, View};
use crate::plan::context::too_far;
use crate::plan::{Context, Job, Started, Verdicts};
use crate::rules::{Code, Refusal};

/// A flood that gets this many cells from its start has found a way out.
const FURTHEST: i32 = 512;

struct Search {
    /// Until the search ends.
    mix: Option<Mix>,
    storey: i16,
    limit: Rect,
    likeness: Likeness,
    /// Indoors the walls alone bound a floor, though it be of several pieces.
    is_indoors: bool,
    found: BTreeSet<Cell>,
    /// Depth first, so that a leak is found without filling the plain.
    waiting: Vec<Cell>,
    laying: Work,
}

/// What a cell must share with the first.
#[derive(PartialEq)]
struct Likeness {
    /// The piece that the brush's would replace or, indoors, its family.
    occupant: Option<Ustr>,
    has_floor: bool,
    /// Without a floor: whether there is ground or, off storey 0, a floor on the storey toward it.
    has_footing: bool,
    /// For free pieces on open ground.
    terrain: Option<Ustr>,
}

impl Likeness {
    fn of(view: View, def: &Def, cell: Cell, storey: i16, is_indoors: bool) -> Self {
        let rivals = view.in_cell(cell, storey).filter(|it| def.kind == MountKind::Cell && it.def.competes_with(def));
        let rivals = rivals.filter(|it| view.is_on_grid(it));
        let has_floor = floor_in(view, cell, storey).is_some();
        let ground = view.ground(cell).filter(|_| storey == 0 && !has_floor);
        let is_over_floor = storey != 0 && !has_floor && floor_in(view, cell, storey - storey.signum()).is_some();
        Self {
            occupant: rivals.min_by_key(|piece| piece.id).map(|it| if is_indoors { it.def.family } else { it.def.id }),
            has_floor,
            has_footing: ground.is_some() || is_over_floor,
            terrain: ground.filter(|_| def.kind == MountKind::Free).and_then(|ground| ground.terrain),
        }
    }
}

pub fn flood(context: Context, flood: &Flood, _: &mut Draft, verdicts: &mut Verdicts) -> Started {
    let Flood { at, storey, spread, .. } = *flood;
    let held = flood.single(Ustr::default(), Slot::Cell(0, 0));
    let mix = Mix::new(context, &flood.pieces, &held, spread, verdicts)?;
    if !at.is_in_range() {
        return Err(too_far());
    }
    let is_indoors = context.judge().rooms.room_at(at, storey).is_some();
    Ok(Some(Box::new(Search {
        is_indoors,
        likeness: Likeness::of(mix.view(context), mix.def(), at, storey, is_indoors),
        mix: Some(mix),
        storey,
        limit: Rect::of(at).grown(FURTHEST),
        found: BTreeSet::from([at]),
        waiting: vec![at],
        laying: Work::default(),
    })))
}

impl Search {
    /// Edge, face and top pieces go around the cells, cut from the low end of each run.
    fn spots(&self, view: View, def: &Def) -> Vec<(Cell, Side)> {
        if !def.kind.has_side() {
            return self.found.iter().map(|&cell| (cell, Side::North)).collect();
        }
        let is_bare = |&(cell, side): &(Cell, Side)| view.on_edge(Edge::of(cell, side), self.storey).next().is_none();
        let mut sides: BTreeSet<_> =
            outline(&self.found).filter(|it| is_bare(it) == (def.kind == MountKind::Edge)).collect();
        let mut spots = Vec::new();
        while let Some((cell, side)) = sides.pop_first() {
            if (1..def.spec.mount.span()).all(|along| sides.remove(&(cell + side.axis().step().times(along), side))) {
                spots.push((cell, side));
            }
        }
        spots
    }
}

impl Job for Search {
    fn step(&mut self, context: Context, draft: &mut Draft, verdicts: &mut Verdicts) -> bool {
        let Some(mix) = &self.mix else { return self.laying.step(context, draft, verdicts) };
        let view = mix.view(context);
        let Some(cell) = self.waiting.pop() else {
            let spots = self.spots(view, mix.def());
            if spots.is_empty() {
                refuse(Refusal::saying(Code::Occupied, "The border of this area has no place for it"), verdicts);
            }
            let found = std::mem::take(&mut self.found);
            self.laying = self.mix.take().map(|mix| mix.lay(spots, Some(found))).unwrap_or_default();
            return true;
        };
        if !self.limit.contains(cell) || self.found.len() as u64 > view.catalog().project.cell_limit {
            refuse(Refusal::saying(Code::TooLarge, "Nothing encloses this area; close its walls first"), verdicts);
            return false;
        }
        for side in Side::ALL {
            let (next, mut walls) = (cell.step(side), view.on_edge(Edge::of(cell, side), self.storey));
            if !walls.any(|wall| encloses(&wall) || wall.def.has_role(Role::Fence))
                && view.settings().bounds.is_none_or(|bounds| bounds.contains(next))
                && !self.found.contains(&next)
                && Likeness::of(view, mix.def(), next, self.storey, self.is_indoors) == self.likeness
            {
                self.found.insert(next);
                self.waiting.push(next);
            }
        }
        true
    }

    fn remaining(&self) -> usize {
        self.found.len() + self.laying.remaining()
    }
}

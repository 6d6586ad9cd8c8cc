//! Grid pieces that cannot both be where they are.

use smallvec::SmallVec;
use ustr::Ustr;

use super::{Reason, Refusal};
use crate::catalog::Role;
use crate::grid::{Cell, Edge, MountKind, Side};
use crate::level::{Part, Placed, View};

/// The pieces that clash with one piece in one way, each with the cell where it does, if that is a cell.
#[derive(Default)]
pub(super) struct Clashes<'a>(SmallVec<(Placed<'a>, Option<Cell>), 2>);

impl<'a> Clashes<'a> {
    pub fn add(&mut self, other: Placed<'a>, cell: Option<Cell>) {
        self.0.push((other, cell));
    }

    #[inline(always)]
    pub fn report(&self, piece: Placed, reason: fn(Ustr) -> Reason, refusals: &mut Vec<Refusal>) {
        if let Some((first, _)) = self.0.iter().min_by_key(|(other, _)| other.id) {
            refusals.push(self.refusal(piece, reason(first.title())));
        }
    }

    fn refusal(&self, piece: Placed, reason: Reason) -> Refusal {
        let refusal = Refusal::of(piece, reason).blaming(self.0.iter().map(|(other, _)| other.id));
        let mut refusal = refusal.at_cells(self.0.iter().filter_map(|(_, cell)| *cell));
        refusal.cells.sort_unstable();
        refusal.cells.dedup();
        refusal
    }
}

pub(super) fn check<'a>(view: View<'a>, piece: Placed<'a>, refusals: &mut Vec<Refusal>) {
    if piece.def.kind == MountKind::Free {
        return;
    }
    let mut has_company = false;
    piece.each_claim(
        #[inline(always)]
        |claim| has_company |= view.claims_on(claim.cell, claim.storey).next().is_some(),
    );
    if has_company {
        check_claims(view, piece, refusals);
    }
    if view.own_grid(&piece).is_some() {
        return;
    }
    if piece.def.kind == MountKind::Edge || piece.def.is_junction() {
        check_walls(view, piece, refusals);
    }
    if piece.def.is_object && piece.layout().footprint.cells.len() > 1 {
        check_footprint(view, piece, refusals);
    }
}

fn is_level_with(piece: Placed, other: Placed) -> bool {
    other.id != piece.id && other.lift == piece.lift && !other.def.is_placeholder
}

#[inline(never)]
fn check_claims<'a>(view: View<'a>, piece: Placed<'a>, refusals: &mut Vec<Refusal>) {
    let (mut occupants, mut stairs, mut lids) = (Clashes::default(), Clashes::default(), Clashes::default());
    piece.each_claim(|claim| {
        for (part, other) in view.claims_on(claim.cell, claim.storey).filter(|(_, other)| other.id != piece.id) {
            if !view.share_cells(&piece, other) {
                continue;
            }
            let other = view.placed(other);
            match (claim.part, part) {
                (Part::Cell, Part::Opening) if piece.def.has_role(Role::Floor) => stairs.add(other, Some(claim.cell)),
                (Part::Opening, Part::Cell) if other.def.has_role(Role::Floor) => lids.add(other, Some(claim.cell)),
                (Part::Opening, _) => {}
                _ if claim.part != part || other.lift != piece.lift => {}
                (Part::Cell, _) if view.own_grid(&piece).is_some() => occupants.add(other, Some(claim.cell)),
                (Part::Cell | Part::Face(_), _) if !piece.def.competes_with(other.def) => {}
                _ => occupants.add(other, (part == Part::Cell).then_some(claim.cell)),
            }
        }
    });
    occupants.report(piece, Reason::Occupied, refusals);
    stairs.report(piece, Reason::ClosesStairs, refusals);
    lids.report(piece, Reason::StairsClosedBy, refusals);
}

#[inline(never)]
fn check_walls<'a>(view: View<'a>, piece: Placed<'a>, refusals: &mut Vec<Refusal>) {
    let (mut crossed, mut cut) = (Clashes::default(), Clashes::default());
    let walls = piece.walls();
    for &wall in &walls {
        if walls.contains(&wall.shifted(-1)) {
            let across = Edge { start: wall.start, axis: wall.axis.other() };
            let runs_on =
                |other: &Placed| view.on_edge(across.shifted(-1), piece.storey).any(|same| same.id == other.id);
            let others = view.on_edge(across, piece.storey).filter(|&other| is_level_with(piece, other));
            others.filter(runs_on).for_each(|other| crossed.add(other, None));
        }
        let [(one, _), (two, _)] = wall.sides();
        let objects = view
            .in_cell(one, piece.storey)
            .filter(|&other| other.def.is_object && is_level_with(piece, other) && view.share_cells(&piece, &other));
        objects.filter(|other| other.covers(two)).for_each(|other| cut.add(other, None));
    }
    crossed.report(piece, Reason::Crossing, refusals);
    cut.report(piece, Reason::CutsThrough, refusals);
}

#[inline(never)]
fn check_footprint<'a>(view: View<'a>, piece: Placed<'a>, refusals: &mut Vec<Refusal>) {
    let mut walls = Clashes::default();
    for cell in piece.covered() {
        for side in [Side::North, Side::West].into_iter().filter(|&side| piece.covers(cell.step(side))) {
            for wall in view.on_edge(Edge::of(cell, side), piece.storey).filter(|&wall| is_level_with(piece, wall)) {
                walls.add(wall, Some(cell));
                walls.add(wall, Some(cell.step(side)));
            }
        }
    }
    walls.report(piece, Reason::CutBy, refusals);
}

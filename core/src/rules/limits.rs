//! What the level as a whole allows: its bounds, its budget, and one piece to a name.

use super::{Code, Reason, Refusal, is_exempt};
use crate::grid::MountKind;
use crate::level::{Placed, View};

pub(super) fn check_bounds(view: View, piece: Placed, refusals: &mut Vec<Refusal>) {
    let Some(bounds) = view.settings().bounds.filter(|_| !is_exempt(piece.def, Code::OutOfBounds)) else { return };
    let refusal = || Refusal::of(piece, Reason::OutOfBounds(bounds));
    if piece.def.kind == MountKind::Cell {
        let mut outside = piece.covered().into_iter().filter(|&cell| !bounds.contains(cell)).peekable();
        refusals.extend(outside.peek().is_some().then(|| refusal().at_cells(outside)));
    } else {
        let beside_edges = piece.span_edges().flat_map(|edge| edge.sides().map(|(cell, _)| cell));
        if !piece.covered().into_iter().chain(beside_edges).any(|cell| bounds.contains(cell)) {
            refusals.push(refusal());
        }
    }
}

#[inline]
pub(super) fn check_budget(view: View, piece: Placed, refusals: &mut Vec<Refusal>) {
    if view.settings().budget.is_empty() {
        return;
    }
    for (&resource, &cost) in &piece.def.spec.cost {
        let Some(&budget) = view.settings().budget.get(&resource) else { continue };
        let left = budget.saturating_sub(view.total(resource));
        if u64::from(cost) > left && !is_exempt(piece.def, Code::OverBudget) {
            refusals.push(Refusal::of(piece, Reason::OverBudget { resource, cost, left }));
        }
    }
}

pub(super) fn check_name(view: View, piece: Placed, refusals: &mut Vec<Refusal>) {
    // The objects of a Tiled map may share a name.
    let Some(name) = piece.name().filter(|_| piece.def.flat().is_none()) else { return };
    if let Some(other) = view.named(name).filter(|other| other.id != piece.id).min_by_key(|other| other.id) {
        let message =
            format!("The name \"{name}\" is taken by the {} at {}; choose another", other.title(), other.slot);
        refusals.push(Refusal::of(piece, Reason::Worded(Code::NameTaken, message)).blaming([other.id]));
    }
}

//! `Support`, `Below` and `Spanning`: other pieces carry every covered cell.

use smallvec::SmallVec;

use super::{Findings, Reason, Refusal};
use crate::catalog::{Families, Proximity};
use crate::fit::{Hosts, bridging};
use crate::grid::Cell;
use crate::level::{Placed, View};

pub(super) fn check_support<'a>(
    view: View<'a>,
    piece: Placed<'a>,
    families: &Families,
    storey: i16,
    found: &mut Findings<'a>,
) {
    let reason = if storey == piece.storey { Reason::NoSupport } else { Reason::NothingBelow };
    let supports = |other: &Placed| other.id != piece.id && families.contains(&other.def.family);
    check_each_cell(
        piece,
        found,
        |cell| view.in_cell(cell, storey).filter(supports).collect(),
        || reason(families.clone()),
    );
}

pub(super) fn check_spanning<'a>(view: View<'a>, piece: Placed<'a>, span: &Proximity, found: &mut Findings<'a>) {
    let walls =
        |edge| view.on_edge(edge, piece.storey - 1).filter(|wall| span.families.contains(&wall.def.family)).collect();
    let carriers = |cell| bridging(cell, span.within, walls).unwrap_or_default();
    check_each_cell(piece, found, carriers, || Reason::NoSpan(span.clone()));
}

fn check_each_cell<'a>(
    piece: Placed<'a>,
    found: &mut Findings<'a>,
    carriers: impl Fn(Cell) -> Hosts<'a>,
    reason: impl Fn() -> Reason,
) {
    let mut bare = SmallVec::<Cell, 2>::new();
    for cell in piece.covered() {
        let carriers = carriers(cell);
        bare.extend(carriers.is_empty().then_some(cell));
        found.holders.extend(carriers);
    }
    if !bare.is_empty() {
        found.refusals.push(Refusal::of(piece, reason()).at_cells(bare));
    }
}

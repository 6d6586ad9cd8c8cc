//! A spawn point keeps its height when a floor is laid over it, so a player would start inside that floor.

use super::{Code, Reason, Refusal};
use crate::catalog::Role;
use crate::level::{Placed, View};

/// In metres.
const SLACK: f32 = 0.001;

pub(super) fn check(view: View, piece: Placed, refusals: &mut Vec<Refusal>) {
    if !piece.def.has_role(Role::Spawn) {
        return;
    }
    let buries = |other: &Placed| {
        let top = other.base(other.grid) + other.def.spec.surface;
        other.def.stacking() < piece.def.stacking()
            && other.lift <= piece.lift
            && view.share_cells(&piece, other)
            && top > piece.base(piece.grid) + SLACK
    };
    if let Some(cover) = view.in_cell(piece.anchor(), piece.storey).filter(buries).min_by_key(|other| other.id) {
        let message = format!("{} is buried under the {}; move it onto that", piece.title(), cover.title());
        refusals.push(Refusal::of(piece, Reason::Worded(Code::Overlap, message)).blaming([cover.id]));
    }
}

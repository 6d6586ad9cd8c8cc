//! Changing the ground's heights. A stroke is judged whole, because half of it would leave the ground uneven.

use super::cover_job::check_policies;
use super::heights::sculpted;
use super::layers::check_unlocked;
use super::settle::{datum_from_pieces, ground_datum};
use super::{Context, Sculpt, Started, Verdicts, holds_up, lets_through, refusal};
use crate::catalog::Role;
use crate::grid::{Region, Slot};
use crate::level::{Draft, Piece, Placed, TerrainCell, TerrainChange, View, ground_layer};
use crate::rules::Code;
use crate::terrain::{Likeness, ground_height};

/// A piece within this many metres of the ground stands on it.
const RESTING: f32 = 0.02;

pub(super) fn start(context: Context, sculpt: &Sculpt, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    (verdicts.verb, verdicts.subject) = (("Sculpt", "sculpted"), "Ground".into());
    let (level, layer, mut changed) = (context.level, ground_layer(), Region::default());
    let area = sculpt.sweep().cells(context, layer, Likeness::CoverAndHeights)?;
    check_unlocked(&level.view().layer(layer), sculpt.force)?;
    for (cell, before, heights) in sculpted(level.view(), sculpt, &area) {
        let change = TerrainChange { layer, cell, before, after: TerrainCell { heights, ..before } };
        let refusals =
            check_policies(context, level.view(), &change).into_iter().map(|refusal| refusal.at_cells([cell]));
        if verdicts.admit(None, refusals.collect(), sculpt.force) && change.after != before {
            draft.set_terrain(level, layer, cell, change.after);
            changed.add(cell);
        }
    }
    if verdicts.accepted == 0 && verdicts.refused.is_empty() {
        return Err(refusal(Code::NoGround, "There is no ground here to sculpt; paint some terrain first"));
    }
    let nearby = changed.grown(1);
    let nearby = nearby.rects().flat_map(|rect| level.view().within(rect));
    for piece in nearby.filter_map(|piece| carried(context, draft.over(level), piece)).collect::<Vec<_>>() {
        draft.replace(level, piece);
    }
    let stranded = context.judge_over(draft).stranded(&changed);
    if !stranded.is_empty() {
        let refusals = vec![holds_up("This ground", &stranded, "move that first")];
        if lets_through(&refusals, sculpt.force) {
            verdicts.accepted -= 1;
        } else {
            (*draft, verdicts.accepted) = (Draft::default(), 0);
        }
        verdicts.admit(None, refusals, sculpt.force);
    }
    Ok(None)
}

/// A loose piece that stood on the old ground, as it stands on the new. Buildings stay where they are.
fn carried(context: Context, after: View, old: Placed) -> Option<Piece> {
    let (judge, mut piece) = (context.judge(), old.piece.clone());
    let is_building = matches!(old.def.spec.role, Some(Role::Floor | Role::Wall | Role::Door | Role::Stairs));
    if let Some(point) = old.slot.point() {
        let (was, is) = (ground_height(judge.view, old.centre())?, ground_height(after, old.centre())?);
        (was != is && (point.y - was).abs() <= RESTING && old.details().joint.is_none()).then_some(())?;
        piece.slot = Slot::free(point.with_y(is));
    } else {
        piece.datum = ground_datum(after, old);
        let rested = old.storey == 0 && (old.datum - ground_datum(judge.view, old)).abs() <= RESTING;
        (piece.datum != old.datum && rested && !is_building && datum_from_pieces(judge, old).is_none()).then_some(())?;
    }
    let is_built_on =
        || old.def.spec.surface > 0.0 && old.covered().iter().any(|&cell| judge.view.in_cell(cell, 0).count() > 1);
    (judge.held_by(old).is_empty() && !is_built_on()).then_some(piece)
}

//! Removing pieces without stranding any that stay.

use rustc_hash::FxHashMap;

use super::{Clear, Context, Remove, Started, Verdicts, lets_through, piece_holds_up};
use crate::catalog::Forbid;
use crate::grid::{Region, Span};
use crate::level::{Draft, PieceId, Placed};
use crate::rules::{Reason, Refusal};

const VERB: (&str, &str) = ("Demolish", "demolished");

/// What becomes of the pieces that a removal would strand.
#[derive(Clone, Copy)]
struct Policy {
    cascade: bool,
    force: bool,
}

pub(super) fn start_one(context: Context, remove: &Remove, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    verdicts.verb = VERB;
    let piece = context.target(&remove.target)?;
    verdicts.subject = piece.title().to_string();
    remove_all(context, vec![piece], Policy { cascade: remove.cascade, force: remove.force }, draft, verdicts);
    Ok(None)
}

pub(super) fn start_many(context: Context, clear: &Clear, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    (verdicts.verb, verdicts.subject) = (VERB, "Pieces".into());
    let view = context.level.view();
    let only = clear.piece.map(|id| view.catalog().piece(id).map_or(id, |def| def.id));
    let cells = context.cells(Span { shape: clear.shape, from: clear.from, via: &clear.via, to: clear.to })?;
    let mut pieces: Vec<Placed> = cells.into_iter().flat_map(|cell| view.touching(cell, clear.storey)).collect();
    pieces.retain(|piece| only.is_none_or(|id| id == piece.def.id || id == piece.piece.def));
    let mut seen = rustc_hash::FxHashSet::default();
    pieces.retain(|piece| seen.insert(piece.id));
    remove_all(context, pieces, Policy { cascade: clear.cascade, force: clear.force }, draft, verdicts);
    Ok(None)
}

fn remove_all<'a>(
    context: Context<'a>,
    mut going: Vec<Placed<'a>>,
    policy: Policy,
    draft: &mut Draft,
    verdicts: &mut Verdicts,
) {
    let level = context.level;
    let kept = |piece: Placed| piece.def.forbids(Forbid::Demolish) && !policy.force;
    let forbidden = |piece: Placed| {
        piece
            .def
            .forbids(Forbid::Demolish)
            .then(|| Refusal::of(piece, Reason::NotAllowed(Forbid::Demolish)))
            .into_iter()
            .collect::<Vec<_>>()
    };
    let chosen = going.len();
    let (mut taken, mut stranded) = (0, Vec::new());
    while taken < going.len() {
        let mut vacated = Region::default();
        for piece in going[taken..].iter().filter(|&&piece| !kept(piece)) {
            draft.remove(level, piece.id);
            vacated.add_rect(piece.extent());
        }
        taken = going.len();
        let found =
            context.judge_over(draft).stranded(&vacated).into_iter().filter_map(|piece| level.view().piece(piece.id));
        for piece in found {
            if policy.cascade && !kept(piece) { &mut going } else { &mut stranded }.push(piece);
        }
    }

    // What holds up a piece that stays must stay too, and so must whatever holds that up in turn.
    let mut dependants: FxHashMap<PieceId, Vec<Placed>> = FxHashMap::default();
    let mut restored = Region::default();
    while let Some(piece) = stranded.pop() {
        for holder in context.judge().holders(piece) {
            if draft.over(level).piece(holder.id).is_none() || dependants.contains_key(&holder.id) {
                let held = dependants.entry(holder.id).or_default();
                held.extend((!held.iter().any(|other| other.id == piece.id)).then_some(piece));
                if !policy.force && draft.over(level).piece(holder.id).is_none() {
                    draft.restore(level, holder.id);
                    restored.add_rect(holder.extent());
                }
            }
        }
        if stranded.is_empty() {
            let found = context.judge_over(draft).stranded(&std::mem::take(&mut restored));
            stranded.extend(found.into_iter().filter_map(|piece| level.view().piece(piece.id)));
        }
    }
    // A cascade that runs into a piece which may not go must not take the rest with nothing to show for it.
    if going[..chosen].iter().all(|piece| draft.over(level).piece(piece.id).is_some()) {
        *draft = Draft::default();
        going.retain(|piece| kept(*piece) || dependants.contains_key(&piece.id));
    }
    for piece in going {
        let mut refusals = forbidden(piece);
        if let Some(held) = dependants.get(&piece.id) {
            let advice =
                if policy.cascade { "that cannot be demolished" } else { "demolish that first, or take it too" };
            refusals.push(piece_holds_up(piece, held, advice));
        }
        debug_assert_eq!(lets_through(&refusals, policy.force), draft.over(level).piece(piece.id).is_none());
        verdicts.admit(Some(&piece), refusals, policy.force);
    }
}

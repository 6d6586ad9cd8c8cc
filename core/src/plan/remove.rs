//! Removing pieces without stranding any that stay.

use rustc_hash::FxHashMap;

use super::place::find_def;
use super::{Clear, Context, Remove, Started, Verdicts, piece_holds_up};
use crate::catalog::Forbid;
use crate::grid::{Region, Span};
use crate::level::{Draft, PieceId, Placed};
use crate::progress::counted;
use crate::rules::{Reason, Refusal};

const VERB: (&str, &str) = ("Demolish", "demolished");

/// What becomes of the pieces that a removal would strand.
#[derive(Clone, Copy)]
pub(super) struct Policy {
    pub cascade: bool,
    pub force: bool,
}

pub(super) fn start_one(context: Context, remove: &Remove, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    verdicts.verb = VERB;
    let piece = context.target(&remove.target)?;
    verdicts.subject = piece.caption();
    remove_all(context, &[piece], Policy { cascade: remove.cascade, force: remove.force }, draft, verdicts);
    Ok(None)
}

pub(super) fn start_many(context: Context, clear: &Clear, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    (verdicts.verb, verdicts.subject) = (VERB, "Pieces".into());
    let view = context.level.view();
    let only = clear.piece.map(|id| view.catalog().piece(id).map_or(id, |def| def.id));
    let cells = context.cells(Span { shape: clear.shape, from: clear.from, via: &clear.via, to: clear.to })?;
    let mut pieces: Vec<Placed> = cells.into_iter().flat_map(|cell| view.touching(cell, clear.storey)).collect();
    pieces.retain(|piece| only.is_none_or(|id| id == piece.def.id || id == piece.piece.def));
    let own_grid = view.layer_grid(context.layer.unwrap_or_else(|| view.home_layer(None))).map(std::ptr::from_ref);
    pieces.retain(|piece| view.own_grid(piece).map(std::ptr::from_ref) == own_grid);
    let mut seen = rustc_hash::FxHashSet::default();
    pieces.retain(|piece| seen.insert(piece.id) && view.is_within_reach(piece));
    if let Some(id) = only.filter(|_| pieces.is_empty()) {
        // Placeholders can be cleared by their id, so only an id that matches nothing must be a definition's.
        find_def(context, id)?;
    }
    remove_all(context, &pieces, Policy { cascade: clear.cascade, force: clear.force }, draft, verdicts);
    Ok(None)
}

impl Policy {
    fn spares(self, piece: Placed) -> bool {
        piece.def.forbids(Forbid::Demolish) && !self.force
    }
}

pub(super) fn remove_all<'a>(
    context: Context<'a>,
    chosen: &[Placed<'a>],
    policy: Policy,
    draft: &mut Draft,
    verdicts: &mut Verdicts,
) {
    let removable = chosen.iter().copied().filter(|&piece| !policy.spares(piece));
    let (mut cascaded, stranded) = take(context, removable.clone().collect(), policy, draft);
    let dependants = keep_holders(context, stranded, policy, draft);
    if policy.cascade && !dependants.is_empty() {
        // What was taken only because of a piece that now stays must stay too.
        *draft = Draft::default();
        cascaded =
            take(context, removable.filter(|piece| !dependants.contains_key(&piece.id)).collect(), policy, draft).0;
    }
    let advice = if policy.cascade {
        "something that depends on it cannot be demolished"
    } else {
        "demolish that first, or take it too"
    };
    for &piece in chosen.iter().chain(&cascaded) {
        let forbidden =
            piece.def.forbids(Forbid::Demolish).then(|| Refusal::of(piece, Reason::NotAllowed(Forbid::Demolish)));
        let holds_up = dependants.get(&piece.id).map(|held| piece_holds_up(piece, held, advice));
        verdicts.admit(Some(&piece), forbidden.into_iter().chain(holds_up).collect(), policy.force);
    }
}

/// Takes pieces out of the draft. Returns the others that a cascade took, and those that stay without their hold.
fn take<'a>(
    context: Context<'a>,
    mut going: Vec<Placed<'a>>,
    policy: Policy,
    draft: &mut Draft,
) -> (Vec<Placed<'a>>, Vec<Placed<'a>>) {
    let (mut cascaded, mut stranded) = (Vec::new(), Vec::new());
    while !going.is_empty() {
        let mut vacated = Region::default();
        for piece in counted("Lifting pieces", going.len(), going.drain(..)) {
            draft.remove(context.level, piece.id);
            vacated.add_rect(piece.extent());
        }
        for piece in stranded_around(context, draft, &vacated) {
            if policy.cascade && !policy.spares(piece) { &mut going } else { &mut stranded }.push(piece);
        }
        cascaded.extend(&going);
    }
    (cascaded, stranded)
}

/// Puts back, unless forced, what holds up the stranded pieces and what holds that up in turn. Returns what each
/// such holder holds.
fn keep_holders<'a>(
    context: Context<'a>,
    mut stranded: Vec<Placed<'a>>,
    policy: Policy,
    draft: &mut Draft,
) -> FxHashMap<PieceId, Vec<Placed<'a>>> {
    let (level, judge) = (context.level, context.judge());
    let mut dependants: FxHashMap<PieceId, Vec<Placed>> = FxHashMap::default();
    while !stranded.is_empty() {
        let is_gone = |holder: &Placed| draft.over(level).piece(holder.id).is_none();
        let mut needed = Vec::new();
        for piece in stranded {
            let mut holders = judge.holders(piece);
            if !holders.iter().any(is_gone) {
                // Its holder is still there, but has shifted for losing its own host.
                holders = holders.iter().flat_map(|&holder| judge.holders(holder)).collect();
            }
            for holder in holders.into_iter().filter(is_gone) {
                let held = dependants.entry(holder.id).or_default();
                held.extend(held.iter().all(|other| other.id != piece.id).then_some(piece));
                needed.push(holder);
            }
        }
        let mut restored = Region::default();
        for holder in needed.into_iter().filter(|_| !policy.force) {
            draft.restore(level, holder.id);
            restored.add_rect(holder.extent());
        }
        stranded = stranded_around(context, draft, &restored);
    }
    dependants
}

/// As they are in the level, so that the draft can go on changing.
fn stranded_around<'a>(context: Context<'a>, draft: &Draft, region: &Region) -> Vec<Placed<'a>> {
    let stranded = context.judge_over(draft).stranded(region);
    stranded.into_iter().filter_map(|piece| context.level.view().piece(piece.id)).collect()
}

//! Putting a group into the draft and judging it there, a piece at a time.

use crate::catalog::Forbid;
use crate::grid::{Rect, Region};
use crate::level::{Draft, LOOK_AHEAD, Piece, Placed};
use crate::plan::place::{AS_MODELLED, forbidden, normalise};
use crate::plan::{Context, Job, Refused, Started, Verdicts, holds_up, lets_through, refusal};
use crate::rooms::{RoomCache, Rooms};
use crate::rules::{Code, Judge, Reason, Refusal};

/// Gathering more reasons than this would only slow a refusal down.
const MOST_REFUSED: usize = 2_000;

struct Arrival {
    pieces: Vec<Piece>,
    added: usize,
    judged: usize,
    /// Where something that stays may have lost its hold.
    disturbed: Vec<Rect>,
    /// The rooms of the draft.
    rooms: RoomCache,
    found: Vec<Refused>,
    force: bool,
}

/// The draft must already be without the pieces that are moving.
pub(super) fn start(context: Context, mut pieces: Vec<Piece>, disturbed: &Region, force: bool) -> Started {
    let view = context.level.view();
    // A few huge free pieces could otherwise fill the index, and with it the memory.
    let mut cells_left = view.catalog().project.cell_limit;
    for piece in &mut pieces {
        let def = view.catalog().piece_or_placeholder(piece.def, piece.slot.kind());
        normalise(view, def, piece)?;
        if piece.slot.point().is_some() {
            let too_large =
                || refusal(Code::TooLarge, "Those pieces cover more cells than one edit may; do it in parts");
            cells_left = cells_left.checked_sub(view.placed(piece).covered().len() as u64).ok_or_else(too_large)?;
        } else if piece.details().stretch.is_some() {
            return Err(refusal(Code::BadValue, format!("{} is on the grid, so it cannot be stretched", def.name)));
        }
    }
    let (disturbed, rooms) = (disturbed.rects().collect(), RoomCache::default());
    Ok(Some(Box::new(Arrival { pieces, added: 0, judged: 0, disturbed, rooms, found: Vec::new(), force })))
}

impl Arrival {
    fn refusals<'a>(context: Context<'a>, judge: Judge<'a>, piece: Placed<'a>) -> Vec<Refusal> {
        let mut refusals = judge.refusals(piece);
        let is_waived =
            |code: Code| code.can_be_forced() && piece.details().waived.iter().any(|it| *it == code.as_str());
        refusals.retain(|refusal| !is_waived(refusal.code()));
        let Some(old) = context.level.view().piece(piece.id) else {
            refusals.extend(forbidden(piece, AS_MODELLED));
            return refusals;
        };
        if !refusals.is_empty() && !judge.is_stranded(piece) {
            // A problem that it had already is no reason to refuse, unless it has run into something new.
            let had = context.judge().refusals(old);
            refusals.retain(|new| !had.iter().any(|old| old.code() == new.code() && old.blockers == new.blockers));
        }
        refusals.extend(forbidden(piece, (old.yaw, old.flip_x, old.flip_y)));
        if old.def.forbids(Forbid::Move) && (old.slot, old.storey, old.lift) != (piece.slot, piece.storey, piece.lift) {
            refusals.push(Refusal::of(piece, Reason::NotAllowed(Forbid::Move)));
        }
        refusals
    }

    fn note(&mut self, piece: Option<Piece>, refusals: Vec<Refusal>) {
        self.found.extend((!refusals.is_empty()).then_some(Refused { piece, refusals }));
    }

    fn conclude(&mut self, context: Context, draft: &mut Draft, verdicts: &mut Verdicts) {
        let (before, after) = (context.level.view(), draft.over(context.level));
        for (&resource, &budget) in &before.settings().budget {
            let (was, is) = (before.total(resource), after.total(resource));
            if is > budget.max(was) {
                let message = format!("That costs {} {resource}, and {} is left", is - was, budget.saturating_sub(was));
                self.note(None, vec![Refusal::saying(Code::OverBudget, message)]);
            }
        }
        let found = std::mem::take(&mut self.found);
        if found.iter().all(|refused| lets_through(&refused.refusals, self.force)) {
            (verdicts.accepted, verdicts.forced) = (self.pieces.len(), found);
            return;
        }
        let at_fault: rustc_hash::FxHashSet<_> = found.iter().filter_map(|it| Some(it.piece.as_ref()?.id)).collect();
        let others = self.pieces.drain(..).filter(|piece| !at_fault.contains(&piece.id));
        let ghosts = others.map(|piece| Refused { piece: Some(piece), refusals: Vec::new() });
        (verdicts.accepted, verdicts.refused) = (0, found.into_iter().chain(ghosts).collect());
        *draft = Draft::default();
    }
}

impl Job for Arrival {
    fn step(&mut self, context: Context, draft: &mut Draft, verdicts: &mut Verdicts) -> bool {
        let next = if self.added < self.pieces.len() { self.added } else { self.judged };
        if next.is_multiple_of(LOOK_AHEAD) {
            draft.over(context.level).bring_near(self.pieces[next..].iter().take(LOOK_AHEAD).map(|piece| piece.id));
        }
        if let Some(piece) = self.pieces.get(self.added) {
            draft.add(context.level, piece.clone());
            self.added += 1;
            return true;
        }
        let view = draft.over(context.level);
        let judge = Judge { view, rooms: Rooms::new(view, &self.rooms), custom: context.custom };
        if let Some(piece) = self.pieces.get(self.judged) {
            let is_lost = self.found.len() >= MOST_REFUSED && !self.force;
            let refusals = if is_lost { Vec::new() } else { Self::refusals(context, judge, view.placed(piece)) };
            self.note(Some(piece.clone()), refusals);
            self.judged += 1;
            verdicts.accepted = self.judged;
        } else if let Some(rect) = self.disturbed.pop() {
            let mut region = Region::default();
            region.add_rect(rect);
            let mut stranded = judge.stranded(&region);
            stranded.retain(|other| !draft.holds(other.id));
            if !stranded.is_empty() {
                let refusal = holds_up("The selection", &stranded, "select that too, or move it first");
                self.note(None, vec![refusal]);
            }
        } else {
            self.conclude(context, draft, verdicts);
            return false;
        }
        true
    }

    fn remaining(&self) -> usize {
        self.pieces.len() - self.judged + self.disturbed.len()
    }

    fn steps_between_clock_reads(&self) -> usize {
        if self.judged + 64 < self.pieces.len() || self.disturbed.len() < 8 { 64 } else { 4 }
    }
}

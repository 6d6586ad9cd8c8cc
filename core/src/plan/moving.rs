//! Moving a piece, and carrying what it holds up.

use super::motion::Motion;
use super::place::{forbidden, normalise, past_limits, region_of, set_tilt};
use super::settle::{course_lift, datum};
use super::{Context, Move, Refused, Started, Verdicts, check_movable, piece_holds_up};
use crate::catalog::Forbid;
use crate::fit::snap;
use crate::grid::{MountKind, Region};
use crate::level::{Draft, Piece, Placed};
use crate::rooms::{RoomCache, Rooms};
use crate::rules::{Code, Judge, Reason, Refusal};

pub(super) fn start(context: Context, command: &Move, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    verdicts.verb = ("Move", "moved");
    let (level, old) = (context.level, context.target(&command.target)?);
    verdicts.subject = old.caption();
    check_movable(old)?;
    let piece = moved(context, command, old)?;
    let new = Placed { piece: &piece, ..old };
    if let Some(refusal) = past_limits(new) {
        return Err(refusal.into());
    }
    let mut refusals: Vec<Refusal> = forbidden(new, (old.yaw, old.flip_x, old.flip_y)).collect();
    if old.def.forbids(Forbid::Move) && (old.slot, old.storey, old.lift) != (new.slot, new.storey, new.lift) {
        refusals.push(Refusal::of(new, Reason::NotAllowed(Forbid::Move)));
    }

    draft.replace(level, piece.clone());
    let (motion, mut vacated, mut carried) = (Motion::between(old, new), region_of(old), Vec::new());
    // Arriving can strand too: a seam piece shifts toward its new partner, from under what rests on it.
    vacated.add_rect(new.extent());
    loop {
        let mut stranded = context.judge_over(draft).stranded(&vacated);
        stranded.retain(|other| !draft.holds(other.id));
        if stranded.is_empty() {
            break;
        } else if !command.carry {
            refusals.push(piece_holds_up(old, &stranded, "move that first, or carry it along"));
            break;
        }
        vacated = Region::default();
        for other in stranded.iter().filter_map(|other| level.view().piece(other.id)).collect::<Vec<_>>() {
            let mut along = motion.apply(other);
            // Scaling a piece shifts its sockets, which no rigid motion follows.
            if new.scale() != old.scale() && along.details().joint.is_some() {
                snap(draft.over(level), &mut along);
            }
            if let Some(refusal) = past_limits(Placed { piece: &along, ..other }) {
                *draft = Draft::default();
                return Err(refusal.into());
            }
            vacated.add_rect(other.extent());
            draft.replace(level, along);
            carried.push(other);
        }
    }

    let (view, fresh_rooms) = (draft.over(level), RoomCache::default());
    let rebuilds_rooms = carried.iter().chain([&old]).any(|piece| piece.def.spec.role.is_some());
    let judge = context.judge_over(draft);
    let judge = if rebuilds_rooms { Judge { rooms: Rooms::new(view, &fresh_rooms), ..judge } } else { judge };
    refusals.splice(..0, judge.refusals(new));
    let mut ghosts = Vec::new();
    for (before, after) in carried.into_iter().filter_map(|before| Some((before, view.piece(before.id)?))) {
        // A problem that a carried piece had already is no reason to refuse, unless it is a taken slot.
        let mut had: Vec<Code> = context.judge().refusals(before).iter().map(Refusal::code).collect();
        let is_stranded = judge.is_stranded(after);
        had.retain(|code| code.can_be_forced() && !is_stranded);
        refusals.extend(judge.refusals(after).into_iter().filter(|refusal| !had.contains(&refusal.code())));
        refusals.extend(forbidden(after, (before.yaw, before.flip_x, before.flip_y)));
        refusals.extend(after.def.forbids(Forbid::Move).then(|| Refusal::of(after, Reason::NotAllowed(Forbid::Move))));
        ghosts.push(after.piece.clone());
    }
    if verdicts.admit(Some(&piece), refusals, command.force) {
        verdicts.accepted += ghosts.len();
    } else {
        verdicts.refused.extend(ghosts.into_iter().map(|ghost| Refused { piece: Some(ghost), refusals: Vec::new() }));
        *draft = Draft::default();
    }
    Ok(None)
}

fn moved(context: Context, command: &Move, old: Placed) -> Result<Piece, Box<Refusal>> {
    let (judge, mut piece) = (context.judge(), old.piece.clone());
    piece.slot = command.to;
    piece.storey = command.storey.unwrap_or(old.storey);
    piece.lift = command.lift.unwrap_or(old.lift);
    piece.yaw = command.yaw.unwrap_or(old.yaw);
    piece.flip_x = command.flip_x.unwrap_or(old.flip_x);
    piece.flip_y = command.flip_y.unwrap_or(old.flip_y);
    piece.edit_details(|details| details.scale = command.scale.or(details.scale));
    set_tilt(judge.view, old.def, &mut piece, command.tilt.unwrap_or(old.tilt()))?;
    normalise(judge.view, old.def, &mut piece)?;
    if old.def.kind == MountKind::Free {
        snap(judge.view, &mut piece);
    }
    // A roof piece that followed its course goes on doing so; one lifted by hand stays where it was put.
    if command.lift.is_none() && old.lift == course_lift(judge.view, old) {
        piece.lift = course_lift(judge.view, Placed { piece: &piece, ..old });
    }
    piece.datum = datum(judge, Placed { piece: &piece, ..old }, None);
    Ok(piece)
}

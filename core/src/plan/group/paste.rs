//! Placing a blueprint, or what was copied.

use super::identity::{Ids, rejoin, renew};
use super::transform::check_limits;
use super::{Paste, arrival, ground, pieces_of, turned_size};
use crate::catalog::Orientation;
use crate::grid::{Region, Turn};
use crate::level::{Draft, MAX_STOREY, Piece};
use crate::plan::motion::Motion;
use crate::plan::place::{find_def, normalise};
use crate::plan::{Context, Started, Verdicts, refusal, unknown};
use crate::rules::Code;

pub(in crate::plan) fn paste(context: Context, command: &Paste, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    (verdicts.verb, verdicts.subject) = (("Paste", "pasted"), "Pieces".into());
    let view = context.level.view();
    let (group, ids) = match (command.blueprint, &command.group) {
        (None, Some(group)) => (&**group, Ids::KeptIfFree),
        (Some(id), None) => {
            let all = view.catalog().blueprints();
            let missing = || unknown(Code::UnknownPiece, "blueprint", &id, all.iter().map(|it| it.id.as_str()));
            let blueprint = all.iter().find(|blueprint| blueprint.id == id).ok_or_else(missing)?;
            (verdicts.verb, verdicts.subject) = (("Stamp", "stamped"), blueprint.display_name());
            (&blueprint.group, Ids::Fresh)
        }
        _ => return Err(refusal(Code::BadValue, "Paste takes either a `blueprint` or a `group`")),
    };
    let unusable = |fault: &str| refusal(Code::BadValue, format!("The group cannot be placed: {fault}"));
    group.validate().map_err(|fault| unusable(&fault))?;
    if command.yaw % 90.0 != 0.0 || command.storey.unsigned_abs() > MAX_STOREY as u16 {
        return Err(unusable("its yaw must be a multiple of 90, and its storey -1000 to 1000"));
    }
    let to = command.at.corner() + turned_size(group.size, command.yaw).corner() / 2.0;
    let motion = Motion::rigid(group.size.corner() / 2.0, to, command.yaw, command.flip_x);
    let motion = motion.raised(command.storey, 0, view.grid());
    let mut pieces: Vec<Piece> = pieces_of(group).collect();
    for piece in &mut pieces {
        let def = find_def(context, piece.def)?;
        piece.def = def.id;
        if command.blueprint.is_some() {
            piece.edit_details(|details| details.layer = context.layer_for(&def));
        }
        normalise(view, &def, piece)?;
        *piece = motion.apply(view.placed(piece));
    }
    check_limits(context, &pieces)?;
    renew(view, &mut pieces, ids);
    let mut disturbed = Region::default();
    if group.terrain.is_empty() {
        let rise = ground::footing(context.judge(), &pieces, &ground::feet(&pieces)) - group.base;
        ground::raise(&mut pieces, rise);
    } else {
        let turn = Orientation::new(Turn::from_degrees(command.yaw).index() as i32, command.flip_x);
        let laid = group.terrain.iter().map(|cell| ground::moved(cell, &motion, turn));
        ground::write(context, laid, command.force, draft, &mut disturbed)?;
    }
    rejoin(view, &mut pieces);
    arrival::start(context, pieces, &disturbed, command.force)
}

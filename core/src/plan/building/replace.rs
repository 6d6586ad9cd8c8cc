//! Swapping every piece of one definition for another.

use super::ReplaceAll;
use super::work::Work;
use crate::grid::{Cell, MountKind, Rect, Side, Slot};
use crate::level::{Draft, Piece, PieceId, Placed};
use crate::plan::place::{Template, find_def};
use crate::plan::{Context, Started, Verdicts, refusal};
use crate::rules::{Code, Reason, Refusal};

pub fn replace_all(context: Context, command: &ReplaceAll, _: &mut Draft, verdicts: &mut Verdicts) -> Started {
    let (view, force) = (context.level.view(), command.force);
    // A piece whose definition is missing can be replaced too.
    let known = view.catalog().piece(command.piece);
    let (id, name) = known.map_or((command.piece, command.piece), |def| (def.id, def.name));
    (verdicts.verb, verdicts.subject) = (("Replace", "replaced"), name.to_string());
    let def = find_def(context, command.with)?;
    let is_chosen = |piece: &&Piece| {
        command.storey.is_none_or(|storey| storey == piece.storey)
            && (piece.def == id || view.placed(piece).def.id == id)
    };
    let mut pieces: Vec<&Piece> = context.level.pieces().filter(is_chosen).collect();
    if pieces.is_empty() {
        find_def(context, command.piece)?;
        return Err(refusal(Code::UnknownTarget, format!("There is no {name} to replace")));
    } else if def.id == id {
        return Err(refusal(Code::BadValue, format!("Choose another piece than {name} to replace it with")));
    } else if let Some(other) = pieces.iter().map(|piece| piece.slot.kind()).find(|&kind| kind != def.kind) {
        let message = format!("{} mounts on {}, and {name} on {}", def.name, def.kind.name(), other.name());
        return Err(refusal(Code::WrongMount, message));
    }
    pieces.sort_unstable_by_key(|piece| piece.sort_key(view.grid()));
    let mut work = Work::default();
    work.each(pieces.iter().map(|piece| piece.id).collect(), move |id, context, draft, verdicts| {
        let Some(old) = context.level.view().piece(id) else { return };
        let mut piece = old.piece.clone();
        piece.def = def.id;
        piece.edit_details(|details| {
            details.fields.retain(|name, value| def.field_for(name, value).is_some_and(|field| field.accepts(value)));
        });
        let template = Template::like(def.clone(), piece.clone(), force).standing_at(Some(old.datum));
        let (new, accepted) = (Placed { piece: &piece, def: &def, grid: old.grid }, verdicts.accepted);
        if !force && leaves_a_gap(old, new) {
            let message = format!("{} cannot repeat to fill the place of {}", def.name, old.def.name);
            let refusal = Refusal::of(old, Reason::Worded(Code::TooShort, message));
            verdicts.admit(Some(&piece), vec![refusal], force);
            return;
        }
        let mut repeats = Vec::new();
        // The repeats go first, so that they hold up what the old piece did when the swap is judged.
        draft.remove(context.level, id);
        for slot in rest_of(old, new) {
            let mut repeat = piece.clone();
            (repeat.id, repeat.slot) = (PieceId(0), slot);
            repeat.edit_details(|details| details.name = None);
            repeats.push(template.place_instead(context, repeat, None, draft, verdicts));
        }
        if repeats.contains(&None) || template.place_instead(context, piece, Some(old), draft, verdicts).is_none() {
            repeats.into_iter().flatten().for_each(|repeat| draft.remove(context.level, repeat));
            draft.restore(context.level, id);
            verdicts.accepted = accepted;
        }
    });
    work.start()
}

/// Walls and floors are, since they close something. A table is not.
fn is_filled_again(old: Placed) -> bool {
    let is_tile = old.def.kind == MountKind::Cell && !old.def.is_object && !old.def.is_junction();
    is_tile || old.def.kind.has_side()
}

fn leaves_a_gap(old: Placed, new: Placed) -> bool {
    let (place, step) = (old.extent().size(), new.extent().size());
    is_filled_again(old)
        && [(place.x, step.x), (place.z, step.z)].iter().any(|&(all, each)| all > each && all % each != 0)
}

/// The further slots in which a smaller piece fills what a wall or floor took.
fn rest_of(old: Placed, new: Placed) -> Vec<Slot> {
    let size = |piece: Placed| piece.extent().size();
    if !is_filled_again(old) {
        return Vec::new();
    }
    let (step, side) = (size(new), old.slot.side().unwrap_or(Side::North));
    let last = Cell::new(size(old).x / step.x - 1, size(old).z / step.z - 1);
    let cells = Rect { min: Cell::default(), max: last }.cells().skip(1);
    cells
        .map(|at| Slot::at(old.def.kind, old.anchor() + Cell::new(at.x * step.x, at.z * step.z), side, old.grid))
        .collect()
}

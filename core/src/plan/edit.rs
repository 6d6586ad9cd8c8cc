//! Edits that move nothing: a piece's name and fields, a room's label, the level's settings.

use std::collections::BTreeMap;

use super::{Configure, Context, Edit, NameRoom, Started, Verdicts, refusal};
use crate::catalog::{Def, FieldValue, nearest_word};
use crate::level::{Draft, Placed, RoomLabel, View};
use crate::rules::{Code, Refusal};

pub(super) fn edit_piece(context: Context, edit: &Edit, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    verdicts.verb = ("Edit", "edited");
    let old = context.target(&edit.target)?;
    verdicts.subject = old.caption();
    let (mut piece, fields) = (old.piece.clone(), checked_fields(context.level.view(), old.def, &edit.fields)?);
    piece.edit_details(|details| {
        details.name = edit.name.clone().or(details.name.take()).filter(|name| !name.is_empty());
        details.fields.extend(fields);
        details.waived = edit.waived.clone().unwrap_or(std::mem::take(&mut details.waived));
        details.waived.sort_unstable();
        details.waived.dedup();
    });
    let mut refusals = context.judge().refusals(Placed { piece: &piece, ..old });
    refusals.retain(|refusal| refusal.code() == Code::NameTaken && piece.name() != old.name());
    if verdicts.admit(None, refusals, false) {
        draft.replace(context.level, piece);
    }
    Ok(None)
}

/// The values if the definition has such fields, with each link as an id.
pub(super) fn checked_fields(
    view: View,
    def: &Def,
    values: &BTreeMap<String, FieldValue>,
) -> Result<BTreeMap<String, FieldValue>, Box<Refusal>> {
    let check = |(name, value): (&String, &FieldValue)| match def.field_for(name, value) {
        Some(field) if field.accepts(value) => Ok((name.clone(), with_links_as_ids(view, value)?)),
        Some(field) => {
            Err(refusal(Code::BadValue, format!("The field \"{name}\" of {} takes {}", def.name, field.describe())))
        }
        None => {
            let meant = nearest_word(name, def.spec.fields.keys().map(String::as_str));
            let hint = meant.map(|meant| format!("; did you mean \"{meant}\"?")).unwrap_or_default();
            Err(refusal(Code::BadValue, format!("{} has no field \"{name}\"{hint}", def.name)))
        }
    };
    values.iter().map(check).collect()
}

fn with_links_as_ids(view: View, value: &FieldValue) -> Result<FieldValue, Box<Refusal>> {
    Ok(match value {
        FieldValue::Link(target) if !target.is_empty() => {
            let missing = || refusal(Code::UnknownTarget, format!("The link \"{target}\" is no piece's name or id"));
            FieldValue::Link(view.target(target).ok_or_else(missing)?.id.to_string())
        }
        FieldValue::List(items) => {
            FieldValue::List(items.iter().map(|item| with_links_as_ids(view, item)).collect::<Result<_, _>>()?)
        }
        _ => value.clone(),
    })
}

pub(super) fn name_room(context: Context, command: &NameRoom, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    (verdicts.verb, verdicts.subject) = (("Name", "named"), "Room".into());
    let (rooms, storey) = (context.judge().rooms, command.storey);
    let room =
        Some(command.at).filter(|at| at.is_in_range()).and_then(|at| rooms.room_at(at, storey)).ok_or_else(|| {
            refusal(
                Code::NotIndoors,
                format!("There is no room at {} on storey {storey}; close its walls first", command.at),
            )
        })?;
    let mut settings = context.level.settings().clone();
    let (cell, old) =
        rooms.labels(&room).next().map_or((command.at, RoomLabel::default()), |(cell, label)| (cell, label.clone()));
    for (cell, _) in rooms.labels(&room) {
        settings.rooms.remove(&(storey, cell));
    }
    let label =
        RoomLabel { name: command.name.clone().unwrap_or(old.name), sealed: command.sealed.unwrap_or(old.sealed) };
    if label != RoomLabel::default() {
        settings.rooms.insert((storey, cell), label);
    }
    draft.set_settings(settings);
    verdicts.accepted = 1;
    Ok(None)
}

pub(super) fn configure(context: Context, command: &Configure, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    (verdicts.verb, verdicts.subject) = (("Configure", "configured"), "Level".into());
    let (command, mut settings) = (command.clone(), context.level.settings().clone());
    settings.bounds = command.bounds.or(settings.bounds).filter(|_| !command.unbounded);
    settings.budget = command.budget.unwrap_or(settings.budget);
    settings.rules = command.rules.unwrap_or(settings.rules);
    settings.grid = command.grid.or(settings.grid);
    settings.seed = command.seed.unwrap_or(settings.seed);
    let unusable = |fault: &str| refusal(Code::BadValue, format!("The level cannot be set up so: {fault}"));
    settings.validate().map_err(|fault| unusable(&fault))?;
    // Free pieces stay where they are in metres, so smaller cells can put them out of range.
    if let Some(grid) = &command.grid {
        context.level.pieces().try_for_each(|piece| piece.validate(grid)).map_err(unusable)?;
    }
    draft.set_settings(settings);
    verdicts.accepted = 1;
    Ok(None)
}

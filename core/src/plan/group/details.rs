//! Names, fields and the layer, for many pieces at once.

use std::collections::BTreeMap;

use super::identity::Names;
use super::{EditMany, subject_of};
use crate::level::{Draft, Placed, default_layer};
use crate::plan::edit::checked_fields;
use crate::plan::piece_layers::no_such_layer;
use crate::plan::{Context, Started, Verdicts, refusal};
use crate::rules::Code;

pub(in crate::plan) fn edit_many(
    context: Context,
    command: &EditMany,
    draft: &mut Draft,
    verdicts: &mut Verdicts,
) -> Started {
    verdicts.verb = ("Edit", "edited");
    let (level, view, pieces) = (context.level, context.level.view(), command.targets.resolve(context)?);
    verdicts.subject = subject_of(&pieces);
    let layer = command.layer.map(|id| view.piece_layer(&id).ok_or_else(|| no_such_layer(&id))).transpose()?;
    let takes = |piece: &Placed, name: &String| {
        piece.def.field_for(name, &command.fields[name]).is_some_and(|field| field.accepts(&command.fields[name]))
    };
    for (name, value) in command.fields.iter().filter(|(name, _)| !pieces.iter().any(|piece| takes(piece, name))) {
        let nearest = pieces.iter().find(|piece| piece.def.spec.fields.contains_key(name)).unwrap_or(&pieces[0]);
        checked_fields(view, nearest.def, &BTreeMap::from([(name.clone(), value.clone())]))?;
    }
    pieces.iter().for_each(|piece| draft.remove(level, piece.id));
    let (mut names, mut edited) = (Names::default(), Vec::new());
    for old in &pieces {
        let own = command.fields.iter().filter(|(name, _)| takes(old, name));
        let fields = checked_fields(view, old.def, &own.map(|(name, value)| (name.clone(), value.clone())).collect())?;
        let name = match &command.name {
            None => old.details().name.clone(),
            Some(name) if name.is_empty() => None,
            Some(name) if old.def.flat().is_some() => Some(name.clone()),
            Some(name) if pieces.len() > 1 => Some(names.free(draft.over(level), format!("{name}_1"))),
            Some(name) if draft.over(level).named(name).next().is_none() => Some(name.clone()),
            Some(name) => {
                return Err(refusal(Code::NameTaken, format!("The name \"{name}\" is taken; choose another")));
            }
        };
        let mut piece = old.piece.clone();
        piece.edit_details(|details| {
            details.name = name;
            details.fields.retain(|name, _| !command.unset.contains(name));
            details.fields.extend(fields);
            details.layer = layer.as_ref().map(|layer| layer.id).or(details.layer).filter(|&id| id != default_layer());
        });
        edited.push(piece);
    }
    edited.into_iter().for_each(|piece| draft.add(level, piece));
    verdicts.accepted = pieces.len();
    Ok(None)
}

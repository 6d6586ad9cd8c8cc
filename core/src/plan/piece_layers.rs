//! Adding, changing and removing layers of pieces, and holding every command to their locks.

use serde::{Deserialize, Serialize};
use ustr::Ustr;

use super::{Context, Started, Verdicts, refusal};
use crate::level::{Draft, Layer, Level, Settings, default_layer};
use crate::rules::{Code, Refusal};

/// Adds the layer if it is new. What is not given stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PieceLayer {
    pub id: Ustr,
    pub name: Option<String>,
    pub hidden: Option<bool>,
    pub locked: Option<bool>,
    /// Its pieces go to the default layer.
    #[serde(default)]
    pub remove: bool,
}

pub(super) fn edit(context: Context, edit: &PieceLayer, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    let (level, known) = (context.level, context.level.view().piece_layer(&edit.id));
    let mut layer = known.clone().unwrap_or(Layer::new(edit.id));
    verdicts.verb = match (edit.remove, &known, edit.hidden, edit.locked) {
        (true, ..) => ("Remove", "removed"),
        (_, None, ..) => ("Add", "added"),
        (_, _, Some(true), None) => ("Hide", "hidden"),
        (_, _, Some(false), None) => ("Show", "shown"),
        (_, _, None, Some(true)) => ("Lock", "locked"),
        (_, _, None, Some(false)) => ("Unlock", "unlocked"),
        _ => ("Change", "changed"),
    };
    layer.name = edit.name.as_ref().map(|name| name.trim().to_owned()).or(layer.name).filter(|it| !it.is_empty());
    (layer.hidden, layer.locked) = (edit.hidden.unwrap_or(layer.hidden), edit.locked.unwrap_or(layer.locked));
    verdicts.subject = layer.display_name();
    let mut layers = level.view().piece_layers();
    let position = layers.iter().position(|other| other.id == layer.id).unwrap_or(layers.len());
    layers.retain(|other| other.id != layer.id);
    if edit.id.trim().is_empty() {
        return Err(refusal(Code::BadValue, "A layer's id cannot be empty"));
    } else if !edit.remove {
        if layers.iter().any(|other| other.display_name() == verdicts.subject) {
            return Err(refusal(Code::NameTaken, format!("Another layer is named {} already", verdicts.subject)));
        }
        layers.insert(position, layer);
    } else if known.is_none() {
        return Err(no_such_layer(&edit.id));
    } else if layer.id == default_layer() {
        return Err(refusal(Code::NotAllowed, "The default layer cannot be removed"));
    } else if layer.grid.is_some() {
        return Err(refusal(Code::NotAllowed, "Its pieces stand on its own grid, so this layer cannot be removed"));
    } else if layer.locked {
        return Err(locked(&layer));
    } else {
        for mut piece in level.pieces().filter(|piece| piece.layer() == layer.id).cloned() {
            piece.edit_details(|details| details.layer = None);
            draft.replace(level, piece);
        }
    }
    layers.retain(|layer| *layer != Layer::new(default_layer()));
    draft.set_settings(Settings { piece_layers: layers, ..level.settings().clone() });
    verdicts.accepted = 1;
    Ok(None)
}

pub(super) fn no_such_layer(id: &str) -> Box<Refusal> {
    refusal(Code::UnknownTarget, format!("The level has no layer of pieces \"{id}\""))
}

fn locked(layer: &Layer) -> Box<Refusal> {
    refusal(Code::LayerLocked, format!("The layer {} is locked; unlock it first", layer.display_name()))
}

/// Refuses a draft that changes or removes a piece of a locked layer, or makes a new one there.
pub(super) fn check_locks(level: &Level, draft: &Draft) -> Result<(), Box<Refusal>> {
    let view = level.view();
    if !view.settings().piece_layers.iter().any(|layer| layer.locked) {
        return Ok(());
    }
    let old = draft.removed().filter_map(|id| Some(view.piece(id)?.piece));
    let new = draft.added().filter(|piece| view.piece(piece.id).is_none());
    let locks = old.chain(new).filter_map(|piece| view.lock_on(piece));
    locks.min_by_key(|layer| layer.id).map_or(Ok(()), |layer| Err(locked(layer)))
}

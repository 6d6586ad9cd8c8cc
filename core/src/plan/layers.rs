//! Adding, changing and removing terrain layers.

use ustr::Ustr;

use super::{Context, EditLayer, Started, Verdicts, refusal};
use crate::level::{Draft, Layer, TerrainChunk, ground_layer};
use crate::rules::{Code, Refusal};

/// The id of the layer that a command names, or of the ground, unless it is locked.
pub(super) fn writable_layer(context: Context, named: Option<Ustr>, force: bool) -> Result<Ustr, Box<Refusal>> {
    let layer = named_layer(context, named.unwrap_or_else(|| context.level.view().base_layer()))?;
    check_unlocked(&layer, force).map(|()| layer.id)
}

fn named_layer(context: Context, id_or_name: Ustr) -> Result<Layer, Box<Refusal>> {
    if id_or_name.trim().is_empty() {
        return Err(refusal(Code::BadValue, "A layer's id cannot be empty"));
    }
    let view = context.level.view();
    let mut layer = view.layer(id_or_name);
    layer.style.flat |= view.is_flat() && !view.layers().contains(&layer);
    Ok(layer)
}

pub(super) fn check_unlocked(layer: &Layer, force: bool) -> Result<(), Box<Refusal>> {
    if layer.locked && !force {
        return Err(refusal(
            Code::TerrainLocked,
            format!("The layer {} is locked; unlock it first", layer.display_name()),
        ));
    }
    Ok(())
}

pub(super) fn edit(context: Context, edit: &EditLayer, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    (verdicts.verb, verdicts.subject) = (("Change", "changed"), "Layer".into());
    let (level, mut layer) = (context.level, named_layer(context, edit.id)?);
    let (mut layers, mut piece_layers) = (level.view().layers(), level.settings().piece_layers.clone());
    let position = layers.iter().position(|other| other.id == layer.id);
    layers.retain(|other| other.id != layer.id);
    if edit.remove {
        verdicts.verb = ("Remove", "removed");
        if position.is_none() {
            return Err(refusal(Code::UnknownTarget, format!("The level has no layer \"{}\"", edit.id)));
        } else if layer.style.flat && !layers.iter().any(|other| other.style.flat) {
            return Err(refusal(Code::NotAllowed, "A map's last tile layer cannot be removed"));
        } else if layer.id == ground_layer() && !layer.style.flat {
            return Err(refusal(Code::NotAllowed, "The ground layer cannot be removed; pieces stand on it"));
        }
        check_unlocked(&layer, false)?;
        let above = position.and_then(|position| layers.get(position)).map(|above| above.id);
        for under in piece_layers.iter_mut().filter(|pieces| pieces.style.beneath == Some(layer.id)) {
            under.style.beneath = above;
        }
        if let Some(lowest) = layers.first_mut() {
            lowest.style.backdrop = lowest.style.backdrop.or(layer.style.backdrop);
        }
        for (_, chunk) in level.terrain().chunks().filter(|(id, _)| *id == layer.id) {
            *draft.terrain_chunk(level, layer.id, chunk) = TerrainChunk::default();
        }
    } else {
        if position.is_none() {
            verdicts.verb = ("Add", "added");
        }
        layer.name = edit.name.as_ref().map(|name| name.trim().to_owned()).or(layer.name).filter(|it| !it.is_empty());
        (layer.hidden, layer.locked) = (edit.hidden.unwrap_or(layer.hidden), edit.locked.unwrap_or(layer.locked));
        if edit.name.is_some() && layers.iter().any(|other| other.display_name() == layer.display_name()) {
            return Err(refusal(Code::NameTaken, format!("Another layer is named {} already", layer.display_name())));
        }
        layers.insert(edit.position.or(position).unwrap_or(usize::MAX).min(layers.len()), layer.clone());
    }
    // The ground is lowest and plain unless it is listed, so listing it as such would say nothing.
    if layers.first() == Some(&Layer::new(ground_layer())) {
        layers.remove(0);
    }
    draft.set_settings(crate::level::Settings { layers, piece_layers, ..level.settings().clone() });
    (verdicts.subject, verdicts.accepted) = (layer.display_name(), 1);
    Ok(None)
}

//! The pieces' part of the layout.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;
use ustr::{Ustr, UstrMap, ustr};

use super::{DefinitionEntry, LinkEntry, ModelEntry, PieceEntry};
use crate::catalog::{Def, FieldValue, ModelSpec};
use crate::exchange::source::{definition_id, fields_of, links_of, tidy_ratio, variant_of};
use crate::exchange::{Axes, Source};
use crate::file::{relative_path, without_dots};
use crate::fit::{Pose, pose_of};
use crate::grid::tidy;
use crate::level::{Placed, View};

/// Translation, rotation and scale.
pub(in crate::exchange) fn transform_parts(pose: Pose, axes: Axes) -> ([f32; 3], [f32; 4], [f32; 3]) {
    (
        axes.point(pose.translation).to_array().map(tidy),
        axes.rotation(pose.rotation.normalize()).to_array().map(tidy_ratio),
        axes.scale(pose.scale).to_array().map(tidy_ratio),
    )
}

/// The lowest and highest corners of a definition's box, which is all the shape that a trigger region has.
pub(in crate::exchange) fn corners(def: &Def, axes: Axes) -> [[f32; 3]; 2] {
    let [a, b] = [def.solid().min, def.solid().max].map(|corner| axes.point(corner));
    [a.min(b), a.max(b)].map(|corner| corner.to_array().map(tidy))
}

/// In the order of their ids.
pub(super) fn definition_entries(source: Source, pieces: &[Placed], axes: Axes) -> Vec<DefinitionEntry> {
    let mut used = UstrMap::default();
    for piece in pieces.iter().filter(|piece| !piece.def.is_placeholder) {
        used.insert(piece.def.id, piece.def);
    }
    let entry = |def: &Def| DefinitionEntry {
        id: def.id,
        name: def.name,
        family: def.family,
        tags: def.spec.tags.clone(),
        role: def.spec.role,
        collision: def.spec.collision,
        editor_only: def.spec.editor_only,
        bounds: corners(def, axes),
        prefab: def.spec.prefab.clone(),
        models: model_entries(source, def, axes),
    };
    let mut entries: Vec<_> = used.into_values().map(entry).collect();
    entries.sort_unstable_by_key(|entry| entry.id);
    entries
}

pub(super) fn find(definitions: &[DefinitionEntry], id: Ustr) -> Option<&DefinitionEntry> {
    definitions.binary_search_by_key(&id, |entry| entry.id).ok().map(|index| &definitions[index])
}

/// For each variant of a model, the path that its kit file gives.
pub(super) fn written_paths(model: Option<&ModelSpec>) -> Vec<Option<&str>> {
    match model {
        Some(ModelSpec::Variants(models)) => models.iter().flat_map(|(_, model)| written_paths(Some(model))).collect(),
        Some(ModelSpec::File(file)) => vec![Some(&file.path)],
        _ => vec![None],
    }
}

/// From the project's folder, if that is known.
pub(super) fn asset_path(source: Source, written: &str, found: Option<&Path>) -> Ustr {
    source
        .project
        .zip(found)
        .map_or_else(|| ustr(written), |(project, file)| ustr(&relative_path(project.root(), &without_dots(file))))
}

fn model_entries(source: Source, def: &Def, axes: Axes) -> Vec<ModelEntry> {
    let mut files = def.files().map(|file| file.path());
    let entries = def.looks().zip(written_paths(def.spec.model.as_ref())).map(|(look, written)| {
        let (scale, rotation, translation) = look.piece_from_source.to_scale_rotation_translation();
        let (translation, rotation, scale) = transform_parts(Pose { translation, rotation, scale }, axes);
        ModelEntry { path: written.map(|path| asset_path(source, path, files.next())), translation, rotation, scale }
    });
    entries.collect()
}

pub(super) fn piece_entry<'a>(
    view: View<'a>,
    piece: Placed<'a>,
    definitions: &[DefinitionEntry],
    axes: Axes,
) -> PieceEntry {
    let (translation, rotation, scale) = transform_parts(pose_of(view, piece), axes);
    let (id, variant) = (definition_id(piece), variant_of(piece));
    PieceEntry {
        id: piece.id,
        name: piece.name().map(str::to_owned),
        piece: id,
        slot: piece.slot,
        storey: piece.storey,
        translation,
        rotation,
        scale,
        variant,
        model: find(definitions, id).and_then(|definition| definition.models.get(variant)?.path),
        fields: plain_fields(piece),
    }
}

pub(super) fn link_entries<'a>(view: View<'a>, pieces: &[Placed<'a>]) -> Vec<LinkEntry> {
    let of_piece = |&from: &Placed<'a>| {
        links_of(view, from).into_iter().map(move |(field, to)| LinkEntry {
            from: from.id,
            field: field.into(),
            to: to.id,
        })
    };
    pieces.iter().flat_map(of_piece).collect()
}

pub(in crate::exchange) fn plain_fields(piece: Placed) -> BTreeMap<String, Value> {
    fields_of(piece).into_iter().map(|(name, value)| (name.to_owned(), plain(&value))).collect()
}

fn plain(value: &FieldValue) -> Value {
    match value {
        FieldValue::Bool(value) => (*value).into(),
        FieldValue::Int(value) => (*value).into(),
        FieldValue::Float(value) => (*value).into(),
        FieldValue::Color(color) => color.to_string().into(),
        FieldValue::Link(id) if id.is_empty() => Value::Null,
        FieldValue::Text(text) | FieldValue::Link(text) => text.as_str().into(),
        FieldValue::List(items) => items.iter().map(plain).collect(),
    }
}

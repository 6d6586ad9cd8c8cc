//! A piece's node name, and its fields as metadata.

use std::collections::BTreeSet;

use super::text::{Sections, aabb, color, node_name, quoted};
use crate::catalog::FieldValue;
use crate::exchange::source::{definition_id, fields_of};
use crate::level::{Placed, View};

/// The metadata that holds what is not a field.
const OWN: &str = "gridwright";

/// Its name, else its id. A name that Godot cannot take as it is gets the id as well, which keeps it apart from the
/// others whatever they are called.
pub(super) fn name_of(view: View, piece: Placed) -> String {
    let Some(name) = piece.name().filter(|name| !name.is_empty()) else { return piece.id.to_string() };
    let safe = node_name(name);
    let ends_in_an_id = name.rsplit('_').next().and_then(|end| view.piece(end.parse().ok()?)).is_some();
    let is_first = view.named(name).all(|other| other.id >= piece.id);
    if safe == name && is_first && !ends_in_an_id { safe } else { format!("{safe}_{}", piece.id) }
}

pub(super) fn write(view: View, piece: Placed, scene: &mut Sections, notes: &mut BTreeSet<String>) {
    let mut own =
        format!("\"id\": \"{}\", \"piece\": {}, \"storey\": {}", piece.id, quoted(&definition_id(piece)), piece.storey);
    if let Some(name) = piece.name() {
        own += &format!(", \"name\": {}", quoted(name));
        let node = name_of(view, piece);
        notes.extend((node != name).then(|| format!("Godot cannot name a node {name:?}, so it is {node:?}")));
    }
    if piece.def.spec.editor_only {
        own += &format!(", \"bounds\": {}", aabb(piece.def.solid()));
    }
    let mut awkward = Vec::new();
    for (field, value) in fields_of(piece) {
        let is_identifier = field.starts_with(|first: char| first.is_ascii_alphabetic())
            && field.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        if is_identifier && field != OWN {
            scene.set(&format!("metadata/{field}"), variant(view, &value));
        } else {
            notes.insert(format!("Godot cannot name metadata {field:?}, so that field is in {OWN}[\"fields\"]"));
            awkward.push(format!("{}: {}", quoted(field), variant(view, &value)));
        }
    }
    if !awkward.is_empty() {
        own += &format!(", \"fields\": {{{}}}", awkward.join(", "));
    }
    scene.set(&format!("metadata/{OWN}"), format_args!("{{{own}}}"));
}

fn variant(view: View, value: &FieldValue) -> String {
    match value {
        FieldValue::Bool(value) => value.to_string(),
        FieldValue::Int(value) => value.to_string(),
        FieldValue::Float(value) => format!("{value:?}"),
        FieldValue::Text(text) => quoted(text),
        FieldValue::Color(value) => color(*value),
        FieldValue::Link(id) => {
            let path = view.target(id).map(|target| format!("../{}", name_of(view, target)));
            format!("NodePath({})", quoted(&path.unwrap_or_default()))
        }
        FieldValue::List(items) => {
            format!("[{}]", items.iter().map(|item| variant(view, item)).collect::<Vec<_>>().join(", "))
        }
    }
}

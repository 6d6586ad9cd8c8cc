//! A piece's node name, and its fields as metadata.

use std::collections::BTreeSet;

use super::text::{Sections, aabb, color, node_name, quoted};
use crate::catalog::{FieldValue, own_field};
use crate::exchange::source::{definition_id, fields_of};
use crate::level::{Placed, View};

/// The metadata that holds what is not a field.
const OWN: &str = "gridwright";

/// Its name, else its id. A name that a node cannot have as it is gets the id as well, which keeps it apart from the
/// others whatever they are called.
pub(super) fn name_of(view: View, piece: Placed) -> String {
    match piece.name().filter(|name| !name.is_empty()) {
        None => piece.id.to_string(),
        Some(name) if renaming(view, piece, name).is_some() => format!("{}_{}", node_name(name), piece.id),
        Some(name) => name.to_owned(),
    }
}

/// Why the piece's node cannot have its name. Pieces of one name share one note.
fn renaming(view: View, piece: Placed, name: &str) -> Option<String> {
    let safe = node_name(name);
    if safe != name {
        Some(format!("Godot does not allow {name:?} as a node's name, so it is \"{safe}_ID\", with the piece's id"))
    } else if name.rsplit('_').next().and_then(|end| view.piece(end.parse().ok()?)).is_some() {
        Some(format!("{name:?} ends in a piece's id and could clash, so its node is \"{name}_ID\", with its own id"))
    } else if view.named(name).any(|other| other.id < piece.id) {
        Some(format!(
            "Several pieces are named {name:?}, so all but one of their nodes are \"{name}_ID\", with the piece's id"
        ))
    } else {
        None
    }
}

/// Where to find a field whose name Godot does not allow for metadata.
fn relocation(field: &str) -> Option<String> {
    let place = format!("the metadata {OWN}[\"fields\"]");
    match field {
        // Every object of a map has it, and nobody set it.
        own_field::SOURCE => None,
        own_field::CLASS | own_field::TEXT | own_field::HIDDEN | own_field::OPACITY | own_field::ORDER => {
            Some(format!("The class, text, visibility, opacity and order of a map's objects are in {place}"))
        }
        OWN => Some(format!("The metadata {OWN:?} is taken, so the field of that name is in {place}")),
        _ => Some(format!("Godot does not allow {field:?} as a name for metadata, so that field is in {place}")),
    }
}

pub(super) fn write(view: View, piece: Placed, scene: &mut Sections, notes: &mut BTreeSet<String>) {
    let mut own =
        format!("\"id\": \"{}\", \"piece\": {}, \"storey\": {}", piece.id, quoted(&definition_id(piece)), piece.storey);
    if let Some(name) = piece.name() {
        own += &format!(", \"name\": {}", quoted(name));
        notes.extend(renaming(view, piece, name));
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
            notes.extend(relocation(field));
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

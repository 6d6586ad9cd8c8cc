//! An object's properties as a piece's fields.

use std::collections::BTreeMap;

use super::element::{Element, color_text};
use super::objects::piece_id;
use crate::catalog::{FieldValue, own_field};

/// A name that looks like one of an object's own values gets its first letter twice.
fn field_name(property: &str) -> String {
    if property.starts_with(own_field::PREFIX) { format!("{}{property}", own_field::PREFIX) } else { property.into() }
}

/// `None` for one of the object's own values.
pub(super) fn property_name(field: &str) -> Option<&str> {
    field
        .strip_prefix(own_field::PREFIX)
        .map_or(Some(field), |rest| rest.starts_with(own_field::PREFIX).then_some(rest))
}

/// Those of a class, and lists with one in them, are not fields. They stay in the file.
pub(super) fn fields_of(owner: &Element) -> BTreeMap<String, FieldValue> {
    owner.inside("properties").filter_map(|it| Some((field_name(it.word("name")?), value_of(it)?))).collect()
}

/// Those that [`fields_of`] passes over.
pub(super) fn opaque_properties<'e, 't>(owner: &'e Element<'t>) -> impl Iterator<Item = &'e Element<'t>> {
    owner.inside("properties").filter(|property| value_of(property).is_none())
}

fn value_of(property: &Element) -> Option<FieldValue> {
    let text = property.get("value").unwrap_or(&property.text);
    let typed = match property.get("type") {
        Some("class") => return None,
        Some("list") => return property.all("item").map(value_of).collect::<Option<_>>().map(FieldValue::List),
        Some("bool") => Some(FieldValue::Bool(matches!(text, "true" | "1"))),
        Some("int") => property.parsed("value").map(FieldValue::Int),
        Some("float") => property.number("value").map(FieldValue::Float),
        Some("color") => property.color("value").map(FieldValue::Color),
        Some("object") => {
            let target = property.whole("value").filter(|&id| id != 0);
            Some(FieldValue::Link(target.map(|id| piece_id(id).to_string()).unwrap_or_default()))
        }
        _ => None,
    };
    typed.or_else(|| Some(FieldValue::Text(text.into())))
}

/// Keeps a type such as `file` or an enum's while the value is of the same kind. `object_id` looks up a link.
pub(super) fn set_value(property: &mut Element, value: &FieldValue, object_id: &impl Fn(&str) -> u32) {
    let old = value_of(property);
    if old.as_ref() == Some(value) && property.origin.is_some() {
        return;
    }
    let (kind, text) = match value {
        FieldValue::Bool(on) => ("bool", on.to_string()),
        FieldValue::Int(number) => ("int", number.to_string()),
        FieldValue::Float(number) => ("float", number.to_string()),
        FieldValue::Text(text) => ("string", text.clone()),
        FieldValue::Color(color) => ("color", color_text(*color)),
        FieldValue::Link(target) => ("object", object_id(target).to_string()),
        FieldValue::List(_) => ("list", String::new()),
    };
    if old.as_ref().map(std::mem::discriminant) != Some(std::mem::discriminant(value)) {
        property.set_unless("type", kind, "string");
        property.unset("propertytype");
        property.children.clear();
    }
    property.text = Default::default();
    if let FieldValue::List(items) = value {
        property.unset("value");
        property.children.resize(items.len(), Element::new("item"));
        property.children.iter_mut().zip(items).for_each(|(item, value)| set_value(item, value, object_id));
    } else {
        property.set("value", text);
    }
}

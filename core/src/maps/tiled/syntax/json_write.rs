//! An element as the members of the object that Tiled's JSON has for it.

use std::collections::BTreeMap;

use super::json_names::{ANY, IMAGE, LAYER_TYPES, LISTS, SHAPES, SINGLES, is_flag, is_text};
use crate::maps::tiled::element::Element;

#[derive(PartialEq)]
pub(super) enum Value<'e> {
    Written(String),
    One(&'e Element<'e>),
    Many(Vec<&'e Element<'e>>),
    /// The members of a class, which have names and values but no types.
    Untyped(Vec<&'e Element<'e>>),
}

pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn scalar<'e>(key: &str, value: &str) -> Value<'e> {
    Value::Written(match key {
        _ if is_flag(key) => (!matches!(value, "0" | "false")).to_string(),
        "wangid" | "terrain" if value.contains(',') => {
            let numbers = value.split(',').map(|number| number.trim().parse().unwrap_or(-1).to_string());
            format!("[{}]", numbers.collect::<Vec<_>>().join(", "))
        }
        _ if is_text(key) => quoted(value),
        _ => number(value).unwrap_or_else(|| quoted(value)),
    })
}

/// As written, if JSON allows that.
fn number(text: &str) -> Option<String> {
    let written = text.parse::<serde_json::Number>().ok().map(|_| text.to_owned());
    written.or_else(|| Some(text.trim().parse().ok().filter(|number: &f64| number.is_finite())?.to_string()))
}

pub(super) fn value_of<'e>(property: &'e Element) -> Value<'e> {
    let text = property.get("value").unwrap_or(&property.text);
    Value::Written(match property.get("type") {
        Some("class") => return Value::Untyped(property.inside("properties").collect()),
        Some("list") => return Value::Many(property.all("item").collect()),
        Some("bool") => matches!(text, "true" | "1").to_string(),
        Some("int" | "float" | "object") => number(text).unwrap_or("0".into()),
        _ => quoted(text),
    })
}

/// What Tiled's JSON reader needs, where TMX may be silent.
fn usual(element: &Element) -> &'static [(&'static str, &'static str)] {
    match element.name.as_ref() {
        "map" => &[("type", "map"), ("infinite", "0")],
        "layer" | "objectgroup" | "imagelayer" | "group" => {
            &[("name", ""), ("opacity", "1"), ("visible", "1"), ("x", "0"), ("y", "0")]
        }
        "object" if element.get("template").is_none() => {
            &[("name", ""), ("type", ""), ("width", "0"), ("height", "0"), ("rotation", "0"), ("visible", "1")]
        }
        "tileset" if element.get("source").is_none() => &[("margin", "0"), ("spacing", "0")],
        "property" | "item" => &[("type", "string")],
        "wangcolor" => &[("probability", "1")],
        _ => &[],
    }
}

pub(super) fn members_of<'e>(element: &'e Element) -> BTreeMap<&'e str, Value<'e>> {
    let name = element.name.as_ref();
    let attributes = element.attributes.iter().map(|(key, value)| (key.as_ref(), value.as_ref()));
    let all = usual(element).iter().copied().chain(attributes);
    let mut members: BTreeMap<_, _> = all.map(|(key, value)| (key, scalar(key, value))).collect();
    let is_layer = |child: &Element| LAYER_TYPES.iter().any(|it| it.1 == child.name) || child.name == "unknownlayer";
    if let Some((kind, _)) = LAYER_TYPES.iter().find(|(_, own)| *own == name) {
        members.insert("type", Value::Written(quoted(kind)));
    }
    match name {
        "property" | "item" => {
            members.insert("value", value_of(element));
            return members;
        }
        "text" => _ = members.insert("text", Value::Written(quoted(&element.text))),
        "chunk" => _ = members.insert("data", cells(&element.text)),
        _ => {}
    }
    for list in LISTS.iter().filter(|list| [ANY, name].contains(&list.owner)) {
        let holder = list.wrapper.map_or(Some(element), |wrapper| element.child(wrapper));
        let is_item = |child: &&Element| child.name == list.item || (list.item == ANY && is_layer(child));
        let items: Vec<_> = holder.into_iter().flat_map(|holder| &holder.children).filter(is_item).collect();
        if !items.is_empty() || matches!(list.member, "layers" | "tilesets" | "objects") {
            members.insert(list.member, Value::Many(items));
        }
    }
    for child in &element.children {
        match child.name.as_ref() {
            own if SINGLES.contains(&(name, own)) => _ = members.insert(own, Value::One(child)),
            own if SHAPES.contains(&own) => _ = members.insert(own, Value::Written("true".into())),
            own @ ("polygon" | "polyline") => _ = members.insert(own, points(child)),
            "image" => members.extend(IMAGE.into_iter().filter_map(|(member, attribute)| {
                let value = child.get(attribute)?;
                let written = match attribute {
                    "source" => quoted(value),
                    "trans" => quoted(&format!("#{}", value.trim_start_matches('#'))),
                    _ => number(value)?,
                };
                Some((member, Value::Written(written)))
            })),
            "data" => {
                let given = ["encoding", "compression"].into_iter().filter(|_| child.get("encoding") == Some("base64"));
                members.extend(given.filter_map(|key| Some((key, Value::Written(quoted(child.get(key)?))))));
                if !child.text.trim().is_empty() {
                    members.insert("data", cells(&child.text));
                } else if child.children.is_empty() {
                    members.insert("chunks", Value::Many(Vec::new()));
                }
            }
            _ => {}
        }
    }
    members
}

fn cells<'e>(text: &str) -> Value<'e> {
    // Base64 has no commas, and that of a single cell is never a number.
    let is_listed = text.contains(',') || text.trim().parse::<u32>().is_ok();
    Value::Written(if is_listed { format!("[{text}]") } else { quoted(text.trim()) })
}

fn points<'e>(shape: &Element) -> Value<'e> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(format!("{{\"x\":{}, \"y\":{}}}", number(x)?, number(y)?))
    };
    let points: Vec<_> = shape.get("points").unwrap_or_default().split_whitespace().filter_map(point).collect();
    Value::Written(format!("[{}]", points.join(", ")))
}

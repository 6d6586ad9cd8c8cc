//! Tiled's JSON as the tree that its TMX would be.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::json_names::{ANY, IMAGE, LAYER_TYPES, LISTS, SHAPES, SINGLES};
use super::{Fault, span_of};
use crate::maps::tiled::element::{Element, Origin};
use crate::maps::tiled::limits;

/// `body` is the part of `text` after any byte-order mark.
pub(super) fn read<'a>(
    text: &'a str,
    body: &'a str,
    kind: &'a str,
    foreign: &mut BTreeSet<String>,
) -> Result<Element<'a>, Fault> {
    let start = span_of(text, body).start;
    let members = members(body).map_err(|error| {
        let before: usize = body.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let cause = error.to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        (start + before + error.column().saturating_sub(1), format!("it is not well-formed JSON: {cause}"))
    })?;
    let needed: &[&str] = if kind == "map" { &["layers", "tilewidth", "orientation"] } else { &[] };
    if let Some(missing) = needed.iter().find(|&&key| find(&members, key).is_none()) {
        return Err((start, format!("it is JSON, but not a Tiled map: it has no \"{missing}\"")));
    }
    let mut reader = Reader { text, foreign, count: 0 };
    reader.element(kind, body, members, 0)
}

/// Each key and value as written.
pub(super) type Members<'a> = Vec<(&'a str, &'a str)>;

pub(super) fn members(object: &str) -> serde_json::Result<Members<'_>> {
    struct InOrder;
    impl<'a> Visitor<'a> for InOrder {
        type Value = Members<'a>;
        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("an object")
        }
        fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Members<'a>, A::Error> {
            let entries = std::iter::from_fn(|| map.next_entry::<&RawValue, &RawValue>().transpose());
            entries.map(|entry| entry.map(|(key, value)| (key.get(), value.get()))).collect()
        }
    }
    let mut reader = serde_json::Deserializer::from_str(object);
    reader.deserialize_map(InOrder).and_then(|members| reader.end().map(|()| members))
}

/// Each as written. Anything but an array has none.
pub(super) fn items(array: &str) -> Vec<&str> {
    serde_json::from_str::<Vec<&RawValue>>(array).unwrap_or_default().into_iter().map(RawValue::get).collect()
}

/// A string's content, or anything else as written.
pub(super) fn plain(raw: &str) -> Cow<'_, str> {
    match raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(content) if !content.contains('\\') => content.into(),
        Some(content) => serde_json::from_str::<String>(raw).map_or(content.into(), Cow::Owned),
        None => raw.into(),
    }
}

fn find<'a>(members: &Members<'a>, key: &str) -> Option<&'a str> {
    members.iter().find(|(own, _)| plain(own) == key).map(|(_, value)| *value)
}

struct Reader<'a, 'r> {
    text: &'a str,
    foreign: &'r mut BTreeSet<String>,
    count: usize,
}

impl<'a> Reader<'a, '_> {
    fn admit(&mut self, raw: &str, depth: usize) -> Result<(), Fault> {
        self.count += 1;
        let cause = match () {
            () if depth >= limits::NESTING => limits::past("levels of nesting", limits::NESTING),
            () if self.count > limits::ELEMENTS => limits::past("elements", limits::ELEMENTS),
            () => return Ok(()),
        };
        Err((span_of(self.text, raw).start, cause))
    }

    fn nested(&mut self, name: &'a str, raw: &'a str, depth: usize) -> Result<Element<'a>, Fault> {
        let at = span_of(self.text, raw).start;
        let members = members(raw).map_err(|_| (at, "Tiled has an object here".to_owned()))?;
        let kind = LAYER_TYPES.iter().find(|(json, _)| find(&members, "type").is_some_and(|own| plain(own) == *json));
        let name = if name == ANY { kind.map_or("unknownlayer", |(_, name)| name) } else { name };
        self.element(name, raw, members, depth + 1)
    }

    fn element(&mut self, name: &'a str, raw: &'a str, all: Members<'a>, depth: usize) -> Result<Element<'a>, Fault> {
        self.admit(raw, depth)?;
        let origin = Some(Origin { whole: span_of(self.text, raw), inner: 0..0 });
        let mut element = Element { origin, ..Element::new(name) };
        let is_layer = LAYER_TYPES.iter().any(|(_, layer)| *layer == name);
        for &(key, value) in all.iter().filter(|(_, value)| *value != "null") {
            let (key, first) = (plain(key), value.as_bytes()[0]);
            let owner = if name == "item" { "property" } else { name };
            let list = LISTS.iter().find(|list| list.member == key && [ANY, owner].contains(&list.owner));
            match (key.as_ref(), first) {
                ("type", _) if is_layer || matches!(name, "map" | "tileset" | "template") => {}
                ("startx" | "starty", _) if is_layer => {}
                ("propertytypes", _) => {}
                ("x" | "y", _) if is_layer && value == "0" => {}
                ("data", _) | ("encoding" | "compression", b'"') if matches!(name, "layer" | "chunk") => {
                    let data = if name == "chunk" { &mut element } else { element.child_mut("data") };
                    match first {
                        b'[' => data.text = value[1..value.len() - 1].into(),
                        _ if key == "data" => data.text = plain(value),
                        _ => data.attributes.extend((value != "\"\"").then(|| (key, plain(value)))),
                    }
                }
                ("value", b'{') | ("properties", b'{') => {
                    element.children.push(self.untyped(value, find(&all, "propertytypes"), depth)?)
                }
                ("value", _) if first != b'[' => element.attributes.push((key, plain(value))),
                ("tiles", b'{') => {
                    for (id, tile) in members(value).unwrap_or_default() {
                        element.children.push(self.nested("tile", tile, depth)?.with("id", plain(id)));
                    }
                }
                (_, b'[') if let Some(list) = list => {
                    let read = items(value).into_iter().map(|item| self.nested(list.item, item, depth));
                    let read = read.collect::<Result<Vec<_>, _>>()?;
                    let holder =
                        if let Some(wrapper) = list.wrapper { element.child_mut(wrapper) } else { &mut element };
                    holder.children.extend(read);
                }
                (_, b'{') if let Some((_, child)) = SINGLES.iter().find(|single| **single == (name, &key)) => {
                    element.children.push(self.nested(child, value, depth)?);
                }
                ("polygon" | "polyline", b'[') => {
                    let point = |point| {
                        let point = members(point).unwrap_or_default();
                        ["x", "y"].map(|axis| find(&point, axis).unwrap_or("0")).join(",")
                    };
                    let points: Vec<String> = items(value).into_iter().map(point).collect();
                    element.children.push(Element::new(key).with("points", points.join(" ")));
                }
                ("wangid" | "terrain", b'[') => {
                    element.attributes.push((key, items(value).join(",").replace("-1", "").into()))
                }
                (_, b'[' | b'{') => _ = self.foreign.insert(key.into_owned()),
                ("text", _) if name == "text" => element.text = plain(value),
                (shape, b't' | b'f') if SHAPES.contains(&shape) => {
                    element.children.extend((first == b't').then(|| Element::new(key)))
                }
                (member, _) if let Some((_, attribute)) = IMAGE.iter().find(|(own, _)| *own == member) => {
                    let value = plain(value);
                    element
                        .child_mut("image")
                        .set(attribute, value.trim_start_matches(|c| *attribute == "trans" && c == '#'));
                }
                (_, b't' | b'f') => element.attributes.push((key, if first == b't' { "1" } else { "0" }.into())),
                _ => element.attributes.push((key, plain(value))),
            }
        }
        if let Some(data) = element.children.iter_mut().find(|it| it.name == "data" && it.get("encoding").is_none()) {
            data.set("encoding", "csv");
        }
        // Tiled reads TMX in order, so tile sets must come before the layers that use them.
        element.children.sort_by_key(|child| match child.name.as_ref() {
            "editorsettings" | "properties" | "tileoffset" | "grid" | "image" => 0,
            "tileset" | "terraintypes" => 1,
            "wangsets" | "wangtile" => 3,
            _ => 2,
        });
        Ok(element)
    }

    /// The members of a class, or properties as Tiled wrote them before 1.2.
    fn untyped(&mut self, object: &'a str, types: Option<&str>, depth: usize) -> Result<Element<'a>, Fault> {
        let (mut properties, types) = (Element::new("properties"), types.and_then(|types| members(types).ok()));
        for (key, value) in members(object).unwrap_or_default() {
            self.admit(value, depth)?;
            let mut property = Element::new("property").with("name", plain(key));
            let kind = match value.as_bytes()[0] {
                b'{' => "class",
                b'[' => "list",
                b't' | b'f' => "bool",
                b'"' | b'n' => "string",
                _ if value.parse::<i64>().is_ok() => "int",
                _ => "float",
            };
            let declared = types.as_ref().and_then(|types| find(types, &plain(key)));
            property.set_unless("type", declared.map_or(kind.into(), plain), "string");
            match kind {
                "class" => property.children.push(self.untyped(value, None, depth + 2)?),
                "list" => {
                    let read = items(value).into_iter().map(|item| self.nested("item", item, depth + 2));
                    property.children = read.collect::<Result<_, _>>()?;
                }
                _ => property.set("value", plain(value)),
            }
            properties.children.push(property);
        }
        Ok(properties)
    }
}

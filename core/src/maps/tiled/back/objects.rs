//! Pieces as objects.

use std::collections::BTreeSet;

use glam::DVec2;
use rustc_hash::FxHashMap;
use ustr::Ustr;

use super::placement::{Placement, set_own};
use super::{Writing, each_layer};
use crate::catalog::{FieldValue, Figure, FlatModel, own_field};
use crate::level::{Piece, PieceId};
use crate::maps::tiled::element::Element;
use crate::maps::tiled::gids::NUMBER;
use crate::maps::tiled::layers::Leaf;
use crate::maps::tiled::objects::{self, Object, SHAPES};
use crate::maps::tiled::properties::{opaque_properties, property_name, set_value};

/// A piece that goes into the map.
struct Entry<'w> {
    piece: &'w Piece,
    model: &'w FlatModel,
    /// Its place among the map's objects, if it is one of them.
    own: Option<usize>,
    number: u32,
}

/// `layers` are the object layers. A piece that is on none of them goes to the highest.
pub(super) fn write<'w>(writing: &mut Writing<'w>, leaves: &[Leaf<'w>], layers: &[Ustr], root: &mut Element<'w>) {
    let old = objects::all(writing.reading, leaves, &mut writing.reading.files.clone());
    let mut entries = entries(writing, &old);
    let highest = old.iter().map(|object| object.number).max().unwrap_or(0);
    let mut next = root.whole("nextobjectid").unwrap_or(1).max(highest.saturating_add(1));
    for entry in entries.iter_mut().filter(|entry| entry.own.is_none()) {
        (entry.number, next) = (next, next.saturating_add(1));
        root.set("nextobjectid", next);
    }
    let numbers: FxHashMap<String, u32> = entries.iter().map(|it| (it.piece.id.to_string(), it.number)).collect();
    let by_number: FxHashMap<i64, &Object> = old.iter().map(|object| (object.number.into(), object)).collect();
    let offset_of = |id| leaves.iter().find(|leaf| leaf.layer.id == id).map_or(DVec2::ZERO, |leaf| leaf.offset);
    let mut elements = FxHashMap::<Ustr, Vec<_>>::default();
    for entry in &entries {
        let layer = Some(entry.piece.layer()).filter(|id| layers.contains(id)).or(layers.last().copied());
        let Some(layer) = layer else { continue };
        let source = match entry.piece.details().fields.get(own_field::SOURCE) {
            Some(FieldValue::Int(number)) => by_number.get(number).copied(),
            _ => None,
        };
        let former = entry.own.map(|own| &old[own]).or(source);
        let offsets = [former.map_or(DVec2::ZERO, |former| offset_of(former.piece.layer())), offset_of(layer)];
        let order = match entry.piece.details().fields.get(own_field::ORDER) {
            Some(FieldValue::Int(order)) => *order,
            _ => i64::MAX,
        };
        let element = object(writing, entry, former, offsets, &|link| numbers.get(link).copied().unwrap_or(0));
        elements.entry(layer).or_default().extend(element.map(|it| ((order, entry.own.unwrap_or(usize::MAX)), it)));
    }
    each_layer(root, &mut |id, layer| {
        let (mut objects, is_listed) =
            (elements.remove(&id).unwrap_or_default(), layer.get("draworder") == Some("index"));
        objects.sort_by_key(|((order, own), _)| (is_listed.then_some(*order), *own));
        let mut objects = objects.into_iter().map(|(_, object)| object);
        layer.children.retain_mut(|child| child.name != "object" || objects.next().map(|it| *child = it).is_some());
        layer.children.extend(objects);
    });
}

/// The map's own objects in its order, and then the new ones by id.
fn entries<'w: 'o, 'o>(writing: &mut Writing<'w>, old: &'o [Object]) -> Vec<Entry<'o>> {
    let (view, mut entries) = (writing.view, Vec::new());
    let places: FxHashMap<PieceId, usize> = old.iter().enumerate().map(|(at, object)| (object.piece.id, at)).collect();
    // An earlier save gave a new piece an id that the level does not know it by.
    let spot = |piece: &Piece| (piece.def, piece.slot.point().map(|at| (at * 64.0).round().as_ivec3()));
    let unclaimed = old.iter().enumerate().filter(|(_, it)| it.number != 0 && view.piece(it.piece.id).is_none());
    let mut unclaimed: FxHashMap<_, usize> = unclaimed.map(|(at, object)| (spot(&object.piece), at)).collect();
    let mut pieces: Vec<&Piece> = view.level().pieces().collect();
    pieces.sort_unstable_by_key(|piece| (places.get(&piece.id).copied().unwrap_or(usize::MAX), piece.id));
    for piece in pieces {
        let own = places.get(&piece.id).copied().or_else(|| unclaimed.remove(&spot(piece)));
        let same = own.map(|own| &old[own]).filter(|object| object.piece.def == piece.def);
        let model = same.map(|object| &object.model).or(view.placed(piece).def.flat());
        match model.filter(|model| model.picture().is_none_or(|picture| picture.tile.is_some())) {
            Some(model) => {
                let is_raised = piece.storey != 0 || piece.base(view.grid()).abs() > 0.01;
                writing.left_out.extend(is_raised.then(|| "The heights of objects".into()));
                entries.push(Entry { piece, model, own, number: own.map_or(0, |own| old[own].number) });
            }
            None if same.is_some_and(|image| image.piece == *piece) => {}
            None if model.is_some() => _ = writing.left_out.insert("Edits to the picture of an image layer".into()),
            None => _ = writing.left_out.insert(format!("Pieces of \"{}\", which is no Tiled object", piece.def)),
        }
    }
    entries
}

/// `former` is the object that it was or is a copy of; `offsets` are those of its old layer and its new one.
fn object<'w>(
    writing: &mut Writing,
    Entry { piece, model, own, number }: &Entry,
    former: Option<&Object<'w>>,
    offsets: [DVec2; 2],
    object_id: &impl Fn(&str) -> u32,
) -> Option<Element<'w>> {
    let base = former.filter(|former| former.piece.def == piece.def);
    let mut element = base.map_or_else(|| Element::new("object"), |base| base.element.clone());
    let blank = Piece::new(piece.def, piece.slot, 0);
    let (before, template) = (base.map_or(&blank, |base| &base.piece), base.and_then(|base| base.template));
    if own.is_none() || base.is_none() {
        element.set("id", number);
    }
    if piece.name() != before.name() {
        set_own(&mut element, "name", piece.name().unwrap_or_default(), "");
    }
    let (old, new) = (&before.details().fields, &piece.details().fields);
    if base.is_none() {
        for property in former.iter().flat_map(|former| opaque_properties(former.element)) {
            element.child_mut("properties").children.push(property.detached());
        }
        let shape = SHAPES[1..].iter().find(|(_, figure)| *figure == model.figure);
        element.children.extend(shape.map(|(name, _)| Element::new(*name)));
        element.children.iter_mut().filter(|_| model.figure == Figure::Text).for_each(|it| it.text = "Text".into());
    }
    for name in old.keys().chain(new.keys()).filter(|&name| old.get(name) != new.get(name)).collect::<BTreeSet<_>>() {
        match property_name(name) {
            None => set_own_value(&mut element, template, name, new.get(name)),
            Some(property) => {
                let inherited =
                    template.and_then(|it| it.inside("properties").find(|it| it.get("name") == Some(property)));
                if inherited.is_some() && !new.contains_key(name) {
                    writing.left_out.insert(format!("The removal of \"{property}\", which a template gives"));
                }
                set_property(&mut element, property, inherited, new.get(name), object_id);
            }
        }
    }

    let flags = element.whole("gid").or(template.and_then(|template| template.whole("gid"))).unwrap_or(0) & !NUMBER;
    let scale = writing.reading.pixels_per_metre();
    let was = base.map(|base| Placement::of(before, &base.model, scale, offsets[0], flags));
    let now = Placement::of(piece, model, scale, offsets[1], flags);
    if let Some(tile) = model.picture().and_then(|it| it.tile).filter(|_| base.is_none() || now.flags != flags) {
        element.set("gid", writing.numbering.gid(tile)? | now.flags);
    }
    now.write_over(&was.unwrap_or_default(), &mut element);
    Some(element)
}

fn set_own_value(object: &mut Element, template: Option<&Element>, field: &str, value: Option<&FieldValue>) {
    let text = if let Some(FieldValue::Text(text)) = value { text.as_str() } else { "" };
    match (field, value) {
        (own_field::CLASS, _) => {
            set_own(object, if object.get("class").is_some() { "class" } else { "type" }, text, "")
        }
        (own_field::HIDDEN, _) => set_own(object, "visible", u8::from(value != Some(&FieldValue::Bool(true))), "1"),
        (own_field::OPACITY, Some(FieldValue::Float(opacity))) => set_own(object, "opacity", opacity, "1"),
        (own_field::OPACITY, _) => set_own(object, "opacity", 1, "1"),
        (own_field::TEXT, _) => {
            let inherited = template.and_then(|it| it.child("text")).filter(|_| object.child("text").is_none());
            object.children.extend(inherited.map(Element::detached));
            object.children.iter_mut().filter(|it| it.name == "text").for_each(|it| it.text = text.to_owned().into());
        }
        _ => {}
    }
}

fn set_property(
    object: &mut Element,
    name: &str,
    inherited: Option<&Element>,
    value: Option<&FieldValue>,
    object_id: &impl Fn(&str) -> u32,
) {
    let all = &mut object.child_mut("properties").children;
    match (all.iter().rposition(|property| property.get("name") == Some(name)), value) {
        (Some(at), Some(value)) => set_value(&mut all[at], value, object_id),
        (None, Some(value)) => {
            let mut new = inherited.map_or_else(|| Element::new("property").with("name", name), Element::detached);
            set_value(&mut new, value, object_id);
            all.insert(all.iter().take_while(|property| property.get("name") < Some(name)).count(), new);
        }
        (_, None) => all.retain(|property| property.get("name") != Some(name)),
    }
    object.children.retain(|child| child.name != "properties" || !child.children.is_empty());
}

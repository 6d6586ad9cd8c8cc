//! Which layers there are, in what order, and how they are shown.

use rustc_hash::FxHashMap;
use ustr::Ustr;

use super::{LAYER_ID, Writing, each_layer};
use crate::level::{Layer, LayerKind, default_layer, ground_layer};
use crate::maps::tiled::element::{Element, color_text, pixels_text};
use crate::maps::tiled::layers::{Inherited, Leaf, kind_of};

/// Returns the ids of the object layers, lowest first.
pub(super) fn write(writing: &mut Writing, leaves: &[Leaf], root: &mut Element) -> Vec<Ustr> {
    let stack = wanted(writing, leaves);
    // A layer that an earlier save added has another id in the map than in the level.
    let mut known = FxHashMap::<Ustr, &Leaf>::default();
    for leaf in leaves {
        let is_named = |(kind, layer): &&(LayerKind, Layer)| {
            let is_new = || !known.contains_key(&layer.id) && leaves.iter().all(|leaf| leaf.layer.id != layer.id);
            *kind == leaf.kind && layer.display_name() == leaf.layer.display_name() && is_new()
        };
        let own = stack.iter().find(|(kind, layer)| (*kind, layer.id) == (leaf.kind, leaf.layer.id));
        known.extend(own.or_else(|| stack.iter().find(is_named)).map(|(_, layer)| (layer.id, leaf)));
    }
    let by_origin = known.iter().filter_map(|(&id, leaf)| Some((leaf.element.origin.as_ref()?.whole.start, id)));
    let (order, mut moved) = (stack.iter().map(|(_, layer)| layer.id).collect::<Vec<_>>(), FxHashMap::default());
    mark(root, &by_origin.collect());
    let mut present = Vec::new();
    each_layer(root, &mut |id, _| present.push(id));
    take_out(root, &staying(&present, &order), &mut moved);

    let mut last_id = root.whole::<u32>("nextlayerid").unwrap_or(1).saturating_sub(1);
    writing.reading.parsed.root.visit(&mut |element| {
        let is_layer = kind_of(element).is_some() || element.name == "group";
        last_id = last_id.max(element.whole("id").filter(|_| is_layer).unwrap_or(0));
    });
    for (index, (kind, layer)) in stack.iter().enumerate() {
        let new = || {
            last_id = last_id.saturating_add(1);
            root.set("nextlayerid", last_id.saturating_add(1));
            let name = if *kind == LayerKind::Terrain { "layer" } else { "objectgroup" };
            Element::new(name).with("id", last_id).with(LAYER_ID, layer.id)
        };
        let mut element = moved.remove(&layer.id).or_else(|| (!known.contains_key(&layer.id)).then(new));
        if let Some(below) = index.checked_sub(1) {
            put_after(root, order[below], &mut element);
        }
        let first = root.children.iter().position(|child| kind_of(child).is_some() || child.name == "group");
        let first = first.unwrap_or(root.children.len());
        root.children.splice(first..first, element);
    }
    let layers: FxHashMap<Ustr, &Layer> = stack.iter().map(|(_, layer)| (layer.id, layer)).collect();
    dress(writing, root, Inherited::NOTHING, &layers, &known);
    let mut object_layers = Vec::new();
    each_layer(root, &mut |id, element| object_layers.extend((element.name == "objectgroup").then_some(id)));
    object_layers
}

/// The level's layers, without those that it has only because every level does.
fn wanted(writing: &Writing, leaves: &[Leaf]) -> Vec<(LayerKind, Layer)> {
    let (view, mut stack) = (writing.view, writing.view.stack());
    let is_image = |id| leaves.iter().any(|leaf| leaf.layer.id == id && leaf.element.name == "imagelayer");
    let is_for_objects = |(kind, layer): &(LayerKind, Layer)| *kind == LayerKind::Pieces && !is_image(layer.id);
    let has_objects = view.level().pieces().any(|piece| view.placed(piece).def.spec.open_fields);
    let needs_default = has_objects && stack.iter().filter(|it| is_for_objects(it)).count() == 1;
    stack.retain_mut(|(kind, layer)| match kind {
        LayerKind::Pieces if layer.id == default_layer() => {
            layer.name.get_or_insert("Objects".into());
            needs_default
        }
        LayerKind::Pieces => view.is_flat(),
        LayerKind::Terrain => {
            let is_painted = || view.level().terrain().layers().any(|id| id == layer.id);
            layer.id != ground_layer() || layer.name.is_some() || view.catalog().has_laid_terrain() || is_painted()
        }
    });
    stack
}

/// Removes the layers that the level lacks.
fn mark(group: &mut Element, ids: &FxHashMap<usize, Ustr>) {
    group.children.retain_mut(|child| {
        if child.name == "group" {
            mark(child, ids);
        }
        let id = child.origin.as_ref().and_then(|origin| ids.get(&origin.whole.start));
        id.into_iter().for_each(|id| child.set(LAYER_ID, id));
        id.is_some() || kind_of(child).is_none()
    });
}

/// The most layers that are in the wanted order already, so that the fewest leave their groups.
fn staying(present: &[Ustr], wanted: &[Ustr]) -> Vec<Ustr> {
    let places: Vec<_> = present.iter().map(|id| wanted.iter().position(|own| own == id)).collect();
    // For each, the length of the longest run that ends with it, and the one before it there.
    let mut runs: Vec<(usize, Option<usize>)> = Vec::new();
    for place in &places {
        let before = (0..runs.len()).filter(|&other| places[other] < *place).max_by_key(|&other| runs[other].0);
        runs.push((before.map_or(1, |before| runs[before].0 + 1), before));
    }
    let last = (0..runs.len()).max_by_key(|&index| runs[index].0);
    std::iter::successors(last, |&index| runs[index].1).map(|index| present[index]).collect()
}

fn take_out<'a>(group: &mut Element<'a>, staying: &[Ustr], taken: &mut FxHashMap<Ustr, Element<'a>>) {
    group.children.retain_mut(|child| {
        if child.name == "group" {
            take_out(child, staying, taken);
        }
        let moving = child.get(LAYER_ID).map(ustr::ustr).filter(|id| !staying.contains(id));
        taken.extend(moving.map(|id| (id, std::mem::take(child))));
        moving.is_none()
    });
}

fn put_after<'a>(group: &mut Element<'a>, below: Ustr, element: &mut Option<Element<'a>>) {
    match group.children.iter().position(|child| child.get(LAYER_ID) == Some(&below)) {
        Some(at) => drop(group.children.splice(at + 1..at + 1, element.take())),
        None => group.children.iter_mut().filter(|it| it.name == "group").for_each(|it| put_after(it, below, element)),
    }
}

/// Gives each layer the values that make it, inside its groups, what the level has.
fn dress(
    writing: &mut Writing,
    group: &mut Element,
    outer: Inherited,
    layers: &FxHashMap<Ustr, &Layer>,
    known: &FxHashMap<Ustr, &Leaf>,
) {
    for element in &mut group.children {
        if element.name == "group" {
            // A group cannot hide or lock a layer that is not, so it leaves that to its members.
            let (mut hides, mut locks) = (true, true);
            each_layer(element, &mut |id, _| {
                (hides, locks) = (hides && layers[&id].hidden, locks && layers[&id].locked)
            });
            let own = Inherited::NOTHING.within(element);
            [("visible", own.hidden && !hides), ("locked", own.locked && !locks)]
                .into_iter()
                .filter(|(_, is_wrong)| *is_wrong)
                .for_each(|(key, _)| element.unset(key));
            dress(writing, element, outer.within(element), layers, known);
        }
        let Some(layer) = element.get(LAYER_ID).and_then(|id| layers.get(&ustr::ustr(id))) else { continue };
        let (now, old, style) = (outer.within(element), known.get(&layer.id), &layer.style);
        if old.is_none_or(|old| old.layer.display_name() != layer.display_name()) {
            element.set("name", layer.display_name());
        }
        if now.hidden != layer.hidden {
            element.set_unless("visible", u8::from(!layer.hidden), "1");
        }
        if now.locked != layer.locked {
            element.set_unless("locked", u8::from(layer.locked), "0");
        }
        let (opacity, tint) = (style.opacity.unwrap_or(1.0), style.tint.unwrap_or(Inherited::NOTHING.tint));
        if now.opacity as f32 != opacity {
            element.set_unless("opacity", (opacity / outer.opacity.max(1e-9) as f32).clamp(0.0, 1.0), "1");
        }
        if now.tint != tint {
            element.set_unless("tintcolor", color_text(tint), "#ffffffff");
        }
        let offset = match old {
            Some(old) if old.layer.style.offset == style.offset => old.offset,
            _ => style.offset.as_dvec2() * writing.reading.cell,
        };
        if now.offset != offset {
            element.set_unless("offsetx", pixels_text(offset.x - outer.offset.x), "0");
            element.set_unless("offsety", pixels_text(offset.y - outer.offset.y), "0");
        }
        let now = outer.within(element);
        if now.tint != tint || (now.opacity - f64::from(opacity)).abs() > 0.001 {
            let name = layer.display_name();
            writing.left_out.insert(format!("The tint or opacity of {name}, which its group changes"));
        }
    }
}

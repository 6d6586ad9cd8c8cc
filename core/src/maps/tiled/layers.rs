//! A map's layers, taken out of their groups.

use glam::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};
use ustr::ustr;

use super::cells::Encoding;
use super::element::Element;
use super::limits;
use super::reading::Reading;
use crate::grid::{Cell, ChunkPos, Rect};
use crate::level::{DrawOrder, Layer, LayerKind, LayerStyle};
use crate::model::Color;

pub(super) struct Leaf<'e> {
    pub element: &'e Element<'e>,
    pub kind: LayerKind,
    pub layer: Layer,
    /// In pixels, with that of its groups.
    pub offset: DVec2,
}

/// What a layer comes to inside its groups.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Inherited {
    pub offset: DVec2,
    pub opacity: f64,
    pub tint: Color,
    pub hidden: bool,
    pub locked: bool,
}

impl Inherited {
    pub const NOTHING: Self =
        Self { offset: DVec2::ZERO, opacity: 1.0, tint: Color([255; 4]), hidden: false, locked: false };

    pub fn within(self, layer: &Element) -> Self {
        let along = |key| layer.number(key).unwrap_or(0.0).clamp(-1e9, 1e9);
        let own = layer.color("tintcolor").unwrap_or(Self::NOTHING.tint);
        Self {
            offset: self.offset + DVec2::new(along("offsetx"), along("offsety")),
            opacity: self.opacity * layer.number("opacity").unwrap_or(1.0).clamp(0.0, 1.0),
            tint: Color(std::array::from_fn(|at| (u16::from(self.tint.0[at]) * u16::from(own.0[at]) / 255) as u8)),
            hidden: self.hidden || layer.flag("visible") == Some(false),
            locked: self.locked || layer.flag("locked") == Some(true),
        }
    }
}

pub(super) fn kind_of(element: &Element) -> Option<LayerKind> {
    match element.name.as_ref() {
        "layer" => Some(LayerKind::Terrain),
        "objectgroup" | "imagelayer" => Some(LayerKind::Pieces),
        _ => None,
    }
}

fn gather<'e>(group: &'e Element, inherited: Inherited, found: &mut Vec<(&'e Element<'e>, LayerKind, Inherited)>) {
    for child in &group.children {
        if child.name == "group" {
            gather(child, inherited.within(child), found);
        }
        found.extend(kind_of(child).map(|kind| (child, kind, inherited.within(child))));
    }
}

/// Lowest first.
pub(super) fn leaves<'e>(reading: &'e Reading) -> Result<Vec<Leaf<'e>>, String> {
    let (root, mut found) = (&reading.parsed.root, Vec::new());
    gather(root, Inherited::NOTHING, &mut found);
    if found.len() > limits::LAYERS {
        return Err(limits::past("layers", limits::LAYERS));
    }
    let (mut ids, mut names) = (FxHashSet::default(), FxHashMap::default());
    let leaf = |(element, kind, all): (&'e Element<'e>, LayerKind, Inherited)| {
        let name = element.word("name").unwrap_or("Unnamed");
        let mut id = format!("tiled_{}", element.word("id").filter(|&id| id != "0").unwrap_or(name));
        while !ids.insert(ustr(&id)) {
            id.push('+');
        }
        let count = *names.entry((kind, name)).and_modify(|count| *count += 1).or_insert(1);
        let order = match (kind, root.get("renderorder"), element.get("draworder")) {
            (LayerKind::Pieces, _, Some("index")) => DrawOrder::Listed,
            (LayerKind::Terrain, Some("right-up"), _) => DrawOrder::RightUp,
            (LayerKind::Terrain, Some("left-down"), _) => DrawOrder::LeftDown,
            (LayerKind::Terrain, Some("left-up"), _) => DrawOrder::LeftUp,
            _ => DrawOrder::RightDown,
        };
        let style = LayerStyle {
            flat: true,
            offset: if kind == LayerKind::Terrain { (all.offset / reading.cell).as_vec2() } else { Default::default() },
            opacity: Some(all.opacity as f32).filter(|&opacity| opacity != 1.0),
            tint: Some(all.tint).filter(|&tint| tint != Inherited::NOTHING.tint),
            color: element.color("color"),
            order,
            ..LayerStyle::default()
        };
        let name = Some(if count == 1 { name.to_owned() } else { format!("{name} ({count})") });
        let layer = Layer { name, hidden: all.hidden, locked: all.locked, style, ..Layer::new(ustr(&id)) };
        Leaf { element, kind, layer, offset: all.offset }
    };
    let (mut leaves, mut above): (Vec<Leaf>, _) = (found.into_iter().map(leaf).collect(), None);
    for leaf in leaves.iter_mut().rev() {
        match leaf.kind {
            LayerKind::Terrain => above = Some(leaf.layer.id),
            LayerKind::Pieces => leaf.layer.style.beneath = above,
        }
    }
    check_size(&leaves, reading.bounds).map(|()| leaves)
}

/// The rectangles that a tile layer has data for, each with its text.
pub(super) fn blocks<'e>(layer: &'e Element, bounds: Option<Rect>) -> Result<Vec<(Rect, &'e str)>, String> {
    let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
    if data.children.is_empty() && data.text.trim().is_empty() && bounds.is_none() {
        Ok(Vec::new())
    } else if data.children.is_empty() {
        Ok(vec![(rect_of(layer, bounds)?, &data.text)])
    } else {
        data.children.iter().map(|chunk| Ok((rect_of(chunk, None)?, chunk.text.as_ref()))).collect()
    }
}

/// That of a chunk, or of a whole layer.
pub(super) fn rect_of(element: &Element, bounds: Option<Rect>) -> Result<Rect, String> {
    let rect = || {
        let side = |key, usual: Option<i32>| element.whole::<i32>(key).or(usual).filter(|&side| side > 0);
        let size = bounds.map(Rect::size);
        let (width, height) = (side("width", size.map(|it| it.x))?, side("height", size.map(|it| it.z))?);
        let min = Cell::new(element.whole("x").unwrap_or(0), element.whole("y").unwrap_or(0));
        let max = Cell::new(min.x.checked_add(width - 1)?, min.z.checked_add(height - 1)?);
        (min.is_in_range() && max.is_in_range()).then_some(Rect { min, max })
    };
    rect().ok_or_else(|| "it needs a width and height, and must lie within 1,000,000 cells of the origin".into())
}

pub(super) fn area(rect: Rect) -> u64 {
    rect.size().x as u64 * rect.size().z as u64
}

pub(super) fn encoding_of(layer: &Element) -> Result<Encoding, String> {
    layer.child("data").map_or(Ok(Encoding::Csv), Encoding::of)
}

pub(super) fn in_layer(layer: &Element, cause: impl std::fmt::Display) -> String {
    format!("in the layer \"{}\": {cause}", layer.get("name").unwrap_or_default())
}

/// Before anything is decoded.
fn check_size(leaves: &[Leaf], bounds: Option<Rect>) -> Result<(), String> {
    let (mut cells, mut chunks) = (0, 0);
    for Leaf { element, .. } in leaves.iter().filter(|leaf| leaf.kind == LayerKind::Terrain) {
        let blocks = encoding_of(element).and(blocks(element, bounds)).map_err(|cause| in_layer(element, cause))?;
        for (rect, _) in blocks {
            let [low, high] = [rect.min, rect.max].map(ChunkPos::of).map(|chunk| Cell::new(chunk.x, chunk.z));
            (cells, chunks) = (cells + area(rect), chunks + area(Rect::between(low, high)));
            if cells > limits::CELLS {
                return Err(limits::past("cells", limits::CELLS));
            } else if chunks > limits::CHUNKS {
                return Err(limits::past("chunks", limits::CHUNKS));
            }
        }
    }
    Ok(())
}

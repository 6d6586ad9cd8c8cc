//! The cells of tile layers, and the map's size.

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::shown::Shown;
use super::{Writing, each_layer};
use crate::grid::{Cell, Rect};
use crate::maps::tiled::cells::Encoding;
use crate::maps::tiled::element::Element;
use crate::maps::tiled::gids::significant;
use crate::maps::tiled::layers::{area, encoding_of, in_layer, rect_of};
use crate::maps::tiled::limits;
use crate::maps::tiled::syntax::Syntax;

const USUAL_CHUNK: i32 = 16;

/// What is the same for every layer.
struct Shape {
    old: Option<Rect>,
    new: Option<Rect>,
    chunk: Cell,
    syntax: Syntax,
    converts: bool,
    /// An empty `<data>` in the map's own encoding.
    blank: Element<'static>,
}

pub(super) fn write(writing: &mut Writing, root: &mut Element) -> Result<(), String> {
    let (view, mut layers) = (writing.view, Vec::new());
    each_layer(root, &mut |id, element| layers.extend((element.name == "layer").then(|| (id, element.clone()))));
    let mut shown: Vec<Shown> = layers.par_iter().map(|(id, _)| Shown::of(view, *id)).collect();
    let tiles: BTreeSet<_> = shown.iter().flat_map(Shown::tiles).collect::<FxHashSet<_>>().into_iter().collect();
    let gids: FxHashMap<_, _> = tiles.into_iter().filter_map(|it| Some((it, writing.numbering.gid(it)?))).collect();
    for shown in &mut shown {
        shown.number(&gids);
        writing.left_out.append(&mut shown.left_out);
    }
    let shape = shape(writing, &layers, &shown)?;
    if let Some(size) = shape.new.filter(|_| shape.new != shape.old).map(Rect::size) {
        root.set("width", size.x);
        root.set("height", size.z);
    }
    let fill = |((_, layer), shown): (&mut (_, Element), &Shown)| {
        fill_layer(layer, shown, &shape).map_err(|cause| in_layer(layer, cause))
    };
    layers.par_iter_mut().zip(&shown).try_for_each(fill)?;
    let mut filled = layers.into_iter();
    each_layer(root, &mut |_, element| {
        if element.name == "layer" {
            *element = filled.next().unwrap_or_default().1;
        }
    });
    Ok(())
}

/// A finite map is as large as the level's bounds, and grows east and south to hold every tile.
fn shape(writing: &mut Writing, layers: &[(ustr::Ustr, Element)], shown: &[Shown]) -> Result<Shape, String> {
    let (old, root) = (writing.reading.bounds, &writing.reading.parsed.root);
    let mut new = old;
    if let Some(old) = old {
        let asked = writing.view.settings().bounds.unwrap_or(old);
        let mut all = asked;
        for ((_, layer), shown) in layers.iter().zip(shown) {
            let held = if asked == old { rect_of(layer, Some(old)).unwrap_or(old) } else { asked };
            all = Rect::around(shown.outside(Some(held))).map_or(all, |outside| all.union(outside));
        }
        if all.min != Cell::default() && writing.view.is_flat() {
            let what = "Whatever is north or west of cell (0, 0): a finite map and its bounds start there";
            writing.left_out.insert(what.into());
        }
        let rect = Rect::between(Cell::default(), Cell::new(all.max.x.max(0), all.max.z.max(0)));
        if rect != old && area(rect) * layers.len() as u64 > limits::CELLS {
            return Err(format!("to hold every tile, {}", limits::past("cells", limits::CELLS)));
        }
        new = Some(rect);
    }
    let (mut blank, mut sample) = (None, root.inside("editorsettings").find(|it| it.name == "chunksize"));
    root.visit(&mut |element| match element.name.as_ref() {
        "data" if element.word("encoding").is_some() => blank = blank.or(Some(element)),
        "chunk" => sample = sample.or(Some(element)),
        _ => {}
    });
    let side = |key| sample.and_then(|it| it.whole(key)).filter(|side| (1..=256).contains(side)).unwrap_or(USUAL_CHUNK);
    let attributes = blank.map(|data| Element { attributes: data.attributes.clone(), ..Element::new("data") });
    let blank = attributes.map_or(Element::new("data").with("encoding", "csv"), |data| data.detached());
    Ok(Shape {
        old,
        new,
        chunk: Cell::new(side("width"), side("height")),
        syntax: writing.syntax,
        converts: writing.syntax != writing.reading.parsed.syntax,
        blank,
    })
}

fn fill_layer(layer: &mut Element, shown: &Shown, shape: &Shape) -> Result<(), String> {
    let is_new = layer.origin.is_none();
    if layer.child("data").is_none() {
        if !is_new && shown.outside(None).next().is_none() {
            return Ok(());
        }
        layer.children.push(shape.blank.clone());
    }
    let from = encoding_of(layer)?;
    let to = if (from, shape.syntax) == (Encoding::Xml, Syntax::Json) { Encoding::Csv } else { from };
    if to != from {
        layer.child_mut("data").set("encoding", "csv");
    }
    let is_whole = layer.child("data").is_some_and(|data| data.children.is_empty());
    let Some(bounds) = shape.new.filter(|_| is_whole) else { return fill_chunks(layer, shown, shape, [from, to]) };
    let old = rect_of(layer, shape.old)?;
    let fits = shape.new == shape.old && shown.outside(Some(old)).all(|cell| !bounds.contains(cell));
    let rect = if fits && !is_new { old } else { bounds };
    if rect != old || is_new {
        layer.set("width", rect.size().x);
        layer.set("height", rect.size().z);
        ["x", "y"].into_iter().for_each(|key| layer.unset(key));
    }
    fill(layer.child_mut("data"), (rect == old && !is_new).then_some(from), to, rect, shown, shape)
}

fn fill_chunks(layer: &mut Element, shown: &Shown, shape: &Shape, [from, to]: [Encoding; 2]) -> Result<(), String> {
    let (is_new, data) = (layer.origin.is_none(), layer.child_mut("data"));
    let mut loose: FxHashSet<Cell> = shown.outside(None).collect();
    let (mut extent, old_count) = (None::<Rect>, data.children.len());
    for chunk in &mut data.children {
        let rect = rect_of(chunk, None)?;
        rect.cells().for_each(|cell| _ = loose.remove(&cell));
        fill(chunk, Some(from), to, rect, shown, shape)?;
        extent = Some(extent.map_or(rect, |extent| extent.union(rect)));
    }
    let Cell { x: width, z: height } = shape.chunk;
    let corner = |cell: Cell| cell - Cell::new(cell.x.rem_euclid(width), cell.z.rem_euclid(height));
    for min in loose.into_iter().map(corner).collect::<BTreeSet<_>>() {
        let rect = Rect { min, max: min + shape.chunk - Cell::new(1, 1) };
        let mut chunk =
            Element::new("chunk").with("x", min.x).with("y", min.z).with("width", width).with("height", height);
        fill(&mut chunk, None, to, rect, shown, shape)?;
        data.children.push(chunk);
        data.text = Default::default();
        extent = Some(extent.map_or(rect, |extent| extent.union(rect)));
    }
    let (has_grown, extent) = (data.children.len() > old_count || is_new, extent.unwrap_or(Rect::of(Cell::default())));
    if has_grown {
        layer.set("width", extent.size().x);
        layer.set("height", extent.size().z);
    }
    if shape.syntax == Syntax::Json && (has_grown || shape.converts) {
        layer.set("startx", extent.min.x);
        layer.set("starty", extent.min.z);
    }
    Ok(())
}

/// `old` is the encoding of the holder's text, if that is of the same cells.
fn fill(
    holder: &mut Element,
    old: Option<Encoding>,
    to: Encoding,
    rect: Rect,
    shown: &Shown,
    shape: &Shape,
) -> Result<(), String> {
    let count = area(rect) as usize;
    let before = old.map(|encoding| encoding.decode(&holder.text, count)).transpose()?.unwrap_or_default();
    let mut changes = Vec::new();
    shown.each_gid(rect, |place, gid| {
        let old = before.get(place).copied().unwrap_or(0);
        if old != gid && significant(old) != gid {
            changes.push((place, gid));
        }
    });
    // TMX and JSON do not allow the same spellings of a list.
    let is_respelt = shape.converts && to == Encoding::Csv;
    if !changes.is_empty() || old != Some(to) || is_respelt {
        let mut gids = if before.is_empty() { vec![0; count] } else { before.clone() };
        changes.into_iter().for_each(|(place, gid)| gids[place] = gid);
        let (layout, before) = if is_respelt { ("", &[][..]) } else { (&*holder.text, &before[..]) };
        let text = to.encode(&gids, rect.size().x as usize, layout, before).map_err(|error| error.to_string())?;
        holder.text = text.into();
    }
    Ok(())
}

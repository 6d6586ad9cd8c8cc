//! Objects and image layers as free pieces. A piece's origin is the middle of its object, so it flips in place.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2, Vec3};
use rustc_hash::FxHashSet;
use ustr::{Ustr, ustr};

use super::element::Element;
use super::gids::{FLIP_X, FLIP_Y};
use super::layers::Leaf;
use super::properties::fields_of;
use super::reading::{Files, Reading};
use crate::catalog::{FieldValue, Figure, FlatModel, PictureSpec, Tile, TileKey, own_field};
use crate::grid::Slot;
use crate::level::{DrawOrder, Piece, PieceId};

pub(super) const SHAPES: [(&str, Figure); 5] = [
    ("rectangle", Figure::Rectangle),
    ("ellipse", Figure::Ellipse),
    ("capsule", Figure::Capsule),
    ("point", Figure::Point),
    ("text", Figure::Text),
];

pub(super) struct Object<'e> {
    /// An `<object>` or `<imagelayer>`.
    pub element: &'e Element<'e>,
    pub template: Option<&'e Element<'e>>,
    /// Tiled's id, or 0 for an image layer.
    pub number: u32,
    pub piece: Piece,
    pub model: FlatModel,
}

pub(super) fn piece_id(number: u32) -> PieceId {
    PieceId(xxhash_rust::xxh3::xxh3_64(format!("Tiled object {number}").as_bytes()))
}

pub(super) fn shape_model(figure: Figure) -> FlatModel {
    let (size, anchor) = if figure == Figure::Point { (0.4, 0.0) } else { (1.0, -0.5) };
    FlatModel { figure, size: Vec2::splat(size), anchor: Vec2::splat(anchor) }
}

pub(super) fn tile_model(reading: &Reading, tile: Tile) -> (Ustr, FlatModel) {
    let set = reading.sets.get(tile.set);
    let bare = PictureSpec { tile: Some(Tile::new(tile.set, tile.key)), ..PictureSpec::default() };
    let (picture, size) = set.map_or((bare, None), |set| set.picture(tile.key));
    let size = size.map_or(reading.cell, |(x, y)| DVec2::new(x.into(), y.into()));
    let (alignment, (x, y)) = set.map_or((DVec2::new(-0.5, 0.5), (0, 0)), |set| (set.alignment(), set.offset()));
    let anchor = (alignment - DVec2::new(x.into(), y.into()) / size).as_vec2().clamp_length_max(1000.0);
    let id = match tile.key {
        TileKey::At(column, row) => format!("{}/{column},{row}", tile.set),
        TileKey::Named(name) => format!("{}/{name}", tile.set),
    };
    (ustr(&id), FlatModel { figure: Figure::Picture(Box::new(picture)), size: metres(reading, size), anchor })
}

fn metres(reading: &Reading, pixels: DVec2) -> Vec2 {
    (pixels / reading.pixels_per_metre()).as_vec2().clamp(Vec2::splat(0.001), Vec2::splat(10_000.0))
}

/// Every object and image layer, in the order of the file. `files` is told of the layers' images.
pub(super) fn all<'e>(reading: &'e Reading, leaves: &[Leaf<'e>], files: &mut Files) -> Vec<Object<'e>> {
    let listed = leaves.iter().flat_map(|leaf| leaf.element.all("object"));
    let (mut last, mut taken) = (listed.filter_map(|it| it.whole("id")).max().unwrap_or(0_u32), FxHashSet::default());
    let mut objects = Vec::new();
    for leaf in leaves {
        objects.extend(image(reading, leaf, files));
        for (index, element) in leaf.element.all("object").enumerate() {
            // Old maps have no ids, and Tiled numbers their objects in order.
            let number = element.whole("id").filter(|&id| id != 0 && taken.insert(id)).unwrap_or_else(|| {
                last = last.wrapping_add(1);
                last
            });
            objects.push(object(reading, leaf, element, number, index));
        }
    }
    objects
}

fn object<'e>(reading: &'e Reading, leaf: &Leaf, element: &'e Element, number: u32, index: usize) -> Object<'e> {
    let template = element.word("template").and_then(|path| reading.templates.get(path));
    let both = || [element].into_iter().chain(template.map(|template| &template.object));
    let value = |key| both().find_map(|it| it.number(key));
    let word =
        |keys: &[&str]| both().find_map(|it| keys.iter().find_map(|key| it.get(key))).filter(|it| !it.is_empty());
    let tile = element.whole("gid").and_then(|gid| reading.sets.tile(gid)).or(template.and_then(|it| it.tile));
    let is_shape = |child: &&Element| child.name.starts_with("poly") || SHAPES.iter().any(|it| it.0 == child.name);
    let shape = both().find_map(|it| it.children.iter().find(is_shape));

    let mut size = DVec2::new(value("width").unwrap_or(0.0), value("height").unwrap_or(0.0));
    let (def, mut model) = match (tile, shape) {
        (Some(tile), _) => tile_model(reading, tile),
        (_, Some(shape)) if shape.name.starts_with("poly") => {
            let model;
            (model, size) = polygon(shape);
            (ustr(&format!("{}_{number}", shape.name)), model)
        }
        _ => {
            let name = if size == DVec2::ZERO { "point" } else { shape.map_or("rectangle", |shape| &shape.name) };
            let (name, figure) = SHAPES.into_iter().find(|(own, _)| *own == name).unwrap_or(SHAPES[0].clone());
            (ustr(name), shape_model(figure))
        }
    };
    let natural = model.size.as_dvec2() * reading.pixels_per_metre();
    let is_natural = size.cmpeq(DVec2::ZERO) & glam::BVec2::splat(tile.is_some());
    let size = if model.figure == Figure::Point { natural } else { DVec2::select(is_natural, natural, size) };

    let (rotation, gid) = (value("rotation").unwrap_or(0.0) % 360.0, value("gid").unwrap_or(0.0) as u32);
    let position = DVec2::new(element.number("x").unwrap_or(0.0), element.number("y").unwrap_or(0.0)) + leaf.offset;
    let centre = position - DVec2::from_angle(rotation.to_radians()).rotate(model.anchor.as_dvec2() * size);
    let mut piece = piece_at(reading, def, centre, piece_id(number), leaf);
    // A flip in Y is one in X and a half turn.
    piece.flip_x = (gid & FLIP_X != 0) != (gid & FLIP_Y != 0);
    piece.flip_x ^= face_west(&mut model);
    piece.set_yaw(-rotation as f32 + if gid & FLIP_Y != 0 { 180.0 } else { 0.0 });

    let mut fields: BTreeMap<_, _> = template.map(|template| fields_of(&template.object)).unwrap_or_default();
    fields.extend(fields_of(element));
    let text = shape.filter(|_| model.figure == Figure::Text).map(|shape| shape.text.as_ref());
    let is_hidden = both().find_map(|it| it.flag("visible")) == Some(false);
    let own = [
        (own_field::CLASS, word(&["type", "class"]).map(|class| FieldValue::Text(class.into()))),
        (own_field::TEXT, text.map(|text| FieldValue::Text(text.into()))),
        (own_field::HIDDEN, is_hidden.then_some(FieldValue::Bool(true))),
        (own_field::OPACITY, value("opacity").filter(|&opacity| opacity != 1.0).map(FieldValue::Float)),
        (own_field::ORDER, (leaf.layer.style.order == DrawOrder::Listed).then_some(FieldValue::Int(index as i64))),
        (own_field::SOURCE, Some(FieldValue::Int(number.into()))),
    ];
    fields.extend(own.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))));
    let stretch = ((size.abs() / natural).as_vec2()).clamp(Vec2::splat(0.001), Vec2::splat(1000.0));
    piece.edit_details(|details| {
        (details.name, details.fields) = (word(&["name"]).map(str::to_owned), fields);
        details.stretch = Some(Vec3::new(stretch.x, 1.0, stretch.y));
        // Any number of objects may share a name.
    });
    Object { element, template: template.map(|template| &template.object), number, piece, model }
}

fn piece_at(reading: &Reading, def: Ustr, pixels: DVec2, id: PieceId, leaf: &Leaf) -> Piece {
    let at = (pixels / reading.pixels_per_metre()).as_vec2();
    let mut piece = Piece::new(def, Slot::free(Vec3::new(at.x, 0.0, at.y)), 0);
    piece.id = id;
    piece.edit_details(|details| details.layer = Some(leaf.layer.id));
    piece
}

/// Its points fill a square of one metre, so a resized polygon keeps its definition. Also gives its size in pixels.
fn polygon(shape: &Element) -> (FlatModel, DVec2) {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(DVec2::new(x.parse().ok()?, y.parse().ok()?)).filter(|point| point.abs().cmplt(DVec2::splat(1e9)).all())
    };
    let points: Vec<DVec2> = shape.get("points").unwrap_or_default().split_whitespace().filter_map(point).collect();
    let [low, high] = [DVec2::min, DVec2::max].map(|end| points.iter().copied().reduce(end).unwrap_or_default());
    let (centre, size) = ((low + high) / 2.0, (high - low).max(DVec2::ONE));
    let points = points.iter().map(|point| ((point - centre) / size).as_vec2()).collect();
    let figure = if shape.name == "polygon" { Figure::Polygon(points) } else { Figure::Polyline(points) };
    (FlatModel { figure, size: Vec2::ONE, anchor: (-centre / size).as_vec2().clamp_length_max(9999.0) }, size)
}

/// Mirrors a polygon that starts in its eastern half, so that a mirrored one keeps its definition too.
fn face_west(model: &mut FlatModel) -> bool {
    let (Figure::Polygon(points) | Figure::Polyline(points)) = &mut model.figure else { return false };
    let starts_east = points.iter().find(|point| point.x.abs() > 0.001).is_some_and(|point| point.x > 0.0);
    points.iter_mut().chain([&mut model.anchor]).filter(|_| starts_east).for_each(|point| point.x = -point.x);
    starts_east
}

/// An image that repeats covers a finite map.
fn image<'e>(reading: &Reading, leaf: &Leaf<'e>, files: &mut Files) -> Option<Object<'e>> {
    let element = Some(leaf.element).filter(|element| element.name == "imagelayer")?;
    let sheet = files.image(&reading.files.folder, element)?;
    let one = sheet.size.map(|(x, y)| DVec2::new(x.into(), y.into()).max(DVec2::ONE))?;
    let mut corner = leaf.offset + DVec2::new(element.number("x").unwrap_or(0.0), element.number("y").unwrap_or(0.0));
    let (mut count, map) = (DVec2::ONE, reading.bounds.map_or(one, |it| it.size().corner().as_dvec2() * reading.cell));
    for axis in (0..2).filter(|&axis| element.flag(["repeatx", "repeaty"][axis]) == Some(true)) {
        corner[axis] = -(-corner[axis]).rem_euclid(one[axis]);
        count[axis] = ((map[axis] - corner[axis]) / one[axis]).min(10_000.0);
    }
    let transparent = element.child("image").and_then(|image| image.color("trans"));
    let repeats = Some(count.as_vec2()).filter(|&count| count != Vec2::ONE);
    let picture = PictureSpec { image: Some(sheet.path), transparent, repeats, ..PictureSpec::default() };
    let (figure, size) = (Figure::Picture(Box::new(picture)), metres(reading, one * count));
    let def = ustr(&format!("image_{}", leaf.layer.id));
    let piece =
        piece_at(reading, def, corner + one * count / 2.0, PieceId(xxhash_rust::xxh3::xxh3_64(def.as_bytes())), leaf);
    Some(Object {
        element,
        template: None,
        number: 0,
        piece,
        model: FlatModel { figure, size, anchor: Vec2::splat(-0.5) },
    })
}

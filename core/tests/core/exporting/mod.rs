//! Exports.

mod files;
mod gltf;
mod godot;
mod layout;

use gridwright_core::document::Document;
use gridwright_core::exchange::{Bundle, ExportOptions, Source, prepare};
use gridwright_core::fit::body_of;
use gridwright_core::glam::Vec3;
use gridwright_core::level::Placed;

use crate::fixture::{built_on, catalog_with};

const KIT: &str = r##"
    Piece(id: "spike", mount: Cell(), model: Shapes([HipOuter(size: (0.3, 0.5, 0.7), at: (0.2, 0.1, 0.1))])),
    Piece(id: "arch", mount: Edge(), role: Door, model: Shapes([Arch(size: (1, 1, 0.1), opening: (0.5, 0.8))])),
    Piece(id: "trigger", mount: Cell(), editor_only: true, fields: {"say": Text(""), "two words": Int(2)}),
    Piece(id: "lamp", mount: Cell(), prefab: {"godot": "res://lamp.tscn"}),
"##;

/// Two rooms with a door between them and one to the turf outside, and stairs to a landing.
const HOUSE: &str = r#"
    Paint(terrain: "turf", shape: Rect, from: (-1, -1), to: (4, 4)),
    Fill(piece: "floor", shape: Rect, from: (0, 0), to: (3, 3)),
    Fill(piece: "wall", shape: Outline, from: (0, 0), to: (3, 3)),
    Fill(piece: "wall", shape: Line, from: (1, 0), to: (1, 3), side: East),
    Place(piece: "door", at: Edge(1, 0, East), name: "inner"),
    Place(piece: "door", at: Edge(0, 3, South), name: "front"),
    Place(piece: "stairs", at: Cell(3, 1)),
    Place(piece: "floor", at: Cell(3, 0), storey: 1),
    Place(piece: "barrel", at: Cell(0, 0), name: "ale"),
    Place(piece: "wall", at: Edge(3, 0, North), storey: 1, name: "lever", fields: {"opens": Link("front")}),
    NameRoom(at: (0, 1), name: "Hall"),
"#;

fn level(commands: &str) -> Document {
    built_on(catalog_with("()", KIT), commands)
}

/// An asymmetric model at every yaw and flip, two cells apart.
fn spikes() -> Document {
    let place = |index: i32| {
        let (x, yaw, flip_x, flip_y) = (index * 2, index % 4 * 90, index & 4 != 0, index & 8 != 0);
        format!(r#"Place(piece: "spike", at: Cell({x}, 3), yaw: {yaw}, flip_x: {flip_x}, flip_y: {flip_y}),"#)
    };
    level(&(0..16).map(place).collect::<String>())
}

/// Where the editor draws a piece's vertices.
fn shown<'a>(document: &'a Document, piece: Placed<'a>) -> Vec<Vec3> {
    let body = body_of(document.view(), piece);
    body.look.model.parts[0].positions.iter().map(|&at| body.world_from_model.transform_point3(at.into())).collect()
}

fn made(document: &Document, path: impl AsRef<std::path::Path>, options: ExportOptions) -> Bundle {
    prepare(Source::new(document), path.as_ref(), options).unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

//! The JSON layout: every piece with its final transform, the rooms, the terrain and its tiles, one to a line.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;
use ustr::Ustr;

use super::layout_terrain::{layer_entries, terrain_entries, tile_entries, tile_set_entry};
use crate::catalog::FieldValue;
use crate::document::Document;
use crate::fit::pose_of;
use crate::grid::{Cell, Slot};
use crate::level::{PieceId, Placed, View};
use crate::rooms::{Area, Rooms};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct PieceEntry<'a> {
    id: PieceId,
    name: Option<&'a str>,
    piece: Ustr,
    slot: Slot,
    storey: i16,
    translation: [f32; 3],
    /// A quaternion: x, y, z, w.
    rotation: [f32; 4],
    scale: [f32; 3],
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    fields: BTreeMap<&'a str, Value>,
}

#[derive(Serialize)]
struct RoomEntry<'a> {
    name: Option<&'a str>,
    storey: i16,
    cells: Vec<Cell>,
}

pub fn layout_json(document: &Document) -> Vec<u8> {
    let (level, view, rooms) = (document.level(), document.view(), document.rooms());
    let grid = level.grid();
    let mut pieces: Vec<_> = level.pieces().map(|piece| (piece.sort_key(grid), piece)).collect();
    pieces.par_sort_unstable_by_key(|(key, _)| *key);
    let mut areas = rooms.all_areas();
    areas.retain(|area| area.is_room());

    let (cell, storey, step) = (grid.cell(), grid.storey_height, grid.height_step);
    let mut json = format!(
        "{{\n\"version\": {VERSION},\n\"cell_size\": [{}, {}],\n\"storey_height\": {storey},\n\"height_step\": {step}",
        cell.x, cell.y
    )
    .into_bytes();
    write_list(&mut json, "pieces", &pieces, |(_, piece)| piece_entry(view, view.placed(piece)));
    write_list(&mut json, "rooms", &areas, |room| room_entry(rooms, room));
    write_list(&mut json, "layers", &layer_entries(view), |entry| entry);
    write_list(&mut json, "terrain", &terrain_entries(view), |entry| entry);
    write_list(&mut json, "tile_sets", level.catalog().tile_sets(), |set| tile_set_entry(set));
    write_list(&mut json, "tiles", &tile_entries(view), |entry| entry);
    json.extend(b"\n}\n");
    json
}

fn write_list<'a, T: Sync, E: Serialize>(
    json: &mut Vec<u8>,
    key: &str,
    items: &'a [T],
    entry: impl Fn(&'a T) -> E + Sync,
) {
    let write_share = |share: &'a [T]| {
        let mut lines = Vec::new();
        for item in share {
            lines.extend(b",\n");
            serde_json::to_writer(&mut lines, &entry(item)).expect("plain data always has a JSON form");
        }
        lines
    };
    let shares: Vec<Vec<u8>> = items.par_chunks(4096).map(write_share).collect();
    json.extend(format!(",\n\"{key}\": [").bytes());
    for (index, share) in shares.iter().enumerate() {
        json.extend(&share[usize::from(index == 0)..]);
    }
    json.extend(b"\n]");
}

fn piece_entry<'a>(view: View<'a>, placed: Placed<'a>) -> PieceEntry<'a> {
    let (pose, piece) = (pose_of(view, placed), placed.piece);
    let defaults = placed.def.spec.fields.iter().map(|(name, field)| (name.as_str(), plain(&field.default_value())));
    // To a tenth of a millimetre, which hides how platforms round.
    let tidy = |metres: f32| ((f64::from(metres) * 1e4).round() / 1e4) as f32 + 0.0;
    PieceEntry {
        id: piece.id,
        name: piece.name(),
        piece: if placed.def.is_placeholder { piece.def } else { placed.def.id },
        slot: piece.slot,
        storey: piece.storey,
        translation: pose.translation.to_array().map(tidy),
        rotation: pose.rotation.to_array().map(|part| (part * 1e6).round() / 1e6 + 0.0),
        scale: pose.scale.to_array(),
        fields: defaults
            .chain(piece.details().fields.iter().map(|(name, value)| (name.as_str(), plain(value))))
            .collect(),
    }
}

fn room_entry<'a>(rooms: Rooms<'a>, room: &Area) -> RoomEntry<'a> {
    let mut cells: Vec<Cell> = room.cells().collect();
    cells.sort_unstable();
    RoomEntry { name: rooms.name(room), storey: room.storey, cells }
}

fn plain(value: &FieldValue) -> Value {
    match value {
        FieldValue::Bool(value) => (*value).into(),
        FieldValue::Int(value) => (*value).into(),
        FieldValue::Float(value) => (*value).into(),
        FieldValue::Color(color) => color.to_string().into(),
        FieldValue::Link(id) if id.is_empty() => Value::Null,
        FieldValue::Text(text) | FieldValue::Link(text) => text.as_str().into(),
        FieldValue::List(items) => items.iter().map(plain).collect(),
    }
}

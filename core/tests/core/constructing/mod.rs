//! Rooms, storeys, roofs and the brushes that place many pieces, on the starter kit.

mod brushes;
mod roofs;
mod rooms;

use std::path::Path;

use gridwright_core::document::Document;
use gridwright_core::store::Project;

use crate::fixture::{built_on, examples, refused};
use crate::hands::Hands;

/// A level on the starter kit, whose cells are 2 m across, after commands that must all be accepted.
fn starter(commands: &str) -> Document {
    let project = Project::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/starter")).unwrap();
    built_on(project.catalog().clone(), commands)
}

fn hands(commands: &str) -> Hands {
    Hands::on(starter(commands))
}

fn count(document: &Document, id: &str) -> usize {
    document.level().pieces().filter(|piece| piece.def == id).count()
}

/// The storey and size of each closed room.
fn rooms(document: &Document) -> Vec<(i16, usize)> {
    let areas = document.rooms().all_areas();
    areas.iter().filter(|area| area.is_room()).map(|area| (area.storey, area.size)).collect()
}

#[test]
fn the_manuals_script_is_accepted() {
    let script = &examples("building.md")[0];
    let mut document = starter(&script[1..script.len() - 1]);
    assert_eq!(document.check(), []);
    assert_eq!(rooms(&document), [(0, 46), (1, 46)]);
}

#[test]
fn bad_commands_are_refused_with_a_reason() {
    let mut document = starter("Room(from: (0, 0), to: (2, 2))");
    let line = "shape: Line, from: (5, 5), to: (9, 5)";
    for (command, code) in [
        ("Room(from: (0, 0), to: (2, 2))", "occupied"),
        ("Room(from: (0, 0), to: (2147483647, 2))", "too_large"),
        ("Room(from: (5, 5), to: (6, 6), storey: 32767)", "bad_value"),
        (r#"Room(from: (5, 5), to: (6, 6), style: {Wall: "bed"})"#, "wrong_mount"),
        (r#"Room(from: (5, 5), to: (6, 6), style: {Wall: "wal"})"#, "unknown_piece"),
        ("AddStorey(at: (2147483647, 9))", "not_indoors"),
        ("Roof(at: (1, 1), storey: 32767)", "not_indoors"),
        (r#"Roof(at: (1, 1), kind: Hip, style: {Hip: ""})"#, "unknown_piece"),
        (r#"Flood(pieces: [(1, "floor")], at: (9, 9))"#, "too_large"),
        ("Flood(pieces: [], at: (1, 1))", "bad_value"),
        (&format!(r#"Scatter(pieces: [(-1, "bush")], {line})"#), "bad_value"),
        (&format!(r#"Scatter(pieces: [(1, "bush"), (1, "wall")], {line})"#), "wrong_mount"),
        (&format!(r#"Scatter(pieces: [(1, "bush")], {line}, spread: (scale: (2, 1)))"#), "bad_value"),
        (r#"ReplaceAll(piece: "wall", with: "floor")"#, "wrong_mount"),
        (r#"ReplaceAll(piece: "door", with: "wall")"#, "unknown_target"),
    ] {
        assert_eq!(refused(&mut document, command), code, "{command}");
    }
}

//! Godot scenes, read as text.

use std::fs;

use gridwright_core::document::Document;
use gridwright_core::exchange::ExportOptions;
use gridwright_core::glam::{Mat3, Vec3};

use super::{HOUSE, level, made, shown, spikes, text};
use crate::fixture::{build, named};

fn section(document: &Document, name: &str) -> String {
    let bundle = made(document, "a.tscn", ExportOptions::default());
    let mut sections = text(&bundle.bytes).split("\n\n");
    sections.find(|section| section.starts_with(&format!("[node name=\"{name}\""))).unwrap().to_owned()
}

#[test]
fn every_yaw_and_flip_is_written_row_by_row() {
    let document = spikes();
    for piece in document.level().pieces().map(|piece| document.view().placed(piece)) {
        let section = section(&document, &piece.id.to_string());
        let numbers = section.split("Transform3D(").nth(1).unwrap().split(')').next().unwrap();
        let numbers: Vec<f32> = numbers.split(", ").map(|number| number.parse().unwrap()).collect();
        let (basis, origin) = (Mat3::from_cols_slice(&numbers).transpose(), Vec3::from_slice(&numbers[9..]));
        for (&vertex, shown) in piece.def.look().model.parts[0].positions.iter().zip(shown(&document, piece)) {
            assert!((basis * Vec3::from(vertex) + origin).distance(shown) < 1e-3, "{section}");
        }
    }
}

#[test]
fn a_path_survives_a_move_and_the_teams_scene_is_written_once() {
    let (folder, mut document) = (tempfile::tempdir().unwrap(), level(HOUSE));
    let (ours, theirs) = (folder.path().join("a.tscn"), folder.path().join("a_game.tscn"));
    made(&document, &ours, ExportOptions::default()).write().unwrap();
    assert!(fs::read_to_string(&theirs).unwrap().contains("path=\"a.tscn\""));
    fs::write(&theirs, "their work").unwrap();
    let before = section(&document, "ale");
    build(&mut document, r#"Move(target: "ale", to: Cell(3, 0), storey: 1)"#);
    assert_eq!(made(&document, &ours, ExportOptions::default()).write(), Ok(1));
    assert_ne!(section(&document, "ale"), before);
    assert_eq!(section(&document, "ale").lines().next(), before.lines().next());
    assert_eq!(fs::read_to_string(&theirs).unwrap(), "their work");
}

#[test]
fn names_and_fields_stay_text() {
    let document = level(
        r#"Place(piece: "trigger", at: Cell(0, 0), name: "a/b\"]", fields: {"say": Text("\\\"\n[node]")}),
           Place(piece: "trigger", at: Cell(1, 0), name: "a_b_]")"#,
    );
    let odd = section(&document, &format!("a_b_]_{}", named(&document, "a/b\"]").id));
    assert!(odd.contains(r#"metadata/say = "\\\"\u000a[node]""#), "{odd}");
    assert!(
        odd.contains(r#""name": "a/b\"]", "bounds": AABB("#) && odd.contains(r#""fields": {"two words": 2}}"#),
        "{odd}"
    );
    assert!(section(&document, "a_b_]").contains("type=\"Node3D\""));
    assert!(section(&level(HOUSE), "lever").contains("metadata/opens = NodePath(\"../front\")"));
}

#[test]
fn a_shut_door_collides_as_a_frame_and_an_open_one_as_its_mesh() {
    let bundle =
        made(&level(&format!(r#"{HOUSE} Place(piece: "arch", at: Edge(8, 8, North))"#)), "a.tscn", Default::default());
    let boxes =
        |id: &str| text(&bundle.companions[&format!("a_models/piece_{id}.tscn")]).matches("type=\"BoxShape3D").count();
    assert_eq!((boxes("door"), boxes("arch"), boxes("wall")), (3, 0, 0));
    assert!(text(&bundle.companions["a_models/piece_arch.tscn"]).contains("ConcavePolygonShape3D"));
    assert!(bundle.notes.iter().any(|note| note.starts_with("\"door\" would shut")));
}

#[test]
fn a_prefab_is_instanced_unless_the_game_lacks_it() {
    let (folder, document) = (tempfile::tempdir().unwrap(), level(r#"Place(piece: "lamp", at: Cell(0, 0))"#));
    let outcome = || {
        let bundle = made(&document, folder.path().join("levels/a.tscn"), ExportOptions::default());
        (text(&bundle.bytes).contains("path=\"res://lamp.tscn\""), bundle.companions.len(), bundle.notes.len())
    };
    fs::write(folder.path().join("project.godot"), "").unwrap();
    assert_eq!(outcome(), (false, 1, 1));
    fs::write(folder.path().join("lamp.tscn"), "").unwrap();
    assert_eq!(outcome(), (true, 0, 0));
}

#[test]
fn a_hidden_layer_without_images_is_named_and_leaves_no_node() {
    let hidden =
        r#"Paint(terrain: "turf", layer: "zones", from: (0, 0), to: (1, 1)), Layer(id: "zones", hidden: true)"#;
    let bundle = made(&level(hidden), "a.tscn", ExportOptions::default());
    assert!(!text(&bundle.bytes).contains("TileMaps"));
    assert_eq!(
        Vec::from_iter(bundle.notes),
        [r#"The hidden terrain layer "Zones" is left out, but for its image tiles"#]
    );
}

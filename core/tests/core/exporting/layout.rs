//! JSON and RON.

use std::fs;

use gridwright_core::exchange::{Axes, ExportOptions, Layout, Source};
use gridwright_core::glam::{Affine3A, Quat, Vec3};
use gridwright_core::grid::Cell;
use gridwright_core::store::{Project, save_level};

use super::{HOUSE, level, made, shown, spikes, text};
use crate::fixture::{built_on, named};

#[path = "../../../examples/read_in_game.rs"]
#[expect(dead_code, reason = "its main only prints")]
mod example;

fn layout(commands: &str) -> Layout {
    Layout::of(Source::new(&level(commands)), Axes::Godot)
}

#[test]
fn json_and_ron_read_back_as_the_same_layout() {
    let odd = r#"Place(piece: "trigger", at: Cell(9, 9), name: "a\"),\n\\é", fields: {"say": Text("]}\u{0}")})"#;
    let document = level(&format!("{HOUSE} {odd}"));
    for name in ["a.json", "a.ron"] {
        let read = Layout::parse(text(&made(&document, name, ExportOptions::default()).bytes), name).unwrap();
        assert_eq!(read, Layout::of(Source::new(&document), Axes::Godot));
        assert_eq!(read.piece("a\"),\n\\é").unwrap().fields["say"], "]}\0");
    }
}

#[test]
fn doors_and_stairs_join_rooms_and_links_join_pieces() {
    let (layout, document) = (layout(HOUSE), level(HOUSE));
    let steps = example::load(&layout);
    let joins = ["join a room and Hall", "join outside and Hall", "join a room and outside"];
    assert_eq!(steps[layout.pieces.len()..], joins);
    assert!(steps.contains(&"spawn barrel at [0.5, 0.0, 0.5]".into()));
    assert_eq!((layout.stairs[0].to.cell, layout.stairs[0].to.storey), (Cell::new(3, 0), 1));
    let links: Vec<_> = layout.links.iter().map(|link| (link.from, link.field.as_str(), link.to)).collect();
    assert_eq!(links, [(named(&document, "lever").id, "opens", named(&document, "front").id)]);
}

#[test]
fn the_walkable_grid_goes_through_doors_and_around_walls_furniture_and_cliffs() {
    let layout = layout(&format!(
        r#"{HOUSE} Sculpt(op: Level(8), from: (-1, 4), to: (-1, 4)), Place(piece: "boulder", at: Free(4.7, 0, 0.5))"#
    ));
    let open = |x, z| {
        let mut rows = layout.walkable.iter().filter(|run| run.storey == 0 && run.at.z == z);
        rows.find(|run| (run.at.x..run.at.x + run.length as i32).contains(&x)).map(|run| run.open)
    };
    assert_eq!((open(0, 0), open(4, 0)), (None, None), "a barrel and a boulder");
    assert_eq!(open(1, 0), Some(2 + 4), "the inner door and the room");
    assert_eq!(open(1, 1), Some(1 + 4 + 8), "a wall to the east");
    assert_eq!(open(0, 4), Some(1 + 2), "the front door, with a cliff to the west");
    assert_eq!((open(-1, 4), open(3, 1), open(9, 9)), (Some(0), None, None));
}

#[test]
fn every_yaw_and_flip_arrives_under_each_preset() {
    let document = spikes();
    for axes in Axes::ALL {
        let imported =
            |at: Vec3| [at, Vec3::new(-at.x, at.y, at.z), Vec3::new(at.x, at.z, at.y) * 100.0][axes as usize];
        for entry in Layout::of(Source::new(&document), axes).pieces {
            let (piece, rotation) = (document.view().piece(entry.id).unwrap(), Quat::from_array(entry.rotation));
            let place =
                Affine3A::from_scale_rotation_translation(entry.scale.into(), rotation, entry.translation.into());
            for (&vertex, shown) in piece.def.look().model.parts[0].positions.iter().zip(shown(&document, piece)) {
                let gap = place.transform_point3(imported(vertex.into())).distance(imported(shown));
                assert!(gap < 1e-3 * axes.units_per_metre(), "{axes:?} {entry:?}");
            }
        }
    }
}

#[test]
fn a_game_opens_a_level_and_finds_models_from_the_projects_folder() {
    let folder = tempfile::tempdir().unwrap();
    let path = Project::create_empty(folder.path()).unwrap();
    fs::create_dir(folder.path().join("kits/a")).unwrap();
    fs::write(folder.path().join("kits/fin.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    let kit = r#"[Piece(id: "fin", mount: Cell(), model: File(path: "../fin.obj", offset: (0, 0, 0.25)))]"#;
    fs::write(folder.path().join("kits/a/kit.ron"), kit).unwrap();
    let catalog = Project::open(&path).unwrap().catalog().clone();
    save_level(&path, built_on(catalog, r#"Place(piece: "fin", at: Cell(1, 1))"#).level()).unwrap();

    let layout = Layout::open(&path).unwrap();
    assert_eq!(example::load(&layout), ["spawn kits/fin.obj at [1.5, 0.0, 1.5]"]);
    assert_eq!(layout.definitions[0].models[0].translation, [0.0, 0.0, 0.25]);
}

#[test]
fn the_published_schema_is_current() {
    let published = include_str!("../../../../docs/layout.schema.json").replace('\r', "");
    assert!(published == Layout::json_schema(), "run `gridwright export --schema > docs/layout.schema.json`");
}

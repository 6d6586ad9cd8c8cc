//! From a level back into its scene.

use gridwright_core::document::Document;
use gridwright_core::level::{Level, PieceId};
use gridwright_core::patch::{Stack, make_mod};

use super::{FLOOR_CELLS, Game, LIBRARY, SCENE, piece_at};
use crate::fixture::{build, catalog, parsed, saved};

#[test]
fn an_unedited_scene_comes_back_byte_for_byte() {
    // A repeated cell, a missing item, unused bits, an orientation past 23 and a floor past a level's storeys.
    let messy =
        SCENE.replace(FLOOR_CELLS, " 1,0,0,\n1, 0, 3, 2, 0, 77, 3, 65536, 1073741824, 4, 0, 1966080, 131072000, 0, 0 ");
    for scene in [SCENE.into(), SCENE.replace('\n', "\r\n"), format!("\u{feff}{SCENE}"), messy.clone()] {
        assert_eq!(Game::with(&scene, LIBRARY).after(""), scene);
    }
    let game = Game::with(&messy, LIBRARY);
    assert_eq!(piece_at(&game.open(), "Floor", [1, 0, 0]).unwrap().piece.def, "wedge");
    assert!(game.notes().contains("lacks (77)") && game.notes().contains("1,000 floors"), "{}", game.notes());
    let kept = "(1, 0, 0, 1, 0, 3, 2, 0, 77, 3, 65536, 1073741824, 4, 0, 1966080, 131072000, 0, 0, 9, 0, 0)";
    let edited = game.after(r#"Place(piece: "block", at: Cell(9, 0))"#).replace("( ", "(").replace(" )", ")");
    assert!(edited.contains(kept), "{edited}");
}

#[test]
fn an_edit_changes_only_the_cells_and_keeps_their_order() {
    let commands = r#"
        Place(piece: "wedge", at: Cell(1, 0), yaw: 270),
        Place(piece: "block", at: Cell(-2, -1), storey: -1, tilt: South),
        Clear(shape: Rect, from: (0, 0), to: (0, 0)),
    "#;
    let cells = "1, 0, 1441795, 196607, 65533, 1048579, -2, 65535, 262144";
    assert_eq!(Game::new().after(commands), SCENE.replace(FLOOR_CELLS, cells));
}

#[test]
fn a_node_without_cells_gains_them() {
    let (place, end) = (r#"Place(piece: "wedge", at: Cell(4, 5), layer: "Empty")"#, "\n\n[connection");
    let entry = "\"cells\": PackedInt32Array(4, 5, 3)";
    let gained = SCENE.replace(end, &format!("\ndata = {{\n{entry}\n}}{end}"));
    assert_eq!(Game::new().after(place), gained);
    assert_eq!(Game::with(&SCENE.replace('\n', "\r\n"), LIBRARY).after(place), gained.replace('\n', "\r\n"));
    assert_eq!(Game::with(&SCENE.replace(end, &format!("\ndata = {{}}{end}")), LIBRARY).after(place), gained);
}

#[test]
fn what_a_gridmap_cannot_hold_is_named() {
    let game = Game::new();
    let cases = [
        (r#"Terrain("ground", "grass", 0, 0, 1)"#, "no terrain"),
        (r#"Edge("wall", 0, 0, North, 0, (layer: "Floor"))"#, "do not mount on a cell"),
        (r#"Cell("floor", 7, 7, 0, (layer: "Floor"))"#, "the MeshLibrary of Floor lacks"),
        (r#"Cell("block", 7, 7, 0)"#, "the layer Default, which is no GridMap"),
        (r#"Cell("block", 40000, 7, 0, (layer: "Floor"))"#, "outside a GridMap's cells"),
        (r#"Cell("block", 0, 0, 0, (layer: "Floor"))"#, "one piece in a cell"),
        (r#"PieceLayer(id: "extra")"#, "The layer Extra is left out"),
    ];
    let written_anyway = [
        ("flip_x: true", "cannot mirror"),
        ("yaw: 20", "other angles are rounded"),
        ("lift: 1", "cannot lift"),
        ("name: \"gate\"", "no names"),
        ("fields: {\"hp\": Int(3)}", "no fields"),
    ];
    let written_anyway = written_anyway.map(|(extra, cause)| {
        let scene = SCENE.replace("1048579", "1048579, 7, 7, 0");
        (format!(r#"Cell("block", 7, 7, 0, (layer: "Floor", {extra}))"#), cause, scene)
    });
    let left_out = cases.map(|(record, cause)| (record.to_owned(), cause, SCENE.to_owned()));
    let level = saved(&game.open());
    for (record, cause, scene) in left_out.into_iter().chain(written_anyway) {
        let written = game.written(&parsed(&format!("{}{record}]", level.trim_end().trim_end_matches(']'))).unwrap());
        assert!(written.left_out.len() == 1 && written.left_out.iter().all(|it| it.contains(cause)), "{written:?}");
        assert_eq!(written.text, scene, "{record}");
    }
}

#[test]
fn a_level_is_written_whatever_its_catalog_lacks() {
    let game = Game::new();
    let level: Level = game.with_map(|map| map.level(catalog())).unwrap();
    assert_eq!(game.written(&Document::new(level)).text, SCENE);
}

#[test]
fn a_mod_is_written_with_the_item_numbers_of_a_newer_scene() {
    let (old, mut modded) = (Game::new().open(), Game::new().open());
    build(&mut modded, r#"Place(piece: "wedge", at: Cell(0, 0)), Place(piece: "wedge", at: Cell(6, 0))"#);
    let new_piece = piece_at(&modded, "Floor", [6, 0, 0]).unwrap();
    assert_eq!(new_piece.id, PieceId::on_layer("Floor".into(), new_piece.slot, 0));

    let scene = SCENE.replace("1048579", "1048585, 2, 2, 0");
    let newer = Game::with(&scene, &LIBRARY.replace("item/3/", "item/9/"));
    let base = newer.open();
    let mut stack = Stack::on(base.level());
    stack.push("ramps", &make_mod(old.level(), modded.level(), String::new()));
    assert!(stack.misfits.is_empty());
    let cells = "1, 0, 0, 0, 0, 9, 196607, 65533, 1048585, 2, 2, 0, 6, 0, 9";
    assert_eq!(newer.written(&Document::new(stack.level)).text, SCENE.replace(FLOOR_CELLS, cells));
}

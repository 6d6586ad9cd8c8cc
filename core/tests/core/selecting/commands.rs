use std::time::Instant;

use gridwright_core::catalog::{BlueprintSpec, Definition};
use gridwright_core::document::Document;
use gridwright_core::file::ron_text;
use gridwright_core::glam::vec3;
use gridwright_core::grid::{Cell, Slot};
use gridwright_core::level::ground_layer;
use gridwright_core::plan::{Command, Delete, Paste, Transform, capture, capture_blueprint};

use super::{HOUSE, everything};
use crate::fixture::{build, built, built_on, catalog_with, codes, named, refused, reopened, ron, saved};

fn transform_all(document: &mut Document, fields: &str) -> String {
    let transform = Transform { targets: everything(document), ..ron(&format!("({fields})")) };
    codes(&document.run(Command::Transform(transform)))
}

#[test]
fn transforms_that_cancel_out_give_the_same_file() {
    let rounds: [&[&str]; 4] = [
        &["yaw: 90"; 4],
        &["flip_x: true"; 2],
        &["by: (1, 0)", "by: (-40, 7), storeys: 2", "by: (39, -7), storeys: -2"],
        &["yaw: 180, flip_x: true", "yaw: 180", "flip_x: true"],
    ];
    for round in rounds {
        let mut document = built(HOUSE);
        let (before, problems) = (saved(&document), document.check().len());
        for (index, step) in round.iter().enumerate() {
            assert_eq!(transform_all(&mut document, step), "", "{step}");
            assert_eq!(document.check().len(), problems, "{step}");
            assert_eq!(saved(&document) == before, index + 1 == round.len(), "{step}\n{}", saved(&document));
        }
    }
}

#[test]
fn one_refused_piece_refuses_the_whole_group() {
    let mut document = built(
        r#"Place(piece: "barrel", at: Cell(0, 0), name: "a"), Place(piece: "barrel", at: Cell(1, 0), name: "b"),
        Place(piece: "barrel", at: Cell(3, 0)), Configure(budget: {"oak": 12}),
        Place(piece: "floor", at: Cell(0, 5), name: "floor"), Place(piece: "rug", at: Cell(0, 5))"#,
    );
    for (command, code) in [
        (r#"Transform(targets: ["a", "b"], by: (2, 0))"#, "occupied"),
        (r#"Transform(targets: ["a", "b"], by: (0, 1), copy: true)"#, "over_budget"),
        (r#"Transform(targets: ["a", "floor"], by: (0, 1))"#, "has_dependants"),
        (r#"Delete(targets: ["a", "floor"])"#, "has_dependants"),
        (r#"Transform(targets: ["a", "nobody"], by: (0, 1))"#, "unknown_target"),
        (r#"Transform(targets: [])"#, "unknown_target"),
        (r#"Transform(targets: ["a"], yaw: 45)"#, "bad_value"),
        (r#"Transform(targets: ["a"], storeys: 32767)"#, "bad_value"),
        (r#"Transform(targets: ["a"], by: (2147483647, 0))"#, "too_large"),
        (r#"Reshape(targets: ["a"], x: 1)"#, "wrong_mount"),
        (r#"Paste(group: (pieces: [(piece: "barrel", at: Cell(0, 0), waived: ["occupied"])]))"#, "occupied"),
        (r#"Paste(group: (pieces: [(piece: "cap", at: Cell(0, 0), stretch: (9, 9, 9))]))"#, "bad_value"),
        (r#"Paste(blueprint: "none")"#, "unknown_piece"),
        (r#"Paste(group: (pieces: []))"#, "bad_value"),
        (r#"Paste(group: (pieces: [(piece: "wall", at: Cell(9, 9))]))"#, "wrong_mount"),
        (r#"Paste(group: (pieces: [(piece: "floor", at: Cell(9, 9), storey: 32767)]), storey: 5)"#, "bad_value"),
        (r#"Paste(group: (pieces: [(piece: "pot", at: Free(NaN, 0, 0))]))"#, "too_large"),
        (r#"Paste(group: (pieces: [(piece: "cap", at: Cell(9, 9)), (piece: "cap", at: Cell(9, 9))]))"#, "occupied"),
    ] {
        assert_eq!(refused(&mut document, command), code, "{command}");
    }
    let giants = r#"(piece: "fern", at: Free(0, 0, 0), stretch: (999, 1, 999)),"#.repeat(100);
    assert_eq!(refused(&mut document, &format!("Paste(group: (pieces: [{giants}]))")), "too_large");
    build(&mut document, r#"Transform(targets: ["a", "b"], by: (1, 0)), Delete(targets: ["floor"], cascade: true)"#);
    assert_eq!((named(&document, "a").slot, document.level().piece_count()), (Slot::Cell(1, 0), 3));
}

#[test]
fn a_copy_links_to_its_own_pieces_under_new_names() {
    let mut document = built(HOUSE);
    assert_eq!(transform_all(&mut document, "by: (5, 0), yaw: 90, copy: true"), "");
    for (lever, door) in [("lever", "door"), ("lever_2", "door_2")] {
        assert!(named(&document, lever).links().eq([named(&document, door).id]));
    }
}

#[test]
fn cutting_and_pasting_through_text_gives_the_level_back() {
    let mut document = built(HOUSE);
    let (before, targets) = (saved(&document), everything(&document));
    let text = ron_text(&capture(document.context(), &targets, 0, false).unwrap());
    document.run(Command::Delete(Delete { targets, ..Delete::default() }));
    assert_eq!(document.level().piece_count(), 0);
    // The post's cells reach one past the floor's.
    let paste = Paste { group: Some(ron(&text)), at: Cell::new(-1, -1), force: true, ..Paste::default() };
    assert_eq!(codes(&document.run(Command::Paste(paste))), "");
    assert_eq!(saved(&document), before);
}

#[test]
fn a_blueprint_stamps_turned_in_another_level() {
    let source = built(HOUSE);
    let group = capture_blueprint(source.context(), &everything(&source), 0, false).unwrap();
    let blueprint = Definition::Blueprint(Box::new(BlueprintSpec { id: "house".into(), name: None, group }));
    let document = built_on(
        catalog_with("()", &ron_text(&blueprint)),
        r#"Paste(blueprint: "house", at: (10, 10), yaw: 90, flip_x: true, force: true)"#,
    );
    assert_eq!(document.level().piece_count(), source.level().piece_count());
    assert!(named(&document, "lever").links().eq([named(&document, "door").id]));
    assert_eq!(named(&document, "bench").layout().footprint.size, Cell::new(1, 2));
}

#[test]
fn a_group_lands_on_the_ground_or_brings_its_own() {
    let mut document = built(
        r#"Paint(terrain: "turf", shape: Rect, from: (0, 0), to: (1, 0)), Place(piece: "barrel", at: Cell(0, 0), name: "a"),
        Paste(at: (5, 0), group: (size: (1, 1), pieces: [(piece: "cap", at: Cell(0, 0), storey: 3)],
            terrain: [(at: (0, 0), layer: "ground", terrain: "clay", heights: (4, 0, 0, 0))])),
        Transform(targets: ["a"], by: (5, 0))"#,
    );
    assert_eq!(named(&document, "a").datum, 1.0);
    build(&mut document, r#"Transform(targets: ["a"], by: (0, 3), yaw: 90, terrain: true)"#);
    let ground = |x, z| document.view().painted(ground_layer(), Cell::new(x, z));
    assert_eq!((ground(5, 0).terrain, ground(5, 3).terrain), (None, Some("clay".into())));
    assert_eq!((ground(5, 3).heights, named(&document, "a").datum), ([0, 0, 0, 4], 1.0));
}

#[test]
fn many_pieces_take_a_name_and_the_fields_that_they_have() {
    let mut document = built(HOUSE);
    build(&mut document, r#"EditMany(targets: ["bench", "door", "lever"], name: "it", fields: {"hits": Int(9)})"#);
    assert_eq!(
        ["it_1", "it_2", "it_3"].map(|name| named(&document, name).details().fields.contains_key("hits")),
        [false, true, true]
    );
    assert_eq!(refused(&mut document, r#"EditMany(targets: ["it_2"], fields: {"hits": Bool(true)})"#), "bad_value");
    assert_eq!(refused(&mut document, r#"EditMany(targets: ["it_2"], name: "it_1")"#), "name_taken");
}

#[test]
fn no_command_edits_a_locked_layer() {
    let mut document = built(HOUSE);
    build(
        &mut document,
        r#"PieceLayer(id: "fixed", locked: true), EditMany(targets: ["bench", "door"], layer: "fixed")"#,
    );
    for command in [
        r#"Remove(target: "bench", force: true)"#,
        r#"Move(target: "bench", to: Cell(0, 1))"#,
        r#"Edit(target: "bench", name: "seat")"#,
        r#"Place(piece: "wall", at: Edge(1, 1, South))"#,
        r#"Transform(targets: ["bench"], by: (0, 1))"#,
        r#"PieceLayer(id: "fixed", remove: true)"#,
    ] {
        assert_eq!(refused(&mut document, command), "layer_locked", "{command}");
    }
    assert_eq!(saved(&reopened(&document)), saved(&document));
    build(&mut document, r#"PieceLayer(id: "fixed", locked: false), PieceLayer(id: "fixed", remove: true)"#);
    assert_eq!(saved(&document), saved(&built(HOUSE)));
}

#[test]
fn a_stretched_piece_takes_up_its_new_size() {
    let mut document =
        built(r#"Place(piece: "boulder", at: Free(0, 0, 0), name: "a"), Place(piece: "boulder", at: Free(3, 0, 0))"#);
    assert_eq!(refused(&mut document, r#"Reshape(targets: ["a"], size: (6, 1, 1))"#), "overlap");
    assert_eq!(refused(&mut document, r#"Reshape(targets: ["a"], size: (-1, 1, 1))"#), "too_large");
    build(&mut document, r#"Reshape(targets: ["a"], size: (1, 2, 6))"#);
    assert_eq!(named(&reopened(&document), "a").size(), vec3(1.0, 2.0, 6.0));
}

#[test]
fn a_hundred_thousand_pieces_move_in_slices() {
    let mut document = built(r#"Fill(piece: "floor", shape: Rect, from: (0, 0), to: (316, 316))"#);
    let transform = Transform { targets: everything(&document), by: Cell::new(1, 0), ..Transform::default() };
    let preview = document.preview(Command::Transform(transform), Some(Instant::now()));
    assert!(!preview.plan().is_complete());
    assert_eq!(document.commit(preview).verdicts.accepted, 317 * 317);
}

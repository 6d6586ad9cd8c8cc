//! Rooms and storeys.

use gridwright_core::document::Document;
use gridwright_core::glam::vec3;
use gridwright_core::grid::Cell;
use gridwright_core::tools::building::Task;
use gridwright_core::tools::{Brush, Mode};

use super::{count, hands, rooms, starter};
use crate::fixture::{build, built_on, catalog_with, named, refused, saved};
use crate::hands::{SHIFT, at};

const PAIR: &str = "Room(from: (0, 0), to: (3, 3)), Room(from: (4, 1), to: (6, 2)";

#[test]
fn a_three_storey_shell_with_a_roof_takes_six_gestures() {
    let mut hands = hands("");
    hands.bench.set_mode(Mode::Room);
    hands.drag(at(1.0, 1.0), at(5.0, 5.0));
    hands.bench.room.task = Task::Storey;
    hands.click(at(3.0, 3.0));
    hands.click(at(3.0, 3.0));
    hands.keys = SHIFT;
    hands.click(at(3.0, 3.0));

    assert_eq!(rooms(&hands.document), [(0, 9), (1, 9), (2, 9)]);
    assert_eq!(hands.document.steps_done(), 4);
    assert_eq!(hands.document.check(), []);
    let script = "Room(from: (0, 0), to: (2, 2)), AddStorey(at: (0, 0)), AddStorey(at: (0, 0)), Roof(at: (0, 0))";
    assert_eq!(saved(&hands.document), saved(&starter(script)));
    assert_eq!(["roof_slope", "roof_cap", "gable_3"].map(|id| count(&hands.document, id)), [6, 3, 2]);
}

#[test]
fn rooms_that_touch_share_a_wall_or_lose_it() {
    assert_eq!(rooms(&starter(&format!("{PAIR})"))), [(0, 16), (0, 6)]);
    let mut merged = starter(&format!("{PAIR}, join: Merge)"));
    assert_eq!(rooms(&merged), [(0, 22)]);
    assert_eq!(merged.check(), []);
    build(&mut merged, "Undo");
    assert_eq!(saved(&merged), saved(&starter("Room(from: (0, 0), to: (3, 3))")));
}

#[test]
fn a_merge_does_not_drop_a_wall_that_something_hangs_on() {
    let mut document = starter(r#"Room(from: (0, 0), to: (3, 3)), Place(piece: "wall_lamp", at: Face(3, 1, East))"#);
    assert_eq!(refused(&mut document, "Room(from: (4, 1), to: (6, 2), join: Merge)"), "has_dependants");
}

#[test]
fn long_walls_get_fillers_and_are_cut_again_around_junctions() {
    let piece = |id: &str, mount: &str| {
        format!(r#"Piece(id: "{id}", category: "Keep", mount: {mount}, family: "keep", role: Wall),"#)
    };
    let kit = [
        piece("keep", "Edge(span: 2)"),
        piece("keep_half", "Edge()"),
        piece("keep_l", "Corner(arms: [South, West])"),
        piece("keep_t", "Corner(arms: [East, South, West])"),
        r#"Piece(id: "flags", category: "Keep", mount: Cell(size: (2, 2), layer: "floor"), role: Floor),
        Piece(id: "flags_small", category: "Keep", family: "flags", mount: Cell(layer: "floor"), role: Floor)"#
            .into(),
    ];
    let mut document =
        built_on(catalog_with("()", &kit.concat()), r#"Room(from: (0, 0), to: (4, 5), style: {Wall: "keep"})"#);
    let counts = |document: &Document| ["keep", "keep_half", "keep_l", "keep_t"].map(|id| count(document, id));
    assert_eq!(counts(&document), [6, 2, 4, 0]);
    assert_eq!([count(&document, "flags"), count(&document, "flags_small")], [6, 6]);
    build(&mut document, r#"Room(from: (5, 0), to: (8, 3), style: {Wall: "keep"})"#);
    assert_eq!(counts(&document)[2..], [5, 2]);
    assert_eq!(rooms(&document), [(0, 30), (0, 16)]);
    assert_eq!(document.check(), []);
}

#[test]
fn a_new_storey_leaves_stairs_open_and_raises_the_roof() {
    let mut document = starter(
        r#"Room(from: (0, 0), to: (3, 4)), Place(piece: "stairs", at: Cell(1, 1)), Roof(at: (0, 0)),
        Place(piece: "chimney", at: Cell(0, 2), storey: 1, name: "flue"), AddStorey(at: (0, 0))"#,
    );
    assert_eq!((count(&document, "upper_floor"), count(&document, "roof_slope")), (18, 20));
    assert_eq!(named(&document, "flue").storey, 2);
    assert_eq!(rooms(&document), [(0, 20), (1, 20)]);
    assert_eq!(document.check(), []);
}

#[test]
fn a_room_on_uneven_ground_is_level_and_clear_of_it() {
    let document = starter(
        r#"Paint(terrain: "grass", shape: Rect, from: (0, 0), to: (5, 5)),
        Sculpt(op: Level(2), shape: Rect, from: (3, 3), to: (5, 5)), Room(from: (0, 0), to: (4, 4))"#,
    );
    assert!(document.level().pieces().filter(|piece| piece.def == "floor").all(|floor| floor.datum == 0.5));
}

#[test]
fn an_upper_piece_has_one_datum_beside_a_wall_and_in_the_middle() {
    let document = starter(
        r#"Room(from: (0, 0), to: (6, 6)), Place(piece: "floor", at: Cell(0, 1), storey: 1, name: "side"),
        Place(piece: "floor", at: Cell(3, 3), storey: 1, name: "middle")"#,
    );
    assert_eq!([named(&document, "side").datum, named(&document, "middle").datum], [0.1, 0.1]);
}

#[test]
fn an_outline_that_begins_and_ends_just_off_a_floor_encloses_the_floor() {
    let mut hands = hands(r#"Fill(piece: "floor", shape: Rect, from: (0, 0), to: (2, 2))"#).holding("wall");
    hands.bench.brush = Brush::Outline;
    hands.drag(vec3(-0.1, 0.0, 0.5), vec3(5.5, 0.0, 6.4));
    assert_eq!((rooms(&hands.document), count(&hands.document, "wall")), (vec![(0, 9)], 12));
}

#[test]
fn a_small_room_gets_posts_so_that_a_door_fits() {
    let document = starter(r#"Room(from: (0, 0), to: (1, 1)), Place(piece: "door", at: Edge(0, 1, South))"#);
    assert_eq!(["post", "wall", "door"].map(|id| count(&document, id)), [4, 7, 1]);
}

#[test]
fn a_door_on_a_junctions_arm_leaves_a_wall_and_a_post() {
    let room = "Room(from: (0, 0), to: (3, 3))";
    let mut hands = hands(room).holding("door");
    hands.click(at(1.0, 7.9));
    let document = &mut hands.document;
    assert_eq!(["wall_corner", "post", "wall", "door"].map(|id| count(document, id)), [3, 1, 9, 1]);
    assert_eq!((rooms(document), document.check()), (vec![(0, 16)], vec![]));
    build(document, "Undo");
    assert_eq!(saved(document), saved(&starter(room)));
}

#[test]
fn a_window_takes_a_junctions_arm_and_a_plain_wall_does_not() {
    for (piece, corners, windows) in [("window", 3, 1), ("wall", 4, 0)] {
        let mut hands = hands("Room(from: (0, 0), to: (3, 3))").holding(piece);
        hands.click(at(1.0, 7.9));
        let document = &mut hands.document;
        assert_eq!(["wall_corner", "window"].map(|id| count(document, id)), [corners, windows]);
        assert_eq!((rooms(document), document.check()), (vec![(0, 16)], vec![]));
    }
}

#[test]
fn a_cellars_walls_end_under_the_floor_above() {
    let (cellar, house) = ("Room(from: (1, 1), to: (4, 4), storey: -1)", "Room(from: (0, 0), to: (5, 5))");
    let grass = r#"Paint(terrain: "grass", shape: Rect, from: (0, 0), to: (5, 5))"#;
    for script in [format!("{cellar}, {house}"), format!("{house}, {cellar}"), format!("{grass}, {cellar}, {house}")] {
        let document = starter(&script);
        let walls = document.level().pieces().filter(|piece| piece.storey == -1 && piece.def == "wall");
        assert_eq!(walls.map(|wall| wall.datum).collect::<Vec<_>>(), [0.0; 8], "{script}");
    }
}

#[test]
fn stairs_from_a_cellar_take_the_ground_over_them_away() {
    let mut document = starter(
        r#"Paint(terrain: "grass", shape: Rect, from: (1, 0), to: (1, 3)), Room(from: (0, 0), to: (2, 3), storey: -1),
        Place(piece: "stairs", at: Cell(1, 1), storey: -1)"#,
    );
    let painted = |document: &Document| [0, 1, 2, 3].map(|z| document.view().ground(Cell::new(1, z)).is_some());
    assert_eq!(painted(&document), [true, false, false, true]);
    build(&mut document, "Undo");
    assert_eq!(painted(&document), [true; 4]);
}

#[test]
fn paint_leaves_the_stairs_from_a_cellar_open() {
    let document = starter(
        r#"Room(from: (0, 0), to: (2, 3), storey: -1), Place(piece: "stairs", at: Cell(1, 1), storey: -1),
        Paint(terrain: "grass", shape: Rect, from: (1, 0), to: (1, 3))"#,
    );
    assert_eq!([0, 1, 2, 3].map(|z| document.view().ground(Cell::new(1, z)).is_some()), [true, false, false, true]);
}

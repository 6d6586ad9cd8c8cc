//! Commands and tools on layers that have their own grids.

use std::collections::BTreeSet;

use gridwright_core::fit::pose_of;
use gridwright_core::glam::{Vec3, vec3};
use gridwright_core::grid::Slot;
use gridwright_core::level::Tilt;
use gridwright_core::ray::Ray;
use gridwright_core::tools::{Brush, Mode};

use super::{Game, piece_at};
use crate::fixture::{build, built, codes, named, ron};
use crate::hands::{Hands, at};

const PROPS: &str = "Wing/Props";

fn prop_cell(x: i16, z: i16) -> Vec3 {
    vec3(23.0 + 4.0 * f32::from(z), 1.0, -1.0 - 2.0 * f32::from(x))
}

fn hands_on_props(game: &Game) -> Hands {
    let mut hands = Hands { eye: vec3(1.0, 20.0, 2.0), ..Hands::on(game.open()) };
    hands.bench.choose_layer(PROPS.into());
    hands
}

#[test]
fn a_ray_meets_a_piece_where_it_is_drawn() {
    let document = Game::new().open();
    let cast = |point: Vec3| Ray::new(point + Vec3::Y * 30.0, Vec3::NEG_Y).cast(document.view(), 9);
    let hit = cast(prop_cell(0, 0)).unwrap();
    assert_eq!((hit.piece.unwrap().layer().as_str(), hit.point), (PROPS, vec3(23.0, 2.0, -1.0)));
    assert_eq!(cast(at(1.0, 1.0)).unwrap().piece.unwrap().layer(), "Floor");
    assert!(cast(prop_cell(1, 0)).is_none());
}

#[test]
fn the_tools_work_in_the_active_layers_cells() {
    let game = Game::new();
    let mut hands = hands_on_props(&game).holding("wedge");
    hands.bench.place.handling.tilt = Tilt::West;
    hands.drag(prop_cell(2, 1), prop_cell(2, 3));
    let tilt_at = |hands: &Hands, [x, z]: [i16; 2]| Some(piece_at(&hands.document, PROPS, [x, 0, z])?.tilt());
    assert_eq!([[2, 1], [2, 2], [2, 3]].map(|cell| tilt_at(&hands, cell)), [Some(Tilt::West); 3]);

    hands.bench.set_mode(Mode::Move);
    hands.click(prop_cell(0, 0));
    hands.click(prop_cell(-3, 2));
    assert_eq!([[0, 0], [-3, 2]].map(|cell| tilt_at(&hands, cell)), [None, Some(Tilt::Up)]);

    hands.bench.set_mode(Mode::Select);
    hands.click(prop_cell(-3, 2));
    hands.drag(prop_cell(-3, 2), prop_cell(-4, 0));
    assert_eq!([[-3, 2], [-4, 0]].map(|cell| tilt_at(&hands, cell)), [None, Some(Tilt::Up)]);

    hands.bench.set_mode(Mode::Demolish);
    hands.bench.brush = Brush::Rectangle;
    hands.drag(prop_cell(-1, -1), prop_cell(3, 2));
    assert_eq!([[2, 1], [2, 2], [2, 3]].map(|cell| tilt_at(&hands, cell)), [None, None, Some(Tilt::West)]);
    assert!(piece_at(&hands.document, "Floor", [0, 0, 0]).is_some(), "the same cell of another layer stays");
}

#[test]
fn the_side_of_a_block_is_built_on_by_its_like_and_replaced_by_another() {
    let game = Game::new();
    for (piece, slot) in [("block", Slot::Cell(1, 1)), ("wedge", Slot::Cell(1, 0))] {
        let mut hands = Hands::on(game.open()).seen_from_the_south().holding(piece);
        hands.hover(vec3(3.0, 2.0, 1.0));
        assert_eq!(hands.aim(vec3(3.0, 1.0, 2.0)), slot);
    }
}

#[test]
fn a_piece_replaces_what_is_in_its_cell_of_its_own_layer() {
    let mut document = Game::new().open();
    let old = piece_at(&document, PROPS, [0, 0, 0]).unwrap().id;
    for (place, refusal) in [("wedge\"", ""), ("wedge\", yaw: 90", ""), ("wedge\", yaw: 90", "occupied")] {
        let report = document.run(ron(&format!("Place(at: Cell(0, 0), layer: \"{PROPS}\", piece: \"{place})")));
        assert_eq!(codes(&report), refusal);
    }
    let new = piece_at(&document, PROPS, [0, 0, 0]).unwrap();
    assert_eq!((new.id, new.piece.def.as_str(), new.yaw), (old, "wedge", 90.0));
    assert_eq!(piece_at(&document, "Floor", [0, 0, 0]).unwrap().piece.def, "block");
    assert_eq!((document.level().piece_count(), document.check()), (4, vec![]));
}

#[test]
fn turning_and_tilting_reach_all_24_orientations() {
    let (mut document, mut seen) = (Game::new().open(), BTreeSet::new());
    let id = piece_at(&document, "Floor", [0, 0, 0]).unwrap().id;
    for step in 0..24 {
        build(&mut document, &format!("Transform(targets: [\"{id}\"], yaw: 90)"));
        if step % 4 == 0 {
            build(&mut document, &format!("Tilt(targets: [\"{id}\"])"));
        }
        let pose = pose_of(document.view(), document.view().piece(id).unwrap());
        assert_eq!(pose.translation, Vec3::ONE);
        seen.insert((pose.rotation * vec3(1.0, 2.0, 3.0)).round().as_ivec3().to_array());
    }
    assert_eq!(seen.len(), 24);
}

#[test]
fn a_lift_is_a_storey_and_the_layer_cannot_be_removed() {
    let mut document = Game::new().open();
    build(&mut document, r#"Place(piece: "block", at: Cell(5, 5), lift: 2)"#);
    assert_eq!(piece_at(&document, "Floor", [5, 2, 5]).unwrap().lift, 0);
    assert_eq!(codes(&document.run(ron(r#"PieceLayer(id: "Floor", remove: true)"#))), "not_allowed");
}

#[test]
fn in_any_level_new_pieces_go_on_the_layer_that_is_named_or_active() {
    let mut document = built(
        r#"PieceLayer(id: "a", name: "Attic"), Place(piece: "floor", at: Cell(0, 0), name: "x", layer: "Attic")"#,
    );
    assert_eq!(named(&document, "x").layer(), "a");
    for (option, refusal) in [("layer: \"b\"", "unknown_target"), ("tilt: Down", "not_allowed")] {
        assert_eq!(codes(&document.run(ron(&format!("Place(piece: \"floor\", at: Cell(1, 0), {option})")))), refusal);
    }
    let mut hands = Hands::on(document).holding("floor");
    hands.bench.choose_layer("a".into());
    hands.drag(at(5.0, 5.0), at(9.0, 5.0));
    let layers: Vec<_> = hands.document.level().pieces().map(|piece| piece.layer()).collect();
    assert!(layers.len() > 2 && layers.iter().all(|layer| *layer == "a"), "{layers:?}");
}

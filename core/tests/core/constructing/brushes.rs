//! Flood, variants, scatter and replacing.

use gridwright_core::glam::Vec3;

use super::{count, hands, rooms, starter};
use crate::fixture::{build, named, refused, ron, saved};
use crate::hands::at;

#[test]
fn a_flood_stops_at_walls_and_doors() {
    let mut hands = hands(
        r#"Room(from: (0, 0), to: (3, 3)), Room(from: (4, 0), to: (6, 3)), Place(piece: "door", at: Edge(3, 1, East))"#,
    )
    .holding("stone_floor");
    hands.bench.place.flood = true;
    hands.click(at(3.0, 3.0));
    assert_eq!([count(&hands.document, "stone_floor"), count(&hands.document, "floor")], [16, 12]);
}

#[test]
fn a_flood_of_walls_encloses_a_floor_and_one_upstairs_covers_the_building() {
    let document = starter(
        r#"Fill(piece: "floor", shape: Rect, from: (0, 0), to: (3, 1)), Place(piece: "floor", at: Cell(0, 2)),
        Flood(pieces: [(1, "wall")], at: (0, 0)), Flood(pieces: [(1, "upper_floor")], at: (0, 0), storey: 1)"#,
    );
    assert_eq!((rooms(&document), count(&document, "upper_floor")), (vec![(0, 9)], 9));
}

#[test]
fn variants_follow_their_weights_whatever_the_order() {
    let fill =
        |corners: &str| format!(r#"Scatter(pieces: [(3, "floor"), (1, "stone_floor")], shape: Rect, {corners})"#);
    let whole = starter(&fill("from: (0, 0), to: (39, 39)"));
    assert!((340..460).contains(&count(&whole, "stone_floor")), "{}", count(&whole, "stone_floor"));
    let halves = [fill("from: (39, 39), to: (20, 0)"), fill("from: (0, 0), to: (25, 39)")].join(",");
    assert_eq!(saved(&starter(&halves)), saved(&whole));

    let mut hands = hands("").holding("floor");
    hands.bench.place.mix = vec![(3.0, "floor".into()), (1.0, "stone_floor".into())];
    (0..12).for_each(|x| _ = hands.click(at(x as f32 * 2.0 + 1.0, 1.0)));
    assert_eq!(saved(&hands.document), saved(&starter(&fill("from: (0, 0), to: (11, 0)"))));
}

#[test]
fn a_scatter_keeps_its_spacing_and_ranges_and_is_not_doubled() {
    let command = |seed: u32| {
        let spread = format!("(density: 2, spacing: 1.5, radius: 2, yaw: 90, scale: (0.5, 1.5), seed: {seed})");
        format!(r#"Scatter(pieces: [(1, "flowers")], shape: Line, from: (0, 0), to: (9, 0), spread: {spread})"#)
    };
    let mut document = starter(&command(0));
    let points: Vec<Vec3> = document.level().pieces().filter_map(|piece| piece.slot.point()).collect();
    assert!(points.len() > 40, "{}", points.len());
    assert!(points.iter().all(|a| points.iter().filter(|b| a.distance(**b) < 1.5).count() == 1));
    assert!(document.level().pieces().all(|piece| piece.yaw <= 90.0 && (0.5..=1.5).contains(&piece.scale())));
    assert!(document.level().pieces().any(|piece| piece.yaw > 45.0 && piece.scale() < 0.8));
    assert!(!document.run(ron(&command(0))).changed);
    assert_ne!(saved(&document), saved(&starter(&command(1))));
}

#[test]
fn replacing_all_keeps_identity_and_fills_the_place_of_a_longer_wall() {
    let mut document = starter(
        r#"Room(from: (0, 0), to: (2, 2), style: {Wall: "wall_3", Corner: ""}), AddStorey(at: (0, 0)),
        ReplaceAll(piece: "wall_3", with: "stone_wall"),
        Place(piece: "door", at: Edge(1, 2, South), name: "front", fields: {"locked": Bool(true)})"#,
    );
    assert_eq!((count(&document, "stone_wall"), rooms(&document)), (11, vec![(0, 9), (1, 9)]));
    let id = named(&document, "front").id;
    build(&mut document, r#"ReplaceAll(piece: "door", with: "stone_door")"#);
    assert_eq!((named(&document, "front").id, named(&document, "front").details().fields.len()), (id, 1));
    build(&mut document, r#"ReplaceAll(piece: "stone_door", with: "doorway")"#);
    assert!(named(&document, "front").details().fields.is_empty());
    assert_eq!(document.check(), []);
}

#[test]
fn replacing_all_leaves_no_hole_where_the_shorter_wall_does_not_divide_the_longer() {
    let mut document = starter(r#"Room(from: (0, 0), to: (2, 2), style: {Wall: "wall_3", Corner: ""})"#);
    assert!(refused(&mut document, r#"ReplaceAll(piece: "wall_3", with: "wall_2")"#).contains("too_short"));
    assert_eq!(rooms(&document), [(0, 9)]);
}

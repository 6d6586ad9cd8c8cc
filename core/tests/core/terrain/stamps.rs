use gridwright_core::catalog::Orientation;
use gridwright_core::grid::{Cell, Rect};
use gridwright_core::plan::{Command, Stamp};
use gridwright_core::terrain::Block;

use crate::terrain::fixture::*;

const PAIR: &str = r#"block: [(tile: (set: "props", tile: (0, 0))), (at: (1, 0), tile: (set: "props", tile: (1, 0)))]"#;

#[test]
fn a_block_turns_and_flips_as_a_whole() {
    let stamped = |way: &str| {
        let document = built(&format!("Stamp({PAIR}, from: (0, 0), to: (0, 0), {way})"));
        [(0, 0), (1, 0), (0, 1)].map(|(x, z)| tile(&document, x, z))
    };
    assert_eq!(stamped("yaw: 0"), ["(0, 0)", "(1, 0)", "none"]);
    assert_eq!(stamped("yaw: 90"), ["(1, 0) 90", "none", "(0, 0) 90"]);
    assert_eq!(stamped("flip_x: true"), ["(1, 0) flipped", "(0, 0) flipped", "none"]);
    assert_eq!(stamped("flip_y: true"), ["(0, 0) 180 flipped", "(1, 0) 180 flipped", "none"]);
    let point = glam::Vec2::new(1.0, 2.0);
    for (a, b) in Orientation::all().flat_map(|a| Orientation::all().map(move |b| (a, b))) {
        assert_eq!((a.then(b).apply(point), a.then(a.inverse())), (b.apply(a.apply(point)), Orientation::UPRIGHT));
    }
}

#[test]
fn a_block_repeats_with_every_brush_shape() {
    let stamped = |brush: &str| tiles(&built(&format!("{FIELD} Stamp({PAIR}, from: (0, 0), {brush})"))).len();
    let brushes = ["to: (4, 0)", "to: (4, 2), shape: Rect", "to: (5, 2), shape: Outline", "to: (0, 0), flood: true"];
    assert_eq!(brushes.map(stamped), [6, 15, 16, 400]);
}

#[test]
fn a_stamp_survives_painting_nearby_and_saving_but_not_painting_over() {
    let mut document = built(&format!(
        "{FIELD} Stamp({PAIR}, yaw: 180, from: (0, 0), to: (0, 0)), Sculpt(op: Raise(2), from: (0, 0), to: (0, 0))"
    ));
    run(&mut document, r#"Paint(terrain: "pond", shape: Outline, from: (-1, -1), to: (1, 1))"#);
    assert_eq!(tile(&reopened(&document), 0, 0), "(1, 0) 180");
    assert_ne!(tile(&document, 1, 0), "(0, 0) 180");
    assert!(
        saved(&document).contains(r#"Stamp("ground", (set: "props", tile: (1, 0), yaw: 180), 0, 0, 1),"#),
        "{}",
        saved(&document)
    );
    assert_eq!(saved(&reopened(&document)), saved(&document));
}

#[test]
fn a_captured_block_holds_every_layer() {
    let mut document = built(&format!(
        r#"Paint(terrain: "sand", from: (0, 0), to: (0, 1)), Stamp({PAIR}, layer: "top", from: (0, 0), to: (0, 0))"#
    ));
    let capture = |document: &gridwright_core::document::Document, x| {
        Block::capture(document.view(), Rect::between(Cell::new(x, 0), Cell::new(x + 1, 1)))
    };
    let (block, at) = (capture(&document, 0), Cell::new(31, 0));
    document.run(Command::Stamp(Stamp { block: block.clone(), from: at, to: at, ..Stamp::default() }));
    assert_eq!((block.0.len(), capture(&document, 31)), (4, block));
}

#[test]
fn a_bad_stamp_is_refused_and_a_lost_set_keeps_its_tiles() {
    let mut document = built(&format!("Stamp({PAIR}, from: (0, 0), to: (0, 0))"));
    for (stamp, code) in [
        ("block: []", "bad_value"),
        (r#"block: [(tile: (set: "prop", tile: (0, 0)))]"#, "unknown_terrain"),
        (r#"block: [(tile: (set: "road", tile: "bridge"))]"#, "unknown_terrain"),
        (r#"block: [(terrain: "sand")], yaw: 45"#, "bad_value"),
        (r#"block: [(at: (-2147483648, 0)), (at: (2147483647, 0))]"#, "too_large"),
    ] {
        assert_eq!(run(&mut document, &format!("Stamp({stamp}, from: (0, 0), to: (0, 0))")), code);
    }
    let text = saved(&document);
    document.set_catalog(empty("()", Vec::new()).level().catalog().clone());
    assert!(document.check()[0].refusal.to_string().contains("No kit defines the tile set \"props\""));
    assert_eq!(saved(&reopened(&document)), text);
}

#[test]
fn a_group_with_terrain_respects_locked_terrains_and_tiles_unless_forced() {
    let pasted =
        r#"pieces: [(piece: "paving", at: Cell(0, 0))], terrain: [(at: (0, 0), layer: "ground", terrain: "sand")]"#;
    for lay in [r#"Paint(terrain: "bedrock""#, r#"Stamp(block: [(tile: (set: "props", tile: (9, 9)))]"#] {
        for edit in [
            &format!("Paste(at: (0, 0), group: (size: (1, 1), {pasted})"),
            r#"Transform(targets: ["it"], by: (3, 0), terrain: true"#,
            r#"Delete(targets: ["it"], terrain: true"#,
        ] {
            let mut document = built(&format!(
                r#"{lay}, from: (0, 0), to: (0, 0)), Place(piece: "crate", at: Cell(0, 0), name: "it")"#
            ));
            assert_eq!(run(&mut document, &format!("{edit})")), "terrain_locked", "{edit} over {lay}");
            assert_eq!(run(&mut document, &format!("{edit}, force: true)")), "", "{edit} over {lay}");
        }
    }
}

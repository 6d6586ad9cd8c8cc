use gridwright_core::document::Document;
use gridwright_core::grid::Cell;
use gridwright_core::terrain::CORNERS;

use crate::terrain::fixture::*;

fn heights(document: &Document, x: i32, z: i32) -> [i16; 4] {
    document.view().ground(Cell::new(x, z)).unwrap().heights
}

fn has_cliffs(document: &Document) -> bool {
    AREA.cells().any(|at| {
        let heights = (0..4).filter_map(|corner| Some(document.view().ground(at - CORNERS[corner])?.heights[corner]));
        heights.clone().min() != heights.max()
    })
}

#[test]
fn raising_makes_a_cliff_or_a_hill_and_lowering_takes_it_back() {
    let area = "shape: Rect, from: (-3, -3), to: (2, 2)";
    let mut cliff = built(&format!("{FIELD} Sculpt(op: Raise(3), {area})"));
    assert_eq!([heights(&cliff, 2, 0), heights(&cliff, 3, 0)], [[3; 4], [0; 4]]);
    run(&mut cliff, &format!("Sculpt(op: Lower(3), {area})"));
    assert_eq!(saved(&cliff), saved(&built(FIELD)));

    let hill = built(&format!("{FIELD} Sculpt(op: Raise(3), rim: Slope, {area})"));
    assert_eq!([0, 1, 2, 3, 4].map(|x| heights(&hill, x, 0)[0]), [3, 3, 2, 1, 0]);
    assert!(!has_cliffs(&hill));
    let steep = built(&format!("{FIELD} Sculpt(op: Raise(12), rim: Slope, {area})"));
    assert_eq!([0, 1, 2, 3, 4].map(|x| heights(&steep, x, 0)[0]), [12, 9, 6, 3, 0]);
}

#[test]
fn smoothing_turns_a_cliff_into_a_slope() {
    let mut document = built(&format!("{FIELD} Sculpt(op: Level(8), shape: Rect, from: (-2, -2), to: (2, 2))"));
    assert!(has_cliffs(&document));
    run(&mut document, "Sculpt(op: Smooth, shape: Rect, from: (-3, -3), to: (3, 3))");
    assert!(!has_cliffs(&document));
    assert_eq!(heights(&document, 2, 0), [8, 4, 4, 8]);
}

#[test]
fn a_ramp_meets_both_heights_at_its_ends() {
    let document = built(&format!("{FIELD} Sculpt(op: Ramp(0, 8), shape: Rect, from: (3, 0), to: (0, 1))"));
    assert_eq!([3, 2, 0].map(|x| heights(&document, x, 1)), [[2, 0, 0, 2], [4, 2, 2, 4], [8, 6, 6, 8]]);
}

#[test]
fn loose_pieces_follow_the_ground_and_heights_do_not_overflow() {
    let mut document = built(&format!(
        r#"{FIELD} Place(piece: "crate", at: Cell(0, 0)), Sculpt(op: Raise(4), from: (0, 0), to: (0, 0))"#
    ));
    assert_eq!(document.level().pieces().next().unwrap().datum, 1.0);
    run(
        &mut document,
        "Sculpt(op: Raise(32767), from: (0, 0), to: (0, 0)), Sculpt(op: Lower(-32768), rim: Slope, from: (0, 0), to: (0, 0))",
    );
    assert_eq!(heights(&document, 0, 0), [i16::MAX; 4]);
}

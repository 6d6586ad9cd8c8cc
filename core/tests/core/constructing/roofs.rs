//! Roofs, checked by rays: no rain gets in, and no wind through a gable.

use gridwright_core::document::Document;
use gridwright_core::glam::{Vec3, vec3};
use gridwright_core::ray::Ray;

use super::{count, starter};
use crate::fixture::{build, saved};

/// How far above the walls' top the roof is over a point in metres.
fn height(document: &Document, x: f32, z: f32) -> f32 {
    Ray::new(vec3(x, 200.0, z), Vec3::NEG_Y).cast(document.view(), i16::MAX).map_or(-9.0, |hit| hit.point.y - 3.1)
}

/// The starter kit's roofs climb 1.75 m in each 2 m, and are about 0.35 m thick.
fn assert_pitched(document: &Document, x: f32, z: f32, from_eaves: f32) {
    let (found, wanted) = (height(document, x, z), from_eaves * 0.875 + 0.35);
    assert!((found - wanted).abs() < 0.3, "at ({x}, {z}) the roof is {found} m up, not {wanted}");
}

fn samples(cells: i32) -> impl Iterator<Item = f32> {
    (0..cells * 2).map(|metre| metre as f32 + 0.55)
}

#[test]
fn gables_of_every_width_are_closed() {
    for width in (1..=9).chain([16]) {
        let mut document = starter(&format!("Room(from: (1, 0), to: ({width}, {width})), Roof(at: (1, 0))"));
        assert_eq!(document.check(), []);
        for x in samples(width) {
            let from_eaves = x.min(width as f32 * 2.0 - x);
            assert_pitched(&document, x + 2.0, 1.3, from_eaves);
            let far = (width + 1) as f32 * 2.0;
            for up in (0..).map(|step| step as f32 * 0.5 + 0.05).take_while(|&up| up < from_eaves * 0.875) {
                for (end, way) in [(0.0, 1.0), (far, -1.0)] {
                    let hit =
                        Ray::new(vec3(x + 2.0, 3.1 + up, end - way * 5.0), Vec3::Z * way).cast(document.view(), 9);
                    assert!(
                        hit.is_some_and(|hit| (hit.point.z - end).abs() < 0.5),
                        "width {width}: a gap at {x}, {up}"
                    );
                }
            }
        }
    }
}

#[test]
fn hips_of_every_size_fall_to_all_sides() {
    for (width, depth) in [(1, 1), (1, 3), (2, 2), (3, 3), (5, 3), (4, 6), (5, 8), (7, 7)] {
        let to = (width - 1, depth - 1);
        let mut document = starter(&format!("Room(from: (0, 0), to: {to:?}), Roof(at: (0, 0), kind: Hip)"));
        assert_eq!(document.check(), []);
        for (x, z) in samples(width).flat_map(|x| samples(depth).map(move |z| (x, z))) {
            assert_pitched(&document, x, z, x.min(z).min(width as f32 * 2.0 - x).min(depth as f32 * 2.0 - z));
        }
    }
}

#[test]
fn wings_meet_in_a_valley() {
    let document = starter("Room(from: (0, 0), to: (7, 3)), Room(from: (0, 4), to: (3, 7)), Roof(at: (0, 0))");
    assert_eq!(["roof_valley", "roof_hip", "gable_4"].map(|id| count(&document, id)), [2, 2, 2]);
    assert_pitched(&document, 7.0, 6.5, 1.5);
}

#[test]
fn a_new_roof_takes_the_place_of_the_old() {
    let house = "Room(from: (0, 0), to: (3, 5))";
    let mut document = starter(&format!("{house}, Roof(at: (0, 0), across: true)"));
    assert_eq!(count(&document, "gable_rake"), 4);
    let hip = r#"Roof(at: (0, 0), kind: Hip, style: {Slope: "slate_slope"})"#;
    build(&mut document, hip);
    assert_eq!(saved(&document), saved(&starter(&format!("{house}, {hip}"))));
    assert_eq!(count(&document, "slate_hip"), 8);
}

#[test]
fn a_station_is_built_of_its_own_pieces() {
    let mut document = starter(
        r#"Room(from: (0, 0), to: (3, 3), style: {Wall: "hull"}), AddStorey(at: (0, 0)), Roof(at: (0, 0), kind: Flat)"#,
    );
    assert_eq!(["deck", "upper_deck", "hull_corner", "hull_roof"].map(|id| count(&document, id)), [16, 16, 8, 16]);
    assert_eq!(document.check(), []);
}

#[test]
fn the_roof_of_an_annexe_runs_into_the_taller_part_or_leans_on_it() {
    let tower = "Room(from: (0, 0), to: (2, 2)), AddStorey(at: (0, 0))";
    let deep = starter(&format!("{tower}, Room(from: (3, 0), to: (5, 2)), Roof(at: (3, 0))"));
    assert_eq!(["roof_cap", "gable_3"].map(|id| count(&deep, id)), [3, 1]);
    let shallow = starter(&format!("{tower}, Room(from: (3, 0), to: (3, 2)), Roof(at: (3, 0))"));
    assert_eq!(["roof_slope", "gable_rake"].map(|id| count(&shallow, id)), [3, 2]);
}

#[test]
fn a_roof_wider_than_any_span_rests_over_the_floor() {
    for kind in ["Gable", "Hip"] {
        let mut document = starter(&format!("Room(from: (0, 0), to: (69, 69)), Roof(at: (1, 1), kind: {kind})"));
        assert_pitched(&document, 60.5, 60.5, 60.5);
        assert_eq!(document.check(), [], "{kind}");
    }
}

#[test]
fn the_cap_of_an_odd_wing_comes_down_to_the_slope_that_it_meets() {
    let mut document = starter("Room(from: (0, 0), to: (8, 5)), Room(from: (3, 6), to: (5, 9)), Roof(at: (0, 0))");
    // They meet at z = 10, where a cap's open end would be a step.
    let step = height(&document, 9.2, 10.1) - height(&document, 9.2, 9.9);
    assert!(step.abs() < 0.2, "a step of {step} m");
    assert_eq!(count(&document, "roof_cap_end"), 1);
    build(&mut document, r#"Roof(at: (0, 0), style: {CapEnd: "hull_roof"})"#);
    assert_eq!(["hull_roof", "roof_cap"].map(|id| count(&document, id)), [0, 5], "an end of another height");
}

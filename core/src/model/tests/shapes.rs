use std::collections::HashMap;

use glam::{Vec3, vec3};
use ron::extensions::Extensions;

use super::{assert_near, assert_normals_follow_winding, volume};
use crate::model::{Alpha, Model, Part, Shape};

fn parse(text: &str) -> Result<Vec<Shape>, ron::error::SpannedError> {
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    ron::Options::default().with_default_extension(extensions).from_str(&format!("[{text}]"))
}

fn build(text: &str) -> Model {
    Model::from_shapes(&parse(text).unwrap())
}

/// Whether each edge is walked as often one way as the other.
fn is_closed(model: &Model) -> bool {
    let mut balance: HashMap<_, i32> = HashMap::new();
    for triangle in model.parts.iter().flat_map(Part::triangle_corners) {
        let [a, b, c] = triangle.map(|corner| (corner * 1e4).round().as_ivec3());
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *balance.entry((from, to)).or_default() += 1;
            *balance.entry((to, from)).or_default() -= 1;
        }
    }
    balance.values().all(|&count| count == 0)
}

#[test]
fn every_shape_is_a_closed_solid_that_fills_its_size() {
    // Each with its triangles and its share of the bounding box's volume.
    let cases = [
        ("Box(", 12, 1.0),
        ("Box(bevel: 0.1,", 44, 0.993),
        ("Wedge(", 8, 0.5),
        ("Gable(", 8, 0.5),
        ("HipOuter(", 6, 0.333),
        ("HipInner(", 10, 0.667),
        ("Pyramid(", 6, 0.333),
        ("Stairs(steps: 0,", 12, 1.0),
        ("Stairs(steps: 5,", 44, 0.6),
        ("Stairs(steps: 4000000000,", 516, 0.508),
        ("Cylinder(", 44, 0.75),
        ("Cylinder(top: 0,", 22, 0.25),
        ("Cylinder(sides: 4, top: 0.5, faceted: true,", 12, 0.292),
        ("Sphere(", 120, 0.467),
        ("Sphere(sides: 4, rings: 2, faceted: true,", 8, 0.167),
        ("Arch(opening: (1, 2),", 56, 0.686),
        ("Arch(opening: (1.8, 0.5),", 48, 0.885),
        ("Prism(outline: [(0, 0), (0, 2), (1, 2), (1, 1), (2, 1), (2, 0), (0, 0)],", 20, 0.75),
        ("Prism(outline: [(0, 0), (1, 0), (2, 0), (2, 2), (1, 1), (0, 2)],", 20, 0.75),
    ];
    for (start, triangles, share) in cases {
        let model = build(&format!("{start} size: (2, 3, 4))"));
        assert_eq!(model.triangles(), triangles, "{start}");
        assert!(is_closed(&model), "{start}");
        assert!((volume(&model) / 24.0 - share).abs() < 0.002, "{start} {}", volume(&model) / 24.0);
        assert_normals_follow_winding(&model);
        assert_near(model.bounds.min, [-1.0, 0.0, -2.0]);
        assert_near(model.bounds.max, [1.0, 3.0, 2.0]);
    }
}

#[test]
fn slopes_rise_the_documented_way() {
    // The heights toward -Z, -X and +Z.
    let cases = [
        ("Wedge(", [0.9, 0.5, 0.1]),
        ("Wedge(yaw: 90,", [0.5, 0.9, 0.5]),
        ("Gable(", [0.2, 1.0, 0.2]),
        ("HipOuter(", [0.5, 0.5, 0.1]),
        ("HipInner(", [0.9, 0.9, 0.5]),
        ("Stairs(steps: 5,", [1.0, 0.6, 0.2]),
    ];
    for (start, expected) in cases {
        let model = build(&format!("{start} size: (1, 1, 1))"));
        let height = |x, z| 2.0 - model.raycast(vec3(x, 2.0, z), Vec3::NEG_Y).unwrap().0;
        assert_near(vec3(height(0.0, -0.4), height(-0.4, 0.0), height(0.0, 0.4)), expected);
    }
}

#[test]
fn a_shape_turns_about_the_centre_of_its_base() {
    let model = build("Box(size: (1, 4, 1), at: (10, 1, 0), pitch: 90, yaw: 90)");
    assert_near(model.bounds.centre(), [12.0, 1.0, 0.0]);
}

#[test]
fn shapes_share_a_part_unless_they_blend_or_glow() {
    let model = build(
        r##"Box(size: (1, 1, 1), color: "#f00"), Box(size: (1, 1, 1), color: "#ffffff80"),
            Wedge(size: (1, 1, 1), color: "#0f0"), Box(size: (1, 1, 1), glow: true)"##,
    );
    let looks: Vec<_> = model.parts.iter().map(|part| (part.material.alpha, part.material.unlit)).collect();
    assert_eq!(looks, [(Alpha::Opaque, false), (Alpha::Blend, false), (Alpha::Opaque, true)]);
    assert_eq!(model.parts[0].colors.last(), Some(&[0.0, 1.0, 0.0, 1.0]));
}

#[test]
fn shapes_round_trip_and_refuse_unknown_fields() {
    let shapes = parse(r##"Cylinder(size: (1, 2, 1), at: (0, 1, 0), top: 0, color: "#123")"##).unwrap();
    assert_eq!(parse(&ron::to_string(&shapes[0]).unwrap()).unwrap(), shapes);
    assert!(parse("Box(size: (1, 1, 1), steps: 2)").unwrap_err().to_string().contains("steps"));
}

#[test]
fn invalid_shapes_name_their_field_and_build_nothing() {
    let cases = [
        ("Box(size: (1, 0, 1))", "size"),
        ("Box(size: (1, NaN, 1))", "size"),
        ("Box(size: (1, 1, 1), yaw: inf)", "yaw"),
        ("Box(size: (1, 1, 1), bevel: -1)", "bevel"),
        ("Arch(size: (1, 1, 1), opening: (1, 0.5))", "opening"),
        ("Prism(size: (1, 1, 1), outline: [])", "outline"),
        ("Prism(size: (1, 1, 1), outline: [(0, 0), (1, 1), (2, 2)])", "area"),
        ("Prism(size: (1, 1, 1), outline: [(0, 0), (2, 2), (2, 0), (0, 1)])", "crosses"),
    ];
    for (text, word) in cases {
        assert!(parse(text).unwrap()[0].validate().unwrap_err().contains(word), "{text}");
        assert_eq!(build(text).triangles(), 0);
    }
}

//! Godot's primitive meshes, made from their sizes. Each is centred on the origin.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec3};

use super::material::dress;
use super::{Located, Section, Value};
use crate::model::file::Import;
use crate::model::{Fault, Part};

/// Round shapes are divided no finer than this, whatever Godot does.
const MOST_SEGMENTS: u32 = 32;
const STEPS_PER_QUARTER: usize = 6;

pub(super) fn read(mesh: &Located, import: &mut Import) -> Result<Part, Fault> {
    let section = mesh.section();
    let size = section.get("size").and_then(Value::vector).unwrap_or(Vec3::ONE);
    let mut part = match mesh.class().as_str() {
        "BoxMesh" => cuboid(size),
        "PrismMesh" => prism(size, section.number("left_to_right", 0.5)),
        "PlaneMesh" => plane(section, 2.0, 1),
        "QuadMesh" => plane(section, 1.0, 2),
        "CylinderMesh" => lathe(&cylinder(section), section.choice("radial_segments", 64)),
        "SphereMesh" => lathe(&sphere(section), section.choice("radial_segments", 64)),
        "CapsuleMesh" => lathe(&capsule(section), section.choice("radial_segments", 64)),
        "TorusMesh" => lathe(&torus(section), section.choice("rings", 64)),
        class => return Err(Fault::Godot(format!("a {class} cannot be read; make it an ArrayMesh"))),
    };
    if section.flag("flip_faces", false) {
        part.indices.reverse();
        part.normals.as_flattened_mut().iter_mut().for_each(|number| *number = -*number);
    }
    dress(part, &mesh.file, section.get("material"), import)
}

/// Adds a convex face, anticlockwise from outside. `cell` is its place in a texture of three faces by two.
fn face(part: &mut Part, corners: &[Vec3], cell: Option<usize>) {
    let first = part.positions.len() as u32;
    for (corner, [u, v]) in corners.iter().zip([[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]]) {
        part.positions.push(corner.to_array());
        part.uvs.push(cell.map_or([u, v], |cell| [(u + (cell % 3) as f32) / 3.0, (v + (cell / 3) as f32) / 2.0]));
    }
    part.indices.extend((2..corners.len() as u32).flat_map(|corner| [first, first + corner - 1, first + corner]));
}

fn rectangle(centre: Vec3, right: Vec3, up: Vec3) -> [Vec3; 4] {
    [-right - up, right - up, right + up, up - right].map(|corner| centre + corner / 2.0)
}

fn cuboid(size: Vec3) -> Part {
    let (x, y, z, mut part) = (Vec3::X, Vec3::Y, Vec3::Z, Part::default());
    for (cell, (right, up)) in [(x, y), (-z, y), (-x, y), (z, y), (-x, z), (x, z)].into_iter().enumerate() {
        face(&mut part, &rectangle(right.cross(up) / 2.0, right, up).map(|corner| corner * size), Some(cell));
    }
    part
}

fn prism(size: Vec3, left_to_right: f32) -> Part {
    let end = |z| [(-0.5, -0.5), (0.5, -0.5), (left_to_right - 0.5, 0.5)].map(|(x, y)| Vec3::new(x, y, z) * size);
    let ([a, b, c], [d, e, f], mut part) = (end(0.5), end(-0.5), Part::default());
    let faces: [(&[Vec3], _); 5] =
        [(&[a, b, c], 0), (&[b, e, f, c], 1), (&[e, d, f], 2), (&[d, a, c, f], 3), (&[d, e, b, a], 5)];
    faces.into_iter().for_each(|(corners, cell)| face(&mut part, corners, Some(cell)));
    part
}

fn plane(section: Section, side: f32, facing: u32) -> Part {
    let [width, depth] = section.get("size").and_then(|size| size.numbers("Vector2")).unwrap_or([side; 2]);
    let (right, up) = match section.choice("orientation", facing) {
        0 => (Vec3::NEG_Z, Vec3::Y),
        1 => (Vec3::X, Vec3::NEG_Z),
        _ => (Vec3::X, Vec3::Y),
    };
    let (centre, mut part) = (section.get("center_offset").and_then(Value::vector), Part::default());
    face(&mut part, &rectangle(centre.unwrap_or_default(), right * width, up * depth), None);
    part
}

/// A point of an outline, as distance from the axis and height, with its normal. Outlines run from the top down.
type Outline = Vec<(Vec2, Vec2)>;

/// Part of an ellipse, between angles that count down from its top.
fn arc(centre: Vec2, radii: Vec2, from: f32, quarters: usize) -> impl Iterator<Item = (Vec2, Vec2)> {
    (0..=quarters * STEPS_PER_QUARTER).map(move |step| {
        let way = Vec2::from((from + FRAC_PI_2 * step as f32 / STEPS_PER_QUARTER as f32).sin_cos());
        (centre + way * radii, way * Vec2::new(radii.y, radii.x))
    })
}

fn cylinder(section: Section) -> Outline {
    let half = section.number("height", 2.0) / 2.0;
    let top = Vec2::new(section.number("top_radius", 0.5), half);
    let bottom = Vec2::new(section.number("bottom_radius", 0.5), -half);
    let stretches = [
        (top.with_x(0.0), top, section.flag("cap_top", true)),
        (top, bottom, true),
        (bottom, bottom.with_x(0.0), section.flag("cap_bottom", true)),
    ];
    let kept = stretches.into_iter().filter(|&(.., is_kept)| is_kept);
    kept.flat_map(|(from, to, _)| [from, to].map(|point| (point, (to - from).perp()))).collect()
}

fn sphere(section: Section) -> Outline {
    let (radius, height) = (section.number("radius", 0.5), section.number("height", 1.0));
    if section.flag("is_hemisphere", false) {
        let base = [Vec2::X * radius, Vec2::ZERO].map(|point| (point, Vec2::NEG_Y));
        return arc(Vec2::ZERO, Vec2::new(radius, height), 0.0, 1).chain(base).collect();
    }
    arc(Vec2::ZERO, Vec2::new(radius, height / 2.0), 0.0, 2).collect()
}

fn capsule(section: Section) -> Outline {
    let radius = section.number("radius", 0.5);
    let (centre, radii) = (Vec2::Y * (section.number("height", 2.0) / 2.0 - radius).max(0.0), Vec2::splat(radius));
    arc(centre, radii, 0.0, 1).chain(arc(-centre, radii, FRAC_PI_2, 1)).collect()
}

fn torus(section: Section) -> Outline {
    let (inner, outer) = (section.number("inner_radius", 0.5), section.number("outer_radius", 1.0));
    arc(Vec2::X * inner.midpoint(outer), Vec2::splat((outer - inner).abs() / 2.0), -PI, 4).collect()
}

/// Spins an outline about Y.
fn lathe(outline: &Outline, segments: u32) -> Part {
    let (segments, mut part) = (segments.clamp(3, MOST_SEGMENTS), Part::default());
    for (ring, &(point, normal)) in outline.iter().enumerate() {
        for segment in 0..=segments {
            let around = segment as f32 / segments as f32;
            let (sin, cos) = (around * TAU).sin_cos();
            part.positions.push([point.x * sin, point.y, point.x * cos]);
            part.normals.push([normal.x * sin, normal.y, normal.x * cos]);
            part.uvs.push([around, ring as f32 / (outline.len() - 1) as f32]);
            if ring > 0 && segment > 0 && point != outline[ring - 1].0 {
                let here = part.positions.len() as u32 - 1;
                let above = here - segments - 1;
                part.indices.extend([above - 1, here - 1, here, above - 1, here, above]);
            }
        }
    }
    part
}

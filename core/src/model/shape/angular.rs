//! Shapes with only flat faces. Each stands on the origin.

use glam::{Vec2, Vec3, vec2, vec3};

use super::Surface;
use crate::model::{Aabb, polygon};

/// The corners of a square, in order around it.
const QUADRANTS: [(f32, f32); 4] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];

pub(super) fn plain_box(size: Vec3) -> Surface {
    let (x, y) = (size.x / 2.0, size.y);
    Surface::extrusion(&[vec2(-x, 0.0), vec2(x, 0.0), vec2(x, y), vec2(-x, y)], size.z)
}

pub(super) fn bevelled_box(size: Vec3, bevel: f32) -> Surface {
    // Stopping short of half the thinnest side keeps every face.
    let bevel = bevel.min(size.min_element() * 0.49);
    let centre = Vec3::Y * size.y / 2.0;
    // The corner of the face across `axis` that lies in the octant `signs`.
    let corner = |signs: Vec3, axis: Vec3| centre + signs * (size / 2.0 - bevel * (Vec3::ONE - axis));
    let mut surface = Surface::default();
    for [u, v, w] in [[Vec3::X, Vec3::Y, Vec3::Z], [Vec3::Y, Vec3::Z, Vec3::X], [Vec3::Z, Vec3::X, Vec3::Y]] {
        for side in [-w, w] {
            surface.face_away_from(centre, QUADRANTS.map(|(a, b)| corner(u * a + v * b + side, w)));
        }
        for edge in QUADRANTS.map(|(a, b)| u * a + v * b) {
            let (start, end) = (edge - w, edge + w);
            surface.face_away_from(centre, [corner(start, u), corner(end, u), corner(end, v), corner(start, v)]);
        }
    }
    for octant in Aabb::new(Vec3::NEG_ONE, Vec3::ONE).corners() {
        surface.face_away_from(centre, Vec3::AXES.map(|axis| corner(octant, axis)));
    }
    surface
}

pub(super) fn wedge(size: Vec3) -> Surface {
    from_side_view(size, &[vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0)])
}

pub(super) fn gable(size: Vec3) -> Surface {
    from_side_view(size, &[vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(0.5, 1.0)])
}

pub(super) fn stairs(size: Vec3, steps: u32) -> Surface {
    let mut outline = vec![vec2(1.0, 0.0), vec2(1.0, 1.0)];
    for step in (0..steps).rev() {
        let (foot, nose) = (step as f32 / steps as f32, (step + 1) as f32 / steps as f32);
        outline.extend([vec2(foot, nose), vec2(foot, foot)]);
    }
    from_side_view(size, &outline)
}

/// Extrudes along X an outline in the unit square, whose own x runs from the front (+Z) to the back.
fn from_side_view(size: Vec3, outline: &[Vec2]) -> Surface {
    let outline: Vec<Vec2> = outline.iter().map(|point| vec2((point.x - 0.5) * size.z, point.y * size.y)).collect();
    Surface::extrusion(&outline, size.x).quarter_turned()
}

/// `apex` is in XZ, as a fraction of the size from the centre.
pub(super) fn pyramid(size: Vec3, apex: Vec2) -> Surface {
    let base = base_corners(size);
    let apex = vec3(apex.x, 1.0, apex.y) * size;
    let mut surface = Surface::default();
    surface.face(&base);
    for i in 0..4 {
        surface.face(&[base[(i + 1) % 4], base[i], apex]);
    }
    surface
}

pub(super) fn valley(size: Vec3) -> Surface {
    let base @ [back_left, back_right, low, front_left] = base_corners(size);
    let above = |corner: Vec3| corner.with_y(size.y);
    let mut surface = Surface::default();
    surface.face(&base);
    surface.face(&[back_right, back_left, above(back_left), above(back_right)]);
    surface.face(&[back_left, front_left, above(front_left), above(back_left)]);
    surface.face(&[low, back_right, above(back_right)]);
    surface.face(&[low, above(back_right), above(back_left)]);
    surface.face(&[low, above(back_left), above(front_left)]);
    surface.face(&[low, above(front_left), front_left]);
    surface
}

/// Anticlockwise from below.
fn base_corners(size: Vec3) -> [Vec3; 4] {
    QUADRANTS.map(|(x, z)| vec3(x, 0.0, z) * size / 2.0)
}

pub(super) fn prism(size: Vec3, outline: &[Vec2]) -> Surface {
    let mut corners: Vec<Vec3> = outline.iter().map(|point| point.extend(0.0)).collect();
    corners.dedup();
    if corners.first() == corners.last() {
        corners.pop();
    }
    if polygon::area_normal(&corners).z < 0.0 {
        corners.reverse();
    }
    let bounds = Aabb::from_points(corners.iter().copied());
    let fraction = |corner: &Vec3| (*corner - bounds.min).truncate() / bounds.size().truncate();
    let fitted: Vec<Vec2> =
        corners.iter().map(|corner| (fraction(corner) - vec2(0.5, 0.0)) * size.truncate()).collect();
    Surface::extrusion(&fitted, size.z)
}

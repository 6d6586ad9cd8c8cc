//! Cuts flat polygons, concave ones too, into triangles by ear clipping.

use glam::{Vec2, Vec3};

/// Ear clipping is cubic at worst, so a polygon with more corners is cut as a fan.
pub(super) const MAX_CORNERS: usize = 256;

/// Perpendicular to the polygon, toward the side from which it winds anticlockwise; twice its area long.
pub(super) fn area_normal(corners: &[Vec3]) -> Vec3 {
    corners.windows(2).map(|edge| (edge[0] - corners[0]).cross(edge[1] - corners[0])).sum()
}

/// Indices into `corners`, wound as the polygon is.
pub(super) fn triangulate(corners: &[Vec3]) -> Vec<[usize; 3]> {
    let mut ring: Vec<usize> = (0..corners.len()).collect();
    let mut triangles = Vec::new();
    if (4..=MAX_CORNERS).contains(&corners.len()) {
        let normal = area_normal(corners).normalize_or(Vec3::Z);
        let right = normal.any_orthonormal_vector();
        let up = normal.cross(right);
        let flat: Vec<Vec2> = corners.iter().map(|corner| Vec2::new(corner.dot(right), corner.dot(up))).collect();
        while ring.len() > 3 {
            let around = |i: usize| [ring[(i + ring.len() - 1) % ring.len()], ring[i], ring[(i + 1) % ring.len()]];
            let Some(tip) = (0..ring.len()).find(|&i| is_ear(&flat, &ring, around(i))) else { break };
            triangles.push(around(tip));
            ring.remove(tip);
        }
    }
    triangles.extend((2..ring.len()).map(|i| [ring[0], ring[i - 1], ring[i]]));
    triangles
}

fn is_ear(points: &[Vec2], ring: &[usize], triangle: [usize; 3]) -> bool {
    // Corners in a row, such as the noses of stairs, must count as collinear despite rounding.
    const COLLINEAR: f32 = 1e-5;
    let sine = |from: Vec2, to: Vec2, point: Vec2| (to - from).normalize().perp_dot((point - from).normalize());
    let [a, b, c] = triangle.map(|i| points[i]);
    let covers = |point: Vec2| [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| sine(from, to, point) >= -COLLINEAR);
    sine(a, b, c) > COLLINEAR && !ring.iter().map(|&i| points[i]).any(|p| ![a, b, c].contains(&p) && covers(p))
}

/// Whether two edges of the outline cross each other.
pub(super) fn crosses_itself(outline: &[Vec2]) -> bool {
    let edge = |i: usize| (outline[i], outline[(i + 1) % outline.len()]);
    let separates =
        |(a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
    (0..outline.len()).any(|i| (0..i).any(|j| separates(edge(i), edge(j)) && separates(edge(j), edge(i))))
}

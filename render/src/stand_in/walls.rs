//! Telling whether a mesh is a wall, a post or walls that meet, and where they run.

use glam::{Affine3A, Vec3, Vec4};

use super::fences::{Fence, turned};
use crate::Bounds;
use crate::resources::{MeshSource, Vertex};

/// In columns. What is narrower than this would grow too much by filling one.
pub(super) const THIN: f32 = 0.4;
/// The same for a wall. It stands on the line between two columns, and would fill both.
const THICKEST_WALL: f32 = 0.7;
/// In columns. How far beams and bricks may stand out from a wall's side.
const RELIEF: f32 = 0.12;
/// Of the faces that look one way, the share that must be a wall's sides. The rest is the ends of other walls.
const LEAST_SIDE: f32 = 0.6;

/// A triangle, with its area as seen along each axis; negative where it faces back.
struct Face {
    centre: Vec3,
    seen: Vec3,
    albedo: Vec3,
}

/// The mesh as a fence along X, one along Z, or both. `None` if columns of `width` metres suit it better.
pub(super) fn as_fences(mesh: &MeshSource, transform: &Affine3A, width: f32) -> Option<[Option<Fence>; 2]> {
    let bounds = mesh.bounds.transformed(transform);
    let size = bounds.size() / width;
    if size.y < THIN {
        return None;
    }
    let faces = faces_of(mesh, transform);
    let footprint = faces.iter().map(|face| face.seen.y.abs()).sum::<f32>().min(bounds.size().x * bounds.size().z);
    let is_thin = [0, 1].map(|axis| {
        let Vec3 { x: length, z: depth, .. } = turned(size, axis);
        depth < THIN || depth < THICKEST_WALL && length > 1.3 * depth
    });
    if is_thin.contains(&true) {
        let fence = |axis| fence(&faces, bounds, axis, turned(bounds.center(), axis).z, footprint);
        return Some([0, 1].map(|axis| is_thin[axis].then(|| fence(axis))));
    }
    // Ground with two cliffs has a corner's sides, and far more top.
    if footprint > THICKEST_WALL * (size.x + size.z) * width * width {
        return None;
    }
    let [Some(along_x), Some(along_z)] = [0, 1].map(|axis| wall_along(&faces, bounds, axis, width)) else {
        return None;
    };
    Some([Some(along_x), Some(along_z)])
}

fn faces_of(mesh: &MeshSource, transform: &Affine3A) -> Vec<Face> {
    let of_group = mesh.groups().flat_map(|(group, texture)| {
        mesh.geometry.triangles(mesh.geometry.indices_of(group)).map(move |triangle| {
            let [a, b, c] = triangle.map(|vertex| transform.transform_point3(vertex.position));
            // Half of a solid's faces look each way; a sheet has only the one.
            let seen = (b - a).cross(c - a) * if group.surface.double_sided { 0.5 } else { 0.25 };
            let albedo = Vertex::blend(&triangle, Vec3::splat(1.0 / 3.0)).albedo(texture).truncate();
            Face { centre: (a + b + c) / 3.0, seen, albedo }
        })
    });
    of_group.collect()
}

/// `middle` is across it.
fn fence(faces: &[Face], bounds: Bounds, axis: usize, middle: f32, footprint: f32) -> Fence {
    let mean = |seen: &dyn Fn(&Face) -> f32| {
        let sum: Vec4 = faces.iter().map(|face| face.albedo.extend(1.0) * seen(face).abs()).sum();
        (sum.w, sum.truncate() / sum.w.max(f32::MIN_POSITIVE))
    };
    let (area, color) = mean(&|face| turned(face.seen, axis).z);
    let crown = bounds.max.y - 0.1 * bounds.size().y;
    let (top_area, top_color) = mean(&|face| if face.centre.y > crown { face.seen.y } else { 0.0 });
    let bounds = Bounds { min: turned(bounds.min, axis).with_z(middle), max: turned(bounds.max, axis).with_z(middle) };
    Fence::new(bounds, area, footprint, [color, if top_area > 0.0 { top_color } else { color }])
}

/// One arm of a corner, a tee or a cross.
fn wall_along(faces: &[Face], bounds: Bounds, axis: usize, width: f32) -> Option<Fence> {
    let mut across: Vec<_> = faces.iter().map(|it| (turned(it.centre, axis).z, turned(it.seen, axis).z)).collect();
    across.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let [one, other] = [-1.0, 1.0].map(|way| median(across.iter().map(|&(at, seen)| (at, (seen * way).max(0.0)))));
    let sides = [one.or(other)?, other.or(one)?];
    let is_side = |at: f32| sides.iter().any(|side| (at - side).abs() < RELIEF * width);
    let area = |faces: &mut dyn Iterator<Item = &(f32, f32)>| faces.map(|(_, seen)| seen.abs()).sum::<f32>();
    let is_flat = area(&mut across.iter().filter(|(at, _)| is_side(*at))) > LEAST_SIDE * area(&mut across.iter());
    let (thickness, size) = ((sides[0] - sides[1]).abs(), turned(bounds.size(), axis));
    (is_flat && thickness < (THICKEST_WALL * width).min(0.6 * size.z))
        .then(|| fence(faces, bounds, axis, sides[0].midpoint(sides[1]), thickness * size.x))
}

/// Of values in order, each with its weight.
fn median(mut weighted: impl Iterator<Item = (f32, f32)> + Clone) -> Option<f32> {
    let mut left = weighted.clone().map(|(_, weight)| weight).sum::<f32>() / 2.0;
    let is_past_the_middle = |&(_, weight): &(f32, f32)| {
        left -= weight;
        left < 0.0
    };
    weighted.find(is_past_the_middle).map(|(value, _)| value)
}

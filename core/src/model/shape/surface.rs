//! Collects the faces of one shape.

use glam::{Vec2, Vec3};

use crate::model::{Part, polygon};

#[derive(Default)]
pub(super) struct Surface(Part);

impl Surface {
    /// A solid from an anticlockwise outline in XY, centred on Z.
    pub fn extrusion(outline: &[Vec2], depth: f32) -> Self {
        let front: Vec<Vec3> = outline.iter().map(|point| point.extend(depth / 2.0)).collect();
        let behind = |point: Vec3| point.with_z(-point.z);
        let mut surface = Self::default();
        surface.face(&front);
        surface.face(&front.iter().rev().copied().map(behind).collect::<Vec<_>>());
        for (&a, &b) in front.iter().zip(front.iter().cycle().skip(1)) {
            surface.face(&[a, behind(a), behind(b), b]);
        }
        surface
    }

    /// Adds a flat polygon that winds anticlockwise seen from outside, unless it has no area.
    pub fn face(&mut self, corners: &[Vec3]) {
        let Some(normal) = polygon::area_normal(corners).try_normalize() else { return };
        let vertices: Vec<u32> = corners.iter().map(|&corner| self.vertex(corner, normal)).collect();
        for triangle in polygon::triangulate(corners) {
            self.triangle(triangle.map(|corner| vertices[corner]));
        }
    }

    /// Adds a face of a convex solid, wound to look away from a point inside it.
    pub fn face_away_from<const N: usize>(&mut self, inside: Vec3, mut corners: [Vec3; N]) {
        if polygon::area_normal(&corners).dot(corners[0] - inside) < 0.0 {
            corners.reverse();
        }
        self.face(&corners);
    }

    pub fn vertex(&mut self, position: Vec3, normal: Vec3) -> u32 {
        self.0.positions.push(position.into());
        self.0.normals.push(normal.into());
        self.0.positions.len() as u32 - 1
    }

    /// Skips a triangle that has collapsed, as half of each quad does at a pole or a cone's tip.
    pub fn triangle(&mut self, vertices: [u32; 3]) {
        let [a, b, c] = vertices.map(|vertex| self.0.positions[vertex as usize]);
        if a != b && b != c && c != a {
            self.0.indices.extend(vertices);
        }
    }

    /// The same triangles, each shaded flat.
    pub fn faceted(self) -> Self {
        let mut flat = Self::default();
        self.0.triangle_corners().for_each(|corners| flat.face(&corners));
        flat
    }

    /// A quarter turn anticlockwise from above, so that +X becomes -Z, without a rotation's rounding.
    pub fn quarter_turned(mut self) -> Self {
        for vector in self.0.positions.iter_mut().chain(&mut self.0.normals) {
            *vector = [vector[2], vector[1], -vector[0]];
        }
        self
    }

    pub fn into_part(self) -> Part {
        self.0
    }
}

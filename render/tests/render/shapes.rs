//! Unit-sized meshes that stand on the origin.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use gridwright_render::{Material, MeshPart};

#[derive(Default)]
pub struct Shape {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub indices: Vec<u32>,
}

impl Shape {
    /// Faces up.
    pub fn tile() -> Self {
        let mut shape = Self::default();
        shape.face(Vec3::ZERO, Vec3::Z, Vec3::X);
        shape
    }

    pub fn cube() -> Self {
        let mut shape = Self::default();
        for (u, v) in [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)] {
            shape.face((Vec3::Y + u.cross(v)) * 0.5, u, v);
            shape.face((Vec3::Y - u.cross(v)) * 0.5, v, u);
        }
        shape
    }

    /// Two walls, a fifth thick, that meet at the origin.
    pub fn corner() -> Self {
        let mut shape = Self::cube();
        let Self { positions, normals, uvs, indices } = Self::cube();
        shape.positions.iter_mut().for_each(|at| *at = *at * Vec3::new(1.0, 1.0, 0.2) + Vec3::X * 0.5);
        shape.indices.extend(indices.iter().map(|index| index + positions.len() as u32));
        shape.positions.extend(positions.iter().map(|at| at * Vec3::new(0.2, 1.0, 1.0) + Vec3::Z * 0.5));
        shape.normals.extend(normals);
        shape.uvs.extend(uvs);
        shape
    }

    /// Ground with one quarter raised, behind two cliffs.
    pub fn plateau() -> Self {
        let mut shape = Self::default();
        for (x, y, z) in [(0.5, 0.0, 0.5), (-0.5, 0.0, 0.5), (0.5, 0.0, -0.5), (-0.5, 1.0, -0.5)] {
            shape.face(Vec3::new(x, y, z), Vec3::Z, Vec3::X);
        }
        shape.face(Vec3::new(-0.5, 0.5, 0.0), Vec3::X, Vec3::Y);
        shape.face(Vec3::new(0.0, 0.5, -0.5), Vec3::Y, Vec3::Z);
        shape
    }

    /// 200 triangles.
    pub fn sphere() -> Self {
        let mut shape = Self::default();
        for (ring, segment) in (0..=11).flat_map(|ring| (0..10).map(move |segment| (ring, segment))) {
            let (down, around) = (PI * ring as f32 / 11.0, TAU * segment as f32 / 10.0);
            let radius = if ring % 11 == 0 { 0.0 } else { down.sin() };
            let normal = Vec3::new(radius * around.cos(), down.cos(), radius * around.sin());
            shape.positions.push((normal + Vec3::Y) * 0.5);
            shape.normals.push(normal);
            shape.uvs.push(Vec2::ZERO);
            let (here, next) = (ring * 10 + segment, ring * 10 + (segment + 1) % 10);
            if (1..11).contains(&ring) {
                shape.indices.extend([here, next, here + 10]);
            }
            if ring < 10 {
                shape.indices.extend([next, next + 10, here + 10]);
            }
        }
        shape
    }

    /// The same triangles, sharing no vertices.
    pub fn flat_shaded(&self) -> Self {
        let positions: Vec<_> = self.indices.iter().map(|&index| self.positions[index as usize]).collect();
        let normal = |&[a, b, c]: &[Vec3; 3]| [(b - a).cross(c - a).normalize(); 3];
        let normals = positions.as_chunks().0.iter().flat_map(normal).collect();
        let count = positions.len();
        Self { positions, normals, uvs: vec![Vec2::ZERO; count], indices: (0..count as u32).collect() }
    }

    pub fn part(&self, material: Material) -> MeshPart<'_> {
        let Self { positions, normals, uvs, indices } = self;
        MeshPart { positions, normals, uvs: Some(uvs), colors: None, indices, material }
    }

    fn face(&mut self, center: Vec3, u: Vec3, v: Vec3) {
        let first = self.positions.len() as u32;
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        for (s, t) in [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)] {
            self.positions.push(center + u * (s - 0.5) + v * (t - 0.5));
            self.normals.push(u.cross(v));
            self.uvs.push(Vec2::new(t, s));
        }
    }
}

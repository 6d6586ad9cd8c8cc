//! Triangle meshes and what can be asked of them.

use glam::{Affine3A, Mat3A, Vec3};

use super::{Aabb, Material};

/// Triangles that share a material.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    pub positions: Vec<[f32; 3]>,
    /// Unit length, one for each position.
    pub normals: Vec<[f32; 3]>,
    /// One for each position, or empty. The origin is the image's top left corner.
    pub uvs: Vec<[f32; 2]>,
    /// Linear RGBA, one for each position, or empty.
    pub colors: Vec<[f32; 4]>,
    pub indices: Vec<u32>,
    pub material: Material,
}

/// A named glTF node, such as `FaceSocket` or `MountAnchor`.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub name: String,
    pub model_from_node: Affine3A,
}

/// Triangles by material, with any named points and the box around them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub parts: Vec<Part>,
    pub nodes: Vec<Node>,
    pub bounds: Aabb,
}

impl Part {
    /// The corners of each triangle.
    pub fn triangle_corners(&self) -> impl Iterator<Item = [Vec3; 3]> + '_ {
        self.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|i| self.positions[i as usize].into()))
    }

    pub(super) fn transform(&mut self, transform: &Affine3A) {
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } = transform.matrix3;
        let mirrored = transform.matrix3.determinant() < 0.0;
        // Unlike the inverse transpose, the cofactor matrix also exists when an axis is scaled to zero.
        let cofactors = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * if mirrored { -1.0 } else { 1.0 };
        for position in &mut self.positions {
            *position = transform.transform_point3((*position).into()).into();
        }
        for normal in &mut self.normals {
            *normal = cofactors.mul_vec3((*normal).into()).normalize_or(Vec3::Y).into();
        }
        if mirrored {
            self.indices.as_chunks_mut::<3>().0.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
    }

    fn can_absorb(&self, other: &Self) -> bool {
        self.material == other.material
            && self.uvs.is_empty() == other.uvs.is_empty()
            && self.colors.is_empty() == other.colors.is_empty()
    }

    fn absorb(&mut self, other: Self) {
        let first = self.positions.len() as u32;
        self.indices.extend(other.indices.iter().map(|index| first + index));
        self.positions.extend(other.positions);
        self.normals.extend(other.normals);
        self.uvs.extend(other.uvs);
        self.colors.extend(other.colors);
    }
}

impl Model {
    /// Merges the parts that can be drawn together, drops the empty ones and measures the bounds.
    pub fn new(parts: impl IntoIterator<Item = Part>, nodes: Vec<Node>) -> Self {
        let mut merged: Vec<Part> = Vec::new();
        for part in parts.into_iter().filter(|part| !part.indices.is_empty()) {
            match merged.iter_mut().find(|existing| existing.can_absorb(&part)) {
                Some(existing) => existing.absorb(part),
                None => merged.push(part),
            }
        }
        Self { bounds: measure(&merged), parts: merged, nodes }
    }

    /// A copy with its triangles and nodes moved. Front faces stay outside under a mirror.
    pub fn transformed(&self, transform: &Affine3A) -> Self {
        let mut model = self.clone();
        model.parts.iter_mut().for_each(|part| part.transform(transform));
        model.nodes.iter_mut().for_each(|node| node.model_from_node = *transform * node.model_from_node);
        model.bounds = measure(&model.parts);
        model
    }

    /// How many it has.
    pub fn triangles(&self) -> usize {
        self.parts.iter().map(|part| part.indices.len() / 3).sum()
    }

    /// The nearest hit on either side of a triangle: its distance in units of `dir`, and the triangle's unit normal
    /// turned to face the ray.
    pub fn raycast(&self, origin: Vec3, dir: Vec3) -> Option<(f32, Vec3)> {
        self.bounds.ray_entry(origin, dir)?;
        let (distance, [a, b, c]) = (self.parts.iter().flat_map(Part::triangle_corners))
            .filter_map(|triangle| Some((hit_distance(origin, dir, triangle)?, triangle)))
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        Some((distance, if normal.dot(dir) > 0.0 { -normal } else { normal }))
    }
}

fn measure(parts: &[Part]) -> Aabb {
    Aabb::from_points(parts.iter().flat_map(Part::triangle_corners).flatten())
}

/// Möller–Trumbore. A parallel ray divides by zero, which fails the range tests.
fn hit_distance(origin: Vec3, dir: Vec3, [a, b, c]: [Vec3; 3]) -> Option<f32> {
    // Keeps a ray from slipping between two triangles along their shared edge.
    const OVERLAP: f32 = 1e-5;
    let (ab, ac, from_a) = (b - a, c - a, origin - a);
    let (p, q) = (dir.cross(ac), from_a.cross(ab));
    let scale = ab.dot(p).recip();
    let (u, v, distance) = (from_a.dot(p) * scale, dir.dot(q) * scale, ac.dot(q) * scale);
    (u >= -OVERLAP && v >= -OVERLAP && u + v <= 1.0 + OVERLAP && distance >= 0.0).then_some(distance)
}

//! Indexed triangles in the one vertex format, grouped by what forces a separate draw.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};

use super::{Preview, TextureId};
use crate::Gpu;

#[repr(C)]
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct Vertex {
    pub position: Vec3,
    pub normal: [i8; 3],
    /// 0 or `i8::MAX`. Being in the vertex, it lets lit and unlit parts share a draw. A stand-in,
    /// which is always lit, keeps here how tall the things in its picture are.
    pub unlit: i8,
    pub uv: Vec2,
    /// Linear, with the material's colour multiplied in.
    pub color: [u16; 4],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 2 => Float32x2, 3 => Unorm16x4],
    };

    pub fn new(position: Vec3, normal: Vec3, uv: Vec2, color: Vec4) -> Self {
        let color = (color * 65535.0 + 0.5).to_array().map(|channel| channel as u16);
        Self { position, normal: Self::pack_normal(normal), unlit: 0, uv, color }
    }

    /// The point of a triangle with these barycentric weights.
    pub fn blend(triangle: &[Self; 3], weights: Vec3) -> Self {
        let (mut position, mut normal, mut uv, mut color) = (Vec3::ZERO, Vec3::ZERO, Vec2::ZERO, Vec4::ZERO);
        for (vertex, weight) in triangle.iter().zip(weights.to_array()) {
            position += vertex.position * weight;
            normal += vertex.unit_normal() * weight;
            uv += vertex.uv * weight;
            color += vertex.albedo(None) * weight;
        }
        Self { unlit: triangle[0].unlit, ..Self::new(position, normal, uv, color) }
    }

    pub fn pack_normal(normal: Vec3) -> [i8; 3] {
        (normal.normalize_or(Vec3::Y) * 127.0).round().to_array().map(|axis| axis as i8)
    }

    pub fn unit_normal(&self) -> Vec3 {
        Vec3::from(self.normal.map(f32::from)) / 127.0
    }

    /// The linear colour of the surface here, before lighting.
    pub fn albedo(&self, texture: Option<&Preview>) -> Vec4 {
        let color = Vec4::from(self.color.map(f32::from)) / 65535.0;
        texture.map_or(color, |texture| color * texture.color_at(self.uv))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Surface {
    pub blended: bool,
    pub masked: bool,
    pub double_sided: bool,
    pub texture: Option<TextureId>,
}

impl Surface {
    /// The one cutoff of masked surfaces. Vertex alpha is scaled to it, so parts with different cutoffs share a draw.
    pub const MASK_CUTOFF: f32 = 1.0 / 256.0;
}

#[derive(Clone)]
pub(crate) struct Group {
    pub surface: Surface,
    pub indices: Range<u32>,
}

#[derive(Default)]
pub(crate) struct Geometry {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub groups: Vec<Group>,
}

pub(crate) struct GpuGeometry {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub groups: Vec<Group>,
}

impl Geometry {
    /// Makes a group of the indices that belong to none yet.
    pub fn close_group(&mut self, surface: Surface) {
        let start = self.groups.last().map_or(0, |group| group.indices.end);
        self.groups.push(Group { surface, indices: start..self.indices.len() as u32 });
    }

    /// The corners run counter-clockwise.
    pub fn push_quad(&mut self, corners: [Vertex; 4]) {
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| self.vertices.len() as u32 + corner));
        self.vertices.extend(corners);
    }

    pub fn indices_of(&self, group: &Group) -> &[u32] {
        &self.indices[group.indices.start as usize..group.indices.end as usize]
    }

    pub fn triangles<'a>(&'a self, indices: &'a [u32]) -> impl Iterator<Item = [Vertex; 3]> {
        indices.as_chunks().0.iter().map(|corners: &[u32; 3]| corners.map(|index| self.vertices[index as usize]))
    }

    pub fn upload(&self, gpu: &Gpu) -> GpuGeometry {
        GpuGeometry {
            vertices: gpu.buffer("vertices", wgpu::BufferUsages::VERTEX, &self.vertices),
            indices: gpu.buffer("indices", wgpu::BufferUsages::INDEX, &self.indices),
            groups: self.groups.clone(),
        }
    }
}

//! One draw call: a group of a mesh, for a span of instances.

use std::ops::Range;

use crate::resources::{GpuGeometry, Resources, Surface};

#[derive(Clone)]
pub(crate) struct Draw<'a> {
    pub geometry: &'a GpuGeometry,
    pub indices: Range<u32>,
    pub surface: Surface,
    pub texture: Option<&'a wgpu::BindGroup>,
    pub instance_buffer: &'a wgpu::Buffer,
    pub instances: Range<u32>,
    pub mirrored: bool,
    pub depth: f32,
}

impl<'a> Draw<'a> {
    /// One for each group, unmirrored and at no depth.
    pub fn of_groups(
        resources: &'a Resources,
        geometry: &'a GpuGeometry,
        instance_buffer: &'a wgpu::Buffer,
        instances: Range<u32>,
    ) -> impl Iterator<Item = Self> {
        geometry.groups.iter().map(move |group| Self {
            geometry,
            indices: group.indices.clone(),
            surface: group.surface,
            texture: resources.texture_of(&group.surface).map(|texture| &texture.bind_group),
            instance_buffer,
            instances: instances.clone(),
            mirrored: false,
            depth: 0.0,
        })
    }

    pub fn triangles(&self) -> usize {
        self.indices.len() / 3 * self.instances.len()
    }
}

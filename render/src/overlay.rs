//! What the editor draws over a scene. Each kind of item is kept on the GPU until it is replaced.

use glam::{Affine3A, Vec3};

use crate::batches::{Batches, GpuInstance};
use crate::{Gpu, MeshId, Renderer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Flat,
    /// Diagonal stripes, fixed to the screen.
    Striped,
}

/// A translucent, tinted mesh. It also shows over the same mesh in the same place, as a highlight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ghost {
    pub mesh: MeshId,
    pub world_from_mesh: Affine3A,
    /// sRGB; the alpha is the ghost's opacity.
    pub tint: [u8; 4],
    pub fill: Fill,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub from: Vec3,
    pub to: Vec3,
    /// sRGB with straight alpha.
    pub color: [u8; 4],
    /// In pixels of the target.
    pub width: f32,
}

/// Visible from both sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// In order around the outline.
    pub corners: [Vec3; 4],
    /// sRGB with straight alpha.
    pub color: [u8; 4],
    pub fill: Fill,
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct GpuLine {
    ends: [Vec3; 2],
    color: [u8; 4],
    width: f32,
}

impl GpuLine {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4, 3 => Float32],
    };
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct GpuQuad {
    corners: [Vec3; 4],
    color: [u8; 4],
    striped: f32,
}

impl GpuQuad {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x3, 4 => Unorm8x4, 5 => Float32
        ],
    };
}

/// Lines or quads, one instance each.
pub(crate) struct Guides {
    pub buffer: wgpu::Buffer,
    pub count: u32,
}

impl Guides {
    fn new<T: bytemuck::Pod>(gpu: &Gpu, items: impl Iterator<Item = T>) -> Option<Self> {
        let items: Vec<T> = items.take(most_items::<T>(gpu)).collect();
        let upload = || gpu.buffer("guides", wgpu::BufferUsages::VERTEX, &items);
        (!items.is_empty()).then(|| Self { buffer: upload(), count: items.len() as u32 })
    }
}

/// As many as one buffer holds: millions.
fn most_items<T>(gpu: &Gpu) -> usize {
    (gpu.device.limits().max_buffer_size / size_of::<T>() as u64) as usize
}

#[derive(Default)]
pub struct Overlay {
    pub(crate) ghosts: Vec<(Fill, Batches)>,
    pub(crate) lines: Option<Guides>,
    pub(crate) quads: Option<Guides>,
}

impl Overlay {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn set_ghosts(&mut self, renderer: &Renderer, ghosts: &[Ghost]) {
        let with_fill = |fill| {
            let placed = (ghosts.iter().filter(|ghost| ghost.fill == fill))
                .take(most_items::<GpuInstance>(renderer.gpu()))
                .map(|ghost| (ghost.mesh, GpuInstance::new(&ghost.world_from_mesh, ghost.tint)));
            Some((fill, Batches::new(&renderer.resources, placed)?))
        };
        self.ghosts = [Fill::Flat, Fill::Striped].into_iter().filter_map(with_fill).collect();
    }

    pub fn set_lines(&mut self, renderer: &Renderer, lines: &[Line]) {
        let lines = lines.iter().map(|&Line { from, to, color, width }| GpuLine { ends: [from, to], color, width });
        self.lines = Guides::new(renderer.gpu(), lines);
    }

    pub fn set_quads(&mut self, renderer: &Renderer, quads: &[Quad]) {
        let quads = (quads.iter()).map(|&Quad { corners, color, fill }| GpuQuad {
            corners,
            color,
            striped: f32::from(fill == Fill::Striped),
        });
        self.quads = Guides::new(renderer.gpu(), quads);
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }
}

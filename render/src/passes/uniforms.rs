//! The values that hold for a whole frame. Mirrors `Frame` in `common.wgsl`.

use bytemuck::Zeroable;
use glam::{Mat4, Vec2, Vec4};

use super::cascades::{Cascades, MOST_CASCADES};
use super::{Layouts, grid};
use crate::resources::{Image, TextureBinder};
use crate::view::View;
use crate::{Background, Filter, Gpu, Projection, Wrap, light};

/// How far each depth layer moves a surface towards the eye, in pixel widths.
const PIXELS_PER_LAYER: f32 = 0.1;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, Zeroable)]
pub(crate) struct Uniforms {
    pub clip_from_offset: Mat4,
    view_from_clip: Mat4,
    shadow_from_offset: [Mat4; MOST_CASCADES],
    cascade_ends: Vec4,
    cascade_texels: Vec4,
    eye: Vec4,
    forward: Vec4,
    to_sun: Vec4,
    sun: Vec4,
    sky: Vec4,
    ground: Vec4,
    background_top: Vec4,
    background_bottom: Vec4,
    grid_color: Vec4,
    grid_disc: Vec4,
    grid_cell: Vec2,
    viewport: Vec2,
    pixel_size: Vec2,
    layer_step: Vec2,
    pattern: [u32; 4],
}

impl Uniforms {
    pub fn new(view: &View, cascades: &Cascades) -> Self {
        let camera = &view.frame.camera;
        let clip_from_view = camera.clip_from_view(view.aspect);
        // Never so small that depth rounding swallows it, nor so large that small pictures show the shift.
        let (layer_step, is_perspective) = match camera.projection {
            Projection::Perspective { .. } => (Vec2::X * (view.pixel_size.1 * PIXELS_PER_LAYER).clamp(5e-5, 2e-4), 1.0),
            Projection::Orthographic { .. } => {
                (Vec2::Y * (view.pixel_size.0 * PIXELS_PER_LAYER * clip_from_view.z_axis.z).max(2.5e-7), 0.0)
            }
        };
        let mut uniforms = Self {
            clip_from_offset: camera.clip_from_offset(view.aspect),
            view_from_clip: clip_from_view.inverse(),
            cascade_ends: Vec4::MIN,
            eye: camera.eye.extend(is_perspective),
            forward: view.forward.extend(0.0),
            to_sun: light::TO_SUN.extend(0.0),
            sun: light::SUN.extend(0.0),
            sky: light::SKY.extend(0.0),
            ground: light::GROUND.extend(0.0),
            viewport: Vec2::from(view.size.map(|pixels| pixels as f32)),
            pixel_size: view.pixel_size.into(),
            layer_step,
            ..Self::zeroed()
        };
        for (index, cascade) in cascades.0.iter().enumerate() {
            uniforms.shadow_from_offset[index] = cascade.clip_from_offset;
            uniforms.cascade_ends[index] = cascade.end_depth;
            uniforms.cascade_ends.w = cascade.end_depth;
            uniforms.cascade_texels[index] = cascade.texel_size;
        }
        if let Some(bits) = view.frame.pattern.map(u64::from_le_bytes) {
            uniforms.pattern = [bits as u32, (bits >> 32) as u32, 1, 0];
        }
        let unit = |color: [u8; 4]| Vec4::from(color.map(f32::from)) / 255.0;
        if let Background::Gradient { top, bottom } = view.frame.background {
            [uniforms.background_top, uniforms.background_bottom] = [top, bottom].map(|[r, g, b]| unit([r, g, b, 255]));
        }
        if let Some(grid) = &view.frame.grid {
            uniforms.grid_color = unit(grid.color);
            uniforms.grid_disc = grid::disc(grid, view);
            uniforms.grid_cell = grid.cell_size;
        }
        uniforms
    }
}

/// The two bind groups that every pass starts with.
pub(crate) struct FrameBinding {
    buffer: wgpu::Buffer,
    pub uniforms: wgpu::BindGroup,
    pub blank_texture: wgpu::BindGroup,
}

impl FrameBinding {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let buffer = gpu.buffer("frame", usage, &[Uniforms::zeroed()]);
        let white = Image { size: [1, 1], texels: vec![[255; 4]] };
        let blank_texture = TextureBinder::new(gpu, &layouts.texture).bind(&[white], Filter::Nearest, [Wrap::Clamp; 2]);
        Self { uniforms: gpu.bind(&layouts.frame, &[buffer.as_entire_binding()]), buffer, blank_texture }
    }

    pub fn write(&self, gpu: &Gpu, uniforms: &Uniforms) {
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(uniforms));
    }
}

//! A render pass that finds its own pipelines and skips state that is already set.

use super::{Formats, FrameBinding, Layouts, Pipelines, Spec, Switches};
use crate::draw::Draw;

#[derive(Clone, Copy)]
pub(crate) enum Attachment<'a> {
    /// Starts transparent, or infinitely far.
    Clear(&'a wgpu::TextureView),
    Keep(&'a wgpu::TextureView),
    /// Keeps the first, and averages its samples into the second at the end.
    Resolve(&'a wgpu::TextureView, &'a wgpu::TextureView),
}

impl<'a> Attachment<'a> {
    fn view(self) -> &'a wgpu::TextureView {
        let (Self::Clear(view) | Self::Keep(view) | Self::Resolve(view, _)) = self;
        view
    }

    fn operations<V>(self, clear: V) -> wgpu::Operations<V> {
        let load = if matches!(self, Self::Clear(_)) { wgpu::LoadOp::Clear(clear) } else { wgpu::LoadOp::Load };
        wgpu::Operations { load, store: wgpu::StoreOp::Store }
    }
}

pub(crate) struct Pass<'a> {
    pub raw: wgpu::RenderPass<'a>,
    pipelines: &'a mut Pipelines,
    formats: Formats,
    current: Option<Spec>,
}

impl<'a> Pass<'a> {
    pub fn begin(
        encoder: &'a mut wgpu::CommandEncoder,
        pipelines: &'a mut Pipelines,
        frame: &FrameBinding,
        color: Option<Attachment>,
        depth: Option<Attachment>,
    ) -> Self {
        let colors = color.map(|color| {
            Some(wgpu::RenderPassColorAttachment {
                view: color.view(),
                depth_slice: None,
                resolve_target: if let Attachment::Resolve(_, resolved) = color { Some(resolved) } else { None },
                ops: color.operations(wgpu::Color::TRANSPARENT),
            })
        });
        let mut raw = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: colors.as_slice(),
            depth_stencil_attachment: depth.map(|depth| wgpu::RenderPassDepthStencilAttachment {
                view: depth.view(),
                depth_ops: Some(depth.operations(0.0)),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        raw.set_bind_group(0, &frame.uniforms, &[]);
        raw.set_bind_group(1, &frame.blank_texture, &[]);
        let formats = Formats {
            color: color.map(|color| color.view().texture().format()),
            depth: depth.map(|depth| depth.view().texture().format()),
            samples: color.map_or(1, |color| color.view().texture().sample_count()),
        };
        Self { raw, pipelines, formats, current: None }
    }

    pub fn layouts(&self) -> &Layouts {
        &self.pipelines.layouts
    }

    pub fn select(&mut self, spec: Spec) {
        if self.current.replace(spec) != Some(spec) {
            self.raw.set_pipeline(self.pipelines.get(spec, self.formats));
        }
    }

    /// Draws with `spec`, adjusted to the draw's surface and handedness.
    pub fn draw_mesh(&mut self, spec: Spec, draw: &Draw) {
        let surface = draw.surface;
        let textured = draw.texture.is_some();
        self.select(Spec {
            switches: Switches { textured, masked: surface.masked, blended: surface.blended, ..spec.switches },
            primitive: wgpu::PrimitiveState {
                front_face: if draw.mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
                cull_mode: (!surface.double_sided).then_some(wgpu::Face::Back),
                ..spec.primitive
            },
            ..spec
        });
        if let Some(texture) = draw.texture {
            self.raw.set_bind_group(1, texture, &[]);
        }
        self.raw.set_vertex_buffer(0, draw.geometry.vertices.slice(..));
        self.raw.set_vertex_buffer(1, draw.instance_buffer.slice(..));
        self.raw.set_index_buffer(draw.geometry.indices.slice(..), wgpu::IndexFormat::Uint32);
        self.raw.draw_indexed(draw.indices.clone(), 0, draw.instances.clone());
    }
}

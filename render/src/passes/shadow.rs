//! Draws the scene's depth as the sun sees it, once for each cascade.

use super::cascades::{Cascade, MAP_SIDE, MOST_CASCADES};
use super::{Attachment, Cascades, FrameBinding, Input, Layouts, Pass, Pipelines, Shader, Spec, Uniforms};
use crate::Gpu;
use crate::draw::Draw;
use crate::resources::Surface;
use crate::scene::DrawList;
use crate::target::DEPTH_FORMAT;

pub(crate) struct ShadowMaps {
    layers: [(wgpu::TextureView, FrameBinding); MOST_CASCADES],
    bind_group: wgpu::BindGroup,
}

impl ShadowMaps {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let texture = gpu.attachment("shadow maps", [MAP_SIDE, MAP_SIDE, MOST_CASCADES as u32], DEPTH_FORMAT, 1);
        let layers = std::array::from_fn(|layer| {
            let view = texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer: layer as u32,
                array_layer_count: Some(1),
                ..Default::default()
            });
            (view, FrameBinding::new(gpu, layouts))
        });
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        let all = texture.create_view(&Default::default());
        let resources = [wgpu::BindingResource::TextureView(&all), wgpu::BindingResource::Sampler(&sampler)];
        Self { layers, bind_group: gpu.bind(&layouts.shadow_maps, &resources) }
    }

    pub fn draw<'a>(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        pipelines: &mut Pipelines,
        cascades: &Cascades,
        uniforms: &Uniforms,
        casters_in: impl Fn(&Cascade) -> DrawList<'a>,
    ) {
        for (cascade, (layer, binding)) in cascades.0.iter().zip(&self.layers) {
            let mut from_sun = *uniforms;
            from_sun.clip_from_offset = cascade.clip_from_offset;
            binding.write(gpu, &from_sun);
            let casters = casters_in(cascade);
            let mut pass = Pass::begin(encoder, pipelines, binding, None, Some(Attachment::Clear(layer)));
            for draw in casters.opaque.iter().chain(&casters.stand_ins) {
                // A one-sided wall stops light from either side.
                let surface = Surface { double_sided: true, ..draw.surface };
                let texture = draw.texture.filter(|_| surface.masked);
                let spec = Spec { depth_write: true, ..Spec::new(Shader::Shadow) };
                pass.draw_mesh(spec, &Draw { surface, texture, ..draw.clone() });
            }
        }
    }

    /// Binds the maps, and returns `spec` changed to read them.
    pub(super) fn receive(&self, pass: &mut Pass, spec: Spec) -> Spec {
        pass.raw.set_bind_group(2, &self.bind_group, &[]);
        Spec { fragment: "fragment_shadowed", input: Input::ShadowMaps, ..spec }
    }
}

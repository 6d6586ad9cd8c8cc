//! Compiles each pipeline when it is first asked for.

use rustc_hash::FxHashMap;

use super::{Blend, Formats, Input, Layouts, Shader, Spec, Switches};
use crate::Gpu;

pub(crate) struct Pipelines {
    device: wgpu::Device,
    pub layouts: Layouts,
    modules: FxHashMap<Shader, wgpu::ShaderModule>,
    compiled: FxHashMap<(Spec, Formats), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        let device = gpu.device.clone();
        Self { layouts: Layouts::new(&device), device, modules: FxHashMap::default(), compiled: FxHashMap::default() }
    }

    pub fn get(&mut self, spec: Spec, formats: Formats) -> &wgpu::RenderPipeline {
        self.compiled.entry((spec, formats)).or_insert_with(|| {
            let module = self.modules.entry(spec.shader).or_insert_with(|| {
                let source = wgpu::ShaderSource::Wgsl(spec.shader.source().into());
                self.device
                    .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(spec.shader.name()), source })
            });
            compile(&self.device, &self.layouts, module, &spec, formats)
        })
    }
}

fn compile(
    device: &wgpu::Device,
    layouts: &Layouts,
    module: &wgpu::ShaderModule,
    spec: &Spec,
    formats: Formats,
) -> wgpu::RenderPipeline {
    let input = match spec.input {
        Input::Nothing => None,
        Input::ShadowMaps => Some(&layouts.shadow_maps),
        Input::Depth => Some(&layouts.depth),
        Input::Occlusion => Some(&layouts.occlusion),
    };
    let groups: Vec<_> = [&layouts.frame, &layouts.texture].into_iter().chain(input).map(Some).collect();
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &groups,
        immediate_size: 0,
    });
    let Switches { textured, masked, blended, striped, occluded } = spec.switches;
    let constants = [
        ("TEXTURED", textured),
        ("MASKED", masked),
        ("BLENDED", blended),
        ("STRIPED", striped),
        ("OCCLUDED", occluded),
    ]
    .map(|(name, on)| (name, f64::from(on)));
    let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
    let targets = formats.color.map(|format| Some(color_target(format, spec.blend)));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(spec.shader.name()),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(spec.vertex),
            compilation_options: options.clone(),
            buffers: spec.shader.vertex_buffers(),
        },
        primitive: spec.primitive,
        depth_stencil: formats.depth.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(spec.depth_write),
            depth_compare: Some(spec.depth_compare),
            stencil: Default::default(),
            // Surfaces that the sun grazes would otherwise shadow themselves.
            bias: wgpu::DepthBiasState {
                slope_scale: if spec.shader == Shader::Shadow { -2.0 } else { 0.0 },
                ..Default::default()
            },
        }),
        multisample: wgpu::MultisampleState { count: formats.samples, ..Default::default() },
        fragment: (formats.color.is_some() || masked).then_some(wgpu::FragmentState {
            module,
            entry_point: Some(spec.fragment),
            compilation_options: options,
            targets: targets.as_slice(),
        }),
        multiview_mask: None,
        cache: None,
    })
}

fn color_target(format: wgpu::TextureFormat, blend: Blend) -> wgpu::ColorTargetState {
    let multiply = wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::Zero,
        dst_factor: wgpu::BlendFactor::Src,
        operation: wgpu::BlendOperation::Add,
    };
    let (blend, write_mask) = match blend {
        Blend::Replace => (None, wgpu::ColorWrites::ALL),
        Blend::Over => (Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), wgpu::ColorWrites::ALL),
        Blend::Multiply => (Some(wgpu::BlendState { color: multiply, alpha: multiply }), wgpu::ColorWrites::COLOR),
        Blend::DepthOnly => (None, wgpu::ColorWrites::empty()),
    };
    wgpu::ColorTargetState { format, blend, write_mask }
}

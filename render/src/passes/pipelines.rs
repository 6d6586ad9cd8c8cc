//! Pipelines described by plain values, and compiled when first asked for.

use rustc_hash::FxHashMap;

use crate::Gpu;
use crate::overlay::{GpuLine, GpuQuad};
use crate::resources::Vertex;
use crate::scene::GpuInstance;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Shader {
    Background,
    Ghost,
    Grid,
    GroundGrid,
    Line,
    Occlusion,
    Quad,
    Shadow,
    StandIn,
    Surface,
}

impl Shader {
    pub const ALL: [Self; 10] = {
        use Shader::*;
        [Background, Ghost, Grid, GroundGrid, Line, Occlusion, Quad, Shadow, StandIn, Surface]
    };

    pub fn name(self) -> &'static str {
        self.file().0
    }

    pub fn source(self) -> String {
        [include_str!("common.wgsl"), self.file().1].concat()
    }

    fn file(self) -> (&'static str, &'static str) {
        match self {
            Self::Background => ("background", include_str!("background.wgsl")),
            Self::Ghost => ("ghost", include_str!("ghost.wgsl")),
            Self::Grid => ("grid", include_str!("grid.wgsl")),
            Self::GroundGrid => ("ground grid", include_str!("grid.wgsl")),
            Self::Line => ("line", include_str!("line.wgsl")),
            Self::Occlusion => ("occlusion", include_str!("occlusion.wgsl")),
            Self::Quad => ("quad", include_str!("quad.wgsl")),
            Self::Shadow => ("shadow", include_str!("shadow.wgsl")),
            Self::StandIn => ("stand-in", include_str!("stand_in.wgsl")),
            Self::Surface => ("surface", include_str!("surface.wgsl")),
        }
    }

    fn vertex_buffers(self) -> &'static [Option<wgpu::VertexBufferLayout<'static>>] {
        match self {
            Self::Background | Self::Grid | Self::Occlusion => &[],
            Self::Line => &[Some(GpuLine::LAYOUT)],
            Self::Quad => &[Some(GpuQuad::LAYOUT)],
            Self::Ghost | Self::GroundGrid | Self::Shadow | Self::StandIn | Self::Surface => {
                &[Some(Vertex::LAYOUT), Some(GpuInstance::LAYOUT)]
            }
        }
    }
}

/// What is bound besides the frame's uniforms (group 0) and a surface's texture (group 1).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Input {
    Nothing,
    ShadowMaps,
    Depth,
    Occlusion,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Blend {
    Replace,
    Over,
    Multiply,
    DepthOnly,
}

/// The switches that `common.wgsl` declares as overrides.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Switches {
    pub textured: bool,
    pub masked: bool,
    pub blended: bool,
    pub striped: bool,
    pub occluded: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Spec {
    pub shader: Shader,
    pub vertex: &'static str,
    pub fragment: &'static str,
    pub input: Input,
    pub switches: Switches,
    pub blend: Blend,
    pub depth_compare: wgpu::CompareFunction,
    pub depth_write: bool,
    pub primitive: wgpu::PrimitiveState,
}

impl Spec {
    /// Blends over the picture wherever nothing is in front.
    pub fn new(shader: Shader) -> Self {
        Self {
            shader,
            vertex: "vertex",
            fragment: "fragment",
            input: Input::Nothing,
            switches: Switches::default(),
            blend: Blend::Over,
            depth_compare: wgpu::CompareFunction::GreaterEqual,
            depth_write: false,
            primitive: wgpu::PrimitiveState::default(),
        }
    }

    /// The same, faintly and only where something is in front.
    pub fn occluded(self) -> Self {
        let switches = Switches { occluded: true, ..self.switches };
        Self { switches, depth_compare: wgpu::CompareFunction::Less, depth_write: false, ..self }
    }

    pub fn strip(self) -> Self {
        let topology = wgpu::PrimitiveTopology::TriangleStrip;
        Self { primitive: wgpu::PrimitiveState { topology, ..self.primitive }, ..self }
    }
}

/// What a pass draws into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Formats {
    pub color: Option<wgpu::TextureFormat>,
    pub depth: Option<wgpu::TextureFormat>,
    pub samples: u32,
}

pub(crate) struct Layouts {
    pub frame: wgpu::BindGroupLayout,
    pub texture: wgpu::BindGroupLayout,
    pub shadow_maps: wgpu::BindGroupLayout,
    pub depth: wgpu::BindGroupLayout,
    pub occlusion: wgpu::BindGroupLayout,
}

impl Layouts {
    fn new(device: &wgpu::Device) -> Self {
        use wgpu::{BindingType, SamplerBindingType, ShaderStages, TextureSampleType, TextureViewDimension::*};
        let layout = |visibility, types: &[BindingType]| {
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let fragment = |types: &[BindingType]| layout(ShaderStages::FRAGMENT, types);
        let texture =
            |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let [filtered, raw] = [true, false].map(|filterable| TextureSampleType::Float { filterable });
        let ty = wgpu::BufferBindingType::Uniform;
        let uniform = BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let comparison = BindingType::Sampler(SamplerBindingType::Comparison);
        Self {
            frame: layout(ShaderStages::VERTEX_FRAGMENT, &[uniform]),
            texture: fragment(&[texture(filtered, D2), BindingType::Sampler(SamplerBindingType::Filtering)]),
            shadow_maps: fragment(&[texture(TextureSampleType::Depth, D2Array), comparison]),
            depth: fragment(&[BindingType::Texture { sample_type: raw, view_dimension: D2, multisampled: true }]),
            occlusion: fragment(&[texture(raw, D2)]),
        }
    }
}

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

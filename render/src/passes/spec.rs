//! A pipeline described by plain values.

use super::Shader;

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

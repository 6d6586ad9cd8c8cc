//! The shaders, and the vertex buffers that each reads.

use crate::batches::GpuInstance;
use crate::overlay::{GpuLine, GpuQuad};
use crate::resources::Vertex;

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

    pub fn vertex_buffers(self) -> &'static [Option<wgpu::VertexBufferLayout<'static>>] {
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

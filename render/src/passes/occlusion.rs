//! Contact shading from the depth buffer. Each pixel looks at a spiral of neighbours, turned differently across a
//! 4 × 4 tile; averaging such a tile, without crossing depth edges, then removes the pattern.

use super::{Attachment, Blend, FrameBinding, Input, Pass, Pipelines, Shader, Spec};
use crate::Gpu;

pub(crate) fn estimate(
    gpu: &Gpu,
    encoder: &mut wgpu::CommandEncoder,
    pipelines: &mut Pipelines,
    frame: &FrameBinding,
    depth: &wgpu::TextureView,
    occlusion: &wgpu::TextureView,
) {
    let input = gpu.bind(&pipelines.layouts.depth, &[wgpu::BindingResource::TextureView(depth)]);
    let mut pass = Pass::begin(encoder, pipelines, frame, Some(Attachment::Clear(occlusion)), None);
    pass.select(Spec {
        fragment: "estimate",
        input: Input::Depth,
        blend: Blend::Replace,
        ..Spec::new(Shader::Occlusion)
    });
    pass.raw.set_bind_group(2, &input, &[]);
    pass.raw.draw(0..3, 0..1);
}

pub(crate) fn apply(gpu: &Gpu, pass: &mut Pass, occlusion: &wgpu::TextureView) {
    let input = gpu.bind(&pass.layouts().occlusion, &[wgpu::BindingResource::TextureView(occlusion)]);
    pass.select(Spec {
        fragment: "darken",
        input: Input::Occlusion,
        blend: Blend::Multiply,
        // The triangle is infinitely far, so this passes wherever there is geometry and spares the background.
        depth_compare: wgpu::CompareFunction::Less,
        ..Spec::new(Shader::Occlusion)
    });
    pass.raw.set_bind_group(2, &input, &[]);
    pass.raw.draw(0..3, 0..1);
}

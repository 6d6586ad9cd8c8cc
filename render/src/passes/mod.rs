//! One file and one shader for each pass. Every shader is compiled after `common.wgsl`.
//!
//! Shaders light in linear space and write gamma-encoded colour with premultiplied alpha.

mod background;
mod cascades;
mod ghost;
pub(crate) mod grid;
mod layouts;
mod line;
pub(crate) mod occlusion;
mod pass;
mod pipelines;
mod quad;
mod shader;
mod shadow;
mod spec;
mod stand_in;
pub(crate) mod surface;
mod uniforms;

pub(crate) use cascades::Cascades;
use layouts::Layouts;
pub(crate) use pass::{Attachment, Pass};
pub(crate) use pipelines::Pipelines;
use shader::Shader;
pub(crate) use shadow::ShadowMaps;
use spec::{Blend, Formats, Input, Spec, Switches};
pub(crate) use uniforms::{FrameBinding, Uniforms};

use crate::resources::Resources;
use crate::scene::DrawList;
use crate::view::View;
use crate::{Frame, Gpu, Overlay};

/// The name and complete WGSL source of every shader.
pub fn shader_sources() -> impl Iterator<Item = (&'static str, String)> {
    Shader::ALL.into_iter().map(|shader| (shader.name(), shader.source()))
}

/// Everything that writes the scene's depth.
pub(crate) fn draw_solids(pass: &mut Pass, draws: &DrawList, frame: &Frame, shadows: Option<&ShadowMaps>) {
    surface::draw(pass, &draws.opaque, shadows);
    background::draw(pass, frame.background);
    // Last, because the background shows through the gaps in their pictures.
    stand_in::draw(pass, &draws.stand_ins, shadows);
}

pub(crate) fn draw_editor_aids(gpu: &Gpu, resources: &Resources, pass: &mut Pass, overlay: &Overlay, view: &View) {
    // Ghosts write depth: quads go first to be seen through them, lines last to stay crisp in front of them.
    if let Some(quads) = &overlay.quads {
        quad::draw(pass, quads);
    }
    ghost::draw(gpu, resources, pass, &overlay.ghosts, view);
    if let Some(lines) = &overlay.lines {
        line::draw(pass, lines);
    }
}

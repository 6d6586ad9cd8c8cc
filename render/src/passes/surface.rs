//! The scene's meshes. Without shadows, plain opaque ones are lit at the vertices, which leaves almost nothing to do
//! for each pixel.

use super::{Blend, Pass, Shader, ShadowMaps, Spec};
use crate::draw::Draw;
use crate::resources::Surface;

pub(crate) fn draw(pass: &mut Pass, draws: &[Draw], shadows: Option<&ShadowMaps>) {
    let unshadowed = Spec::new(Shader::Surface);
    let blended = shadows.map_or(unshadowed, |maps| maps.receive(pass, unshadowed));
    let opaque = Spec { blend: Blend::Replace, depth_write: true, ..blended };
    for draw in draws {
        let spec = if draw.surface.blended {
            blended
        } else if shadows.is_none() && draw.surface == Surface::default() {
            Spec { vertex: "vertex_lit", fragment: "fragment_lit", ..opaque }
        } else {
            opaque
        };
        pass.draw_mesh(spec, draw);
    }
}

pub(crate) fn draw_flats(pass: &mut Pass, draws: &[Draw]) {
    let spec = Spec { vertex: "vertex_flat", fragment: "fragment_flat", ..Spec::new(Shader::Surface) };
    draws.iter().for_each(|draw| pass.draw_mesh(spec, draw));
}

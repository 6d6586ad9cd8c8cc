//! Far chunks, one draw each. They write depth but blend, since their pictures have gaps smaller than a pixel.

use super::{Pass, Shader, ShadowMaps, Spec};
use crate::draw::Draw;

pub(super) fn draw(pass: &mut Pass, draws: &[Draw], shadows: Option<&ShadowMaps>) {
    let unshadowed = Spec { depth_write: true, ..Spec::new(Shader::StandIn) };
    let spec = shadows.map_or(unshadowed, |maps| maps.receive(pass, unshadowed));
    draws.iter().for_each(|draw| pass.draw_mesh(spec, draw));
}

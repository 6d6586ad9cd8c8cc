//! Filled quads, faint where something is in front of them.

use super::{Pass, Shader, Spec};
use crate::overlay::Guides;

pub(super) fn draw(pass: &mut Pass, quads: &Guides) {
    let visible = Spec::new(Shader::Quad).strip();
    pass.raw.set_vertex_buffer(0, quads.buffer.slice(..));
    for spec in [visible.occluded(), visible] {
        pass.select(spec);
        pass.raw.draw(0..4, 0..quads.count);
    }
}

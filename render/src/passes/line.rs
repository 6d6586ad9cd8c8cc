//! Lines, each widened on screen into a quad whose rim fades over one pixel.

use super::{Pass, Shader, Spec};
use crate::overlay::Guides;

pub(super) fn draw(pass: &mut Pass, lines: &Guides) {
    let visible = Spec::new(Shader::Line).strip();
    pass.raw.set_vertex_buffer(0, lines.buffer.slice(..));
    for spec in [visible.occluded(), visible] {
        pass.select(spec);
        pass.raw.draw(0..4, 0..lines.count);
    }
}

//! A gradient, drawn infinitely far away after the opaque meshes so that covered pixels cost nothing.

use super::{Blend, Pass, Shader, Spec};
use crate::Background;

pub(super) fn draw(pass: &mut Pass, background: Background) {
    if background != Background::Transparent {
        pass.select(Spec { blend: Blend::Replace, ..Spec::new(Shader::Background) });
        pass.raw.draw(0..3, 0..1);
    }
}

//! The grid: one quad around what the camera looks at, with its lines found in the shader.

use glam::Vec4;

use super::Pass;
use super::pipelines::{Shader, Spec};
use crate::Grid;
use crate::view::View;

/// The centre, as an offset from the eye, and the radius at which the grid has faded out.
pub(super) fn disc(grid: &Grid, view: &View) -> Vec4 {
    let camera = &view.frame.camera;
    let center = camera.target.with_y(grid.height) - camera.eye;
    let (constant, per_metre) = camera.view_height();
    let view_width = (constant + per_metre * center.length()) * view.aspect.max(1.0);
    center.extend((view_width * 1.5).max(grid.cell_size.max_element() * 32.0))
}

pub(super) fn draw(pass: &mut Pass) {
    pass.select(Spec::new(Shader::Grid).strip());
    pass.raw.draw(0..4, 0..1);
}

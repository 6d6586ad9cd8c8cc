//! The grid: one quad around what the camera looks at, with its lines found in the shader.

use glam::Vec4;

use super::{Pass, Shader, Spec};
use crate::Grid;
use crate::draw::Draw;
use crate::view::View;

/// The centre, as an offset from the eye, and the radius at which the grid has faded out.
pub(super) fn disc(grid: &Grid, view: &View) -> Vec4 {
    let camera = &view.frame.camera;
    let center = camera.target.with_y(grid.height) - camera.eye;
    let (constant, per_metre) = camera.view_height();
    let view_width = (constant + per_metre * center.length()) * view.aspect.max(1.0);
    center.extend((view_width * 1.5).max(grid.cell_size.max_element() * 32.0))
}

/// With `ground` in view the lines lie on that, and the quad shows only where nothing is drawn.
pub(crate) fn draw(pass: &mut Pass, ground: &[Draw]) {
    let vertex = if ground.is_empty() { "vertex" } else { "vertex_behind" };
    pass.select(Spec { vertex, ..Spec::new(Shader::Grid).strip() });
    pass.raw.draw(0..4, 0..1);
    for draw in ground {
        let untextured = Draw { texture: None, ..draw.clone() };
        pass.draw_mesh(
            Spec { vertex: "vertex_on_ground", fragment: "fragment_on_ground", ..Spec::new(Shader::GroundGrid) },
            &untextured,
        );
    }
}

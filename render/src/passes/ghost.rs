//! Ghosts, in three steps: faintly where the scene hides them, then their depth alone, then their colour. The depth
//! step leaves only the nearest face, so a ghost reads as one solid and not as a tangle of its insides.

use super::{Blend, Pass, Shader, Spec, Switches};
use crate::batches::Batches;
use crate::draw::Draw;
use crate::resources::Resources;
use crate::scene::DrawList;
use crate::view::View;
use crate::{Fill, Gpu};

/// Beyond this a software adapter draws only the last step, so that a huge drag stays responsive.
const SOFTWARE_TRIANGLE_BUDGET: usize = 100_000;

pub(super) fn draw(gpu: &Gpu, resources: &Resources, pass: &mut Pass, ghosts: &[(Fill, Batches)], view: &View) {
    let mut lists = Vec::new();
    for (fill, batches) in ghosts {
        let mut list = DrawList::default();
        list.add(gpu, resources, batches, view, &|bounds| view.touches(bounds));
        lists.push((*fill, list));
    }
    let triangles: usize = lists.iter().flat_map(|(_, list)| list.all()).map(Draw::triangles).sum();
    let color = Spec { depth_write: true, ..Spec::new(Shader::Ghost) };
    let steps = [color.occluded(), Spec { blend: Blend::DepthOnly, ..color }, color];
    let first_step = if gpu.is_software() && triangles > SOFTWARE_TRIANGLE_BUDGET { steps.len() - 1 } else { 0 };
    for step in &steps[first_step..] {
        for (fill, list) in &lists {
            let spec = Spec { switches: Switches { striped: *fill == Fill::Striped, ..step.switches }, ..*step };
            list.all().for_each(|draw| pass.draw_mesh(spec, draw));
        }
    }
}

//! Culls chunks and runs, picks their levels of detail, and lists the draws that remain.

use std::ops::Range;

use super::{Batches, Scene};
use crate::bounds::Frustum;
use crate::resources::{GpuGeometry, Resources, Surface};
use crate::view::View;
use crate::{Detail, FrameStats, Gpu};

#[derive(Clone)]
pub(crate) struct Draw<'a> {
    pub geometry: &'a GpuGeometry,
    pub indices: Range<u32>,
    pub surface: Surface,
    pub texture: Option<&'a wgpu::BindGroup>,
    pub instance_buffer: &'a wgpu::Buffer,
    pub instances: Range<u32>,
    pub mirrored: bool,
    pub depth: f32,
}

impl Draw<'_> {
    pub fn triangles(&self) -> usize {
        self.indices.len() / 3 * self.instances.len()
    }
}

#[derive(Default)]
pub(crate) struct DrawList<'a> {
    pub opaque: Vec<Draw<'a>>,
    pub stand_ins: Vec<Draw<'a>>,
    pub blended: Vec<Draw<'a>>,
    /// Those of `opaque` that the grid lies on.
    pub ground: Vec<Draw<'a>>,
    pub stats: FrameStats,
}

impl<'a> DrawList<'a> {
    /// What `frustum` holds of the scene. Detail always follows `view`, so shadows fall from the surfaces on screen.
    pub fn of_scene(gpu: &Gpu, resources: &'a Resources, scene: &'a Scene, view: &View, frustum: &Frustum) -> Self {
        let mut list = Self::default();
        for chunk in scene.shown(view).filter(|chunk| frustum.touches(&chunk.batches.bounds)) {
            if let Some((level, stand_in)) = chunk.stand_in_level(view).zip(chunk.stand_in.as_ref()) {
                list.stand_ins.extend(stand_in.draw(level, &chunk.batches.bounds, view));
                list.stats.stand_ins += 1;
            } else {
                let first = list.opaque.len();
                list.add(gpu, resources, &chunk.batches, view, frustum);
                if chunk.is_ground && view.frame.grid.is_some_and(|grid| grid.height == 0.0) {
                    list.ground.extend_from_slice(&list.opaque[first..]);
                }
                list.stats.chunks_drawn += 1;
            }
        }
        // Near to far within each pipeline, so that hidden pixels are rejected early.
        list.opaque
            .sort_by(|a, b| (a.surface, a.mirrored).cmp(&(b.surface, b.mirrored)).then(a.depth.total_cmp(&b.depth)));
        list.blended.sort_by(|a, b| b.depth.total_cmp(&a.depth));
        list.stats.chunks_culled = scene.chunk_count() - list.stats.chunks_drawn - list.stats.stand_ins;
        list.stats.triangles = list.all().map(Draw::triangles).sum();
        list.stats.draw_calls = list.all().count();
        list
    }

    pub fn all(&self) -> impl Iterator<Item = &Draw<'a>> {
        self.opaque.iter().chain(&self.stand_ins).chain(&self.blended)
    }

    pub fn add(&mut self, gpu: &Gpu, resources: &'a Resources, batches: &'a Batches, view: &View, frustum: &Frustum) {
        for batch in &batches.batches {
            let Some(mesh) = resources.meshes.get(&batch.mesh) else { continue };
            let tolerance = match view.frame.detail {
                Detail::Adaptive | Detail::NoStandIns => view.mesh_tolerance() / batch.largest_scale,
                Detail::Full => 0.0,
            };
            let mut spans: Vec<(&GpuGeometry, Range<u32>, f32)> = Vec::new();
            for run in batch.runs.iter().filter(|run| frustum.touches(&run.bounds)) {
                let geometry = mesh.within(tolerance * view.metres_per_pixel(&run.bounds), gpu, resources);
                match spans.last_mut() {
                    Some((last, span, _)) if std::ptr::eq(*last, geometry) && span.end == run.instances.start => {
                        span.end = run.instances.end;
                    }
                    _ => spans.push((geometry, run.instances.clone(), run.bounds.center().dot(view.forward))),
                }
            }
            for (geometry, instances, depth) in spans {
                self.stats.instances += instances.len();
                for group in &geometry.groups {
                    let draws = if group.surface.blended { &mut self.blended } else { &mut self.opaque };
                    draws.push(Draw {
                        geometry,
                        indices: group.indices.clone(),
                        surface: group.surface,
                        texture: resources.texture_of(&group.surface).map(|texture| &texture.bind_group),
                        instance_buffer: batches.buffer(gpu),
                        instances: instances.clone(),
                        mirrored: batch.mirrored,
                        depth,
                    });
                }
            }
        }
    }
}

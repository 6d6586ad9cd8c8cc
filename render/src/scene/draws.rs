//! Culls chunks and runs, picks their levels of detail, and lists the draws that remain.

use std::ops::Range;

use super::Scene;
use super::block::Chunk;
use crate::batches::Batches;
use crate::draw::Draw;
use crate::resources::{GpuGeometry, Resources};
use crate::view::View;
use crate::{Bounds, Detail, FrameStats, Gpu, Quality};

/// Says whether anything in a box could matter to a pass.
type Wanted<'a> = &'a dyn Fn(&Bounds) -> bool;

#[derive(Default)]
pub(crate) struct DrawList<'a> {
    pub opaque: Vec<Draw<'a>>,
    pub stand_ins: Vec<Draw<'a>>,
    /// They wait until the stand-ins that they lie over are listed.
    fringes: Vec<Draw<'a>>,
    pub blended: Vec<Draw<'a>>,
    /// Those of `opaque` that the grid lies on.
    pub ground: Vec<Draw<'a>>,
    pub stats: FrameStats,
}

impl<'a> DrawList<'a> {
    /// What is `wanted` of the scene. Detail always follows `view`, so shadows fall from the surfaces on screen.
    pub fn of_scene(gpu: &Gpu, resources: &'a Resources, scene: &'a Scene, view: &View, wanted: Wanted) -> Self {
        let mut list = Self::default();
        let mut sheet = None;
        for (key, block) in scene.shown_blocks(view).filter(|(_, block)| wanted(&block.far.subject.bounds)) {
            if sheet.replace((key.storey, key.part)) != Some((key.storey, key.part)) {
                list.stand_ins.append(&mut list.fringes);
            }
            if let Some((level, stand_in)) = block.stand_in(view) {
                list.add_stand_in(stand_in.draws(level, &block.far.subject.bounds, view));
                list.stats.stand_ins += block.chunks.len();
                continue;
            }
            let is_whole = view.frame.quality == Quality::High && (block.merged.get().is_some() || !view.is_late());
            if let Some(batches) = is_whole.then(|| block.merged(resources)).flatten() {
                let is_ground = block.chunks.values().any(|chunk| chunk.is_ground);
                list.add_near(gpu, resources, batches, is_ground, view, wanted);
                list.stats.chunks_drawn += block.chunks.len();
            } else {
                let chunks = block.chunks.values().filter(|chunk| wanted(&chunk.batches.bounds));
                chunks.for_each(|chunk| list.add_chunk(gpu, resources, chunk, view, wanted));
            }
        }
        list.stand_ins.append(&mut list.fringes);
        // Near to far within each pipeline, so that hidden pixels are rejected early.
        list.opaque
            .sort_by(|a, b| (a.surface, a.mirrored).cmp(&(b.surface, b.mirrored)).then(a.depth.total_cmp(&b.depth)));
        list.blended.sort_by(|a, b| b.depth.total_cmp(&a.depth));
        list.stats.chunks_culled = scene.chunk_count() - list.stats.chunks_drawn - list.stats.stand_ins;
        list.stats.triangles = list.all().map(Draw::triangles).sum();
        list.stats.draw_calls = list.all().count();
        list
    }

    fn add_stand_in(&mut self, [own, fringe]: [Option<Draw<'a>>; 2]) {
        self.stand_ins.extend(own);
        self.fringes.extend(fringe);
    }

    fn add_chunk(&mut self, gpu: &Gpu, resources: &'a Resources, chunk: &'a Chunk, view: &View, wanted: Wanted) {
        if let Some((level, stand_in)) = chunk.far.subject.level_for(view).zip(chunk.far.stand_in()) {
            self.add_stand_in(stand_in.draws(level, &chunk.batches.bounds, view));
            self.stats.stand_ins += 1;
        } else {
            self.add_near(gpu, resources, &chunk.batches, chunk.is_ground, view, wanted);
            self.stats.chunks_drawn += 1;
        }
    }

    fn add_near(
        &mut self,
        gpu: &Gpu,
        resources: &'a Resources,
        batches: &'a Batches,
        is_ground: bool,
        view: &View,
        wanted: Wanted,
    ) {
        let first = self.opaque.len();
        self.add(gpu, resources, batches, view, wanted);
        if is_ground && view.frame.grid.is_some_and(|grid| grid.height == 0.0) {
            self.ground.extend_from_slice(&self.opaque[first..]);
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Draw<'a>> {
        self.opaque.iter().chain(&self.stand_ins).chain(&self.blended)
    }

    pub fn add(&mut self, gpu: &Gpu, resources: &'a Resources, batches: &'a Batches, view: &View, wanted: Wanted) {
        for batch in &batches.batches {
            let Some(mesh) = resources.meshes.get(&batch.mesh) else { continue };
            let tolerance = match view.frame.detail {
                Detail::Adaptive | Detail::NoStandIns => view.mesh_tolerance() / batch.largest_scale,
                Detail::Full => 0.0,
            };
            let mut spans: Vec<(&GpuGeometry, Range<u32>, f32)> = Vec::new();
            for run in batch.runs.iter().filter(|run| wanted(&run.bounds)) {
                let geometry = mesh.within(tolerance * view.metres_per_pixel(&run.bounds), gpu, view);
                match spans.last_mut() {
                    Some((last, span, _)) if std::ptr::eq(*last, geometry) && span.end == run.instances.start => {
                        span.end = run.instances.end;
                    }
                    _ => spans.push((geometry, run.instances.clone(), run.bounds.center().dot(view.forward))),
                }
            }
            for (geometry, instances, depth) in spans {
                self.stats.instances += instances.len();
                for draw in Draw::of_groups(resources, geometry, batches.buffer(gpu), instances) {
                    let draws = if draw.surface.blended { &mut self.blended } else { &mut self.opaque };
                    draws.push(Draw { mirrored: batch.mirrored, depth, ..draw });
                }
            }
        }
    }
}

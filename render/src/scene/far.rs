//! Keeps each far chunk or block supplied with a stand-in, and decides what a frame does while some are still being baked.

use std::time::{Duration, Instant};

use super::Scene;
use super::block::Block;
use crate::resources::Resources;
use crate::stand_in::{Baked, Bakery, StandIn, Subject};
use crate::view::View;
use crate::workers::Task;
use crate::{Bounds, Gpu, Progress};

/// How many instances may be drawn in place of missing stand-ins.
const SPARE_INSTANCES: usize = 1_000_000;
const SPARE_INSTANCES_IN_SOFTWARE: usize = 10_000;
/// If no stand-in arrives for this long, a slow picture is better than a frozen one.
const LONGEST_STALL: Duration = Duration::from_millis(500);

pub(super) struct Far {
    pub subject: Subject,
    stand_in: Option<StandIn>,
    /// The stand-in shows what was there before.
    is_outdated: bool,
    /// With the finest level that it will have.
    baking: Option<(usize, Task<Baked>)>,
}

impl Far {
    pub fn stand_in(&self) -> Option<&StandIn> {
        self.stand_in.as_ref()
    }

    pub fn new(subject: Subject, before: Option<Self>) -> Self {
        Self { subject, stand_in: before.and_then(|before| before.stand_in), is_outdated: true, baking: None }
    }

    /// Has a stand-in of that level baked, unless it has one, and says whether it has to wait.
    fn want(&mut self, level: Option<usize>, bakery: &Bakery, resources: &Resources) -> bool {
        match level.filter(|&level| !self.serves(level)) {
            Some(level) if self.baking.as_ref().is_some_and(|(ordered, _)| *ordered <= level) => {}
            level => self.baking = level.map(|level| (level, bakery.order(&self.subject, level, resources))),
        }
        self.baking.is_some()
    }

    fn is_bare(&self) -> bool {
        self.baking.is_some() && self.stand_in.is_none()
    }

    fn serves(&self, level: usize) -> bool {
        !self.is_outdated && self.stand_in.as_ref().is_some_and(|stand_in| stand_in.finest_level <= level)
    }
}

impl Block {
    /// Says whether it has to wait for any.
    fn order(&mut self, bakery: &Bakery, resources: &Resources, level_of: impl Fn(&Subject) -> Option<usize>) -> bool {
        let whole = level_of(&self.far.subject);
        let mut waits = self.far.want(whole, bakery, resources);
        for far in self.chunks.values_mut().map(|chunk| &mut chunk.far) {
            waits |= far.want(whole.is_none().then(|| level_of(&far.subject)).flatten(), bakery, resources);
        }
        if whole.is_some() && !waits {
            self.merged.take();
        }
        self.is_filling_in = false;
        waits
    }

    fn all_far(&mut self) -> impl Iterator<Item = &mut Far> {
        self.chunks.values_mut().map(|chunk| &mut chunk.far).chain([&mut self.far])
    }

    /// How many instances would be drawn for want of stand-ins.
    fn fill_in(&mut self) -> usize {
        let lacks = |far: &Far| far.is_bare() || self.far.is_bare() && far.stand_in.is_none();
        let bare = self.chunks.values().filter(|chunk| lacks(&chunk.far)).map(|chunk| chunk.batches.instances.len());
        let instances = bare.sum();
        self.is_filling_in = instances > 0 && self.far.stand_in.is_some();
        if self.is_filling_in { 0 } else { instances }
    }
}

impl Scene {
    /// Orders the stand-ins that `view` wants of the chunks whose bounds are `needed`, and takes in those that are
    /// ready by its deadline.
    pub(crate) fn supply_stand_ins(
        &mut self,
        gpu: &Gpu,
        resources: &mut Resources,
        bakery: &Bakery,
        view: &View,
        needed: impl Fn(&Bounds) -> bool,
    ) -> Progress {
        let mut lacking = Vec::new();
        for (key, block) in &mut self.blocks {
            let is_needed = view.shows_storey(key.storey) && needed(&block.far.subject.bounds);
            let level_of = |it: &Subject| (is_needed && needed(&it.bounds)).then(|| it.level_for(view)).flatten();
            lacking.extend(block.order(bakery, resources, level_of).then_some(block));
        }
        for far in lacking.iter_mut().flat_map(|block| block.all_far()) {
            if let Some(baked) = far.baking.as_ref().and_then(|(_, task)| task.take_by(view.deadline)) {
                (far.stand_in, far.is_outdated) = (Some(baked.upload(gpu, &mut resources.binder)), false);
                (far.baking, self.stalled_since) = (None, None);
                if view.is_late() {
                    break;
                }
            }
        }

        lacking.retain_mut(|block| block.all_far().any(|far| far.baking.is_some()));
        if lacking.is_empty() {
            self.stalled_since = None;
            return Progress::Finished;
        }
        let instances: usize = lacking.into_iter().map(Block::fill_in).sum();
        let spare = if gpu.is_software() { SPARE_INSTANCES_IN_SOFTWARE } else { SPARE_INSTANCES };
        let is_stalled = self.stalled_since.get_or_insert_with(Instant::now).elapsed() > LONGEST_STALL;
        if instances > spare && !is_stalled { Progress::Postponed } else { Progress::Provisional }
    }
}

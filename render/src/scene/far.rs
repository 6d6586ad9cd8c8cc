//! Keeps each far chunk supplied with a stand-in, and decides what a frame does while some are still being baked.

use std::time::{Duration, Instant};

use super::Scene;
use crate::resources::Resources;
use crate::stand_in::{self, Baked, Bakery, StandIn};
use crate::view::View;
use crate::workers::Task;
use crate::{Bounds, Gpu, Progress};

/// How many instances may be drawn in place of missing stand-ins.
const SPARE_INSTANCES: usize = 1_000_000;
const SPARE_INSTANCES_IN_SOFTWARE: usize = 10_000;
/// If no stand-in arrives for this long, a slow picture is better than a frozen one.
const LONGEST_STALL: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Far {
    stand_in: Option<StandIn>,
    /// The stand-in shows what the chunk held before.
    is_outdated: bool,
    /// With the finest level that it will have.
    baking: Option<(usize, Task<Baked>)>,
}

impl Far {
    pub fn stand_in(&self) -> Option<&StandIn> {
        self.stand_in.as_ref()
    }

    pub fn outdated(self) -> Self {
        Self { stand_in: self.stand_in, is_outdated: true, baking: None }
    }

    fn serves(&self, level: usize) -> bool {
        !self.is_outdated && self.stand_in.as_ref().is_some_and(|stand_in| stand_in.finest_level <= level)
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
        for (key, chunk) in &mut self.chunks {
            let is_needed = view.shows_storey(key.storey) && needed(&chunk.batches.bounds);
            match is_needed.then(|| stand_in::level_for(&chunk.batches, view)).flatten() {
                Some(level) if !chunk.far.serves(level) => {
                    if chunk.far.baking.as_ref().is_none_or(|(ordered, _)| *ordered > level) {
                        chunk.far.baking = Some((level, bakery.order(&chunk.batches, level, resources)));
                    }
                    lacking.push((chunk, level));
                }
                _ => chunk.far.baking = None,
            }
        }
        for (chunk, _) in &mut lacking {
            if let Some(baked) = chunk.far.baking.as_ref().and_then(|(_, task)| task.take_by(view.deadline)) {
                chunk.far = Far { stand_in: Some(baked.upload(gpu, &mut resources.binder)), ..Far::default() };
                self.stalled_since = None;
                if view.is_late() {
                    break;
                }
            }
        }

        lacking.retain(|(chunk, level)| !chunk.far.serves(*level));
        if lacking.is_empty() {
            self.stalled_since = None;
            return Progress::Finished;
        }
        let bare = lacking.iter().filter(|(chunk, _)| chunk.far.stand_in.is_none());
        let instances: usize = bare.map(|(chunk, _)| chunk.batches.instances.len()).sum();
        let spare = if gpu.is_software() { SPARE_INSTANCES_IN_SOFTWARE } else { SPARE_INSTANCES };
        let is_stalled = self.stalled_since.get_or_insert_with(Instant::now).elapsed() > LONGEST_STALL;
        if instances > spare && !is_stalled { Progress::Postponed } else { Progress::Provisional }
    }
}

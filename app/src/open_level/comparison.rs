//! How a level differs from another version of it, kept up to date as it is edited.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::JoinHandle;

use gridwright_core::document::HEAVY;
use gridwright_core::level::{Changes, Level, Patch};
use gridwright_core::patch::Diff;

use crate::job::{Size, in_background};

pub(crate) const LAST_SAVE: &str = "the last save";

pub struct Comparison {
    pub diff: Diff,
    pub(crate) title: String,
    pub(crate) other: Level,
    /// From the other version to the level.
    pub(crate) changes: Arc<Changes>,
    unsummed: Vec<Arc<Patch>>,
    summing: Option<JoinHandle<(Diff, Changes)>>,
    /// Differs for each state of each comparison.
    pub(crate) version: u64,
    /// Which difference the camera goes to next.
    pub(crate) next: usize,
}

fn next_version() -> u64 {
    static VERSIONS: AtomicU64 = AtomicU64::new(1);
    VERSIONS.fetch_add(1, Ordering::Relaxed)
}

impl Comparison {
    pub(crate) fn new(title: String, other: Level, level: &Level) -> Self {
        let changes = Changes::between(&other, level);
        Self {
            diff: Diff::of(&changes, level.grid()),
            title,
            other,
            changes: changes.into(),
            unsummed: Vec::new(),
            summing: None,
            version: next_version(),
            next: 0,
        }
    }

    /// Adds edits to the differences, without walking either level again. Many are added up on another thread.
    pub(crate) fn follow(&mut self, edits: &[Arc<Patch>], level: &Level) {
        self.unsummed.extend_from_slice(edits);
        if let Some(Ok(summed)) = self.summing.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            self.show(summed);
        }
        if self.summing.is_some() || self.unsummed.is_empty() {
            return;
        }
        let (before, edits, grid) = (self.changes.clone(), std::mem::take(&mut self.unsummed), *level.grid());
        let all = edits.iter().map(|edit| &edit.changes).chain([&*before]);
        let size =
            Size::of_edit(all.map(|changes| changes.weight() + changes.terrain.iter().take(HEAVY).count()).sum());
        let sum = move || {
            let changes = Changes::sum([&*before].into_iter().chain(edits.iter().map(|edit| &edit.changes)));
            (Diff::of(&changes, &grid), changes)
        };
        match size {
            Size::Small => self.show(sum()),
            Size::Large => self.summing = Some(in_background(sum)),
        }
    }

    fn show(&mut self, (diff, changes): (Diff, Changes)) {
        (self.diff, self.changes, self.version) = (diff, changes.into(), next_version());
    }

    pub(crate) fn is_behind(&self) -> bool {
        self.summing.is_some()
    }

    pub(crate) fn is_with_last_save(&self) -> bool {
        self.title == LAST_SAVE
    }
}

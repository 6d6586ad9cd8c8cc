//! A level being edited. It changes only here, by applying, undoing or redoing a whole plan.
//!
//! In a `document` that holds a walled floor of 3 by 2 cells:
//!
#![doc = include_str!("../example_hut.md")]
//! use gridwright_core::grid::Slot;
//! use gridwright_core::plan::{Command, Place};
//!
//! let preview = document.preview(Command::Place(Place::new("floor", Slot::Cell(3, 0))), None);
//! assert_eq!(preview.plan().draft().added().count(), 1);
//! assert!(document.commit(preview).changed);
//! document.run(Command::Undo);
//! assert_eq!(document.level().piece_count(), 16);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod history;
mod inspect;
mod preview;
mod weight;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

pub use history::Direction;
use history::{History, Taken};
pub use inspect::{CellInfo, PieceInfo, Relations};
pub use preview::{Planner, Preview};
pub use weight::HEAVY;

use crate::catalog::Catalog;
use crate::grid::Cell;
use crate::level::{Dirty, Indexed, Level, Patch, PieceId, View, prefer_huge_pages};
use crate::plan::{Command, Context, Refused, Verdicts};
use crate::rooms::{RoomCache, Rooms};
use crate::rules::{Code, CustomRules, Judge, PieceRule, Problem, Problems, Refusal, TerrainRule};

pub struct Document {
    level: Arc<Level>,
    history: History,
    /// `None` if no undo or redo leads to what is on disk.
    saved_state: Option<u64>,
    /// What has been applied since it was last asked for, if it ever was.
    applied: Option<Vec<Patch>>,
    revision: u64,
    dirty: Dirty,
    rooms: Arc<RoomCache>,
    problems: Arc<Problems>,
    custom: CustomRules,
    /// Shared with the thread that is starting a heavy plan, while there is one.
    planning_thread: Arc<()>,
}

/// What running a command came to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub verdicts: Verdicts,
    /// Whether the level is different for it.
    pub changed: bool,
    /// A cell and storey where it happened.
    pub place: Option<(Cell, i16)>,
    pub info: Option<CellInfo>,
}

/// Unique across documents, so that a preview can never be taken for another level's.
fn next_revision() -> u64 {
    static REVISIONS: AtomicU64 = AtomicU64::new(0);
    REVISIONS.fetch_add(1, Ordering::Relaxed)
}

impl Document {
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        Self {
            level: level.into(),
            history: History::default(),
            saved_state: Some(0),
            applied: None,
            revision: next_revision(),
            dirty: Dirty::everything(),
            rooms: Arc::default(),
            problems: Arc::default(),
            custom: CustomRules::default(),
            planning_thread: Arc::default(),
        }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The level as it now is, for another thread. While that holds it, an edit copies the level.
    pub fn snapshot(&self) -> Arc<Level> {
        self.level.clone()
    }

    /// A copy that costs next to nothing until it is edited, so that another thread can make a large edit and this
    /// document then be replaced with it.
    pub fn fork(&self) -> Self {
        Self {
            level: self.level.clone(),
            history: self.history.clone(),
            applied: self.applied.clone(),
            dirty: self.dirty.clone(),
            rooms: self.rooms.clone(),
            problems: self.problems.clone(),
            custom: self.custom.clone(),
            planning_thread: Arc::default(),
            ..*self
        }
    }

    pub fn view(&self) -> View<'_> {
        self.level.view()
    }

    pub fn rooms(&self) -> Rooms<'_> {
        Rooms::new(self.view(), &self.rooms)
    }

    pub fn context(&self) -> Context<'_> {
        Context { level: &self.level, rooms: &self.rooms, custom: &self.custom, layer: None }
    }

    /// Changes with the level, its definitions or its rules, and never comes back.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Applies what the preview accepted, as one undo step.
    pub fn commit(&mut self, mut preview: Preview) -> Report {
        match preview.plan.command() {
            Command::Undo => return self.step(Direction::Undo),
            Command::Redo => return self.step(Direction::Redo),
            Command::Info(info) => {
                return Report { info: Some(self.cell_info(info.at, info.storey)), ..Report::default() };
            }
            _ => self.advance(&mut preview, None),
        }
        let (draft, verdicts) = preview.plan.into_parts();
        let (changes, indexed) = draft.into_indexed_changes(&self.level);
        let changed = !changes.is_empty() || indexed.as_ref().is_some_and(|added| added.count() > 0);
        let (step, patch) = (Taken { label: verdicts.label(), from: None }, Patch { changes, conflicts: None });
        let place = changed.then(|| self.take_step(step, patch, indexed)).flatten();
        Report { verdicts, changed, place, info: None }
    }

    /// Applies a patch, unjudged, as one undo step. It must have been made against the level as it now is.
    pub fn apply(&mut self, label: String, patch: Patch) {
        if !patch.is_empty() {
            self.take_step(Taken { label, from: None }, patch, None);
        }
    }

    /// The pieces that are added are either in the patch or `indexed`. Returns where it happened.
    fn take_step(&mut self, step: Taken, mut patch: Patch, indexed: Option<Indexed>) -> Option<(Cell, i16)> {
        let level = Arc::make_mut(&mut self.level);
        let added = || patch.changes.added.iter().chain(indexed.iter().flat_map(Indexed::pieces));
        let place = added().next().map(|piece| (piece.slot.cell(level.grid()), piece.storey));
        let place = place.or(patch.changes.place(level.grid()));
        let mut ids = Vec::with_capacity(patch.changes.added.len() + indexed.as_ref().map_or(0, Indexed::count));
        prefer_huge_pages(&mut ids);
        added().for_each(|piece| ids.push(piece.id));
        if let Some(applied) = &mut self.applied {
            let mut copy = patch.clone();
            copy.changes.added.extend(indexed.iter().flat_map(Indexed::pieces).cloned());
            applied.push(copy);
        }
        let mut dirty = level.apply(&patch.changes);
        indexed.into_iter().for_each(|added| level.take_over(added, &mut dirty));
        patch.conflicts = patch.conflicts.map(|conflicts| level.set_conflicts(conflicts));
        Arc::make_mut(&mut self.problems).note(&patch.changes, &dirty);
        self.note(&dirty);
        self.history.record(step, patch, ids);
        place
    }

    /// Every commit, undo and redo since this was last asked. Nothing is kept before the first time.
    pub fn take_applied(&mut self) -> Vec<Patch> {
        self.applied.replace(Vec::new()).unwrap_or_default()
    }

    pub fn run(&mut self, command: Command) -> Report {
        self.commit(self.preview(command, None))
    }

    fn step(&mut self, direction: Direction) -> Report {
        let verb = if direction == Direction::Undo { ("Undo", "undone") } else { ("Redo", "redone") };
        let mut verdicts = Verdicts { verb, ..Verdicts::default() };
        let Some((step, patch)) = self.history.take(direction, &self.level) else {
            let refusal = Refusal::saying(Code::NoHistory, format!("There is nothing to {}", verb.0.to_lowercase()));
            verdicts.refused.push(Refused { piece: None, refusals: vec![refusal] });
            return Report { verdicts, ..Report::default() };
        };
        (verdicts.subject, verdicts.accepted) = (step.label.clone(), 1);
        Report { verdicts, changed: true, place: self.take_step(step, patch, None), info: None }
    }

    fn note(&mut self, dirty: &Dirty) {
        self.revision = next_revision();
        Arc::make_mut(&mut self.rooms).forget(dirty);
        self.dirty.absorb(dirty);
    }

    fn note_everything(&mut self) {
        self.note(&Dirty::everything());
        Arc::make_mut(&mut self.problems).note_everything();
    }

    /// The label of the step that undoing or redoing would take.
    pub fn next_step(&self, direction: Direction) -> Option<&str> {
        self.history.ahead(direction).next().map(|step| step.label.as_str())
    }

    /// The label of every step, oldest first.
    pub fn history(&self) -> Vec<&str> {
        self.history.labels()
    }

    /// How many steps can be undone.
    pub fn steps_done(&self) -> usize {
        self.history.steps_done()
    }

    /// The pieces that the last commit, undo or redo added or changed, and how many it removed or changed.
    pub fn last_arrivals(&self) -> (&[PieceId], usize) {
        self.history.last_taken().map(|step| step.arrivals()).unwrap_or_default()
    }

    pub fn is_modified(&self) -> bool {
        Some(self.history.state()) != self.saved_state
    }

    pub fn mark_saved(&mut self) {
        self.saved_state = Some(self.history.state());
    }

    /// The file is no longer any state that the history holds.
    pub fn mark_unsaved(&mut self) {
        self.saved_state = None;
    }

    /// Where the level has changed since this was last asked.
    pub fn take_dirty(&mut self) -> Dirty {
        std::mem::take(&mut self.dirty)
    }

    /// Swaps the definitions. No piece is changed or dropped, and the history stays.
    pub fn set_catalog(&mut self, catalog: Arc<Catalog>) {
        Arc::make_mut(&mut self.level).set_catalog(catalog);
        self.note_everything();
    }

    pub fn add_piece_rule(&mut self, rule: impl PieceRule + 'static) {
        self.custom.pieces.push(Arc::new(rule));
        self.note_everything();
    }

    pub fn add_terrain_rule(&mut self, rule: impl TerrainRule + 'static) {
        self.custom.terrain.push(Arc::new(rule));
        self.revision = next_revision();
    }

    /// The problems as last worked out; see [`Document::update_problems`].
    pub fn problems(&self) -> &Problems {
        &self.problems
    }

    /// Judges what edits have touched, until `deadline` or, without one, until the list is current.
    pub fn update_problems(&mut self, deadline: Option<Instant>) {
        if !self.problems.is_current() {
            let view = self.level.view();
            let judge = Judge { view, rooms: Rooms::new(view, &self.rooms), custom: &self.custom };
            Arc::make_mut(&mut self.problems).update(judge, deadline);
        }
    }

    /// Every problem, up to date.
    pub fn check(&mut self) -> Vec<Problem> {
        self.update_problems(None);
        self.problems.iter().map(Arc::unwrap_or_clone).collect()
    }
}

//! Undo and redo. A step keeps only what is not in the level, and swaps that with what is.

use std::sync::Arc;

use crate::level::{Changes, Level, Patch, PieceId};

/// What takes the level across one step, from the side that it is now on.
#[derive(Clone)]
pub(super) struct Step {
    pub label: String,
    /// It lists no pieces to remove.
    patch: Patch,
    to_remove: Vec<PieceId>,
    /// Names the state that the step leads to when done.
    state: u64,
}

impl Step {
    /// How many pieces taking it removes and adds.
    pub fn weight(&self, level: &Level) -> usize {
        let settings = self.patch.changes.settings.as_deref().map(|(_, after)| after);
        self.to_remove.len() + self.patch.changes.added.len() + settings.map_or(0, |it| level.weight_of_settings(it))
    }

    /// The pieces that the level got by coming to this side, and how many it lost.
    pub fn arrivals(&self) -> (&[PieceId], usize) {
        (&self.to_remove, self.patch.changes.added.len())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

/// A step that has been taken out of the history, to be applied and then given to [`History::record`].
pub(super) struct Taken {
    pub label: String,
    /// `None` for a new one.
    pub from: Option<(Direction, u64)>,
}

#[derive(Clone, Default)]
pub(super) struct History {
    done: Vec<Arc<Step>>,
    undone: Vec<Arc<Step>>,
    states_made: u64,
    has_just_undone: bool,
}

impl History {
    pub fn take(&mut self, direction: Direction, level: &Level) -> Option<(Taken, Patch)> {
        let steps = if direction == Direction::Undo { &mut self.done } else { &mut self.undone };
        let Step { label, mut patch, to_remove, state } = Arc::unwrap_or_clone(steps.pop()?);
        patch.changes.removed = level.copies_of(&to_remove);
        Some((Taken { label, from: Some((direction, state)) }, patch))
    }

    /// The `applied` changes have brought `added` into the level. Their patch holds the conflicts that it had before.
    pub fn record(&mut self, Taken { label, from }: Taken, mut applied: Patch, added: Vec<PieceId>) {
        let (direction, state) = from.unwrap_or_else(|| {
            self.undone.clear();
            self.states_made += 1;
            (Direction::Redo, self.states_made)
        });
        applied.changes = Changes { added: Vec::new(), ..applied.changes };
        applied.changes.invert();
        self.has_just_undone = direction == Direction::Undo;
        let steps = if self.has_just_undone { &mut self.undone } else { &mut self.done };
        steps.push(Arc::new(Step { label, patch: applied, to_remove: added, state }));
    }

    /// In the order in which they would be taken.
    pub fn ahead(&self, direction: Direction) -> impl Iterator<Item = &Step> {
        if direction == Direction::Undo { &self.done } else { &self.undone }.iter().rev().map(Arc::as_ref)
    }

    /// Oldest first.
    pub fn labels(&self) -> Vec<&str> {
        self.done.iter().chain(self.undone.iter().rev()).map(|step| step.label.as_str()).collect()
    }

    pub fn steps_done(&self) -> usize {
        self.done.len()
    }

    pub fn last_taken(&self) -> Option<&Step> {
        self.ahead(if self.has_just_undone { Direction::Redo } else { Direction::Undo }).next()
    }

    /// Equal whenever the level is back where it was.
    pub fn state(&self) -> u64 {
        self.done.last().map_or(0, |step| step.state)
    }
}

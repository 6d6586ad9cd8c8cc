//! Undo and redo. A step is kept as the changes that would take it the other way.

use std::sync::Arc;

use crate::level::{Changes, Conflict};

pub(super) struct Step {
    pub label: String,
    pub changes: Changes,
    /// If it changes the level's conflicts: the list that is not in the level now.
    pub conflicts: Option<Arc<[Conflict]>>,
    /// Names the state that the step leads to when done.
    state: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

#[derive(Default)]
pub(super) struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    states_made: u64,
    has_just_undone: bool,
}

impl History {
    /// `changes` have just been applied.
    pub fn record(&mut self, label: String, changes: Changes, conflicts: Option<Arc<[Conflict]>>) {
        self.states_made += 1;
        self.has_just_undone = false;
        self.undone.clear();
        self.done.push(Step { label, changes, conflicts, state: self.states_made });
    }

    /// Moves one step, and returns it with the changes that are now to be applied.
    pub fn step(&mut self, direction: Direction) -> Option<&mut Step> {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.done, &mut self.undone),
            Direction::Redo => (&mut self.undone, &mut self.done),
        };
        let mut step = from.pop()?;
        self.has_just_undone = direction == Direction::Undo;
        step.changes.invert();
        to.push(step);
        to.last_mut()
    }

    pub fn next_label(&self, direction: Direction) -> Option<&str> {
        if direction == Direction::Undo { &self.done } else { &self.undone }.last().map(|step| step.label.as_str())
    }

    pub fn labels(&self) -> (Vec<&str>, usize) {
        (self.done.iter().chain(self.undone.iter().rev()).map(|step| step.label.as_str()).collect(), self.done.len())
    }

    pub fn steps_done(&self) -> usize {
        self.done.len()
    }

    pub fn last_changes(&self) -> Option<&Changes> {
        if self.has_just_undone { &self.undone } else { &self.done }.last().map(|step| &step.changes)
    }

    /// Equal whenever the level is back where it was.
    pub fn state(&self) -> u64 {
        self.done.last().map_or(0, |step| step.state)
    }
}

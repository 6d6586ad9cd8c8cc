//! Telling large commands from small ones before they are planned or applied.

use super::{Direction, Document, Preview};
use crate::grid::Cell;
use crate::plan::Command;

/// From this weight on, work can take longer than a frame.
pub const HEAVY: usize = 10_000;

impl Document {
    /// How many pieces undoing or redoing so many steps removes and adds.
    pub fn weight_of_steps(&self, direction: Direction, steps: usize) -> usize {
        self.history.ahead(direction).take(steps).map(|step| step.weight(&self.level)).sum()
    }

    /// The same for committing a preview that is complete, with what it refuses.
    pub fn weight_of_commit(&self, preview: &Preview) -> usize {
        match preview.plan.command() {
            Command::Undo => self.weight_of_steps(Direction::Undo, 1),
            Command::Redo => self.weight_of_steps(Direction::Redo, 1),
            _ => preview.plan.draft().weight(&self.level) + preview.plan.verdicts().refused.len(),
        }
    }

    /// Roughly how many pieces or cells a command has to judge.
    pub fn weight_of(&self, command: &Command) -> usize {
        let area = |from: Cell, to: Cell| {
            (from.x.abs_diff(to.x) as usize + 1).saturating_mul(from.z.abs_diff(to.z) as usize + 1)
        };
        match command {
            Command::Transform(it) => it.targets.len(),
            Command::Reshape(it) => it.targets.len(),
            Command::Tilt(it) => it.targets.len(),
            Command::Delete(it) => it.targets.len(),
            Command::EditMany(it) => it.targets.len(),
            Command::Paste(it) => {
                let blueprint = self.level.catalog().blueprints().iter().find(|known| Some(known.id) == it.blueprint);
                it.group.as_deref().or(blueprint.map(|it| &it.group)).map_or(0, |group| group.pieces.len())
            }
            Command::Fill(it) => area(it.from, it.to),
            Command::Clear(it) => area(it.from, it.to),
            Command::Room(it) => area(it.from, it.to),
            Command::Scatter(it) => area(it.from, it.to),
            Command::Sculpt(it) => area(it.from, it.to),
            Command::ReplaceAll(_) | Command::PieceLayer(_) => self.level.piece_count(),
            _ => 1,
        }
    }
}

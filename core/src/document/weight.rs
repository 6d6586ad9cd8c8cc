//! Telling large commands from small ones before they are planned.

use super::Document;
use crate::grid::Cell;
use crate::plan::Command;

impl Document {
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

//! Undo and redo within the tile set editor. The level's history knows nothing of definitions.

use gridwright_core::catalog::TileSetSpec;
use gridwright_core::document::Direction;

pub(super) struct History {
    versions: Vec<TileSetSpec>,
    current: usize,
}

impl History {
    pub fn new(spec: TileSetSpec) -> Self {
        Self { versions: vec![spec], current: 0 }
    }

    /// Makes one step of whatever changed since the last.
    pub fn record(&mut self, spec: &TileSetSpec) {
        if self.versions[self.current] != *spec {
            self.current += 1;
            self.versions.splice(self.current.., [spec.clone()]);
        }
    }

    pub fn neighbour(&self, direction: Direction) -> Option<usize> {
        match direction {
            Direction::Undo => self.current.checked_sub(1),
            Direction::Redo => Some(self.current + 1).filter(|&next| next < self.versions.len()),
        }
    }

    pub fn step(&mut self, direction: Direction) -> Option<TileSetSpec> {
        self.current = self.neighbour(direction)?;
        Some(self.versions[self.current].clone())
    }
}

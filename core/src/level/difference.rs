//! Changes found by comparing levels or by adding edits up, and the conflicts that a merge leaves.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Changes, Level, Piece, PieceId, Settings, TerrainChange, TerrainChanges};
use crate::catalog::Catalog;
use crate::grid::{Cell, Grid};
use crate::progress::counted;

/// What two sides of a merge disagree on. It stays in the level, and in its file, until it is settled.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    pub message: String,
    /// What to call our side and theirs.
    pub sides: [String; 2],
    /// From our version to theirs. Empty for a fault of the level as a whole.
    pub changes: Changes,
}

/// Changes, with the level's new list of conflicts if that changes too.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Patch {
    pub changes: Changes,
    pub conflicts: Option<Arc<[Conflict]>>,
}

impl Patch {
    pub fn between(old: &Level, new: &Level) -> Self {
        let conflicts = (old.conflicts != new.conflicts).then(|| new.conflicts.clone());
        Self { changes: Changes::between(old, new), conflicts }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.conflicts.is_none()
    }
}

impl Changes {
    /// What makes `old` into `new`, in order of id.
    pub fn between(old: &Level, new: &Level) -> Self {
        let only_in = |one: &Level, other: &Level| {
            let mut pieces: Vec<Piece> = counted("Comparing pieces", one.piece_count(), one.pieces())
                .filter(|piece| other.pieces.get(piece.id) != Some(piece))
                .cloned()
                .collect();
            pieces.sort_unstable_by_key(|piece| piece.id);
            pieces
        };
        Self {
            removed: only_in(old, new),
            added: only_in(new, old),
            terrain: TerrainChanges::of_stores(&old.terrain, &new.terrain),
            settings: (old.settings != new.settings).then(|| Box::new((old.settings.clone(), new.settings.clone()))),
        }
    }

    /// Changes that know only the cells that they name, so they are for merging into a level and not for applying.
    pub(crate) fn loose<'a>(
        pieces: impl IntoIterator<Item = [Option<&'a Piece>; 2]>,
        cells: impl IntoIterator<Item = TerrainChange>,
        settings: Option<(Settings, Settings)>,
    ) -> Self {
        let settings = settings.filter(|(before, after)| before != after).map(Box::new);
        let mut changes = Self { terrain: TerrainChanges::of_cells(cells), settings, ..Self::default() };
        for [before, after] in pieces.into_iter().filter(|[before, after]| before != after) {
            changes.removed.extend(before.cloned());
            changes.added.extend(after.cloned());
        }
        changes
    }

    /// What a run of edits comes to. The result is for merging into a level and for showing.
    pub fn sum<'a>(edits: impl IntoIterator<Item = &'a Self>) -> Self {
        let (mut pieces, mut cells, mut settings) = (BTreeMap::new(), BTreeMap::new(), None);
        for edit in edits {
            for (id, pair) in edit.by_id() {
                pieces.entry(id).or_insert(pair)[1] = pair[1];
            }
            for change in edit.terrain.iter() {
                cells.entry((change.layer, change.cell)).or_insert(change).after = change.after;
            }
            if let Some((before, after)) = edit.settings.as_deref() {
                settings.get_or_insert((before, after)).1 = after;
            }
        }
        let settings = settings.map(|(before, after)| (before.clone(), after.clone()));
        Self::loose(pieces.into_values(), cells.into_values(), settings)
    }

    /// Each piece that is touched, before and after.
    pub fn by_id(&self) -> BTreeMap<PieceId, [Option<&Piece>; 2]> {
        let mut pairs: BTreeMap<_, _> = self.removed.iter().map(|piece| (piece.id, [Some(piece), None])).collect();
        self.added.iter().for_each(|piece| pairs.entry(piece.id).or_default()[1] = Some(piece));
        pairs
    }

    /// Before and after, as levels that hold nothing but what is touched. This is how changes are written down.
    pub(crate) fn sides(&self, catalog: &Arc<Catalog>) -> [Level; 2] {
        let (before, after) = self.settings.as_deref().cloned().unwrap_or_default();
        let [old, new] = TerrainChanges::stores(self.terrain.iter());
        [(before, &self.removed, old), (after, &self.added, new)]
            .map(|(settings, pieces, terrain)| Level::from_parts(catalog.clone(), settings, pieces.clone(), terrain))
    }

    /// A cell and storey where they happen.
    pub fn place(&self, grid: &Grid) -> Option<(Cell, i16)> {
        let piece = self.added.first().or(self.removed.first());
        piece.map(|piece| (piece.slot.cell(grid), piece.storey)).or(self.terrain.first().map(|change| (change.cell, 0)))
    }
}

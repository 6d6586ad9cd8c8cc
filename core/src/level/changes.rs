//! An edit as a value that can be inverted, so doing and undoing are one code path.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{Indexed, LOOK_AHEAD, Level, Piece, Placed, Settings, TerrainChanges};
use crate::grid::Region;
use crate::progress::Stage;

/// A changed piece is in both lists, under one id.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes {
    pub removed: Vec<Piece>,
    pub added: Vec<Piece>,
    pub terrain: TerrainChanges,
    /// Before and after.
    pub settings: Option<Box<(Settings, Settings)>>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.added.is_empty() && self.terrain.is_empty() && self.settings.is_none()
    }

    /// How many pieces they remove and add.
    pub fn weight(&self) -> usize {
        self.removed.len() + self.added.len()
    }

    pub fn invert(&mut self) {
        std::mem::swap(&mut self.removed, &mut self.added);
        self.terrain.invert();
        if let Some((before, after)) = self.settings.as_deref_mut() {
            std::mem::swap(before, after);
        }
    }
}

/// Where a level has changed, for whatever is derived from it.
#[derive(Clone, Debug, Default)]
pub struct Dirty {
    /// The definitions or settings changed, so anything may have.
    pub everything: bool,
    /// By storey.
    pub pieces: BTreeMap<i16, Region>,
    /// Painted or laid, on any layer.
    pub terrain: Region,
    /// A piece with a role came or went, so rooms may differ.
    pub roles: bool,
    /// Those of the pieces that came or went. Others with these names can be anywhere.
    pub names: FxHashSet<String>,
}

impl Dirty {
    pub fn everything() -> Self {
        Self { everything: true, roles: true, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        !self.everything && self.pieces.is_empty() && self.terrain.is_empty()
    }

    pub fn absorb(&mut self, other: &Self) {
        self.everything |= other.everything;
        self.roles |= other.roles;
        self.names.extend(other.names.iter().cloned());
        self.terrain.add_grown(&other.terrain, 0);
        for (&storey, region) in &other.pieces {
            self.pieces.entry(storey).or_default().add_grown(region, 0);
        }
    }

    fn mark(&mut self, placed: Placed) {
        placed.each_claim(|claim| self.pieces.entry(claim.storey).or_default().add(claim.cell));
        self.names.extend(placed.name().map(str::to_owned));
        self.roles |= placed.def.spec.role.is_some();
        if placed.def.spec.terrain.is_some() {
            placed.covered().into_iter().for_each(|cell| self.terrain.add(cell));
        }
    }
}

impl Level {
    fn insert_all(&mut self, pieces: &[Piece], mut visit: impl FnMut(Placed)) {
        self.pieces.reserve(pieces.len());
        let stage = Stage::of_pieces("Adding pieces", pieces.len());
        for pieces in pieces.chunks(LOOK_AHEAD) {
            stage.advance(pieces.len());
            self.pieces.bring_near(pieces.iter().map(|piece| piece.id));
            for piece in pieces {
                let def = self.catalog.piece_or_placeholder(piece.def, piece.slot.kind());
                visit(Placed { piece, def, grid: &self.grid });
                self.pieces.insert(piece.clone(), def, &self.grid);
            }
        }
    }

    /// Adds pieces by making their index its own, and putting those that it had into that.
    pub(crate) fn take_over(&mut self, Indexed(added): Indexed, dirty: &mut Dirty) {
        dirty.roles = true;
        dirty.names.extend(added.names().cloned());
        for (chunk, storey) in added.places.chunks() {
            dirty.pieces.entry(storey).or_default().add_rect(chunk.rect());
            if self.catalog.has_laid_terrain() {
                dirty.terrain.add_rect(chunk.rect());
            }
        }
        let kept = std::mem::replace(&mut self.pieces, added).into_pieces();
        self.insert_all(&kept, |_| {});
    }

    /// The changes must have been made against this level as it now is.
    pub(crate) fn apply(&mut self, changes: &Changes) -> Dirty {
        let mut dirty = Dirty::default();
        let stage = Stage::of_pieces("Removing pieces", changes.removed.len());
        for pieces in changes.removed.chunks(LOOK_AHEAD) {
            stage.advance(pieces.len());
            self.pieces.bring_near(pieces.iter().map(|piece| piece.id));
            for piece in pieces {
                dirty.mark(self.view().placed(piece));
                self.pieces.remove(piece.id, &self.catalog, &self.grid);
            }
        }
        self.insert_all(&changes.added, |piece| dirty.mark(piece));
        changes.terrain.apply(&mut self.terrain, &mut dirty.terrain);
        if let Some((before, after)) = changes.settings.as_deref() {
            let shown =
                |level: &Self| level.view().layers().into_iter().filter(|it| !it.hidden).map(|it| it.id).collect();
            let was_shown: Vec<_> = shown(self);
            self.settings = after.clone();
            if was_shown != shown(self) {
                let laid =
                    self.pieces.places.chunks().filter(|&(_, storey)| storey == 0 && self.catalog.has_laid_terrain());
                let chunks = self.terrain.chunks().map(|(_, chunk)| chunk).chain(laid.map(|(chunk, _)| chunk));
                chunks.for_each(|chunk| dirty.terrain.add_rect(chunk.rect()));
            }
            dirty.roles = true;
            dirty.everything = !before.judges_like(after);
            if before.grid != after.grid {
                self.reindex();
            }
        }
        dirty
    }
}

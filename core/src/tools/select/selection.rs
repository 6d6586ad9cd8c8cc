//! A set of pieces, and what is worked out from it once.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use ustr::Ustr;

use crate::fit::body_of;
use crate::grid::ChunkPos;
use crate::level::{PieceId, Placed, View};
use crate::model::Aabb;
use crate::plan::Targets;

/// It never changes, so a copy costs nothing. It is made anew whenever the level changes.
#[derive(Clone, Default)]
pub struct Selection {
    ids: Arc<FxHashSet<PieceId>>,
    targets: Arc<OnceLock<Targets>>,
    summary: Arc<OnceLock<Summary>>,
    version: u64,
}

pub struct Summary {
    pub bounds: Aabb,
    /// Around its pieces in each chunk and storey, for outlining more than can be drawn one by one.
    pub boxes: Vec<Aabb>,
    /// By definition.
    pub counts: BTreeMap<Ustr, usize>,
    pub is_all_free: bool,
    pub storeys: (i16, i16),
}

impl FromIterator<PieceId> for Selection {
    fn from_iter<I: IntoIterator<Item = PieceId>>(ids: I) -> Self {
        Self::sharing(Arc::new(ids.into_iter().collect()), Arc::default())
    }
}

impl Selection {
    fn sharing(ids: Arc<FxHashSet<PieceId>>, targets: Arc<OnceLock<Targets>>) -> Self {
        static VERSIONS: AtomicU64 = AtomicU64::new(1);
        Self { ids, targets, summary: Arc::default(), version: VERSIONS.fetch_add(1, Ordering::Relaxed) }
    }

    /// For a level that has changed: without the pieces that are gone, hidden or locked.
    pub(super) fn surviving(&self, view: View) -> Self {
        let survives = |id: &PieceId| view.piece(*id).is_some_and(|piece| view.is_within_reach(&piece));
        match self.ids.iter().all(survives) {
            true => Self::sharing(self.ids.clone(), self.targets.clone()),
            false => self.ids().filter(survives).collect(),
        }
    }

    /// Differs between any two selections.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    pub fn contains(&self, id: PieceId) -> bool {
        self.ids.contains(&id)
    }

    /// In no fixed order.
    pub fn ids(&self) -> impl Iterator<Item = PieceId> + '_ {
        self.ids.iter().copied()
    }

    pub fn pieces<'a>(&self, view: View<'a>) -> impl Iterator<Item = Placed<'a>> {
        self.ids().filter_map(move |id| view.piece(id))
    }

    pub fn only<'a>(&self, view: View<'a>) -> Option<Placed<'a>> {
        self.pieces(view).next().filter(|_| self.len() == 1)
    }

    pub fn targets(&self) -> Targets {
        self.targets.get_or_init(|| self.ids().map(|id| id.to_string()).collect::<Vec<_>>().into()).clone()
    }

    pub fn summary(&self, view: View) -> &Summary {
        self.summary.get_or_init(|| {
            let (mut boxes, mut counts) = (FxHashMap::default(), ustr::UstrMap::default());
            let (mut is_all_free, mut storeys) = (!self.is_empty(), (i16::MAX, i16::MIN));
            for piece in self.pieces(view) {
                let around = boxes.entry((ChunkPos::of(piece.anchor()), piece.storey)).or_insert(Aabb::EMPTY);
                *around = around.union(body_of(view, piece).bounds());
                *counts.entry(piece.piece.def).or_default() += 1;
                is_all_free &= piece.slot.point().is_some();
                storeys = (storeys.0.min(piece.storey), storeys.1.max(piece.storey));
            }
            let boxes: Vec<Aabb> = boxes.into_values().collect();
            let bounds = boxes.iter().copied().fold(Aabb::EMPTY, Aabb::union);
            Summary { bounds, boxes, counts: counts.into_iter().collect(), is_all_free, storeys }
        })
    }
}

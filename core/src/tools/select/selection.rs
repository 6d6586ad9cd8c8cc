//! A set of pieces, and what is worked out from it once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use ustr::Ustr;

use super::{Combine, Query, SharedField, shared_fields};
use crate::fit::body_of;
use crate::grid::ChunkPos;
use crate::level::{PieceId, Placed, View};
use crate::model::Aabb;
use crate::plan::{Context, Targets};
use crate::progress::{Stage, counted};

const PIECES_PER_TASK: usize = 8192;

/// It never changes, so a copy costs nothing. It is made anew whenever the level changes.
#[derive(Clone, Default)]
pub struct Selection {
    ids: Arc<FxHashSet<PieceId>>,
    summary: Arc<OnceLock<Summary>>,
    version: u64,
}

type Numbers = [Option<f32>; 5];

pub struct Summary {
    pub bounds: Aabb,
    /// Around its pieces in each chunk and storey, for outlining more than can be drawn one by one.
    pub boxes: Vec<Aabb>,
    /// By definition.
    pub counts: BTreeMap<Ustr, usize>,
    pub layers: BTreeSet<Ustr>,
    pub fields: Vec<SharedField>,
    pub is_all_free: bool,
    /// The x, y, z, yaw and scale that its free pieces agree on.
    pub numbers: Numbers,
    pub storeys: (i16, i16),
}

impl FromIterator<PieceId> for Selection {
    fn from_iter<I: IntoIterator<Item = PieceId>>(ids: I) -> Self {
        Self::sharing(Arc::new(ids.into_iter().collect()))
    }
}

impl Selection {
    fn sharing(ids: Arc<FxHashSet<PieceId>>) -> Self {
        static VERSIONS: AtomicU64 = AtomicU64::new(1);
        Self { ids, summary: Arc::default(), version: VERSIONS.fetch_add(1, Ordering::Relaxed) }
    }

    /// For a level that has changed: without the pieces that are gone, hidden or locked.
    pub(super) fn surviving(&self, view: View) -> Self {
        let surviving = self.shared_out(view, |piece| view.is_within_reach(&piece).then_some(piece.id));
        if surviving.len() == self.len() { Self::sharing(self.ids.clone()) } else { surviving.into_iter().collect() }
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

    /// A small selection stays on the caller's thread, which then never waits for a busy pool.
    fn shared_out<'a, T: Send>(&self, view: View<'a>, take: impl Fn(Placed<'a>) -> Option<T> + Sync) -> Vec<T> {
        let ids = Vec::from_iter(self.ids());
        let stage = Stage::of_pieces("Finding pieces", ids.len());
        ids.par_chunks(PIECES_PER_TASK)
            .inspect(|ids| stage.advance(ids.len()))
            .flat_map_iter(|ids| view.pieces(ids).filter_map(&take))
            .collect()
    }

    pub fn pieces<'a>(&self, view: View<'a>) -> impl Iterator<Item = Placed<'a>> {
        self.ids().filter_map(move |id| view.piece(id))
    }

    pub fn only<'a>(&self, view: View<'a>) -> Option<Placed<'a>> {
        self.pieces(view).next().filter(|_| self.len() == 1)
    }

    pub fn targets(&self) -> Targets {
        Targets::Ids(self.ids.clone())
    }

    pub fn summary(&self, view: View) -> &Summary {
        self.summary.get_or_init(|| {
            // Where a piece stands depends on its neighbours, which are in the cache when taken in the store's order.
            let mut pieces = self.shared_out(view, Some);
            pieces.sort_unstable_by_key(|piece| std::ptr::from_ref(piece.piece));
            let stage = Stage::of_pieces("Measuring the selection", pieces.len());
            let shares = pieces.par_chunks(PIECES_PER_TASK).inspect(|pieces| stage.advance(pieces.len()));
            let tally = shares.fold(Tally::default, |tally, pieces| {
                pieces.iter().fold(tally, |tally, &piece| tally.with(view, piece))
            });
            let Tally { boxes, counts, with_fields, numbers } = tally.reduce(Tally::default, Tally::joined);
            let storeys = boxes.keys().fold((i16::MAX, i16::MIN), |(low, high), it| (low.min(it.1), high.max(it.1)));
            let is_all_free = !counts.is_empty() && counts.keys().all(|kind| kind.is_free);
            let layers = counts.keys().map(|kind| kind.layer).collect();
            let boxes: Vec<Aabb> = boxes.into_values().collect();
            let bounds = boxes.iter().copied().fold(Aabb::EMPTY, Aabb::union);
            let numbers = numbers.unwrap_or_default();
            let fields = shared_fields(view.pieces(&with_fields));
            let mut summary =
                Summary { bounds, boxes, counts: BTreeMap::new(), layers, fields, is_all_free, numbers, storeys };
            counts.into_iter().for_each(|(kind, count)| *summary.counts.entry(kind.def).or_default() += count);
            summary
        })
    }

    /// With others put in its place, added or taken away. Hidden and locked pieces are passed over.
    pub fn combined(&self, view: View, ids: impl IntoIterator<Item = PieceId>, combine: Combine) -> Self {
        let ids = Vec::from_iter(ids);
        let pieces = counted("Selecting pieces", ids.len(), view.pieces(&ids));
        let ids = pieces.filter(|piece| view.is_within_reach(piece)).map(|piece| piece.id);
        match combine {
            Combine::Replace => ids.collect(),
            Combine::Add => self.ids().chain(ids).collect(),
            Combine::Subtract => {
                let dropped: Self = ids.collect();
                self.ids().filter(|&id| !dropped.contains(id)).collect()
            }
        }
    }

    /// With what a query finds, starting from itself or else from `pointed_at`.
    pub fn expanded(&self, context: Context, query: Query, storey: i16, pointed_at: Option<PieceId>) -> Self {
        let view = context.level.view();
        let fallback = pointed_at.filter(|_| self.is_empty() && query != Query::Others);
        let seeds: Vec<Placed> = self.pieces(view).chain(fallback.and_then(|id| view.piece(id))).collect();
        let combine = if matches!(query, Query::Others | Query::Storey) { Combine::Replace } else { Combine::Add };
        self.combined(view, query.run(context, &seeds, storey), combine)
    }
}

/// One core's share of a summary.
#[derive(Default)]
struct Tally {
    boxes: FxHashMap<(ChunkPos, i16), Aabb>,
    counts: FxHashMap<Kind, usize>,
    with_fields: Vec<PieceId>,
    numbers: Option<Numbers>,
}

#[derive(PartialEq, Eq, Hash)]
struct Kind {
    def: Ustr,
    layer: Ustr,
    is_free: bool,
}

impl Tally {
    fn with<'a>(mut self, view: View<'a>, piece: Placed<'a>) -> Self {
        self.add_box((ChunkPos::of(piece.anchor()), piece.storey), body_of(view, piece).bounds());
        let kind = Kind { def: piece.piece.def, layer: piece.layer(), is_free: piece.slot.point().is_some() };
        *self.counts.entry(kind).or_default() += 1;
        self.agree(piece.slot.point().map(|at| [at.x, at.y, at.z, piece.yaw, piece.scale()].map(Some)));
        self.with_fields.extend((piece.def.spec.open_fields || !piece.def.spec.fields.is_empty()).then_some(piece.id));
        self
    }

    fn joined(mut self, other: Self) -> Self {
        self.agree(other.numbers);
        self.with_fields.extend(other.with_fields);
        other.boxes.into_iter().for_each(|(key, bounds)| self.add_box(key, bounds));
        other.counts.into_iter().for_each(|(key, count)| *self.counts.entry(key).or_default() += count);
        self
    }

    fn agree(&mut self, other: Option<Numbers>) {
        let shared = |a: Numbers, b: Numbers| std::array::from_fn(|index| a[index].filter(|_| a[index] == b[index]));
        self.numbers = self.numbers.into_iter().chain(other).reduce(shared);
    }

    fn add_box(&mut self, key: (ChunkPos, i16), bounds: Aabb) {
        self.boxes.entry(key).and_modify(|around| *around = around.union(bounds)).or_insert(bounds);
    }
}

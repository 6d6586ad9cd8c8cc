//! The problems of pieces, kept in the order in which they are listed, so that listing them sorts nothing.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Code, Problem, Refusal};
use crate::level::{PieceId, Placed, SortKey};

#[derive(Clone, Default)]
pub(super) struct PieceProblems {
    keys: FxHashMap<PieceId, SortKey>,
    in_order: BTreeMap<SortKey, Vec<Arc<Problem>>>,
    counts: BTreeMap<Code, usize>,
}

impl PieceProblems {
    pub fn len(&self) -> usize {
        self.counts.values().sum()
    }

    /// Some may be 0.
    pub fn counts(&self) -> &BTreeMap<Code, usize> {
        &self.counts
    }

    pub fn after(&self, piece: Option<PieceId>) -> impl Iterator<Item = &Arc<Problem>> {
        let start = piece.and_then(|id| self.keys.get(&id)).map_or(Bound::Unbounded, Bound::Excluded);
        self.in_order.range((start, Bound::Unbounded)).flat_map(|(_, problems)| problems)
    }

    pub fn of(&self, id: PieceId) -> impl Iterator<Item = &Refusal> {
        self.keys.get(&id).into_iter().flat_map(|key| &self.in_order[key]).map(|problem| &problem.refusal)
    }

    pub fn set(&mut self, piece: Placed, refusals: Vec<Refusal>) {
        if refusals.is_empty() {
            return self.remove(piece.id);
        }
        let (key, problem) = (piece.sort_key(piece.grid), |refusal| Problem { piece: Some(piece.id), refusal });
        if self.in_order.get(&key).is_none_or(|old| old.iter().map(|problem| &problem.refusal).ne(&refusals)) {
            self.remove(piece.id);
            refusals.iter().for_each(|refusal| *self.counts.entry(refusal.code()).or_default() += 1);
            self.keys.insert(piece.id, key);
            self.in_order.insert(key, refusals.into_iter().map(problem).map(Arc::new).collect());
        }
    }

    pub fn remove(&mut self, id: PieceId) {
        if !self.keys.is_empty()
            && let Some(problems) = self.keys.remove(&id).and_then(|key| self.in_order.remove(&key))
        {
            problems.iter().for_each(|problem| *self.counts.entry(problem.refusal.code()).or_default() -= 1);
        }
    }
}

//! The problems of pieces, kept in the order in which they are listed, so that listing them sorts nothing.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Problem, Refusal};
use crate::level::{PieceId, Placed, SortKey};

#[derive(Clone, Default)]
pub(super) struct PieceProblems {
    keys: FxHashMap<PieceId, SortKey>,
    in_order: BTreeMap<SortKey, Vec<Arc<Problem>>>,
    count: usize,
}

impl PieceProblems {
    pub fn len(&self) -> usize {
        self.count
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Problem>> {
        self.in_order.values().flatten()
    }

    pub fn of(&self, id: PieceId) -> impl Iterator<Item = &Refusal> {
        self.keys.get(&id).into_iter().flat_map(|key| &self.in_order[key]).map(|problem| &problem.refusal)
    }

    pub fn set(&mut self, piece: Placed, refusals: Vec<Refusal>) {
        self.remove(piece.id);
        if !refusals.is_empty() {
            let (key, problem) = (piece.sort_key(piece.grid), |refusal| Problem { piece: Some(piece.id), refusal });
            self.count += refusals.len();
            self.keys.insert(piece.id, key);
            self.in_order.insert(key, refusals.into_iter().map(problem).map(Arc::new).collect());
        }
    }

    pub fn remove(&mut self, id: PieceId) {
        if self.count > 0
            && let Some(problems) = self.keys.remove(&id).and_then(|key| self.in_order.remove(&key))
        {
            self.count -= problems.len();
        }
    }
}

//! The pieces that a command acts on.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Shared;
use crate::level::{PieceId, Placed};
use crate::plan::{Context, refusal};
use crate::progress::counted;
use crate::rules::{Code, Refusal};

/// Written as a list of names or ids. A copy costs nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum Targets {
    /// Each is a name or, failing that, an id.
    Words(Shared<Vec<String>>),
    Ids(Arc<FxHashSet<PieceId>>),
}

impl Default for Targets {
    fn default() -> Self {
        Self::Words(Shared::default())
    }
}

impl From<Vec<String>> for Targets {
    fn from(words: Vec<String>) -> Self {
        Self::Words(words.into())
    }
}

impl Targets {
    pub fn len(&self) -> usize {
        match self {
            Self::Words(words) => words.len(),
            Self::Ids(ids) => ids.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each once, in the order of files.
    pub(in crate::plan) fn resolve<'a>(&self, context: Context<'a>) -> Result<Vec<Placed<'a>>, Box<Refusal>> {
        let (view, mut pieces) = (context.level.view(), Vec::with_capacity(self.len()));
        match self {
            _ if self.is_empty() => return Err(refusal(Code::UnknownTarget, "No pieces are given in `targets`")),
            Self::Words(words) => words.iter().try_for_each(|word| context.target(word).map(|it| pieces.push(it)))?,
            Self::Ids(ids) => {
                pieces.extend(counted("Finding pieces", ids.len(), view.pieces(&Vec::from_iter(ids.iter().copied()))));
                if pieces.len() < ids.len() {
                    ids.iter().try_for_each(|id| context.target(&id.to_string()).map(drop))?;
                }
            }
        }
        pieces.sort_by_cached_key(|piece| piece.sort_key(piece.grid));
        pieces.dedup_by_key(|piece| piece.id);
        Ok(pieces)
    }
}

impl Serialize for Targets {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Words(words) => words.serialize(serializer),
            Self::Ids(ids) => ids.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Targets {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Shared::deserialize(deserializer).map(Self::Words)
    }
}

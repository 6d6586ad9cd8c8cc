//! Rules that a program adds to those in kit files.

use std::sync::Arc;

use super::Refusal;
use crate::level::{Placed, TerrainChange, View};

/// Asked about every piece that is placed, moved or listed for problems.
pub trait PieceRule: Send + Sync {
    /// `piece` may or may not be in `view`, so tell it from others by id.
    fn check(&self, view: View, piece: Placed) -> Option<Refusal>;

    /// How many cells around a piece the rule looks, so that edits that far away have it judged again.
    fn reach(&self) -> i32 {
        0
    }
}

/// Asked about every cell that is painted, erased or sculpted.
pub trait TerrainRule: Send + Sync {
    fn check(&self, view: View, change: &TerrainChange) -> Option<Refusal>;
}

#[derive(Clone, Default)]
pub struct CustomRules {
    pub pieces: Vec<Arc<dyn PieceRule>>,
    pub terrain: Vec<Arc<dyn TerrainRule>>,
}

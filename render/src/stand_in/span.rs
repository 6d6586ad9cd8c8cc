//! Which columns a stand-in has, and which of them lie over its neighbours.

use glam::{IVec2, Vec2, Vec3Swizzles};

use crate::Bounds;

/// A rectangle of columns, counted from the world's origin. It is never empty.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Span {
    pub first: IVec2,
    pub end: IVec2,
}

impl Span {
    /// It begins and ends on a multiple of `multiple` columns, and leaves out up to `slack` columns on each side to
    /// do so.
    pub fn covering(bounds: &Bounds, column_width: f32, slack: f32, multiple: i32) -> Self {
        let in_multiples = |metres: Vec2, inward: f32| (metres / column_width + inward) / multiple as f32;
        let first = in_multiples(bounds.min.xz(), slack).floor().as_ivec2();
        let end = in_multiples(bounds.max.xz(), -slack).ceil().as_ivec2();
        Self { first: first * multiple, end: end.max(first + 1) * multiple }
    }

    pub fn union(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), end: self.end.max(other.end) }
    }
}

//! The ways of finding pieces to select.

use rustc_hash::FxHashSet;

use crate::fit::body_of;
use crate::grid::Rect;
use crate::level::{PieceId, Placed, View};
use crate::model::Aabb;
use crate::plan::Context;

/// Pieces this many metres apart still count as connected.
const GAP: f32 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    All,
    /// All but the seeds.
    Others,
    Storey,
    /// The rooms that the seeds are in, with their walls and contents.
    Room,
    /// Every piece of the seeds' definitions.
    Same,
    /// What touches the seeds, and what touches that.
    Connected,
}

impl Query {
    pub(super) fn run(self, context: Context, seeds: &[Placed], storey: i16) -> Vec<PieceId> {
        let (level, view) = (context.level, context.level.view());
        let matching = |test: &dyn Fn(&crate::level::Piece) -> bool| {
            level.pieces().filter(|piece| test(piece)).map(|piece| piece.id).collect()
        };
        match self {
            Self::All => matching(&|_| true),
            Self::Storey => matching(&|piece| piece.storey == storey),
            Self::Others => {
                let ids: FxHashSet<_> = seeds.iter().map(|seed| seed.id).collect();
                matching(&|piece| !ids.contains(&piece.id))
            }
            Self::Same => {
                let defs: FxHashSet<_> = seeds.iter().map(|seed| seed.piece.def).collect();
                matching(&|piece| defs.contains(&piece.def))
            }
            Self::Room => {
                let mut seen = FxHashSet::default();
                let room_of = |seed: &Placed| {
                    seed.covered().iter().find_map(|&cell| context.judge().rooms.area_at(cell, seed.storey))
                };
                let mut found = Vec::new();
                for room in seeds.iter().filter_map(room_of).filter(|room| seen.insert(room.key())) {
                    found.extend(room.cells().flat_map(|cell| view.touching(cell, room.storey)).map(|it| it.id));
                }
                found
            }
            Self::Connected => connected(view, seeds),
        }
    }
}

fn connected(view: View, seeds: &[Placed]) -> Vec<PieceId> {
    let mut found: FxHashSet<PieceId> = seeds.iter().map(|seed| seed.id).collect();
    let mut open: Vec<Placed> = found.iter().filter_map(|&id| view.piece(id)).collect();
    while let Some(piece) = open.pop() {
        let Aabb { min, max } = body_of(view, piece).bounds();
        let around = piece.extent().grown(1);
        for other in view.within_where(around, |_, other| !found.contains(&other.id) && !view.is_hidden(other)) {
            let theirs = body_of(view, other).bounds();
            if (min - GAP).cmple(theirs.max).all() && theirs.min.cmple(max + GAP).all() {
                found.insert(other.id);
                open.push(other);
            }
        }
    }
    found.into_iter().collect()
}

/// The pieces in or on the border of a rectangle, on one storey or on all.
pub(super) fn in_box(view: View, rect: Rect, storey: Option<i16>) -> Vec<PieceId> {
    let claimed = rect.intersections();
    let near = view.within_where(claimed, |_, piece| storey.is_none_or(|storey| storey == piece.storey));
    let touches = |piece: &Placed| {
        let mut touches = false;
        piece.each_claim(|claim| touches |= claim.part.touches(claim.cell, rect));
        touches
    };
    near.into_iter().filter(touches).map(|piece| piece.id).collect()
}

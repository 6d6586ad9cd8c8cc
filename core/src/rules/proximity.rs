//! `Near`, `Apart` and `Indoors`: rules about a piece's surroundings, which do not hold it up.

use smallvec::SmallVec;

use super::{Reason, Refusal};
use crate::catalog::Proximity;
use crate::grid::{Cell, Rect};
use crate::level::{Placed, View};
use crate::rooms::Rooms;

/// The other pieces of those families within reach of a cell. Pieces on grid lines count from their nearer cell.
fn around<'a>(view: View<'a>, piece: Placed<'a>, cell: Cell, rule: &Proximity) -> impl Iterator<Item = Placed<'a>> {
    let range = Rect::of(cell).grown(rule.within);
    let claims = range
        .intersections()
        .cells()
        .flat_map(move |at| view.claims_on(at, piece.storey).filter(move |(part, _)| part.touches(at, range)));
    claims
        .map(move |(_, other)| view.placed(other))
        .filter(move |other| other.id != piece.id && rule.families.contains(&other.def.family))
}

pub(super) fn check_near<'a>(view: View<'a>, piece: Placed<'a>, rule: &Proximity, refusals: &mut Vec<Refusal>) {
    let mut far = piece.covered();
    far.retain(|cell| around(view, piece, *cell, rule).next().is_none());
    if !far.is_empty() {
        refusals.push(Refusal::of(piece, Reason::TooFar(rule.clone())).at_cells(far));
    }
}

pub(super) fn check_apart<'a>(view: View<'a>, piece: Placed<'a>, rule: &Proximity, refusals: &mut Vec<Refusal>) {
    let nearest = |cell| Some((cell, around(view, piece, cell, rule).min_by_key(|other| other.id)?));
    let close: SmallVec<(Cell, Placed), 2> = piece.covered().into_iter().filter_map(nearest).collect();
    if let Some((_, other)) = close.first() {
        let refusal = Refusal::of(piece, Reason::TooClose { other: other.title(), within: rule.within });
        refusals.push(
            refusal.at_cells(close.iter().map(|(cell, _)| *cell)).blaming(close.iter().map(|(_, other)| other.id)),
        );
    }
}

pub(super) fn check_indoors(rooms: Rooms, piece: Placed, refusals: &mut Vec<Refusal>) {
    let room_of = |cell| rooms.room_at(cell, piece.storey).map(|room| room.key());
    let covered = piece.covered();
    let first_room = covered.iter().find_map(|&cell| room_of(cell));
    let mut elsewhere =
        covered.iter().copied().filter(|&cell| first_room.is_none() || room_of(cell) != first_room).peekable();
    if elsewhere.peek().is_some() {
        let reason = if first_room.is_some() { Reason::AcrossRooms } else { Reason::NotIndoors };
        refusals.push(Refusal::of(piece, reason).at_cells(elsewhere));
    }
}

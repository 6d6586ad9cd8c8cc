//! Ids and names for copies, with the links and joints among them following.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::fit::snap;
use crate::level::{Piece, PieceId, View};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ids {
    Fresh,
    /// So that links to what was cut find it again when it is pasted.
    KeptIfFree,
}

pub(super) fn renew(view: View, pieces: &mut [Piece], ids: Ids) {
    let (mut new_ids, mut taken) = (FxHashMap::default(), FxHashSet::default());
    for piece in pieces.iter_mut() {
        let keeps = ids == Ids::KeptIfFree && piece.id != PieceId(0) && view.piece(piece.id).is_none();
        let mut id = if keeps && !taken.contains(&piece.id) { piece.id } else { piece.natural_id() };
        while view.piece(id).is_some() || !taken.insert(id) {
            id = id.next();
        }
        new_ids.insert(std::mem::replace(&mut piece.id, id), id);
    }
    let follow = |id: PieceId| new_ids.get(&id).copied().or(view.piece(id).map(|_| id));
    let mut names = Names::default();
    for piece in pieces.iter_mut().filter(|piece| piece.has_details()) {
        let shares_name = view.placed(piece).def.flat().is_some();
        piece.edit_details(|details| {
            details.name = details.name.take().map(|name| if shares_name { name } else { names.free(view, name) });
            details.layer = details.layer.filter(|id| view.piece_layer(id).is_some_and(|layer| layer.id == *id));
            details.joint = details.joint.and_then(|it| Some(crate::level::Joint { owner: follow(it.owner)?, ..it }));
            for value in details.fields.values_mut() {
                value.edit_links(&mut |link| {
                    *link = link.parse().ok().and_then(follow).map(|id| id.to_string()).unwrap_or_default()
                });
            }
        });
    }
}

/// Lets go of sockets that stayed behind, and takes any that are near.
pub(super) fn rejoin(view: View, pieces: &mut [Piece]) {
    if pieces.iter().any(|piece| piece.details().joint.is_some()) {
        let inside: FxHashSet<PieceId> = pieces.iter().map(|piece| piece.id).collect();
        let is_parted = |piece: &&mut Piece| piece.details().joint.is_some_and(|joint| !inside.contains(&joint.owner));
        for piece in pieces.iter_mut().filter(is_parted).filter(|piece| piece.validate(view.grid()).is_ok()) {
            snap(view, piece);
        }
    }
}

/// Hands out names that no piece has: "door", "door_2", "door_3".
#[derive(Default)]
pub(super) struct Names {
    given: FxHashSet<String>,
    last_numbers: FxHashMap<String, usize>,
}

impl Names {
    pub fn free(&mut self, view: View, wanted: String) -> String {
        let numbered = wanted.rsplit_once('_').filter(|(_, number)| number.parse::<usize>().is_ok());
        let (stem, mut name) = (numbered.map_or(&*wanted, |(stem, _)| stem), wanted.clone());
        while view.named(&name).next().is_some() || !self.given.insert(name.clone()) {
            let number = self.last_numbers.entry(stem.to_owned()).or_insert(1);
            *number += 1;
            name = format!("{stem}_{number}");
        }
        name
    }
}

//! Carrying changes onto a level that may have moved on since they were made.

use std::collections::BTreeMap;

use super::diff::{of_pieces, of_settings};
use super::{FieldChange, PieceChange, Side, Sides};
use crate::catalog::own_field;
use crate::grid::ChunkPos;
use crate::level::{Changes, Conflict, Draft, Level, Part, Piece, TerrainChange};

const BOTH: [Side; 2] = [Side::Ours, Side::Theirs];

/// `ours` with their changes, and where both changed the same thing.
pub(super) fn rebase(ours: &Level, theirs: &Changes, sides: Sides) -> (Level, Vec<Conflict>) {
    let mut work = Rebase { ours, sides, draft: Draft::default(), conflicts: Vec::new() };
    let mut twins = Vec::new();
    for (id, [base, theirs]) in theirs.by_id() {
        twins.extend(work.piece(base, ours.view().piece(id).map(|placed| placed.piece), theirs));
    }
    for mut twin in twins {
        while work.draft.over(ours).piece(twin.id).is_some() {
            twin.id = twin.id.next();
        }
        work.draft.add(ours, twin);
    }
    work.terrain(theirs);
    if let Some((base, theirs)) = theirs.settings.as_deref() {
        let merged = BOTH.map(|side| side.settings([base, ours.settings(), theirs]));
        work.draft.set_settings(merged[sides.winner as usize].clone());
        if merged[0] != merged[1] {
            let message = format!("The level's settings: {}", work.clash(&of_settings(&merged[0], &merged[1])));
            work.conflicts.push(sides.conflict(message, Changes::loose([], [], Some(merged.into()))));
        }
    }
    let mut merged = ours.clone();
    merged.apply(&work.draft.into_changes(ours));
    (merged, work.conflicts)
}

/// Whether the piece has been written into the level's map already, which gave it another id. A copy that lies on its
/// original has that one's source, and does not count.
fn has_as_object(level: &Level, piece: &Piece) -> bool {
    fn looks(piece: &Piece) -> impl PartialEq {
        let is_own = |name: &str| [own_field::SOURCE, own_field::ORDER].contains(&name);
        let fields: Vec<_> = piece.details().fields.iter().filter(|(name, _)| !is_own(name)).collect();
        (piece.def, piece.slot, piece.yaw, piece.scales(), piece.name(), fields)
    }
    let source = |piece: &Piece| piece.details().fields.get(own_field::SOURCE).cloned();
    let mut there = level.view().at(piece.slot.cell(level.grid()), piece.storey, Part::Free);
    there
        .any(|other| source(&other).is_some_and(|own| Some(own) != source(piece)) && looks(other.piece) == looks(piece))
}

struct Rebase<'a> {
    ours: &'a Level,
    sides: Sides<'a>,
    draft: Draft,
    conflicts: Vec<Conflict>,
}

impl Rebase<'_> {
    /// Returns a piece that needs another id: both sides placed one in the same slot, and one has moved since.
    fn piece(&mut self, base: Option<&Piece>, ours: Option<&Piece>, theirs: Option<&Piece>) -> Option<Piece> {
        let [our_name, their_name] = self.sides.names;
        let (versions, cause) = match (base, ours, theirs) {
            _ if ours == theirs => return None,
            (None, None, Some(theirs)) if has_as_object(self.ours, theirs) => return None,
            (Some(base), _, None) if ours == Some(base) => {
                self.draft.remove(self.ours, base.id);
                return None;
            }
            (_, _, Some(theirs)) if ours == base => {
                self.draft.replace(self.ours, theirs.clone());
                return None;
            }
            (None, Some(ours), Some(theirs))
                if (ours.slot.canonical(), ours.storey, ours.lift)
                    != (theirs.slot.canonical(), theirs.storey, theirs.lift) =>
            {
                let mut both = [ours, theirs];
                both.sort_by_key(|piece| (piece.natural_id() != piece.id, piece.natural_id()));
                self.draft.replace(self.ours, both[0].clone());
                return Some(both[1].clone());
            }
            (_, Some(ours), Some(theirs)) => {
                let merged = match base {
                    Some(base) => BOTH.map(|side| side.piece([base, ours, theirs])),
                    None => [ours.clone(), theirs.clone()],
                };
                self.draft.replace(self.ours, merged[self.sides.winner as usize].clone());
                if merged[0] == merged[1] {
                    return None;
                }
                let cause = self.clash(&of_pieces(&merged[0], &merged[1]));
                (merged.map(Some), cause)
            }
            (_, None, _) => ([None, theirs.cloned()], format!("removed in {our_name}, changed in {their_name}")),
            (_, _, None) => ([ours.cloned(), None], format!("changed in {our_name}, removed in {their_name}")),
        };
        let message = format!("{}: {cause}", PieceChange::of(ours.or(theirs)?));
        let changes = Changes::loose([versions.each_ref().map(Option::as_ref)], [], None);
        self.conflicts.push(self.sides.conflict(message, changes));
        None
    }

    /// The cells that clash in one chunk of one layer are one conflict.
    fn terrain(&mut self, theirs: &Changes) {
        let mut clashes = BTreeMap::<_, Vec<_>>::new();
        for TerrainChange { layer, cell, before, after } in theirs.terrain.iter() {
            let merged = BOTH.map(|side| side.cell([before, self.ours.terrain().get(layer, cell), after]));
            self.draft.set_terrain(self.ours, layer, cell, merged[self.sides.winner as usize]);
            if merged[0] != merged[1] {
                let change = TerrainChange { layer, cell, before: merged[0], after: merged[1] };
                clashes.entry((layer, ChunkPos::of(cell))).or_default().push(change);
            }
        }
        let [ours, theirs] = self.sides.names;
        for ((layer, _), cells) in clashes {
            let more = if cells.len() > 1 { format!(" and {} more", cells.len() - 1) } else { String::new() };
            let message = format!("Terrain on {layer} at {}{more}: changed in both {ours} and {theirs}", cells[0].cell);
            self.conflicts.push(self.sides.conflict(message, Changes::loose([], cells, None)));
        }
    }

    fn clash(&self, fields: &[FieldChange]) -> String {
        let [ours, theirs] = self.sides.names;
        let describe = |change: &FieldChange| {
            let [a, b] = [&change.before, &change.after].map(|value| value.as_deref().unwrap_or("not set"));
            format!("{} is {a} in {ours} and {b} in {theirs}", change.field)
        };
        fields.iter().map(describe).collect::<Vec<_>>().join("; ")
    }
}

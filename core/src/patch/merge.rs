//! Three-way merges, and settling what they leave.

use super::Side;
use super::rebase::rebase;
use super::validate::{Key, Theirs, new_problems};
use crate::level::{Changes, Conflict, Draft, Level, Patch};

/// How a merge names its two sides and treats their conflicts.
#[derive(Clone, Copy, Debug)]
pub struct Sides<'a> {
    /// What messages call our side and theirs.
    pub names: [&'a str; 2],
    /// Whose value stands until a conflict is settled.
    pub winner: Side,
}

impl Sides<'_> {
    /// "ours" and "theirs", with our values standing.
    pub const PLAIN: Sides<'static> = Sides { names: ["ours", "theirs"], winner: Side::Ours };

    pub(super) fn conflict(self, message: String, changes: Changes) -> Conflict {
        Conflict { message, sides: self.names.map(str::to_owned), changes }
    }
}

/// Both sides' changes to `base`. What they disagree on is in the result's [`Level::conflicts`], with both versions.
pub fn merge(base: &Level, ours: &Level, theirs: &Level, sides: Sides) -> Level {
    let (mut merged, mut found) = rebase(ours, &Changes::between(base, theirs), sides);
    found.extend(new_problems(&merged, ours, Theirs::Level(theirs), sides));
    let [base, ours, theirs] = [base, ours, theirs].map(Level::conflicts);
    let unsettled = ours.iter().filter(|conflict| theirs.contains(conflict) || !base.contains(conflict));
    let brought = theirs.iter().filter(|conflict| !ours.contains(conflict) && !base.contains(conflict));
    merged.set_conflicts(unsettled.chain(brought).cloned().chain(found).collect());
    merged
}

/// Merges a patch into a level, with no need of the level that it was made to. With `known_problems`, any other
/// problem that it brings is a conflict; without, the result is not judged.
pub fn replay(level: &Level, patch: &Patch, known_problems: Option<&[Key]>, sides: Sides) -> Level {
    let (mut merged, mut found) = rebase(level, &patch.changes, sides);
    if let Some(known) = known_problems.filter(|_| !patch.changes.is_empty()) {
        found.extend(new_problems(&merged, level, Theirs::Changes(&patch.changes, known), sides));
    }
    let kept = patch.conflicts.as_deref().unwrap_or(level.conflicts());
    merged.set_conflicts(kept.iter().cloned().chain(found).collect());
    merged
}

/// What gives one side its way in some of the level's conflicts, and takes them off the list.
pub fn settle(level: &Level, which: std::ops::Range<usize>, side: Side) -> Patch {
    let (mut draft, mut left) = (Draft::default(), level.conflicts().to_vec());
    let end = which.end.min(left.len());
    for Conflict { mut changes, .. } in left.drain(which.start.min(end)..end) {
        if side == Side::Ours {
            changes.invert();
        }
        changes.removed.iter().for_each(|piece| draft.remove(level, piece.id));
        changes.added.into_iter().for_each(|piece| draft.replace(level, piece));
        changes.terrain.iter().for_each(|change| draft.set_terrain(level, change.layer, change.cell, change.after));
        if let Some((other, chosen)) = changes.settings.as_deref() {
            draft.set_settings(Side::Theirs.settings([other, draft.over(level).settings(), chosen]));
        }
    }
    Patch { changes: draft.into_changes(level), conflicts: Some(left.into()) }
}

//! Finding the pieces that an edit would leave without what holds them up.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Findings, Judge, attachment, each_rule, has_rule};
use crate::catalog::{Def, Mount, Rule};
use crate::grid::{Axis, Region};
use crate::level::{Piece, Placed, View};
use crate::progress::counted;

/// Without a rule that says otherwise, no piece is judged by anything more than this many cells from its claims.
pub const NEIGHBOURHOOD: i32 = 2;

/// Whether it is held from afar, by what is in its row or column.
pub(super) fn spans<'a>(view: View<'a>, def: &'a Def) -> bool {
    matches!(def.spec.mount, Mount::Ridge(_)) || has_rule(view, def, |rule| matches!(rule, Rule::Spanning(_)))
}

impl<'a> Judge<'a> {
    /// For its attachment and then each rule that holds it up, whether that fails.
    fn failing_holds(self, piece: Placed<'a>) -> SmallVec<bool, 8> {
        let mut found = Findings::default();
        attachment::check(self.view, piece, &mut found);
        let mut failing = SmallVec::from([!found.refusals.is_empty()]);
        each_rule(self.view, piece.def, &mut |rule, source| {
            if rule.holds_up() {
                found.refusals.clear();
                self.check_from(rule, source, piece, &mut found);
                failing.push(!found.refusals.is_empty());
            }
        });
        failing
    }

    /// Whether a change to the ground could strand the piece.
    pub fn needs_ground(self, piece: &Piece) -> bool {
        has_rule(self.view, self.view.placed(piece).def, |rule| matches!(rule, Rule::Ground(_) | Rule::Contact(_)))
    }

    /// The pieces that count this one among their holders, in order of id.
    pub fn held_by(self, holder: Placed<'a>) -> Vec<Placed<'a>> {
        let mut held = self.view.within(holder.extent().grown(NEIGHBOURHOOD.max(self.view.level().reach() + 1)));
        held.retain(|&other| self.holders(other).iter().any(|theirs| theirs.id == holder.id));
        held.sort_unstable_by_key(|piece| piece.id);
        held
    }

    /// Whether the piece has a hold in the level that it lacks in this judge's draft. One that the draft itself
    /// placed counts as having had them all.
    pub fn is_stranded(self, piece: Placed<'a>) -> bool {
        let after = self.failing_holds(piece);
        if !after.contains(&true) {
            return false;
        }
        let level = self.view.level().view();
        level.piece(piece.id).filter(|old| old.piece.def == piece.piece.def).is_none_or(|old| {
            let before = Judge { view: level, ..self }.failing_holds(old);
            before.iter().zip(after).any(|(&failed, fails)| fails && !failed)
        })
    }

    /// The pieces that the draft strands, in order of id, given where it took something away.
    pub fn stranded(self, vacated: &Region) -> Vec<Placed<'a>> {
        let view = self.view;
        let mut suspects: Vec<Placed> =
            vacated.grown(NEIGHBOURHOOD).rects().flat_map(|rect| view.within(rect)).collect();
        if let reach @ 2.. = view.level().reach() {
            for axis in Axis::ALL {
                let mut in_line = Region::default();
                in_line.add_in_line(vacated, axis, reach);
                suspects.extend(in_line.rects().flat_map(|rect| view.within_of(rect, |def| spans(view, def))));
            }
        }
        let mut seen = FxHashSet::default();
        let suspects = counted("Finding dependants", suspects.len(), suspects.into_iter());
        let mut stranded: Vec<_> = suspects.filter(|&piece| seen.insert(piece.id) && self.is_stranded(piece)).collect();
        stranded.sort_unstable_by_key(|piece| piece.id);
        stranded
    }
}

/// "Wall (4), Bed and 3 more".
pub fn name_list<'a>(pieces: impl IntoIterator<Item = Placed<'a>>) -> String {
    const SHOWN: usize = 3;
    let mut counts = BTreeMap::<&str, usize>::new();
    pieces.into_iter().for_each(|piece| *counts.entry(piece.title().as_str()).or_default() += 1);
    let named =
        |(name, count): (&&str, &usize)| if *count == 1 { (*name).to_owned() } else { format!("{name} ({count})") };
    let mut names: Vec<String> = counts.iter().take(SHOWN).map(named).collect();
    if let more @ 1.. = counts.values().skip(SHOWN).sum::<usize>() {
        names.push(format!("{more} more"));
    }
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

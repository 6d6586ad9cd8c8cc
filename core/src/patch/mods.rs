//! Making mods, and stacking them on a base that may be newer than they are.

use std::collections::BTreeSet;
use std::fmt;

use super::validate::problem_keys;
use super::{Side, Sides, merge, replay};
use crate::level::{Changes, Level, Patch};
use crate::store::Mod;

/// `base_path` is what the mod calls its base, from its own folder.
pub fn make_mod(base: &Level, edited: &Level, base_path: String) -> Mod {
    let mut known = problem_keys(edited);
    if !known.is_empty() {
        known = &known - &problem_keys(base);
    }
    Mod { base: base_path, patch: Patch::between(base, edited), known_problems: known.into_iter().collect() }
}

/// Something in a mod that did not apply cleanly.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Misfit {
    #[serde(rename = "mod")]
    pub name: String,
    /// The earlier mods that it collides with. Empty if it is the base that it no longer fits.
    pub collides_with: Vec<String>,
    pub message: String,
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.collides_with.as_slice() {
            [] => write!(f, "{} no longer fits: {}", self.name, self.message),
            others => write!(f, "{} collides with {}: {}", self.name, others.join(" and "), self.message),
        }
    }
}

/// A base with mods on it. Where two set one value, the later has its way.
pub struct Stack<'a> {
    base: &'a Level,
    applied: Vec<(String, Changes)>,
    /// Each misfit is also one of its conflicts.
    pub level: Level,
    pub misfits: Vec<Misfit>,
}

impl<'a> Stack<'a> {
    /// The base with no mod yet.
    pub fn on(base: &'a Level) -> Self {
        Self { base, applied: Vec::new(), level: base.clone(), misfits: Vec::new() }
    }

    /// The mod is first fitted to the base alone, which tells what the base broke from what another mod did.
    pub fn push(&mut self, name: &str, added: &Mod) {
        let sides = |ours| Sides { names: [ours, name], winner: Side::Theirs };
        let misfit =
            |collides_with, message: &String| Misfit { name: name.into(), collides_with, message: message.clone() };
        let alone = replay(self.base, &added.patch, Some(&added.known_problems), sides("the base"));
        let unfit = alone.conflicts().iter().filter(|conflict| !self.base.conflicts().contains(conflict));
        self.misfits.extend(unfit.map(|conflict| misfit(Vec::new(), &conflict.message)));
        let changes = Changes::between(self.base, &alone);
        if self.applied.is_empty() {
            self.level = alone;
        } else {
            let stacked = merge(self.base, &self.level, &alone, sides("the earlier mods"));
            let is_new =
                |conflict: &&_| !self.level.conflicts().contains(conflict) && !alone.conflicts().contains(conflict);
            for conflict in stacked.conflicts().iter().filter(is_new) {
                // A fault of the level as a whole is owed to them all.
                let is_party = |earlier: &Changes| conflict.changes.is_empty() || overlap(earlier, &conflict.changes);
                let parties =
                    self.applied.iter().filter(|(_, earlier)| is_party(earlier)).map(|(name, _)| name.clone());
                self.misfits.push(misfit(parties.collect(), &conflict.message));
            }
            self.level = stacked;
        }
        self.applied.push((name.into(), changes));
    }
}

fn overlap(large: &Changes, small: &Changes) -> bool {
    let (ids, cells) = (small.by_id(), small.terrain.iter().map(|it| (it.layer, it.cell)).collect::<BTreeSet<_>>());
    (large.settings.is_some() && small.settings.is_some())
        || large.removed.iter().chain(&large.added).any(|piece| ids.contains_key(&piece.id))
        || (!cells.is_empty() && large.terrain.iter().any(|it| cells.contains(&(it.layer, it.cell))))
}

//! Comparing, merging and mods.

use super::Action;

pub(super) const ACTIONS: &[Action] = &[];

//! Comparing, settling conflicts and editing mods in the window.

mod banners;
mod compare;
mod conflicts;
mod mods;

pub(crate) use banners::show_banners;
pub(crate) use compare::{compare_with_base, compare_with_file, compare_with_last_save};
pub(crate) use conflicts::show_conflicts;
pub(crate) use mods::edit_as_mod;

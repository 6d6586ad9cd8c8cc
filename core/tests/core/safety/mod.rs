//! Recovery, comparing, merging and mods.

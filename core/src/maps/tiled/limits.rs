//! What a map may hold, well above real use.

pub(super) const NESTING: usize = 100;
pub(super) const ELEMENTS: usize = 4_000_000;
pub(super) const LAYERS: usize = 4096;
/// Tile sets and templates together.
pub(super) const FILES: usize = 4096;
/// Over all layers. Compressed data is never expanded past its layer's size, so this bounds that too.
pub(super) const CELLS: u64 = 1 << 27;
/// Blocks of 32 × 32 cells that the layers touch.
pub(super) const CHUNKS: u64 = 1 << 18;
/// Cells under objects, each counted once for every object over it.
pub(super) const OBJECT_CELLS: u64 = 1 << 24;
pub(super) const SIDE_FILE_BYTES: u64 = 64 << 20;

pub(super) fn past(what: &str, limit: impl std::fmt::Display) -> String {
    format!("it has more than the limit of {limit} {what}")
}

//! What a stand-in is of, and which of its levels a view can do with.

use std::sync::Arc;

use glam::Vec3Swizzles;

use crate::batches::Batches;
use crate::view::View;
use crate::{Bounds, Detail, Quality};

/// Columns any wider than the last level's would brighten a town of thin walls by a fifth.
pub(super) const LEVELS: usize = 4;
const MOST_COLUMNS_ACROSS_A_CHUNK: f32 = 40.0;
const MOST_COLUMNS_ACROSS_A_BLOCK: f32 = 160.0;
/// Beyond this many columns from the origin, an `f32` cannot tell a column's samples apart.
const FARTHEST_COLUMN: f32 = 4e6;
/// No more than this is as cheap as its stand-in.
const CHEAP_TRIANGLES: usize = 128;

#[derive(Clone)]
pub(crate) struct Subject {
    pub bounds: Bounds,
    pub(super) chunks: Vec<Arc<Batches>>,
    /// That of level 0. It is a cell times a power of two, so that neighbours agree on where columns lie.
    pub(super) column_width: f32,
    is_block: bool,
    triangles: usize,
}

fn column_width(bounds: &Bounds, most_across: f32, at_least: f32, unit: f32) -> f32 {
    // A hair over the limit, as terrain is, does not double the width.
    let least = (bounds.size().xz().max_element() / (most_across * 1.001)).max(at_least);
    (least / unit).log2().ceil().exp2() * unit
}

impl Subject {
    pub fn of_chunk(batches: &Arc<Batches>, cell_width: f32) -> Self {
        // A chunk with few instances is small, and must not become a stand-in while they are still large on screen.
        let (bounds, at_least) = (batches.bounds, batches.instance_size.clamp(0.05, 0.9));
        let column_width = column_width(&bounds, MOST_COLUMNS_ACROSS_A_CHUNK, at_least, cell_width);
        let (chunks, triangles) = (vec![batches.clone()], batches.triangles);
        Self { bounds, chunks, column_width, is_block: false, triangles }
    }

    /// `None` if there are none.
    pub fn of_block<'a>(parts: impl Iterator<Item = &'a Self> + Clone) -> Option<Self> {
        let bounds = Bounds::enclosing(parts.clone().map(|part| part.bounds));
        let widest = parts.clone().map(|part| part.column_width).reduce(f32::max)?;
        Some(Self {
            bounds,
            column_width: column_width(&bounds, MOST_COLUMNS_ACROSS_A_BLOCK, widest, widest),
            is_block: true,
            triangles: parts.clone().map(|part| part.triangles).sum(),
            chunks: parts.flat_map(|part| part.chunks.iter().cloned()).collect(),
        })
    }

    /// The level of stand-in that would do in this view, if any.
    pub fn level_for(&self, view: &View) -> Option<usize> {
        let finest_level = match (view.frame.quality, self.is_block) {
            (Quality::High, false) => return None,
            (Quality::Low, true) => 2,
            _ => 0,
        };
        let (bounds, width) = (&self.bounds, self.column_width);
        let allowed = view.column_tolerance() * view.metres_per_pixel(bounds) / width;
        let is_far = allowed >= (1 << finest_level) as f32;
        let is_precise = bounds.min.abs().max(bounds.max.abs()).max_element() / width < FARTHEST_COLUMN;
        let pays = view.frame.detail == Detail::Adaptive && self.triangles > CHEAP_TRIANGLES;
        (is_far && pays && is_precise).then(|| (allowed.log2() as usize).min(LEVELS - 1))
    }
}

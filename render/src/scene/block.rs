//! Neighbouring chunks, which are culled together and, from far enough, share one stand-in. That keeps the number of
//! draws in proportion to the screen and not to the level.
//!
//! At high quality a block is drawn whole: a graphics card spends less on the extra triangles than the
//! processor would on a draw for each mesh of each chunk.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::ChunkKey;
use super::far::Far;
use crate::batches::Batches;
use crate::resources::Resources;
use crate::stand_in::{StandIn, Subject};
use crate::view::View;

/// A block is two to this power chunks across.
const SHIFT: i32 = 2;

pub(super) struct Chunk {
    pub batches: Arc<Batches>,
    pub far: Far,
    pub is_ground: bool,
}

/// It is never empty.
pub(super) struct Block {
    pub chunks: BTreeMap<ChunkKey, Chunk>,
    pub far: Far,
    /// Whether its stand-in, though too coarse, is drawn because some of its chunks are still without theirs.
    pub is_filling_in: bool,
    /// Made when a frame first has time to, and dropped while a stand-in will do.
    pub merged: OnceLock<Option<Batches>>,
}

impl Block {
    pub fn key_for(chunk: ChunkKey) -> ChunkKey {
        ChunkKey { x: chunk.x >> SHIFT, z: chunk.z >> SHIFT, ..chunk }
    }

    /// `old` with one chunk replaced or removed. The stand-ins serve until new ones are ready.
    pub fn with(
        old: Option<Self>,
        key: ChunkKey,
        batches: Option<Batches>,
        is_ground: bool,
        cell_width: f32,
    ) -> Option<Self> {
        let (mut chunks, far) = old.map(|old| (old.chunks, Some(old.far))).unwrap_or_default();
        let before = chunks.remove(&key);
        if let Some(batches) = batches.map(Arc::new) {
            let far = Far::new(Subject::of_chunk(&batches, cell_width), before.map(|chunk| chunk.far));
            chunks.insert(key, Chunk { batches, far, is_ground });
        }
        let subject = Subject::of_block(chunks.values().map(|chunk| &chunk.far.subject))?;
        Some(Self { chunks, far: Far::new(subject, far), is_filling_in: false, merged: OnceLock::new() })
    }

    /// The instances of all its chunks.
    pub fn merged(&self, resources: &Resources) -> Option<&Batches> {
        let placed = || self.chunks.values().flat_map(|chunk| chunk.batches.placed());
        self.merged.get_or_init(|| Batches::new(resources, placed())).as_ref()
    }

    /// The stand-in that is drawn for all of it, with its level.
    pub fn stand_in(&self, view: &View) -> Option<(usize, &StandIn)> {
        self.far.subject.level_for(view).or(self.is_filling_in.then_some(0)).zip(self.far.stand_in())
    }
}

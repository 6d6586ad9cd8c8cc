//! Instances by chunk. A chunk is replaced whole, and reaches the GPU when it is first drawn: as instances when
//! near, as a stand-in when far.

mod block;
mod draws;
mod far;
mod flats;

use std::collections::BTreeMap;
use std::time::Instant;

use glam::Affine3A;

use block::Block;
pub(crate) use draws::DrawList;
pub use flats::Flat;
use flats::Flats;

use crate::batches::{Batches, GpuInstance};
use crate::draw::Draw;
use crate::resources::Resources;
use crate::view::View;
use crate::{Bounds, MeshId, Renderer};

/// Names a chunk. Where it lies follows from its instances, but those with close `x` and `z` should be neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ChunkKey {
    pub storey: i32,
    /// Tells apart chunks that share a place but change separately. Give the lower one the lower number.
    pub part: u32,
    pub x: i32,
    pub z: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance {
    pub mesh: MeshId,
    /// May mirror.
    pub world_from_mesh: Affine3A,
    /// Between coplanar surfaces the higher layer wins. Clamped to [`Self::MAX_LAYER`].
    pub layer: u8,
}

impl Instance {
    pub const MAX_LAYER: u8 = 7;
}

#[derive(Default)]
pub struct Scene {
    /// In metres, if not 1. Stand-ins of chunks that are set from then on meet exactly where those do.
    pub cell_width: Option<f32>,
    /// In key order, which is the bottom-up order that stand-ins blend in.
    blocks: BTreeMap<ChunkKey, Block>,
    flats: BTreeMap<ChunkKey, Flats>,
    /// Since when stand-ins have been awaited with none arriving.
    stalled_since: Option<Instant>,
}

impl Scene {
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces one chunk; no instances removes it. Instances of removed meshes, and those with a transform that is
    /// not finite, are left out.
    pub fn set_chunk(&mut self, renderer: &Renderer, key: ChunkKey, instances: &[Instance]) {
        self.set(renderer, key, instances, false);
    }

    /// The same, for surfaces that a grid at height 0 is drawn on, however they rise and fall.
    pub fn set_ground_chunk(&mut self, renderer: &Renderer, key: ChunkKey, instances: &[Instance]) {
        self.set(renderer, key, instances, true);
    }

    fn set(&mut self, renderer: &Renderer, key: ChunkKey, instances: &[Instance], is_ground: bool) {
        let placed = instances.iter().map(|instance| {
            let layer = instance.layer.min(Instance::MAX_LAYER);
            (instance.mesh, GpuInstance::new(&instance.world_from_mesh, [layer, 0, 0, 0]))
        });
        let (batches, of_block) = (Batches::new(&renderer.resources, placed), Block::key_for(key));
        if batches.is_some() || self.blocks.get(&of_block).is_some_and(|block| block.chunks.contains_key(&key)) {
            let (old, cell_width) = (self.blocks.remove(&of_block), self.cell_width.unwrap_or(1.0));
            let block = Block::with(old, key, batches, is_ground, cell_width);
            self.blocks.extend(block.map(|block| (of_block, block)));
        }
    }

    /// Replaces the flat pictures under this key, which are apart from its instances.
    pub fn set_flats(&mut self, renderer: &Renderer, key: ChunkKey, flats: &[Flat]) {
        match Flats::new(renderer.gpu(), &renderer.resources, flats) {
            Some(flats) => _ = self.flats.insert(key, flats),
            None => _ = self.flats.remove(&key),
        }
    }

    /// Of every storey; `None` when the scene is empty.
    pub fn bounds(&self) -> Option<Bounds> {
        let flats = self.flats.values().map(|flats| flats.bounds);
        Bounds::enclosing(self.blocks.values().map(|block| block.far.subject.bounds).chain(flats)).non_empty()
    }

    pub(crate) fn chunk_count(&self) -> usize {
        self.blocks.values().map(|block| block.chunks.len()).sum()
    }

    /// Those that no storey limit hides.
    fn shown_blocks(&self, view: &View) -> impl Iterator<Item = (&ChunkKey, &Block)> {
        self.blocks.iter().take_while(|(key, _)| view.shows_storey(key.storey))
    }

    /// Around each chunk that no storey limit hides.
    pub(crate) fn shown(&self, view: &View) -> impl Iterator<Item = Bounds> {
        self.shown_blocks(view).flat_map(|(_, block)| block.chunks.values()).map(|chunk| chunk.far.subject.bounds)
    }

    /// In the order in which they are blended.
    pub(crate) fn flat_draws<'a>(&'a self, resources: &'a Resources, view: &View) -> Vec<Draw<'a>> {
        let mut draws = Vec::new();
        let shown =
            self.flats.iter().filter(|(key, it)| view.shows_storey(key.storey) && view.frustum.touches(&it.bounds));
        shown.for_each(|(_, flats)| flats.draws(resources, view, &mut draws));
        draws.sort_by_key(|(order, _)| *order);
        draws.into_iter().map(|(_, draw)| draw).collect()
    }
}

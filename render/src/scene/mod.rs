//! Instances by chunk. A chunk is replaced whole, and reaches the GPU when it is first drawn: as instances when
//! near, as a stand-in when far.

mod batches;
mod draws;
mod flats;

use std::collections::BTreeMap;

use glam::Affine3A;
use rayon::prelude::*;

pub(crate) use batches::{Batches, GpuInstance};
pub(crate) use draws::{Draw, DrawList};
pub use flats::Flat;
use flats::Flats;

use crate::resources::Resources;
use crate::stand_in::{self, StandIn};
use crate::view::View;
use crate::{Bounds, Detail, Gpu, MeshId, Renderer};

/// Names a chunk. Only `storey` has a meaning here; where a chunk lies follows from its instances.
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

pub(crate) struct Chunk {
    pub batches: Batches,
    pub stand_in: Option<StandIn>,
    pub is_ground: bool,
}

impl Chunk {
    /// The level of stand-in that would do in this view, if any.
    fn stand_in_level(&self, view: &View) -> Option<usize> {
        (view.frame.detail == Detail::Adaptive).then(|| stand_in::level_for(&self.batches, view)).flatten()
    }
}

#[derive(Default)]
pub struct Scene {
    /// In key order, which is the bottom-up order that stand-ins blend in.
    chunks: BTreeMap<ChunkKey, Chunk>,
    flats: BTreeMap<ChunkKey, Flats>,
}

impl Scene {
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces one chunk; no instances removes it. Instances of removed meshes, and those with a transform that is
    /// not finite, are left out.
    pub fn set_chunk(&mut self, renderer: &Renderer, key: ChunkKey, instances: &[Instance]) {
        let placed = instances.iter().map(|instance| {
            let layer = instance.layer.min(Instance::MAX_LAYER);
            (instance.mesh, GpuInstance::new(&instance.world_from_mesh, [layer, 0, 0, 0]))
        });
        match Batches::new(&renderer.resources, placed) {
            Some(batches) => _ = self.chunks.insert(key, Chunk { batches, stand_in: None, is_ground: false }),
            None => self.remove_chunk(key),
        }
    }

    /// The same, for surfaces that a grid at height 0 is drawn on, however they rise and fall.
    pub fn set_ground_chunk(&mut self, renderer: &Renderer, key: ChunkKey, instances: &[Instance]) {
        self.set_chunk(renderer, key, instances);
        self.chunks.entry(key).and_modify(|chunk| chunk.is_ground = true);
    }

    /// Replaces the flat pictures under this key, which are apart from its instances.
    pub fn set_flats(&mut self, renderer: &Renderer, key: ChunkKey, flats: &[Flat]) {
        match Flats::new(renderer.gpu(), &renderer.resources, flats) {
            Some(flats) => _ = self.flats.insert(key, flats),
            None => _ = self.flats.remove(&key),
        }
    }

    pub fn remove_chunk(&mut self, key: ChunkKey) {
        self.chunks.remove(&key);
    }

    pub fn clear(&mut self) {
        self.chunks.clear();
        self.flats.clear();
    }

    /// Of every storey; `None` when the scene is empty.
    pub fn bounds(&self) -> Option<Bounds> {
        let flats = self.flats.values().map(|flats| flats.bounds);
        Bounds::enclosing(self.chunks.values().map(|chunk| chunk.batches.bounds).chain(flats)).non_empty()
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    /// The chunks that no storey limit hides.
    pub(crate) fn shown(&self, view: &View) -> impl Iterator<Item = &Chunk> {
        let highest = view.frame.highest_storey.unwrap_or(i32::MAX);
        self.chunks.iter().take_while(move |(key, _)| key.storey <= highest).map(|(_, chunk)| chunk)
    }

    /// In the order in which they are blended.
    pub(crate) fn flat_draws<'a>(&'a self, gpu: &Gpu, resources: &'a Resources, view: &View) -> Vec<Draw<'a>> {
        let (highest, mut draws) = (view.frame.highest_storey.unwrap_or(i32::MAX), Vec::new());
        let shown = self.flats.iter().filter(|(key, it)| key.storey <= highest && view.frustum.touches(&it.bounds));
        shown.for_each(|(_, flats)| flats.draws(gpu, resources, view, &mut draws));
        draws.sort_by_key(|(order, _)| *order);
        draws.into_iter().map(|(_, draw)| draw).collect()
    }

    /// Bakes, on every core, the stand-ins that `view` wants of the chunks whose bounds are `needed`.
    pub(crate) fn bake_stand_ins(
        &mut self,
        gpu: &Gpu,
        resources: &mut Resources,
        view: &View,
        needed: impl Fn(&Bounds) -> bool,
    ) {
        /// Bounds the memory held between baking and uploading.
        const CHUNKS_AT_ONCE: usize = 256;
        let highest = view.frame.highest_storey.unwrap_or(i32::MAX);
        let mut missing: Vec<(&mut Chunk, usize)> = (self.chunks.iter_mut())
            .filter(|(key, chunk)| key.storey <= highest && needed(&chunk.batches.bounds))
            .filter_map(|(_, chunk)| chunk.stand_in_level(view).map(|level| (chunk, level)))
            .filter(|(chunk, level)| chunk.stand_in.as_ref().is_none_or(|baked| baked.finest_level > *level))
            .collect();
        for round in missing.chunks_mut(CHUNKS_AT_ONCE) {
            let baked: Vec<_> = (round.par_iter())
                .with_min_len(8)
                .map_init(stand_in::Baker::default, |baker, (chunk, level)| {
                    baker.bake(&chunk.batches, *level, resources)
                })
                .collect();
            for ((chunk, _), baked) in round.iter_mut().zip(baked) {
                chunk.stand_in = Some(baked.upload(gpu, &mut resources.binder));
            }
        }
    }
}

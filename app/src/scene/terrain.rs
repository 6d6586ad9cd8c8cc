//! The terrain, meshed a chunk at a time. A preview is drawn as the terrain that it would make.

use std::collections::BTreeSet;
use std::time::Instant;

use glam::{Affine3A, Vec3};
use gridwright_core::grid::ChunkPos;
use gridwright_core::level::{Dirty, Level, View};
use gridwright_core::plan::Plan;
use gridwright_core::terrain::{FlatSite, Site, TerrainMesh, mesh_reach, terrain_chunks};
use gridwright_render::{ChunkKey, Instance, MeshId, Scene, Simplification};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{FlatScene, Graphics};

/// The highest depth layer that terrain uses. Pieces take the three above it.
pub(super) const TOP_LAYER: u8 = 4;
/// In cells: how far each stratum past the last depth layer is raised instead.
const STRATUM_LIFT: f32 = 0.004;
const CHUNKS_AT_ONCE: usize = 16;

#[derive(Default)]
pub(super) struct TerrainScene {
    stale: BTreeSet<ChunkPos>,
    previewed: Vec<ChunkPos>,
    drawn: FxHashMap<ChunkPos, Drawn>,
}

#[derive(Default)]
struct Drawn {
    /// That of the site it was made from. A long stroke is planned again at each step, and mostly comes out the same.
    fingerprint: Option<u64>,
    meshes: Vec<MeshId>,
}

impl TerrainScene {
    pub fn note(&mut self, level: &Level, dirty: &Dirty) {
        if dirty.everything {
            self.drawn.values_mut().for_each(|drawn| drawn.fingerprint = None);
            self.stale.extend(terrain_chunks(level).into_iter().chain(self.drawn.keys().copied()));
        }
        self.stale.extend(dirty.terrain.grown(mesh_reach(level.view())).chunks());
    }

    pub fn note_preview(&mut self, level: &Level, plan: Option<&Plan>) {
        self.stale.extend(self.previewed.drain(..));
        if let Some(plan) = plan {
            self.previewed.extend(plan.draft().terrain_region(level).grown(mesh_reach(level.view())).chunks());
        }
        self.stale.extend(&self.previewed);
    }

    pub fn is_current(&self) -> bool {
        self.stale.is_empty()
    }

    /// `view` has the preview over it.
    pub fn update(
        &mut self,
        view: View,
        scene: &mut Scene,
        flat: &mut FlatScene,
        graphics: &mut Graphics,
        deadline: Option<Instant>,
    ) {
        while !self.stale.is_empty() {
            let chunks: Vec<_> = std::iter::from_fn(|| self.stale.pop_first()).take(CHUNKS_AT_ONCE).collect();
            let remake = |&chunk: &ChunkPos| {
                let (site, flat) = (Site::read_solid(view, chunk), FlatSite::read(view, chunk));
                let (fingerprint, old) =
                    (site.fingerprint() ^ flat.fingerprint(), self.drawn.get(&chunk).and_then(|it| it.fingerprint));
                (old != Some(fingerprint)).then(|| (chunk, fingerprint, site.meshes(), flat.meshes()))
            };
            for (chunk, fingerprint, meshes, flats) in
                chunks.par_iter().with_min_len(4).filter_map(remake).collect::<Vec<_>>()
            {
                flats.iter().for_each(|tiles| _ = flat.add_tiles(view, chunk, tiles, graphics));
                flat.show(ChunkKey { storey: 0, part: 0, x: chunk.x, z: chunk.z }, scene, graphics);
                let lift = STRATUM_LIFT * view.grid().cell().min_element();
                let drawn =
                    Drawn { fingerprint: Some(fingerprint), meshes: show(chunk, &meshes, lift, scene, graphics) };
                let old = if meshes.is_empty() && flats.is_empty() {
                    self.drawn.remove(&chunk)
                } else {
                    self.drawn.insert(chunk, drawn)
                };
                old.into_iter().flat_map(|old| old.meshes).for_each(|mesh| graphics.renderer.remove_mesh(mesh));
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
    }
}

/// Returns the meshes that belong to this chunk alone.
fn show(chunk: ChunkPos, meshes: &[TerrainMesh], lift: f32, scene: &mut Scene, graphics: &mut Graphics) -> Vec<MeshId> {
    let (mut own, mut ground, mut over) = (Vec::new(), Vec::new(), Vec::new());
    for TerrainMesh { model, world_from_model, stratum, is_shared } in meshes {
        let mesh = if *is_shared { graphics.mesh(model) } else { graphics.upload(model, Simplification::Off) };
        own.extend(mesh.filter(|_| !is_shared));
        let layer = (*stratum).min(TOP_LAYER.into());
        let world_from_mesh =
            Affine3A::from_translation(Vec3::Y * lift * f32::from(stratum - layer)) * *world_from_model;
        let instance = mesh.map(|mesh| Instance { mesh, world_from_mesh, layer: layer as u8 });
        if *stratum == 0 { &mut ground } else { &mut over }.extend(instance);
    }
    let key = |part| ChunkKey { storey: 0, part, x: chunk.x, z: chunk.z };
    scene.set_ground_chunk(&graphics.renderer, key(0), &ground);
    scene.set_chunk(&graphics.renderer, key(1), &over);
    own
}

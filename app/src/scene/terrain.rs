//! The terrain, meshed a chunk at a time. A preview is drawn as the terrain that it would make.

use std::collections::BTreeSet;
use std::time::Instant;

use glam::{Affine3A, Vec3};
use gridwright_core::grid::ChunkPos;
use gridwright_core::level::{Dirty, Level, View};
use gridwright_core::model::Model;
use gridwright_core::plan::Plan;
use gridwright_core::terrain::{FlatMesh, FlatSite, Site, TerrainMesh, mesh_reach, terrain_chunks};
use gridwright_render::{Instance, MeshId, Scene, Sight, Simplification};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::far_tiles::{FarTiles, is_near, region_of};
use super::{FlatScene, Graphics, Part, is_past};

/// The highest depth layer that terrain uses. Pieces take the three above it.
pub(super) const TOP_LAYER: u8 = 4;
/// In cells: how far each stratum past the last depth layer is raised instead.
const STRATUM_LIFT: f32 = 0.004;
const CHUNKS_AT_ONCE: usize = 16;

#[derive(Default)]
pub(super) struct TerrainScene {
    stale: Queue,
    previewed: Vec<ChunkPos>,
    drawn: FxHashMap<ChunkPos, Drawn>,
    far_tiles: FarTiles,
    /// Without one, all flat terrain is far.
    sight: Option<Sight>,
}

/// Region by region, so that each region's far picture is made again as seldom as can be.
#[derive(Default)]
struct Queue(BTreeSet<(ChunkPos, ChunkPos)>);

impl Queue {
    fn extend(&mut self, chunks: impl Iterator<Item = ChunkPos>) {
        self.0.extend(chunks.map(|chunk| (region_of(chunk), chunk)));
    }
}

struct Drawn {
    /// That of the site it was made from. A long stroke is planned again at each step, and mostly comes out the same.
    fingerprint: Option<u64>,
    meshes: Vec<MeshId>,
    /// `None` if it has no flat layers.
    is_near: Option<bool>,
}

/// What is made of a chunk away from the GPU.
struct Meshed {
    chunk: ChunkPos,
    fingerprint: u64,
    solids: Vec<TerrainMesh>,
    flats: Vec<FlatMesh>,
    /// One for each of `flats`, if the chunk is near.
    tiles: Option<Vec<Model>>,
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
        self.stale.extend(self.previewed.iter().copied());
    }

    pub fn look(&mut self, view: View, sight: Sight, flat: &FlatScene) {
        if self.sight.as_ref() != Some(&sight) {
            let offset = flat.largest_offset();
            let has_crossed = |chunk, was_near| was_near != is_near(view, &sight, chunk, offset);
            let crossed =
                self.drawn.iter().filter(|(chunk, it)| it.is_near.is_some_and(|was| has_crossed(**chunk, was)));
            self.stale.extend(crossed.map(|(chunk, _)| *chunk));
            self.sight = Some(sight);
        }
    }

    pub fn is_current(&self) -> bool {
        self.stale.0.is_empty()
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
        let (offset, lift) = (flat.largest_offset(), STRATUM_LIFT * view.grid().cell().min_element());
        while !self.stale.0.is_empty() {
            let chunks: Vec<_> =
                std::iter::from_fn(|| Some(self.stale.0.pop_first()?.1)).take(CHUNKS_AT_ONCE).collect();
            let changed = chunks.par_iter().with_min_len(4).filter_map(|&chunk| self.remesh(view, chunk, offset));
            for Meshed { chunk, fingerprint, solids, flats, tiles } in changed.collect::<Vec<_>>() {
                for (layer, model) in flats.iter().zip(tiles.iter().flatten()) {
                    if let Some(mesh) = graphics.upload(model, Simplification::Off) {
                        flat.add_layer(view, layer.layer, chunk, mesh);
                    }
                }
                flat.show(Part::Ground.key(chunk, 0), scene, graphics);
                let is_near = (!flats.is_empty()).then_some(tiles.is_some());
                self.far_tiles.set(chunk, if tiles.is_some() { Vec::new() } else { flats });
                let meshes = show(chunk, &solids, lift, scene, graphics);
                let old = if solids.is_empty() && is_near.is_none() {
                    self.drawn.remove(&chunk)
                } else {
                    self.drawn.insert(chunk, Drawn { fingerprint: Some(fingerprint), meshes, is_near })
                };
                old.into_iter().flat_map(|old| old.meshes).for_each(|mesh| graphics.renderer.remove_mesh(mesh));
            }
            if is_past(deadline) {
                break;
            }
        }
        self.far_tiles.show(view, scene, flat, graphics);
    }

    /// `None` if it would be drawn as it is now.
    fn remesh(&self, view: View, chunk: ChunkPos, layer_offset: f32) -> Option<Meshed> {
        let (site, flat) = (Site::read_solid(view, chunk), FlatSite::read(view, chunk));
        let fingerprint = site.fingerprint() ^ flat.fingerprint();
        let is_near = self.sight.as_ref().is_some_and(|sight| is_near(view, sight, chunk, layer_offset));
        let is_same = |old: &Drawn| old.fingerprint == Some(fingerprint) && old.is_near != Some(!is_near);
        if self.drawn.get(&chunk).is_some_and(is_same) {
            return None;
        }
        let flats = flat.meshes();
        let tiles = is_near.then(|| flats.iter().map(FlatMesh::model).collect());
        Some(Meshed { chunk, fingerprint, solids: site.meshes(), flats, tiles })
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
    scene.set_ground_chunk(&graphics.renderer, Part::Ground.key(chunk, 0), &ground);
    scene.set_chunk(&graphics.renderer, Part::OverGround.key(chunk, 0), &over);
    own
}

//! The ground as one mesh a chunk. A preview is drawn as the ground that it would make.

use std::collections::BTreeSet;
use std::time::Instant;

use glam::{Affine3A, Vec3};
use gridwright_core::grid::ChunkPos;
use gridwright_core::level::{Dirty, Level, View, ground_layer};
use gridwright_core::plan::Plan;
use gridwright_core::terrain::{shown_terrain, triangles};
use gridwright_render::{ChunkKey, Instance, MeshId, MeshPart, Scene, Simplification};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Graphics;

/// The highest depth layer that terrain uses. Pieces take the three above it.
pub(super) const TOP_LAYER: u8 = 4;

#[derive(Default)]
pub(super) struct TerrainScene {
    stale: BTreeSet<ChunkPos>,
    previewed: FxHashSet<ChunkPos>,
    meshes: FxHashMap<ChunkPos, MeshId>,
}

impl TerrainScene {
    pub fn note(&mut self, level: &Level, dirty: &Dirty) {
        if dirty.everything {
            let of_pieces = level.chunks().map(|(chunk, _)| chunk);
            self.stale.extend(
                level.terrain().chunks().map(|(_, chunk)| chunk).chain(of_pieces).chain(self.meshes.keys().copied()),
            );
        }
        self.stale.extend(dirty.terrain.grown(1).chunks());
    }

    pub fn note_preview(&mut self, level: &Level, plan: Option<&Plan>) {
        self.stale.extend(self.previewed.drain());
        self.previewed.extend(
            plan.into_iter()
                .flat_map(|plan| plan.draft().terrain_changes(level))
                .map(|change| ChunkPos::of(change.cell)),
        );
        self.stale.extend(&self.previewed);
    }

    pub fn is_current(&self) -> bool {
        self.stale.is_empty()
    }

    /// `view` has the preview over it.
    pub fn update(&mut self, view: View, scene: &mut Scene, graphics: &mut Graphics, deadline: Option<Instant>) {
        while let Some(chunk) = self.stale.pop_first() {
            let (mut positions, mut normals, mut colors) = (Vec::new(), Vec::new(), Vec::new());
            for cell in chunk.rect().cells() {
                let Some(id) = shown_terrain(view, ground_layer(), cell) else { continue };
                let color = view.catalog().terrain(id).map_or([0.8, 0.1, 0.6, 1.0], |spec| spec.color.to_linear());
                for [a, b, c] in triangles(cell, view.painted(ground_layer(), cell), view.grid()) {
                    positions.extend([a, b, c]);
                    normals.extend([(b - a).cross(c - a).normalize_or(Vec3::Y); 3]);
                    colors.extend([color; 3]);
                }
            }
            let indices: Vec<u32> = (0..positions.len() as u32).collect();
            let part = MeshPart {
                positions: &positions,
                normals: &normals,
                colors: Some(&colors),
                indices: &indices,
                ..MeshPart::default()
            };
            let mesh =
                (!indices.is_empty()).then(|| graphics.renderer.add_mesh(&[part], Simplification::Off).ok()).flatten();
            let instance = mesh.map(|mesh| Instance { mesh, world_from_mesh: Affine3A::IDENTITY, layer: 0 });
            scene.set_chunk(
                &graphics.renderer,
                ChunkKey { storey: 0, part: 0, x: chunk.x, z: chunk.z },
                instance.as_slice(),
            );
            if let Some(old) = self.meshes.remove(&chunk) {
                graphics.renderer.remove_mesh(old);
            }
            self.meshes.extend(mesh.map(|mesh| (chunk, mesh)));
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
    }
}

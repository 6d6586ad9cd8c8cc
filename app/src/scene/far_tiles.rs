//! Far flat terrain, at one pixel for each cell. The chunks of a region share a picture and a draw for each layer.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3};
use gridwright_core::grid::{CHUNK_SIDE, Cell, ChunkPos, Rect};
use gridwright_core::level::View;
use gridwright_core::terrain::FlatMesh;
use gridwright_core::ustr::Ustr;
use gridwright_render::{
    AlphaMode, Bounds, Filter, Material, MeshId, MeshPart, Renderer, Scene, Sight, Simplification, TextureData,
    TextureId, Wrap,
};
use rustc_hash::FxHashMap;

use super::{FlatScene, Graphics, Part};

/// In chunks.
const REGION_SIDE: i32 = 8;
const PICTURE_SIDE: i32 = REGION_SIDE * CHUNK_SIDE;
/// A chunk is far once a pixel is this many cells wide.
const FAR_FROM: f32 = 0.45;

/// A region is known by its first chunk.
pub(super) fn region_of(chunk: ChunkPos) -> ChunkPos {
    let [x, z] = [chunk.x, chunk.z].map(|along| along.div_euclid(REGION_SIDE) * REGION_SIDE);
    ChunkPos { x, z }
}

/// Whether a chunk's flat layers need their tiles. Those just out of view do, so that panning finds them ready.
pub(super) fn is_near(view: View, sight: &Sight, chunk: ChunkPos, layer_offset: f32) -> bool {
    let (grid, rect) = (view.grid(), chunk.rect());
    let bounds = |margin: f32| Bounds {
        min: grid.to_world(rect.min.corner() - margin, 0.0),
        max: grid.to_world(rect.max.corner() + 1.0 + margin, 0.0),
    };
    sight.touches(&bounds(layer_offset + CHUNK_SIDE as f32))
        && sight.metres_per_pixel(&bounds(layer_offset)) < FAR_FROM * grid.cell().min_element()
}

#[derive(Default)]
pub(super) struct FarTiles {
    regions: FxHashMap<ChunkPos, Region>,
    stale: BTreeSet<ChunkPos>,
}

#[derive(Default)]
struct Region {
    layers: BTreeMap<Ustr, Picture>,
    textures: Vec<TextureId>,
}

/// For each far chunk, its pixels and the part of the region that they fill.
#[derive(Default)]
struct Picture(BTreeMap<ChunkPos, (Vec<[u8; 4]>, Rect)>);

impl FarTiles {
    /// Replaces what is shown of a chunk. One that is near shows nothing here.
    pub fn set(&mut self, chunk: ChunkPos, layers: Vec<FlatMesh>) {
        let (first, mut has_changed) = (region_of(chunk), !layers.is_empty());
        let region = self.regions.entry(first).or_default();
        region.layers.retain(|_, picture| {
            has_changed |= picture.0.remove(&chunk).is_some();
            !picture.0.is_empty()
        });
        for FlatMesh { layer, overview, .. } in layers {
            let filled = chunk.rect().cells().filter(|&cell| overview[ChunkPos::index_of(cell)][3] > 0);
            if let Some(filled) = Rect::around(filled.map(|cell| cell - first.rect().min)) {
                region.layers.entry(layer).or_default().0.insert(chunk, (overview, filled));
            }
        }
        self.stale.extend(has_changed.then_some(first));
    }

    /// Uploads the regions that have changed. It cannot wait for a later frame, or chunks would vanish or show twice.
    pub fn show(&mut self, view: View, scene: &mut Scene, flat: &mut FlatScene, graphics: &mut Graphics) {
        while let Some(first) = self.stale.pop_first() {
            let region = self.regions.entry(first).or_default();
            region.textures.drain(..).for_each(|texture| graphics.renderer.remove_texture(texture));
            for (&layer, picture) in &region.layers {
                let Some(texture) = picture.texture(first, &mut graphics.renderer) else { continue };
                region.textures.push(texture);
                if let Some(mesh) = picture.mesh(texture, &mut graphics.renderer) {
                    flat.add_layer(view, layer, first, mesh);
                }
            }
            flat.show(Part::FarTiles.key(first, 0), scene, graphics);
        }
    }
}

impl Picture {
    fn texture(&self, first: ChunkPos, renderer: &mut Renderer) -> Option<TextureId> {
        let mut pixels = vec![[0; 4]; PICTURE_SIDE.pow(2) as usize];
        for (chunk, (own, _)) in &self.0 {
            let Cell { x, z } = chunk.rect().min - first.rect().min;
            for (z, row) in (z..).zip(own.chunks(CHUNK_SIDE as usize)) {
                pixels[(z * PICTURE_SIDE + x) as usize..][..row.len()].copy_from_slice(row);
            }
        }
        let (side, rgba) = (PICTURE_SIDE as u32, pixels.as_flattened());
        let data = TextureData { width: side, height: side, rgba, filter: Filter::Nearest, wrap: [Wrap::Clamp; 2] };
        renderer.add_texture(&data).ok()
    }

    /// In cells, from the region's corner.
    fn mesh(&self, texture: TextureId, renderer: &mut Renderer) -> Option<MeshId> {
        let corners_of = |(_, rect): &(_, Rect)| {
            let (low, high) = (rect.min.corner(), rect.max.corner() + 1.0);
            [low, low.with_y(high.y), high, low.with_x(high.x)]
        };
        let corners: Vec<Vec2> = self.0.values().flat_map(corners_of).collect();
        let quads = (0..corners.len() as u32).step_by(4);
        let part = MeshPart {
            positions: &corners.iter().map(|at| Vec3::new(at.x, 0.0, at.y)).collect::<Vec<_>>(),
            normals: &vec![Vec3::Y; corners.len()],
            uvs: Some(&corners.iter().map(|at| at / PICTURE_SIDE as f32).collect::<Vec<_>>()),
            colors: None,
            indices: &quads.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner)).collect::<Vec<_>>(),
            material: Material {
                texture: Some(texture),
                alpha: AlphaMode::Blend,
                unlit: true,
                double_sided: true,
                ..Material::default()
            },
        };
        renderer.add_mesh(&[part], Simplification::Off).ok()
    }
}

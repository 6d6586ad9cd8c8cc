//! What a far chunk is drawn as: a field of merged columns, wearing a picture of the chunk seen from above.
//!
//! `canvas` rasterises the instances from above on the CPU, which gives the picture and each column's height and
//! side colour. `columns` turns those into boxes. Each further level doubles the columns' width, and a view takes
//! the coarsest whose columns stay within a few pixels.

mod canvas;
mod columns;

use glam::{Affine3A, IVec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use self::canvas::Canvas;
use crate::resources::{Geometry, GpuGeometry, Group, Image, Resources, Surface, TextureBinder};
use crate::scene::{Batches, Draw, GpuInstance};
use crate::view::View;
use crate::{Bounds, Filter, Gpu, MeshId, Wrap};

const LEVELS: usize = 4;
const MOST_COLUMNS_ACROSS: f32 = 40.0;
/// Beyond this many columns from the origin, an `f32` cannot tell a column's samples apart.
const FARTHEST_COLUMN: f32 = 4e6;
/// A chunk with no more than this is as cheap as its stand-in.
const CHEAP_TRIANGLES: usize = 128;
/// Instances that differ by less than one part in this many share a rasterisation.
const SPRITE_PRECISION: f32 = 256.0;
const MOST_SPRITES: usize = 4096;

/// A power of two, so that neighbouring chunks agree on where columns lie.
fn finest_column_width(batches: &Batches) -> f32 {
    // A hair over the limit, as terrain is, does not double the width.
    let to_fit = batches.bounds.size().xz().max_element() / (MOST_COLUMNS_ACROSS + 0.04);
    // A chunk with few instances is small, and must not become a stand-in while they are still large on screen.
    to_fit.max(batches.instance_size.clamp(0.05, 0.9)).log2().ceil().exp2()
}

pub(crate) fn level_for(batches: &Batches, view: &View) -> Option<usize> {
    let (bounds, width) = (&batches.bounds, finest_column_width(batches));
    let allowed = view.column_tolerance() * view.metres_per_pixel(bounds) / width;
    let is_precise = bounds.min.abs().max(bounds.max.abs()).max_element() / width < FARTHEST_COLUMN;
    let pays = allowed >= 1.0 && batches.triangles > CHEAP_TRIANGLES;
    (pays && is_precise).then(|| (allowed.log2() as usize).min(LEVELS - 1))
}

pub(crate) struct StandIn {
    pub finest_level: usize,
    /// One group for each level from the finest.
    geometry: GpuGeometry,
    picture: wgpu::BindGroup,
    instance: wgpu::Buffer,
}

impl StandIn {
    pub fn draw(&self, level: usize, bounds: &Bounds, view: &View) -> Option<Draw<'_>> {
        let Group { indices, .. } = self.geometry.groups.get(level.saturating_sub(self.finest_level))?;
        // Columns have no underside, so from below their tops are shown from behind.
        let double_sided = view.frame.camera.eye.y < bounds.max.y;
        (!indices.is_empty()).then(|| Draw {
            geometry: &self.geometry,
            indices: indices.clone(),
            surface: Surface { double_sided, ..Surface::default() },
            texture: Some(&self.picture),
            instance_buffer: &self.instance,
            instances: 0..1,
            mirrored: false,
            depth: 0.0,
        })
    }
}

pub(crate) struct Baked {
    finest_level: usize,
    geometry: Geometry,
    mipmaps: Vec<Image>,
    instance: GpuInstance,
}

impl Baked {
    pub fn upload(&self, gpu: &Gpu, binder: &mut TextureBinder) -> StandIn {
        StandIn {
            finest_level: self.finest_level,
            geometry: self.geometry.upload(gpu),
            picture: binder.bind(&self.mipmaps, Filter::Linear, [Wrap::Clamp; 2]),
            instance: gpu.buffer("stand-in", wgpu::BufferUsages::VERTEX, &[self.instance]),
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
struct SpriteKey {
    mesh: MeshId,
    column_width: u32,
    transform: [[i32; 3]; 4],
}

/// Rasterises each mesh once for each way it is turned, and copies the result for every instance.
#[derive(Default)]
pub(crate) struct Baker {
    sprites: FxHashMap<SpriteKey, Canvas>,
}

impl Baker {
    pub fn bake(&mut self, batches: &Batches, finest_level: usize, resources: &Resources) -> Baked {
        if self.sprites.len() > MOST_SPRITES {
            self.sprites.clear();
        }
        let width = finest_column_width(batches);
        let mut canvas = Canvas::covering(&batches.bounds, width, 1 << (LEVELS - 1));
        let mut top_layer = 0;
        for batch in &batches.batches {
            let Some(mesh) = resources.meshes.get(&batch.mesh) else { continue };
            for instance in batches.instances_of(batch) {
                let column: IVec2 = (instance.origin.xz() / width).floor().as_ivec2();
                let within = instance.origin.xz() - column.as_vec2() * width;
                let local = GpuInstance { origin: Vec3::new(within.x, 0.0, within.y), ..*instance };
                let [x, y, z] = local.axes;
                let transform = [x, y, z, local.origin].map(|part| (part * SPRITE_PRECISION).as_ivec3().to_array());
                let key = SpriteKey { mesh: batch.mesh, column_width: width.to_bits(), transform };
                let rasterise = || Canvas::of_mesh(mesh, &local.world_from_mesh(), width, resources);
                let layer = instance.style[0];
                top_layer = top_layer.max(layer);
                let lift = instance.origin.y + f32::from(layer) * 1e-3;
                canvas.overlay(self.sprites.entry(key).or_insert_with(rasterise), column, lift);
            }
        }

        let mut geometry = Geometry::default();
        let mut field = canvas.columns.clone();
        for level in 0..LEVELS {
            if level >= finest_level {
                field.append_boxes(&mut geometry);
                geometry.close_group(Surface::default());
            }
            field = field.halved();
        }
        let corner = canvas.first_column.as_vec2() * width;
        let world_from_field = Affine3A::from_translation(Vec3::new(corner.x, 0.0, corner.y));
        let instance = GpuInstance::new(&world_from_field, [top_layer, 0, 0, 0]);
        Baked { finest_level, geometry, mipmaps: canvas.picture().halved().with_mipmaps(), instance }
    }
}

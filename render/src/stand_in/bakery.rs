//! Bakes stand-ins on worker threads.

use std::sync::{Arc, Mutex};

use glam::{Affine3A, IVec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::{Baked, LEVELS, finest_column_width};
use crate::MeshId;
use crate::batches::{Batches, GpuInstance};
use crate::resources::{Geometry, MeshSource, Resources, Surface};
use crate::workers::{Task, Workers};

/// Instances that differ by less than one part in this many share a rasterisation.
const SPRITE_PRECISION: f32 = 1024.0;
/// Bounds what a baker remembers to a few megabytes.
const MOST_SPRITE_COLUMNS: usize = 32_768;

static BAKERS: Workers = Workers::new("stand-ins");

#[derive(Default)]
pub(crate) struct Bakery {
    idle: Arc<Mutex<Vec<Baker>>>,
}

impl Bakery {
    pub fn order(&self, batches: &Arc<Batches>, finest_level: usize, resources: &Resources) -> Task<Baked> {
        let meshes = batches.batches.iter().map(|batch| Some(resources.meshes.get(&batch.mesh)?.source.clone()));
        let (meshes, batches, idle) = (meshes.collect::<Vec<_>>(), batches.clone(), self.idle.clone());
        BAKERS.start(move || {
            let mut baker = idle.lock().ok().and_then(|mut idle| idle.pop()).unwrap_or_default();
            let baked = baker.bake(&batches, &meshes, finest_level);
            if let Ok(mut idle) = idle.lock() {
                idle.push(baker);
            }
            baked
        })
    }
}

#[derive(PartialEq, Eq, Hash)]
struct SpriteKey {
    mesh: MeshId,
    column_width: u32,
    transform: [u32; 12],
}

/// Rasterises each mesh once for each way it is turned, and copies the result for every instance.
#[derive(Default)]
struct Baker {
    sprites: FxHashMap<SpriteKey, Canvas>,
    sprite_columns: usize,
}

impl Baker {
    /// `meshes` has one entry for each batch.
    fn bake(&mut self, batches: &Batches, meshes: &[Option<Arc<MeshSource>>], finest_level: usize) -> Baked {
        let width = finest_column_width(batches);
        let mut canvas = Canvas::covering(&batches.bounds, width, 1 << (LEVELS - 1));
        let mut top_layer = 0;
        for (batch, mesh) in batches.batches.iter().zip(meshes) {
            let Some(mesh) = mesh else { continue };
            for instance in batches.instances_of(batch) {
                let column: IVec2 = (instance.origin.xz() / width).floor().as_ivec2();
                let within = instance.origin.xz() - column.as_vec2() * width;
                // Steps are a share of the mesh's scale and of a column, so that they suit a kit in any unit.
                let scale = batch.largest_scale.log2().ceil().exp2();
                let steps = [scale, scale, scale, width].map(|unit| unit / SPRITE_PRECISION);
                let [x, y, z] = instance.axes;
                let exact = [x, y, z, Vec3::new(within.x, 0.0, within.y)];
                // Adding zero drops the sign of a negative zero.
                let rounded: [Vec3; 4] =
                    std::array::from_fn(|part| (exact[part] / steps[part]).round() * steps[part] + 0.0);
                let key =
                    SpriteKey { mesh: batch.mesh, column_width: width.to_bits(), transform: bytemuck::cast(rounded) };
                if self.sprite_columns > MOST_SPRITE_COLUMNS {
                    *self = Self::default();
                }
                let sprite = self.sprites.entry(key).or_insert_with(|| {
                    // Rounded, so that the result does not depend on which instance a worker met first.
                    let sprite = Canvas::of_mesh(mesh, &Affine3A::from_cols_array_2d(&rounded.map(Vec3::into)), width);
                    self.sprite_columns += sprite.columns.columns.len();
                    sprite
                });
                let layer = instance.style[0];
                top_layer = top_layer.max(layer);
                let lift = instance.origin.y + f32::from(layer) * 1e-3;
                canvas.overlay(sprite, column, lift);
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

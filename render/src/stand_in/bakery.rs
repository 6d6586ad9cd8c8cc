//! Bakes stand-ins on worker threads.

use std::sync::{Arc, Mutex};

use glam::{Affine3A, IVec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::fences::{Fence, Fences};
use super::span::Span;
use super::subject::LEVELS;
use super::walls::{THIN, as_fences};
use super::{Baked, BakedPart, Subject};
use crate::MeshId;
use crate::batches::{Batch, GpuInstance};
use crate::resources::{Geometry, MeshSource, Resources, Surface};
use crate::workers::{Task, Workers};

/// Instances that differ by less than one part in this many share a rasterisation.
const SPRITE_PRECISION: f32 = 1024.0;
/// The same for a scattered prop, which is turned like no other, when it is two pixels across or less.
const PROP_PRECISION: f32 = 6.0;
/// Bounds what a baker remembers to a few megabytes.
const MOST_SPRITE_COLUMNS: usize = 32_768;

/// In columns of the finest level that is baked. A column is a few pixels at most.
const DOT: f32 = 0.5;

/// In the same columns. An overhang of less is about a pixel at most, and is cut off.
const UNSEEN: f32 = 0.25;
/// How many of the finest columns lie across one of the coarsest.
const COARSEST: i32 = 1 << (LEVELS - 1);

static BAKERS: Workers = Workers::new("stand-ins");

#[derive(Default)]
pub(crate) struct Bakery {
    idle: Arc<Mutex<Vec<Baker>>>,
}

impl Bakery {
    pub fn order(&self, subject: &Subject, finest_level: usize, resources: &Resources) -> Task<Baked> {
        let batches = subject.chunks.iter().flat_map(|chunk| &chunk.batches);
        let meshes = batches.map(|batch| Some(resources.meshes.get(&batch.mesh)?.source.clone()));
        let (meshes, subject, idle) = (meshes.collect::<Vec<_>>(), subject.clone(), self.idle.clone());
        BAKERS.start(move || {
            let mut baker = idle.lock().ok().and_then(|mut idle| idle.pop()).unwrap_or_default();
            let baked = baker.bake(&subject, &meshes, finest_level);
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

impl SpriteKey {
    /// `within` is the instance's place in its column.
    fn new(batch: &Batch, instance: &GpuInstance, within: Vec3, column_width: f32, precision: f32) -> Self {
        // Steps are a share of the mesh's scale and of a column, so that they suit a kit in any unit.
        let rounded = |exact: Vec3, unit: f32| (exact / unit * precision).round() * unit / precision;
        let [x, y, z] = instance.axes.map(|axis| rounded(axis, batch.largest_scale.log2().ceil().exp2()));
        // Adding zero drops the sign of a negative zero.
        let transform = bytemuck::cast([x, y, z, rounded(within, column_width)].map(|part| part + 0.0));
        Self { mesh: batch.mesh, column_width: column_width.to_bits(), transform }
    }
}

/// What one instance adds to a stand-in.
enum Sprite {
    Columns(Canvas),
    /// Along X, along Z or, for a post or a corner, both.
    Fences([Option<Fence>; 2]),
}

impl Sprite {
    /// Made from the key alone, so that it does not depend on which instance a worker met first.
    fn new(key: &SpriteKey, mesh: &MeshSource) -> Self {
        let (transform, width) =
            (Affine3A::from_cols_array(&key.transform.map(f32::from_bits)), f32::from_bits(key.column_width));
        if let Some(fences) = as_fences(mesh, &transform, width) {
            return Self::Fences(fences);
        }
        let is_speck = mesh.bounds.transformed(&transform).size().max_element() < THIN * width;
        let canvas = Canvas::of_mesh(mesh, &transform, width);
        Self::Columns(if is_speck { canvas.into_speck() } else { canvas })
    }

    fn columns(&self) -> usize {
        if let Self::Columns(canvas) = self { canvas.columns.columns.len() } else { 1 }
    }
}

/// Rasterises each mesh once for each way it is turned, and copies the result for every instance.
#[derive(Default)]
struct Baker {
    sprites: FxHashMap<SpriteKey, Sprite>,
    sprite_columns: usize,
}

impl Baker {
    fn sprite(&mut self, key: SpriteKey, mesh: &MeshSource) -> &Sprite {
        if self.sprite_columns > MOST_SPRITE_COLUMNS {
            *self = Self::default();
        }
        self.sprites.entry(key).or_insert_with_key(|key| {
            let sprite = Sprite::new(key, mesh);
            self.sprite_columns += sprite.columns();
            sprite
        })
    }

    /// `meshes` has one entry for each batch.
    fn bake(&mut self, subject: &Subject, meshes: &[Option<Arc<MeshSource>>], finest_level: usize) -> Baked {
        let width = subject.column_width;
        let [own, whole] = [COARSEST as f32 / 2.0, UNSEEN * (1 << finest_level) as f32]
            .map(|slack| Span::covering(&subject.bounds, width, slack, COARSEST));
        let mut canvas = Canvas::new(whole.union(own), width);
        let mut fences = [0, 1].map(|axis| Fences::new(axis, own.end - own.first, width));
        let in_metres = |column: IVec2| Vec3::new(column.x as f32, 0.0, column.y as f32) * width;
        let batches = subject.chunks.iter().flat_map(|chunk| chunk.batches.iter().map(move |batch| (chunk, batch)));
        let mut batches_by_size: Vec<_> =
            batches.zip(meshes).filter_map(|((chunk, batch), mesh)| Some((chunk, batch, mesh.as_ref()?))).collect();
        // Specks come last, to lie on whatever else is in their columns.
        batches_by_size
            .sort_by_key(|(_, batch, mesh)| mesh.bounds.size().max_element() * batch.largest_scale < THIN * width);
        let mut top_layer = 0;
        for (chunk, batch, mesh) in batches_by_size {
            let is_dot =
                mesh.bounds.size().max_element() * batch.largest_scale < DOT * width * (1 << finest_level) as f32;
            for instance in chunk.instances_of(batch) {
                let is_askew = instance.axes[0].xz().abs().min_element() > 0.01 * batch.largest_scale;
                let precision = if is_dot && is_askew { PROP_PRECISION } else { SPRITE_PRECISION };
                let column = (instance.origin.xz() / width).floor().as_ivec2();
                let key =
                    SpriteKey::new(batch, instance, instance.origin.with_y(0.0) - in_metres(column), width, precision);
                let layer = instance.style[0];
                top_layer = top_layer.max(layer);
                match self.sprite(key, mesh) {
                    Sprite::Columns(sprite) => {
                        canvas.overlay(sprite, column, instance.origin.y + f32::from(layer) * 1e-3)
                    }
                    Sprite::Fences(parts) => {
                        let shift = in_metres(column - own.first).with_y(instance.origin.y);
                        fences
                            .iter_mut()
                            .zip(parts)
                            .for_each(|(all, part)| part.iter().for_each(|part| all.add(part, shift)));
                    }
                }
            }
        }

        let inner = (whole.union(own) != own).then(|| canvas.split_off(own));
        let part = |canvas, fences| finish(canvas, fences, finest_level, top_layer);
        let fringe = inner.as_ref().map(|_| part(&canvas, Vec::new()));
        Baked { finest_level, own: part(inner.as_ref().unwrap_or(&canvas), fences.into()), fringe }
    }
}

fn finish(canvas: &Canvas, mut fences: Vec<Fences>, finest_level: usize, layer: u8) -> BakedPart {
    let (mut geometry, mut field) = (Geometry::default(), canvas.columns.clone());
    for level in 0..LEVELS {
        if level >= finest_level {
            // Fences first, to show through the gaps in the picture.
            fences.iter().for_each(|fences| fences.append(&mut geometry));
            field.append_boxes(&mut geometry);
            geometry.close_group(Surface::default());
        }
        if level + 1 < LEVELS {
            (field, fences) = (field.halved(), fences.iter().map(Fences::halved).collect());
        }
    }
    let corner = canvas.first_column.as_vec2() * canvas.columns.width;
    let instance = GpuInstance::new(&Affine3A::from_translation(Vec3::new(corner.x, 0.0, corner.y)), [layer, 0, 0, 0]);
    // Four texels across a column are as many as it has pixels.
    let picture = (0..finest_level.max(1)).fold(canvas.picture(), |picture, _| picture.halved());
    BakedPart { geometry, mipmaps: picture.with_mipmaps(), instance }
}

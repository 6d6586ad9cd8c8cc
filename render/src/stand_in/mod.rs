//! What a far chunk is drawn as: a field of merged columns, wearing a picture of the chunk seen from above.
//!
//! `canvas` rasterises the instances from above on the CPU, which gives the picture and each column's height and
//! side colour. `columns` turns those into boxes, and `fences` stands in for what is too thin for them. Each further
//! level doubles the columns' width, and a view takes
//! the coarsest whose columns stay within a few pixels.

mod bakery;
mod canvas;
mod columns;
mod fences;

use glam::Vec3Swizzles;

pub(crate) use bakery::Bakery;

use crate::batches::{Batches, GpuInstance};
use crate::draw::Draw;
use crate::resources::{Geometry, GpuGeometry, Group, Image, Surface, TextureBinder};
use crate::view::View;
use crate::{Bounds, Detail, Filter, Gpu, Wrap};

const LEVELS: usize = 4;
const MOST_COLUMNS_ACROSS: f32 = 40.0;
/// Beyond this many columns from the origin, an `f32` cannot tell a column's samples apart.
const FARTHEST_COLUMN: f32 = 4e6;
/// A chunk with no more than this is as cheap as its stand-in.
const CHEAP_TRIANGLES: usize = 128;

/// A power of two, so that neighbouring chunks agree on where columns lie.
fn finest_column_width(batches: &Batches) -> f32 {
    // A hair over the limit, as terrain is, does not double the width.
    let to_fit = batches.bounds.size().xz().max_element() / (MOST_COLUMNS_ACROSS + 0.04);
    // A chunk with few instances is small, and must not become a stand-in while they are still large on screen.
    to_fit.max(batches.instance_size.clamp(0.05, 0.9)).log2().ceil().exp2()
}

/// The level of stand-in that would do in this view, if any.
pub(crate) fn level_for(batches: &Batches, view: &View) -> Option<usize> {
    let (bounds, width) = (&batches.bounds, finest_column_width(batches));
    let allowed = view.column_tolerance() * view.metres_per_pixel(bounds) / width;
    let is_precise = bounds.min.abs().max(bounds.max.abs()).max_element() / width < FARTHEST_COLUMN;
    let pays = view.frame.detail == Detail::Adaptive && allowed >= 1.0 && batches.triangles > CHEAP_TRIANGLES;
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

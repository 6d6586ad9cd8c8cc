//! What a far chunk is drawn as: a field of merged columns, wearing a picture of the chunk seen from above.
//!
//! `canvas` rasterises the instances from above on the CPU, which gives the picture and each column's height and
//! side colour. `columns` turns those into boxes, and `fences` stands in for what is too thin for them. Each further
//! level doubles the columns' width, and a view takes the coarsest whose columns stay within a few pixels.

mod bakery;
mod canvas;
mod columns;
mod fences;
mod subject;

pub(crate) use bakery::Bakery;
pub(crate) use subject::Subject;

use crate::batches::GpuInstance;
use crate::draw::Draw;
use crate::resources::{Geometry, GpuGeometry, Group, Image, Surface, TextureBinder};
use crate::view::View;
use crate::{Bounds, Filter, Gpu, Wrap};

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

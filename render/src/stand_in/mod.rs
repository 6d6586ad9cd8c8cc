//! What a far chunk is drawn as: a field of merged columns, wearing a picture of the chunk seen from above.
//!
//! `canvas` rasterises the instances from above on the CPU, which gives the picture and each column's height and
//! side colour. `columns` turns those into boxes, and `fences` stands in for what is too thin for them. Each further
//! level doubles the columns' width, and a view takes the coarsest whose columns stay within a few pixels.
//!
//! What overhangs a chunk is a part of its own, the fringe. In one picture the chunk's floor would fade out towards
//! the empty margin, and the fringe's faint columns would hide the neighbour's floor if they were drawn before it.

mod bakery;
mod canvas;
mod columns;
mod fences;
mod span;
mod subject;
mod walls;

pub(crate) use bakery::Bakery;
pub(crate) use subject::Subject;

use crate::batches::GpuInstance;
use crate::draw::Draw;
use crate::resources::{Geometry, GpuGeometry, Group, Image, Surface, TextureBinder};
use crate::view::View;
use crate::{Bounds, Filter, Gpu, Wrap};

pub(crate) struct StandIn {
    pub finest_level: usize,
    own: Part,
    fringe: Option<Part>,
}

struct Part {
    /// One group for each level from the finest.
    geometry: GpuGeometry,
    picture: wgpu::BindGroup,
    instance: wgpu::Buffer,
}

impl StandIn {
    /// That of its own columns, and that of its fringe.
    pub fn draws(&self, level: usize, bounds: &Bounds, view: &View) -> [Option<Draw<'_>>; 2] {
        // Columns have no underside, so from below their tops are shown from behind.
        let double_sided = view.frame.camera.eye.y < bounds.max.y;
        [Some(&self.own), self.fringe.as_ref()].map(|part| {
            let Part { geometry, picture, instance } = part?;
            let Group { indices, .. } = geometry.groups.get(level.saturating_sub(self.finest_level))?;
            (!indices.is_empty()).then(|| Draw {
                geometry,
                indices: indices.clone(),
                surface: Surface { double_sided, ..Surface::default() },
                texture: Some(picture),
                instance_buffer: instance,
                instances: 0..1,
                mirrored: false,
                depth: 0.0,
            })
        })
    }
}

pub(crate) struct Baked {
    finest_level: usize,
    own: BakedPart,
    fringe: Option<BakedPart>,
}

struct BakedPart {
    geometry: Geometry,
    mipmaps: Vec<Image>,
    instance: GpuInstance,
}

impl Baked {
    pub fn upload(&self, gpu: &Gpu, binder: &mut TextureBinder) -> StandIn {
        let mut upload = |part: &BakedPart| Part {
            geometry: part.geometry.upload(gpu),
            picture: binder.bind(&part.mipmaps, Filter::Linear, [Wrap::Clamp; 2]),
            instance: gpu.buffer("stand-in", wgpu::BufferUsages::VERTEX, &[part.instance]),
        };
        StandIn { finest_level: self.finest_level, own: upload(&self.own), fringe: self.fringe.as_ref().map(upload) }
    }
}

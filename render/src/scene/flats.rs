//! Pictures in one plane, which depth cannot tell apart. They are blended in the order that they are given.

use glam::Affine3A;

use crate::batches::GpuInstance;
use crate::draw::Draw;
use crate::resources::Resources;
use crate::view::View;
use crate::{Bounds, Detail, Gpu, MeshId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flat {
    /// Its blended parts are drawn in their own order.
    pub mesh: MeshId,
    /// Drawn in its place where a pixel is at least this many metres wide.
    pub far: Option<(f32, MeshId)>,
    pub world_from_mesh: Affine3A,
    /// The lower is drawn first, whichever chunks the two are in.
    pub order: [i64; 3],
    /// Multiplies it. sRGB with straight alpha.
    pub tint: [u8; 4],
}

pub(crate) struct Flats {
    flats: Vec<(Flat, Bounds)>,
    instances: wgpu::Buffer,
    pub bounds: Bounds,
}

impl Flats {
    /// `None` when nothing can be drawn.
    pub fn new(gpu: &Gpu, resources: &Resources, flats: &[Flat]) -> Option<Self> {
        let measured = |flat: &Flat| {
            let bounds = resources.meshes.get(&flat.mesh)?.source.bounds.non_empty()?;
            flat.world_from_mesh.is_finite().then(|| (*flat, bounds.transformed(&flat.world_from_mesh)))
        };
        let flats: Vec<_> = flats.iter().filter_map(measured).collect();
        let bounds = Bounds::enclosing(flats.iter().map(|(_, bounds)| *bounds)).non_empty()?;
        let instances: Vec<_> = flats.iter().map(|(it, _)| GpuInstance::new(&it.world_from_mesh, it.tint)).collect();
        Some(Self { instances: gpu.buffer("flats", wgpu::BufferUsages::VERTEX, &instances), flats, bounds })
    }

    pub fn draws<'a>(&'a self, resources: &'a Resources, view: &View, out: &mut Vec<([i64; 3], Draw<'a>)>) {
        for (index, (flat, bounds)) in (0..).zip(&self.flats).filter(|(_, (_, it))| view.frustum.touches(it)) {
            let may_simplify = view.frame.detail == Detail::Adaptive;
            let far = flat.far.filter(|(from, _)| may_simplify && view.metres_per_pixel(bounds) >= *from);
            let Some(mesh) = resources.meshes.get(&far.map_or(flat.mesh, |(_, mesh)| mesh)) else { continue };
            let draws = Draw::of_groups(resources, &mesh.full, &self.instances, index..index + 1);
            out.extend(draws.map(|draw| (flat.order, draw)));
        }
    }
}

//! Instances sorted for drawing: by mesh and handedness, then along a Z-order curve. Any short run of them is
//! therefore compact in space, and can be culled and given a level of detail by itself.

use std::ops::Range;
use std::sync::OnceLock;

use glam::{Affine3A, Vec3, Vec3Swizzles};

use crate::resources::Resources;
use crate::{Bounds, Gpu, MeshId};

const RUN_LENGTH: usize = 16;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct GpuInstance {
    pub axes: [Vec3; 3],
    pub origin: Vec3,
    /// A scene keeps the depth layer in the first byte; a ghost keeps its tint here.
    pub style: [u8; 4],
}

impl GpuInstance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Float32x3, 8 => Unorm8x4
        ],
    };

    pub fn new(world_from_mesh: &Affine3A, style: [u8; 4]) -> Self {
        let [x, y, z, origin] = world_from_mesh.to_cols_array_2d().map(Vec3::from);
        Self { axes: [x, y, z], origin, style }
    }

    pub fn world_from_mesh(&self) -> Affine3A {
        let [x, y, z] = self.axes;
        Affine3A::from_cols(x.into(), y.into(), z.into(), self.origin.into())
    }
}

pub(crate) struct Run {
    pub instances: Range<u32>,
    pub bounds: Bounds,
}

pub(crate) struct Batch {
    pub mesh: MeshId,
    pub mirrored: bool,
    pub largest_scale: f32,
    pub runs: Vec<Run>,
}

pub(crate) struct Batches {
    pub batches: Vec<Batch>,
    pub instances: Vec<GpuInstance>,
    pub bounds: Bounds,
    /// At full detail.
    pub triangles: usize,
    /// The mean of the instances' longest sides, in metres.
    pub instance_size: f32,
    buffer: OnceLock<wgpu::Buffer>,
}

impl Batches {
    /// `None` when nothing can be drawn.
    pub fn new(resources: &Resources, placed: impl Iterator<Item = (MeshId, GpuInstance)>) -> Option<Self> {
        let placed: Vec<_> = placed.filter(|(_, instance)| instance.world_from_mesh().is_finite()).collect();
        let origins = Bounds::around(placed.iter().map(|(_, instance)| instance.origin));
        // A power of two keeps the curve's squares aligned with the usual cell sizes.
        let steps_per_metre = 256.0 / (origins.size().xz().max_element() + 0.01).log2().ceil().exp2();
        let mut order: Vec<(MeshId, bool, u16, u32)> = (0..)
            .zip(&placed)
            .map(|(index, (mesh, instance))| {
                let step = (instance.origin - origins.min) * steps_per_metre;
                let mirrored = instance.world_from_mesh().matrix3.determinant() < 0.0;
                (*mesh, mirrored, spread_bits(step.x as u8) | spread_bits(step.z as u8) << 1, index)
            })
            .collect();
        order.sort_unstable();

        let mut instances = Vec::with_capacity(order.len());
        let (mut batches, mut triangles, mut total_size) = (Vec::new(), 0, 0.0);
        for alike in order.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (id, mirrored, ..) = alike[0];
            let Some(mesh) =
                resources.meshes.get(&id).map(|mesh| &mesh.source).filter(|mesh| !mesh.geometry.indices.is_empty())
            else {
                continue;
            };
            let mut largest_square: f32 = 0.0;
            let runs = alike.chunks(RUN_LENGTH).map(|run| {
                let start = instances.len();
                instances.extend(run.iter().map(|&(.., index)| placed[index as usize].1));
                let mut bounds = Bounds::EMPTY;
                for instance in &instances[start..] {
                    let own = mesh.bounds.transformed(&instance.world_from_mesh());
                    bounds = bounds.union(own);
                    total_size += own.size().max_element();
                    largest_square = instance.axes.map(Vec3::length_squared).into_iter().fold(largest_square, f32::max);
                }
                Run { instances: start as u32..instances.len() as u32, bounds }
            });
            let runs = runs.collect();
            triangles += alike.len() * mesh.geometry.indices.len() / 3;
            batches.push(Batch { mesh: id, mirrored, largest_scale: largest_square.sqrt(), runs });
        }
        let runs = batches.iter().flat_map(|batch| &batch.runs);
        let bounds = Bounds::enclosing(runs.map(|run| run.bounds)).non_empty()?;
        let instance_size = total_size / instances.len() as f32;
        Some(Self { batches, instances, bounds, triangles, instance_size, buffer: OnceLock::new() })
    }

    pub fn instances_of(&self, batch: &Batch) -> impl Iterator<Item = &GpuInstance> {
        batch.runs.iter().flat_map(|run| &self.instances[run.instances.start as usize..run.instances.end as usize])
    }

    /// What it could be made of again.
    pub fn placed(&self) -> impl Iterator<Item = (MeshId, GpuInstance)> {
        self.batches.iter().flat_map(|batch| self.instances_of(batch).map(|instance| (batch.mesh, *instance)))
    }

    pub fn buffer(&self, gpu: &Gpu) -> &wgpu::Buffer {
        self.buffer.get_or_init(|| gpu.buffer("instances", wgpu::BufferUsages::VERTEX, &self.instances))
    }
}

/// Moves each bit to twice its position.
fn spread_bits(value: u8) -> u16 {
    let mut bits = u16::from(value);
    bits = (bits | bits << 4) & 0x0f0f;
    bits = (bits | bits << 2) & 0x3333;
    (bits | bits << 1) & 0x5555
}

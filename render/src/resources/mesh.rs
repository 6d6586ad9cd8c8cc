//! Turns a model's parts into one vertex buffer, with as few draws as its materials allow.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use glam::{Vec2, Vec3, Vec4};

use super::simplify::{self, Level};
use super::{Geometry, GpuGeometry, Group, Preview, ResourceError, Resources, Surface, TextureId, Vertex};
use crate::view::View;
use crate::workers::{Task, Workers};
use crate::{Bounds, Gpu};

static SIMPLIFIERS: Workers = Workers::new("simplifier");

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AlphaMode {
    Opaque,
    /// Drops whatever has less alpha than the cutoff.
    Mask(f32),
    Blend,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// Linear RGBA.
    pub base_color: [f32; 4],
    pub texture: Option<TextureId>,
    pub alpha: AlphaMode,
    pub unlit: bool,
    pub double_sided: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self { base_color: [1.0; 4], texture: None, alpha: AlphaMode::Opaque, unlit: false, double_sided: false }
    }
}

/// Counter-clockwise triangles of one material.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeshPart<'a> {
    pub positions: &'a [Vec3],
    pub normals: &'a [Vec3],
    pub uvs: Option<&'a [Vec2]>,
    /// Linear RGBA.
    pub colors: Option<&'a [[f32; 4]]>,
    pub indices: &'a [u32],
    pub material: Material,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simplification {
    /// Coarser versions are built in the background when the mesh is first drawn small.
    Automatic,
    /// For meshes that are replaced often or must meet their neighbours exactly, such as terrain.
    Off,
}

/// The copy of a mesh in main memory, from which simplified meshes and stand-ins are made.
pub(crate) struct MeshSource {
    pub geometry: Geometry,
    pub bounds: Bounds,
    /// One for each group.
    textures: Vec<Option<Arc<Preview>>>,
}

impl MeshSource {
    pub fn groups(&self) -> impl Iterator<Item = (&Group, Option<&Preview>)> {
        self.geometry.groups.iter().zip(self.textures.iter().map(Option::as_deref))
    }
}

pub(crate) struct Mesh {
    pub source: Arc<MeshSource>,
    pub full: GpuGeometry,
    simplification: Simplification,
    simplifying: OnceLock<Task<Vec<Level<Geometry>>>>,
    levels: OnceLock<Vec<Level<GpuGeometry>>>,
}

impl Mesh {
    pub fn new(
        gpu: &Gpu,
        resources: &Resources,
        parts: &[MeshPart],
        simplification: Simplification,
    ) -> Result<Self, ResourceError> {
        parts.iter().enumerate().try_for_each(|(number, part)| part.check(number))?;
        let mut parts: Vec<_> = parts.iter().filter(|part| !part.indices.is_empty()).collect();
        // Blended parts come last, and keep their order.
        parts.sort_by_key(|part| (part.surface().blended, Some(part.surface()).filter(|surface| !surface.blended)));
        let mut geometry = Geometry::default();
        for alike in parts.chunk_by(|a, b| a.surface() == b.surface()) {
            alike.iter().for_each(|part| part.append_to(&mut geometry));
            geometry.close_group(alike[0].surface());
        }

        let bytes = size_of_val(&geometry.vertices[..]).max(size_of_val(&geometry.indices[..])) as u64;
        let limit = gpu.device.limits().max_buffer_size;
        if bytes > limit {
            return Err(ResourceError::MeshTooLarge { bytes, limit });
        }
        let bounds = Bounds::around(geometry.vertices.iter().map(|vertex| vertex.position));
        let preview = |group: &Group| Some(resources.texture_of(&group.surface)?.preview.clone());
        let (full, textures) = (geometry.upload(gpu), geometry.groups.iter().map(preview).collect());
        let source = Arc::new(MeshSource { geometry, bounds, textures });
        Ok(Self { source, full, simplification, simplifying: OnceLock::new(), levels: OnceLock::new() })
    }

    /// The coarsest version so far that strays no more than `tolerance`, in the mesh's own units.
    pub fn within(&self, tolerance: f32, gpu: &Gpu, view: &View) -> &GpuGeometry {
        let size = self.source.bounds.size().max_element();
        if self.simplification == Simplification::Off || tolerance < size * simplify::RELATIVE_ERRORS[0] {
            return &self.full;
        }
        let levels = self.levels.get().or_else(|| self.fetch_levels(gpu, view));
        levels.into_iter().flatten().rfind(|level| level.error <= tolerance).map_or(&self.full, |level| &level.geometry)
    }

    fn fetch_levels(&self, gpu: &Gpu, view: &View) -> Option<&Vec<Level<GpuGeometry>>> {
        // The full mesh looks the same, so only the frame that first asks will wait.
        let is_new = self.simplifying.get().is_none();
        let deadline = view.deadline.map(|deadline| if is_new { deadline } else { Instant::now() });
        let task = self.simplifying.get_or_init(|| {
            let source = self.source.clone();
            SIMPLIFIERS.start(move || simplify::levels(&source))
        });
        if view.is_late() {
            return None;
        }
        let levels = task.take_by(deadline)?;
        let upload = |level: &Level<Geometry>| Level { error: level.error, geometry: level.geometry.upload(gpu) };
        Some(self.levels.get_or_init(|| levels.iter().map(upload).collect()))
    }
}

impl MeshPart<'_> {
    fn check(&self, part: usize) -> Result<(), ResourceError> {
        let positions = self.positions.len();
        let counts = [
            ("normals", Some(self.normals.len())),
            ("texture coordinates", self.uvs.map(<[_]>::len)),
            ("colours", self.colors.map(<[_]>::len)),
        ];
        for (attribute, count) in counts {
            if let Some(found) = count.filter(|&count| count != positions) {
                return Err(ResourceError::AttributeCount { part, attribute, positions, found });
            }
        }
        if !self.indices.len().is_multiple_of(3) || self.indices.iter().any(|&index| index as usize >= positions) {
            return Err(ResourceError::Indices { part, positions });
        }
        if !self.positions.iter().all(|position| position.is_finite()) {
            return Err(ResourceError::NotFinite { part });
        }
        Ok(())
    }

    fn surface(&self) -> Surface {
        Surface {
            blended: self.material.alpha == AlphaMode::Blend,
            masked: matches!(self.material.alpha, AlphaMode::Mask(cutoff) if cutoff > 0.0),
            double_sided: self.material.double_sided,
            texture: self.material.texture,
        }
    }

    fn append_to(&self, geometry: &mut Geometry) {
        let first = geometry.vertices.len() as u32;
        geometry.indices.extend(self.indices.iter().map(|index| first + index));
        geometry.vertices.extend((0..self.positions.len()).map(|index| {
            let tint = self.colors.map_or(Vec4::ONE, |colors| colors[index].into());
            let mut color = Vec4::from(self.material.base_color) * tint;
            color.w = match self.material.alpha {
                AlphaMode::Blend => color.w,
                AlphaMode::Mask(cutoff) if cutoff > 0.0 => color.w * Surface::MASK_CUTOFF / cutoff,
                AlphaMode::Mask(_) | AlphaMode::Opaque => 1.0,
            };
            let uv = self.uvs.map_or(Vec2::ZERO, |uvs| uvs[index]);
            let unlit = if self.material.unlit { i8::MAX } else { 0 };
            Vertex { unlit, ..Vertex::new(self.positions[index], self.normals[index], uv, color) }
        }));
    }
}

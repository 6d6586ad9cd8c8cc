//! Meshes and textures, shared by every scene. Ids are never reused, so a stale one finds nothing.

mod geometry;
mod mesh;
mod simplify;
mod texture;

use rustc_hash::FxHashMap;

pub(crate) use geometry::{Geometry, GpuGeometry, Group, Surface, Vertex};
pub use mesh::{AlphaMode, Material, MeshPart, Simplification};
pub(crate) use mesh::{Mesh, MeshSource};
pub use texture::{Filter, TextureData, Wrap};
pub(crate) use texture::{Image, Preview, Texture, TextureBinder};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MeshId(u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TextureId(u64);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ResourceError {
    #[error("a texture of {width} × {height} pixels cannot be made from {bytes} bytes")]
    TextureSize { width: u32, height: u32, bytes: usize },
    #[error("mesh part {part} has {positions} positions but {found} {attribute}")]
    AttributeCount { part: usize, attribute: &'static str, positions: usize, found: usize },
    #[error("mesh part {part} has indices that do not form triangles of its {positions} vertices")]
    Indices { part: usize, positions: usize },
    #[error("mesh part {part} has a position that is not a finite number")]
    NotFinite { part: usize },
    #[error("the mesh needs a buffer of {bytes} bytes, and the graphics device allows {limit}")]
    MeshTooLarge { bytes: u64, limit: u64 },
}

pub(crate) struct Resources {
    pub meshes: FxHashMap<MeshId, Mesh>,
    pub textures: FxHashMap<TextureId, Texture>,
    pub binder: TextureBinder,
    last_id: u64,
}

impl Resources {
    pub fn new(binder: TextureBinder) -> Self {
        Self { meshes: FxHashMap::default(), textures: FxHashMap::default(), binder, last_id: 0 }
    }

    pub fn insert_mesh(&mut self, mesh: Mesh) -> MeshId {
        self.last_id += 1;
        self.meshes.insert(MeshId(self.last_id), mesh);
        MeshId(self.last_id)
    }

    pub fn insert_texture(&mut self, texture: Texture) -> TextureId {
        self.last_id += 1;
        self.textures.insert(TextureId(self.last_id), texture);
        TextureId(self.last_id)
    }

    pub fn texture_of(&self, surface: &Surface) -> Option<&Texture> {
        self.textures.get(&surface.texture?)
    }
}

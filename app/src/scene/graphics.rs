//! Models and their textures on the GPU, each uploaded once and dropped when the last definition lets go of it.

use std::sync::{Arc, Weak};

use gridwright_core::model::{self, Image, Model};
use gridwright_render::{
    AlphaMode, Filter, Gpu, Material, MeshId, MeshPart, Renderer, Simplification, TextureData, TextureId, Wrap,
};
use rustc_hash::FxHashMap;

/// An image's address, with its filter and wrapping.
type TextureKey = (usize, [u8; 3]);

/// Shared by the viewport, thumbnails and previews.
pub struct Graphics {
    pub renderer: Renderer,
    /// By the model's address, which the weak reference keeps from being used again.
    meshes: FxHashMap<usize, (Weak<Model>, Option<MeshId>)>,
    textures: FxHashMap<TextureKey, (Weak<Image>, Option<TextureId>)>,
}

impl Graphics {
    pub fn new(gpu: &Gpu) -> Self {
        Self { renderer: Renderer::new(gpu), meshes: FxHashMap::default(), textures: FxHashMap::default() }
    }

    pub fn has_mesh(&self, model: &Arc<Model>) -> bool {
        self.meshes.contains_key(&Arc::as_ptr(model).addr())
    }

    /// `None` if the adapter cannot hold it.
    pub fn mesh(&mut self, model: &Arc<Model>) -> Option<MeshId> {
        let key = Arc::as_ptr(model).addr();
        if let Some(&(_, mesh)) = self.meshes.get(&key) {
            return mesh;
        }
        let mesh = self.upload(model, Simplification::Automatic);
        self.meshes.insert(key, (Arc::downgrade(model), mesh));
        mesh
    }

    /// Uploads a model that the caller will remove itself.
    pub fn upload(&mut self, model: &Model, simplification: Simplification) -> Option<MeshId> {
        let parts: Vec<MeshPart> = model.parts.iter().map(|part| self.part(part)).collect();
        self.renderer.add_mesh(&parts, simplification).ok()
    }

    fn part<'a>(&mut self, part: &'a model::Part) -> MeshPart<'a> {
        let model::Material { color, ref texture, alpha, unlit, double_sided } = part.material;
        let alpha = match alpha {
            model::Alpha::Opaque => AlphaMode::Opaque,
            model::Alpha::Mask(cutoff) => AlphaMode::Mask(cutoff),
            model::Alpha::Blend => AlphaMode::Blend,
        };
        let texture = texture.as_ref().and_then(|texture| self.texture(texture));
        MeshPart {
            positions: bytemuck::cast_slice(&part.positions),
            normals: bytemuck::cast_slice(&part.normals),
            uvs: (!part.uvs.is_empty()).then(|| bytemuck::cast_slice(&part.uvs)),
            colors: (!part.colors.is_empty()).then_some(&part.colors),
            indices: &part.indices,
            material: Material { base_color: color, texture, alpha, unlit, double_sided },
        }
    }

    pub fn texture(&mut self, texture: &model::Texture) -> Option<TextureId> {
        let image = &texture.image;
        let key = (Arc::as_ptr(image).addr(), [texture.filter as u8, texture.wrap[0] as u8, texture.wrap[1] as u8]);
        let upload = || {
            let filter = if texture.filter == model::Filter::Nearest { Filter::Nearest } else { Filter::Linear };
            let wrap = texture.wrap.map(|wrap| match wrap {
                model::Wrap::Repeat => Wrap::Repeat,
                model::Wrap::Clamp => Wrap::Clamp,
                model::Wrap::Mirror => Wrap::Mirror,
            });
            let data = TextureData { width: image.width, height: image.height, rgba: &image.rgba, filter, wrap };
            (Arc::downgrade(image), self.renderer.add_texture(&data).ok())
        };
        self.textures.entry(key).or_insert_with(upload).1
    }

    /// Frees what no definition uses any more. No scene may still show it.
    pub fn sweep(&mut self) {
        let meshes = self.meshes.extract_if(|_, (model, _)| model.strong_count() == 0);
        meshes.filter_map(|(_, (_, mesh))| mesh).for_each(|mesh| self.renderer.remove_mesh(mesh));
        let textures = self.textures.extract_if(|_, (image, _)| image.strong_count() == 0);
        textures.filter_map(|(_, (_, texture))| texture).for_each(|texture| self.renderer.remove_texture(texture));
    }
}

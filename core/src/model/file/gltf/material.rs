//! Materials and their base colour textures.

use std::path::Path;
use std::sync::Arc;

use glam::Affine2;
use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::validation::Checked::{self, Valid};
use gltf::json::{self, Index};
use rustc_hash::FxHashMap;

use super::buffers::Uri;
use super::{Buffers, Import, damaged, item};
use crate::model::file::in_dependency;
use crate::model::{Alpha, Fault, Filter, Image, Material, Texture, Wrap};

/// A material, and how a mesh's UVs reach its texture.
#[derive(Default)]
pub(super) struct Look {
    pub material: Material,
    pub uv_set: u32,
    pub texture_from_uv: Affine2,
}

/// Reads only the images that are drawn, each once.
#[derive(Default)]
pub(super) struct Materials {
    images: FxHashMap<usize, Option<Arc<Image>>>,
}

impl Materials {
    pub fn look(
        &mut self,
        index: Index<json::Material>,
        buffers: &Buffers,
        import: &mut Import,
    ) -> Result<Look, Fault> {
        let source = item(&buffers.root.materials, index, "material")?;
        let info = source.pbr_metallic_roughness.base_color_texture.as_ref();
        let material = Material {
            color: source.pbr_metallic_roughness.base_color_factor.0,
            texture: info.map(|info| self.texture(info, buffers, import)).transpose()?.flatten(),
            alpha: match source.alpha_mode {
                Valid(AlphaMode::Mask) => Alpha::Mask(source.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0)),
                Valid(AlphaMode::Blend) => Alpha::Blend,
                _ => Alpha::Opaque,
            },
            unlit: source.extensions.as_ref().is_some_and(|extensions| extensions.unlit.is_some()),
            double_sided: source.double_sided,
        };
        let transform = info.and_then(|info| info.extensions.as_ref()?.texture_transform.as_ref());
        Ok(Look {
            material,
            uv_set: transform
                .and_then(|transform| transform.tex_coord)
                .or(info.map(|info| info.tex_coord))
                .unwrap_or(0),
            // V points down, so glTF's anticlockwise rotation is a negative angle here.
            texture_from_uv: transform.map_or(Affine2::IDENTITY, |t| {
                Affine2::from_scale_angle_translation(t.scale.0.into(), -t.rotation.0, t.offset.0.into())
            }),
        })
    }

    fn texture(&mut self, info: &Info, buffers: &Buffers, import: &mut Import) -> Result<Option<Texture>, Fault> {
        let root = buffers.root;
        let texture = item(&root.textures, info.index, "texture")?;
        let source = texture.source.value();
        // How the parser marks a texture whose only image is in an extension.
        if source == u32::MAX as usize {
            import.warn("a texture has no PNG or JPEG image; re-export it without KTX2 or WebP".into());
            return Ok(None);
        }
        let image = match self.images.get(&source) {
            Some(image) => image.clone(),
            None => read_image(texture.source, buffers, import)?,
        };
        self.images.insert(source, image.clone());
        let sampler = texture.sampler.map(|index| item(&root.samplers, index, "sampler")).transpose()?;
        let filter = match sampler.and_then(|sampler| sampler.mag_filter) {
            Some(Valid(MagFilter::Nearest)) => Filter::Nearest,
            _ => Filter::Linear,
        };
        let wrap = sampler.map_or([Wrap::Repeat; 2], |sampler| [sampler.wrap_s, sampler.wrap_t].map(wrap));
        Ok(image.map(|image| Texture { image, filter, wrap }))
    }
}

fn wrap(mode: Checked<WrappingMode>) -> Wrap {
    match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}

fn read_image(index: Index<json::Image>, buffers: &Buffers, import: &mut Import) -> Result<Option<Arc<Image>>, Fault> {
    let image = item(&buffers.root.images, index, "image")?;
    let decoded = match (image.buffer_view, image.uri.as_deref().map(Uri::parse).transpose()?) {
        (Some(view), _) => import.images.decode(buffers.view(view)?),
        (None, Some(Uri::Embedded(bytes))) => import.images.decode(&bytes),
        (None, Some(Uri::File(name))) => return import.texture_image(&name),
        (None, None) => Err(damaged("it has no data")),
    };
    decoded.map(Some).map_err(|fault| in_dependency(Path::new(&format!("embedded image {index}")), fault))
}

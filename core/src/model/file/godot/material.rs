//! The albedo of a StandardMaterial3D or ORMMaterial3D. A material that cannot be read leaves its mesh plain.

use std::path::Path;
use std::sync::Arc;

use super::{Located, ResourceFile, Section, Target, Value};
use crate::model::color::linear_from_srgb;
use crate::model::file::part::checked;
use crate::model::file::{Import, damaged, in_dependency};
use crate::model::{Alpha, Color, Fault, Filter, Image, MAX_IMAGE_SIDE, Material, Part, Texture, Wrap};

/// Gives a part the material that `file` refers to, and checks it.
pub(super) fn dress(
    mut part: Part,
    file: &Arc<ResourceFile>,
    material: Option<Value>,
    import: &mut Import,
) -> Result<Part, Fault> {
    let material = material.filter(|it| it.0 != "null").map(|it| import.resource(file.follow(it)?));
    match or_warn(material, "a material", import).filter(|material| material.class().ends_with("Material3D")) {
        Some(material) => apply(&material, &mut part, import),
        None => {
            part.material.color = Color::default().to_linear();
            (part.uvs, part.colors) = Default::default();
        }
    }
    checked(part)
}

fn or_warn<T>(read: Option<Result<T, Fault>>, what: &str, import: &mut Import) -> Option<T> {
    read?.inspect_err(|fault| import.warn(format!("{what} is left out: {fault}"))).ok()
}

fn linear([r, g, b, a]: [f32; 4]) -> [f32; 4] {
    [linear_from_srgb(r), linear_from_srgb(g), linear_from_srgb(b), a]
}

fn apply(material: &Located, part: &mut Part, import: &mut Import) {
    let section = material.section();
    let albedo = section.get("albedo_texture").filter(|_| !part.uvs.is_empty());
    let image = albedo.map(|texture| image_of(material.file.follow(texture)?, import));
    let texture = or_warn(image, "a texture", import).map(|image| Texture {
        image,
        filter: if section.choice("texture_filter", 3).is_multiple_of(2) { Filter::Nearest } else { Filter::Linear },
        wrap: [if section.flag("texture_repeat", true) { Wrap::Repeat } else { Wrap::Clamp }; 2],
    });
    let vector = |name, default| section.get(name).and_then(Value::vector).unwrap_or(glam::Vec3::splat(default));
    let (scale, offset) = (vector("uv1_scale", 1.0), vector("uv1_offset", 0.0));
    part.uvs.iter_mut().for_each(|[u, v]| (*u, *v) = (*u * scale.x + offset.x, *v * scale.y + offset.y));
    if texture.is_none() {
        part.uvs.clear();
    }
    if !section.flag("vertex_color_use_as_albedo", false) {
        part.colors.clear();
    } else if section.flag("vertex_color_is_srgb", false) {
        part.colors.iter_mut().for_each(|color| *color = linear(*color));
    }
    part.material = Material {
        color: linear(section.get("albedo_color").and_then(|color| color.numbers("Color")).unwrap_or([1.0; 4])),
        texture,
        alpha: match section.choice("transparency", 0) {
            0 => Alpha::Opaque,
            2 | 3 => Alpha::Mask(section.number("alpha_scissor_threshold", 0.5)),
            _ => Alpha::Blend,
        },
        unlit: section.choice("shading_mode", 1) == 0,
        double_sided: section.choice("cull_mode", 0) != 0,
    };
}

fn image_of(texture: Target, import: &mut Import) -> Result<Arc<Image>, Fault> {
    if let Target::File(path) = &texture
        && !crate::model::load::has_extension(path, "tres")
    {
        let image = import.read(path).and_then(|encoded| import.images.decode(&encoded));
        return image.map_err(|fault| in_dependency(Path::new(path.file_name().unwrap_or_default()), fault));
    }
    let texture = import.resource(texture)?;
    let unknown = || Fault::Godot(format!("a {} cannot be read; use a PNG or JPEG", texture.class()));
    let image = import.resource(texture.file.follow(texture.section().get("image").ok_or_else(unknown)?)?)?;
    pixels(image.section()).map(Arc::new).ok_or_else(|| damaged("an embedded image is compressed or incomplete"))
}

fn pixels(image: Section) -> Option<Image> {
    let data = image.get("data")?.dictionary()?;
    let side = |name| data.get(name)?.whole().filter(|side| (1..=MAX_IMAGE_SIDE).contains(side));
    let (width, height) = (side("width")?, side("height")?);
    type Widen = fn(&[u8]) -> [u8; 4];
    let (size, widen): (usize, Widen) = match data.get("format")?.word().as_str() {
        "Lum8" => (1, |it| [it[0], it[0], it[0], 255]),
        "LumAlpha8" => (2, |it| [it[0], it[0], it[0], it[1]]),
        "RGB8" => (3, |it| [it[0], it[1], it[2], 255]),
        "RGBA8" => (4, |it| [it[0], it[1], it[2], it[3]]),
        _ => return None,
    };
    // Mipmaps follow the image itself.
    let bytes = data.get("data")?.bytes()?;
    let largest = bytes.get(..width as usize * height as usize * size)?;
    Some(Image::new(width, height, largest.chunks_exact(size).flat_map(widen).collect()))
}

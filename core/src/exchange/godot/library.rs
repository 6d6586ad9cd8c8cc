//! The folder beside a scene: a small scene for each model, and each image once.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::collision::Solid;
use super::text::{Sections, aabb, bytes, call, set};
use crate::exchange::picture::png_of;
use crate::exchange::scenery::{is_tinted, texture_of};
use crate::grid::tidy;
use crate::model::{Aabb, Alpha, Filter, Image, Model, Part, Wrap};

/// Positions, normals, tangents and indices, in the layout of Godot 4.2 and later.
const BASE_FORMAT: u64 = 1 << 35 | 1 << 12 | 0b111;
const HAS_COLORS: u64 = 1 << 3;
const HAS_UVS: u64 = 1 << 4;

pub(super) struct Library {
    pub folder: String,
    /// By their path from the level's scene.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Library {
    /// Returns its path from the level's scene.
    pub fn add(&mut self, name: &str, bytes: Vec<u8>) -> String {
        let path = format!("{}/{name}", self.folder);
        self.files.insert(path.clone(), bytes);
        path
    }

    /// Returns the reference to it from `file`, which is also in the library.
    pub fn texture(&mut self, image: &Image, file: &mut Sections) -> Result<String, String> {
        let name = format!("image_{:016x}.png", image.hash);
        if !self.files.contains_key(&format!("{}/{name}", self.folder)) {
            self.add(&name, png_of(image)?);
        }
        Ok(file.external("Texture2D", &name))
    }

    /// Returns its path from the level's scene.
    pub fn model(&mut self, stem: &str, model: &Model, solid: &Solid) -> Result<String, String> {
        let mut scene = Sections::default();
        scene.node(stem, "Node3D", None);
        // A mesh holds at most 256 surfaces.
        for (index, parts) in model.parts.chunks(256).enumerate() {
            let surfaces: Result<Vec<_>, String> =
                parts.iter().map(|part| Ok(surface(part, &self.material(part, &mut scene)?))).collect();
            let mesh = scene.resource("ArrayMesh", &format!("_surfaces = [{}]\n", surfaces?.join(", ")));
            scene.node(&if index == 0 { "Mesh".into() } else { format!("Mesh{index}") }, "MeshInstance3D", Some("."));
            scene.set("mesh", mesh);
        }
        solid.write(model, &mut scene);
        Ok(self.add(&format!("{stem}.tscn"), scene.generated("gd_scene")))
    }

    fn material(&mut self, part: &Part, scene: &mut Sections) -> Result<String, String> {
        let (material, mut text) = (&part.material, String::new());
        match material.alpha {
            Alpha::Opaque => {}
            Alpha::Blend => set(&mut text, "transparency", 1),
            Alpha::Mask(cutoff) => text += &format!("transparency = 2\nalpha_scissor_threshold = {cutoff:?}\n"),
        }
        set(&mut text, "cull_mode", if material.double_sided { 2 } else { 0 });
        set(&mut text, "shading_mode", u8::from(!material.unlit));
        set(&mut text, "albedo_color", call("Color", srgb(material.color).map(tidy)));
        if is_tinted(part) {
            text += "vertex_color_use_as_albedo = true\nvertex_color_is_srgb = true\n";
        }
        if let Some(texture) = texture_of(part) {
            set(&mut text, "albedo_texture", self.texture(&texture.image, scene)?);
            set(&mut text, "texture_filter", if texture.filter == Filter::Nearest { 2 } else { 3 });
            set(&mut text, "texture_repeat", texture.wrap != [Wrap::Clamp; 2]);
        }
        Ok(scene.resource("StandardMaterial3D", &text))
    }
}

fn surface(part: &Part, material: &str) -> String {
    let (has_colors, has_uvs, count) = (is_tinted(part), texture_of(part).is_some(), part.positions.len());
    let mut vertices: Vec<u8> = part.positions.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
    let mut attributes = Vec::new();
    for (index, &normal) in part.normals.iter().enumerate() {
        let normal = Vec3::from(normal).normalize_or(Vec3::Y);
        // The upper half of a tangent's second number says that its bitangent is not reversed.
        let tangent = octahedral(normal.any_orthonormal_vector()) * Vec2::new(1.0, 0.5) + Vec2::new(0.0, 0.5);
        // Godot takes a tangent of (0, 1) as the sign of a compressed vertex, and then misreads the normal.
        let tangent = tangent.max(Vec2::X / 65535.0);
        let shares = [octahedral(normal), tangent].into_iter().flat_map(|pair| pair.to_array());
        vertices.extend(shares.flat_map(|share| ((share * 65535.0).round() as u16).to_le_bytes()));
        if has_colors {
            attributes.extend(srgb(part.colors[index]).map(|channel| (channel * 255.0).round() as u8));
        }
        if has_uvs {
            attributes.extend(part.uvs[index].iter().flat_map(|it| it.to_le_bytes()));
        }
    }
    let width = if count <= 1 << 16 { 2 } else { 4 };
    let clockwise = part.indices.as_chunks().0.iter().flat_map(|&[a, b, c]| [a, c, b]);
    let indices: Vec<u8> = clockwise.flat_map(|index| index.to_le_bytes().into_iter().take(width)).collect();
    let bounds = Aabb::from_points(part.positions.iter().map(|&position| position.into()));
    let mut entries = vec![
        ("aabb", aabb(bounds)),
        ("format", (BASE_FORMAT + HAS_COLORS * u64::from(has_colors) + HAS_UVS * u64::from(has_uvs)).to_string()),
        ("index_count", part.indices.len().to_string()),
        ("index_data", bytes(&indices)),
        ("material", material.into()),
        ("primitive", "3".into()),
        ("vertex_count", count.to_string()),
        ("vertex_data", bytes(&vertices)),
    ];
    entries.extend((!attributes.is_empty()).then(|| ("attribute_data", bytes(&attributes))));
    let lines: Vec<_> = entries.iter().map(|(key, value)| format!("\"{key}\": {value}")).collect();
    format!("{{\n{}\n}}", lines.join(",\n"))
}

/// A unit vector as two numbers from 0 to 1.
fn octahedral(unit: Vec3) -> Vec2 {
    let on = unit / unit.abs().element_sum();
    let folded = if on.z >= 0.0 { on.xy() } else { (1.0 - on.yx().abs()) * on.xy().signum() };
    folded * 0.5 + 0.5
}

fn srgb([red, green, blue, alpha]: [f32; 4]) -> [f32; 4] {
    let encode =
        |linear: f32| if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    [encode(red), encode(green), encode(blue), alpha]
}

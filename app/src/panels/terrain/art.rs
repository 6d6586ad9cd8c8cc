//! Drawing tiles and textures in panels.

use std::sync::{Arc, Weak};

use egui::{Color32, ColorImage, Mesh, Rect, Rgba, TextureHandle, TextureOptions, Ui, vec2};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use gridwright_core::catalog::{Catalog, Orientation, TileKey, TileSet};
use gridwright_core::model::{Color, Image, Model};
use rustc_hash::FxHashMap;

const SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
const MOST_TEXTURES: usize = 4096;

#[derive(Default)]
pub(super) struct Art {
    /// By the hash of their pixels.
    textures: FxHashMap<u64, TextureHandle>,
    catalog: Weak<Catalog>,
}

pub(super) fn color32(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

impl Art {
    /// Lets go of the textures of definitions that were reloaded.
    pub fn end_frame(&mut self, catalog: &Arc<Catalog>) {
        if !self.catalog.ptr_eq(&Arc::downgrade(catalog)) || self.textures.len() > MOST_TEXTURES {
            *self = Self { catalog: Arc::downgrade(catalog), ..Self::default() };
        }
    }

    /// As large as fits in `rect`.
    pub fn image(&mut self, ui: &Ui, rect: Rect, image: &Image, way: Orientation) {
        let size = [image.width, image.height].map(|side| side as usize);
        if size[0].max(size[1]) > ui.input(|input| input.max_texture_side) {
            return;
        }
        let texture = self.textures.entry(image.hash).or_insert_with(|| {
            let options = TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
            ui.ctx().load_texture("tile", ColorImage::from_rgba_unmultiplied(size, &image.rgba), options)
        });
        let shares = Vec2::new(size[0] as f32, size[1] as f32) / size[0].max(size[1]) as f32;
        let mut mesh = Mesh::with_texture(texture.id());
        mesh.vertices.extend(SQUARE.map(|corner| {
            let at = way.apply((corner - 0.5) * shares);
            let pos = rect.center() + vec2(at.x, at.y) * rect.size();
            egui::epaint::Vertex { pos, uv: corner.to_array().into(), color: Color32::WHITE }
        }));
        mesh.indices.extend([0, 1, 2, 0, 2, 3]);
        ui.painter().add(mesh);
    }

    /// `cell` is the size in metres that `rect` stands for.
    pub fn tile(&mut self, ui: &Ui, rect: Rect, set: &TileSet, key: TileKey, way: Orientation, cell: Vec2) {
        if let Some(picture) = set.picture(key) {
            self.image(ui, rect, &picture.image, way);
        } else if let Some(model) = set.model(key, 0) {
            ui.painter().with_clip_rect(rect).add(from_above(model, rect, way, cell));
        }
    }
}

/// The triangles that face up, lowest first.
fn from_above(model: &Model, rect: Rect, way: Orientation, cell: Vec2) -> Mesh {
    let mut faces = Vec::new();
    for part in &model.parts {
        for (corners, indices) in part.triangle_corners().zip(part.indices.chunks(3)) {
            let (normal, first) =
                ((corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero(), indices[0] as usize);
            let texel = part
                .material
                .texture
                .as_ref()
                .zip(part.uvs.get(first))
                .map(|(texture, &uv)| texel(&texture.image, uv.into()));
            let tint = part.colors.get(first).map_or(Vec4::ONE, |&color| color.into()) * texel.unwrap_or(Vec4::ONE);
            let color = Vec4::from(part.material.color) * tint * (0.55 + 0.45 * normal.y);
            faces.extend(
                (normal.y > 0.01).then_some((corners, Color32::from(Rgba::from_rgb(color.x, color.y, color.z)))),
            );
        }
    }
    faces.sort_by(|a, b| a.0.iter().sum::<Vec3>().y.total_cmp(&b.0.iter().sum::<Vec3>().y));
    let mut mesh = Mesh::default();
    for (corners, color) in faces {
        for at in corners.map(|corner| way.apply(corner.xz() / cell)) {
            mesh.indices.push(mesh.vertices.len() as u32);
            mesh.colored_vertex(rect.center() + vec2(at.x, at.y) * rect.size(), color);
        }
    }
    mesh
}

fn texel(image: &Image, uv: Vec2) -> Vec4 {
    let [x, y] = [(uv.x, image.width), (uv.y, image.height)]
        .map(|(at, side)| ((at.rem_euclid(1.0) * side as f32) as u32).min(side - 1));
    Color(image.rgba.as_chunks().0[(y * image.width + x) as usize]).to_linear().into()
}

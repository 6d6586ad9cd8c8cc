//! Thumbnails on disk.
//!
//! A picture is found by what the definition says, which needs no model to be read. It is stored with a fingerprint
//! of the model as loaded, so a changed mesh or texture is noticed as soon as the model has been.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Cursor;
use std::path::{Path, PathBuf};

use gridwright_core::catalog::Def;
use gridwright_core::file::ron_text;
use gridwright_core::model::Model;
use image::{ImageFormat, RgbaImage};

const MOST_PICTURES: usize = 8192;

pub struct CachedPicture(PathBuf);

impl CachedPicture {
    pub fn of(def: &Def, folder: &Path) -> Self {
        let mut hasher = DefaultHasher::new();
        (env!("CARGO_PKG_VERSION"), def.id.as_str(), ron_text(&def.spec.model)).hash(&mut hasher);
        def.files().for_each(|file| file.path().hash(&mut hasher));
        Self(folder.join(format!("{:016x}.thumbnail", hasher.finish())))
    }

    /// The fingerprint, then a PNG.
    pub fn read(&self) -> Option<(u64, RgbaImage)> {
        let bytes = fs::read(&self.0).ok()?;
        let (fingerprint, png) = bytes.split_first_chunk()?;
        Some((
            u64::from_le_bytes(*fingerprint),
            image::load_from_memory_with_format(png, ImageFormat::Png).ok()?.into_rgba8(),
        ))
    }

    /// A failure costs only drawing it again, as does a file left half written.
    pub fn write(&self, fingerprint: u64, picture: &RgbaImage) {
        let mut png = Cursor::new(Vec::new());
        if picture.write_to(&mut png, ImageFormat::Png).is_ok() {
            _ = self.0.parent().map(fs::create_dir_all);
            _ = fs::write(&self.0, [&fingerprint.to_le_bytes(), &png.get_ref()[..]].concat());
        }
    }
}

pub fn fingerprint(model: &Model) -> u64 {
    let mut hasher = rustc_hash::FxHasher::default();
    for part in &model.parts {
        [&part.positions, &part.normals].iter().for_each(|points| hasher.write(bytemuck::cast_slice(points)));
        hasher.write(bytemuck::cast_slice(&part.uvs));
        hasher.write(bytemuck::cast_slice(&part.colors));
        part.indices.hash(&mut hasher);
        let material = &part.material;
        format!("{:?}", (material.color, material.alpha, material.unlit, material.double_sided)).hash(&mut hasher);
        if let Some(texture) = &material.texture {
            format!("{:?}", (texture.filter, texture.wrap, texture.image.width)).hash(&mut hasher);
            hasher.write(&texture.image.rgba);
        }
    }
    hasher.finish()
}

/// Removes the oldest pictures past the limit.
pub fn prune(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let pictures = entries.filter(|entry| entry.path().extension().is_some_and(|end| end == "thumbnail"));
    let mut pictures: Vec<_> =
        pictures.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
    pictures.sort();
    pictures.iter().rev().skip(MOST_PICTURES).for_each(|(_, path)| _ = fs::remove_file(path));
}

//! How a surface looks.

use std::fmt;
use std::sync::Arc;

/// Rows of sRGB pixels with straight alpha, top row first.
#[derive(Clone)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
    /// A hash of the size and pixels.
    pub hash: u64,
}

impl Image {
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Self {
        let hash = xxhash_rust::xxh3::xxh3_64_with_seed(&rgba, u64::from(width) << 32 | u64::from(height));
        Self { width, height, rgba, hash }
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{}, {:016x})", self.width, self.height, self.hash)
    }
}

/// How a texture is sampled between its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    #[default]
    Linear,
    Nearest,
}

/// What a texture shows beyond its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Repeat,
    Clamp,
    Mirror,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    pub image: Arc<Image>,
    pub filter: Filter,
    /// Along U, then V.
    pub wrap: [Wrap; 2],
}

/// What a surface's alpha does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Alpha {
    #[default]
    Opaque,
    /// Fragments whose alpha is below the cutoff are not drawn.
    Mask(f32),
    Blend,
}

/// A surface's colour is `color` times the texture times the vertex colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Linear RGBA.
    pub color: [f32; 4],
    pub texture: Option<Texture>,
    pub alpha: Alpha,
    pub unlit: bool,
    pub double_sided: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self { color: [1.0; 4], texture: None, alpha: Alpha::Opaque, unlit: false, double_sided: false }
    }
}

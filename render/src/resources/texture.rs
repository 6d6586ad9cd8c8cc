//! sRGB textures. Mipmaps are averaged in linear light and weighted by alpha, so cut-outs get no dark fringe.

use std::sync::Arc;

use glam::{Vec2, Vec4};
use rustc_hash::FxHashMap;
use wgpu::util::DeviceExt;

use super::ResourceError;
use crate::Gpu;
use crate::color::{linear_from_srgb, srgb_from_linear};

/// The largest side of the copy that stays in main memory, for simplifying and for stand-ins.
const PREVIEW_SIDE: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    Linear,
    Nearest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Clone, Copy, Debug)]
pub struct TextureData<'a> {
    pub width: u32,
    pub height: u32,
    /// sRGB with straight alpha, row by row from the top.
    pub rgba: &'a [u8],
    pub filter: Filter,
    /// Along U and V.
    pub wrap: [Wrap; 2],
}

#[derive(Clone)]
pub(crate) struct Image {
    pub size: [u32; 2],
    pub texels: Vec<[u8; 4]>,
}

impl Image {
    pub fn halved(&self) -> Self {
        let [width, height] = self.size;
        let size = self.size.map(|side| (side / 2).max(1));
        let texel = |x: u32, y: u32| self.texels[(y.min(height - 1) * width + x.min(width - 1)) as usize];
        let mut texels = Vec::with_capacity((size[0] * size[1]) as usize);
        for y in (0..size[1]).map(|row| row * 2) {
            for x in (0..size[0]).map(|column| column * 2) {
                texels.push(average([texel(x, y), texel(x + 1, y), texel(x, y + 1), texel(x + 1, y + 1)]));
            }
        }
        Self { size, texels }
    }

    /// This image and each smaller mipmap, down to one texel.
    pub fn with_mipmaps(self) -> Vec<Self> {
        std::iter::successors(Some(self), |image| (image.size != [1, 1]).then(|| image.halved())).collect()
    }
}

fn average(texels: [[u8; 4]; 4]) -> [u8; 4] {
    if texels == [texels[0]; 4] {
        return texels[0];
    }
    let colors = texels.map(linear_from_srgb);
    // The small extra weight keeps the colour of fully transparent texels.
    let weighted: Vec4 = colors.iter().map(|color| color.with_w(1.0) * (color.w + 1e-4)).sum();
    srgb_from_linear((weighted / weighted.w).with_w(colors.iter().map(|color| color.w).sum::<f32>() / 4.0))
}

pub(crate) struct Texture {
    pub bind_group: wgpu::BindGroup,
    pub preview: Arc<Preview>,
}

pub(crate) struct Preview {
    image: Image,
    wrap: [Wrap; 2],
}

impl Preview {
    /// The approximate linear colour at `uv`.
    pub fn color_at(&self, uv: Vec2) -> Vec4 {
        let [x, y] = [0, 1].map(|axis| {
            let share = match self.wrap[axis] {
                Wrap::Repeat => uv[axis].rem_euclid(1.0),
                Wrap::Mirror => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
                Wrap::Clamp => uv[axis],
            };
            ((share * self.image.size[axis] as f32) as u32).min(self.image.size[axis] - 1)
        });
        linear_from_srgb(self.image.texels[(y * self.image.size[0] + x) as usize])
    }
}

/// Uploads images and pairs them with shared samplers.
pub(crate) struct TextureBinder {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    samplers: FxHashMap<(Filter, [Wrap; 2]), wgpu::Sampler>,
}

impl TextureBinder {
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> Self {
        Self { gpu: gpu.clone(), layout: layout.clone(), samplers: FxHashMap::default() }
    }

    pub fn texture(&mut self, data: &TextureData) -> Result<Texture, ResourceError> {
        let &TextureData { width, height, rgba, filter, wrap } = data;
        if rgba.is_empty() || rgba.len() as u128 != u128::from(width) * u128::from(height) * 4 {
            return Err(ResourceError::TextureSize { width, height, bytes: rgba.len() });
        }
        let mut mipmaps = Image { size: [width, height], texels: rgba.as_chunks().0.to_vec() }.with_mipmaps();
        let first_within = |limit| mipmaps.partition_point(|image| image.size[0].max(image.size[1]) > limit);
        let largest = first_within(self.gpu.device.limits().max_texture_dimension_2d);
        let preview = first_within(PREVIEW_SIDE);
        let bind_group = self.bind(&mipmaps[largest..], filter, wrap);
        Ok(Texture { bind_group, preview: Arc::new(Preview { image: mipmaps.swap_remove(preview), wrap }) })
    }

    pub fn bind(&mut self, mipmaps: &[Image], filter: Filter, wrap: [Wrap; 2]) -> wgpu::BindGroup {
        let [width, height] = mipmaps[0].size;
        let descriptor = wgpu::TextureDescriptor {
            label: Some("texture"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: mipmaps.len() as u32,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8UnormSrgb,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let bytes = mipmaps.iter().map(|image| image.texels.as_flattened()).collect::<Vec<_>>().concat();
        let gpu = &self.gpu;
        let texture = gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), &bytes);
        let view = texture.create_view(&Default::default());
        let sampler = self.samplers.entry((filter, wrap)).or_insert_with(|| sampler(gpu, filter, wrap));
        gpu.bind(&self.layout, &[wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(sampler)])
    }
}

fn sampler(gpu: &Gpu, filter: Filter, wrap: [Wrap; 2]) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    // Blending between mipmaps and anisotropy multiply the cost of every pixel in software.
    let (mipmap_filter, anisotropy) =
        if gpu.is_software() { (wgpu::MipmapFilterMode::Nearest, 1) } else { (wgpu::MipmapFilterMode::Linear, 8) };
    let (mag_filter, anisotropy_clamp) = match filter {
        Filter::Linear => (wgpu::FilterMode::Linear, anisotropy),
        Filter::Nearest => (wgpu::FilterMode::Nearest, 1),
    };
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter,
        anisotropy_clamp,
        ..Default::default()
    })
}

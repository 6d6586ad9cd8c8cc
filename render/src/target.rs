//! The offscreen picture, and the attachments that drawing it needs.

use crate::{Gpu, Quality};

pub(crate) const COLOR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub(crate) const OCCLUSION_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rg32Float;
pub(crate) const HIGH_SAMPLES: u32 = 4;

pub struct Target {
    pub(crate) gpu: Gpu,
    pub(crate) texture: wgpu::Texture,
    view: wgpu::TextureView,
    attachments: Option<(Quality, Attachments)>,
}

#[derive(Clone)]
pub(crate) enum Attachments {
    Low { depth: wgpu::TextureView },
    High { color: wgpu::TextureView, depth: wgpu::TextureView, occlusion: wgpu::TextureView },
}

impl Target {
    /// The size is clamped to between one pixel and the device's limit.
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let [width, height] = supported_size(gpu, size);
        let texture = gpu.attachment("target", [width, height, 1], COLOR_FORMAT, 1);
        Self { gpu: gpu.clone(), view: texture.create_view(&Default::default()), texture, attachments: None }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.texture.width(), self.texture.height()]
    }

    /// Returns whether the size changed, in which case [`Self::color_view`] is a new, blank texture.
    pub fn resize(&mut self, size: [u32; 2]) -> bool {
        let changed = supported_size(&self.gpu, size) != self.size();
        if changed {
            *self = Self::new(&self.gpu, size);
        }
        changed
    }

    /// `Rgba8Unorm`, holding gamma-encoded colour with premultiplied alpha.
    pub fn color_view(&self) -> &wgpu::TextureView {
        &self.view
    }

    pub(crate) fn attachments(&mut self, quality: Quality) -> Attachments {
        let [width, height] = self.size();
        let create = |label, format, samples| {
            self.gpu.attachment(label, [width, height, 1], format, samples).create_view(&Default::default())
        };
        self.attachments.take_if(|(held, _)| *held != quality);
        let (_, attachments) = self.attachments.get_or_insert_with(|| match quality {
            Quality::Low => (quality, Attachments::Low { depth: create("depth", DEPTH_FORMAT, 1) }),
            Quality::High => {
                let color = create("multisampled colour", COLOR_FORMAT, HIGH_SAMPLES);
                let depth = create("multisampled depth", DEPTH_FORMAT, HIGH_SAMPLES);
                (quality, Attachments::High { color, depth, occlusion: create("occlusion", OCCLUSION_FORMAT, 1) })
            }
        });
        attachments.clone()
    }
}

fn supported_size(gpu: &Gpu, size: [u32; 2]) -> [u32; 2] {
    size.map(|side| side.clamp(1, gpu.device.limits().max_texture_dimension_2d))
}

//! The layout of each bind group.

pub(crate) struct Layouts {
    pub frame: wgpu::BindGroupLayout,
    pub texture: wgpu::BindGroupLayout,
    pub shadow_maps: wgpu::BindGroupLayout,
    pub depth: wgpu::BindGroupLayout,
    pub occlusion: wgpu::BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        use wgpu::{BindingType, SamplerBindingType, ShaderStages, TextureSampleType, TextureViewDimension::*};
        let layout = |visibility, types: &[BindingType]| {
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let fragment = |types: &[BindingType]| layout(ShaderStages::FRAGMENT, types);
        let texture =
            |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let [filtered, raw] = [true, false].map(|filterable| TextureSampleType::Float { filterable });
        let ty = wgpu::BufferBindingType::Uniform;
        let uniform = BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let comparison = BindingType::Sampler(SamplerBindingType::Comparison);
        Self {
            frame: layout(ShaderStages::VERTEX_FRAGMENT, &[uniform]),
            texture: fragment(&[texture(filtered, D2), BindingType::Sampler(SamplerBindingType::Filtering)]),
            shadow_maps: fragment(&[texture(TextureSampleType::Depth, D2Array), comparison]),
            depth: fragment(&[BindingType::Texture { sample_type: raw, view_dimension: D2, multisampled: true }]),
            occlusion: fragment(&[texture(raw, D2)]),
        }
    }
}

//! The sRGB transfer function, by table because mipmapping applies it to every texel.

use std::sync::LazyLock;

use glam::Vec4;

/// Fine enough that every byte survives a round trip.
const ENCODE_STEPS: usize = 8191;

static LINEAR_FROM_BYTE: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as f32 / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        encoded => ((encoded + 0.055) / 1.055).powf(2.4),
    })
});

static BYTE_FROM_LINEAR: LazyLock<[u8; ENCODE_STEPS + 1]> = LazyLock::new(|| {
    std::array::from_fn(|step| {
        let encoded = match step as f32 / ENCODE_STEPS as f32 {
            dark @ ..=0.003_130_8 => dark * 12.92,
            linear => 1.055 * linear.powf(1.0 / 2.4) - 0.055,
        };
        (encoded * 255.0).round() as u8
    })
});

pub(crate) fn linear_from_srgb([r, g, b, a]: [u8; 4]) -> Vec4 {
    let table = &*LINEAR_FROM_BYTE;
    Vec4::new(table[usize::from(r)], table[usize::from(g)], table[usize::from(b)], f32::from(a) / 255.0)
}

pub(crate) fn srgb_from_linear(linear: Vec4) -> [u8; 4] {
    let table = &*BYTE_FROM_LINEAR;
    let encode = |channel: f32| table[((channel * ENCODE_STEPS as f32 + 0.5) as usize).min(ENCODE_STEPS)];
    [encode(linear.x), encode(linear.y), encode(linear.z), (linear.w * 255.0 + 0.5) as u8]
}

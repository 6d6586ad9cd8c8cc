//! Copies a target's picture into main memory.

use std::sync::mpsc;

use crate::{GpuError, Target};

/// sRGB with straight alpha, row by row from the top: what a PNG holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl Target {
    /// Waits for the frames submitted so far.
    pub fn read(&self) -> Result<Pixels, GpuError> {
        let [width, height] = self.size();
        let padded_row = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("readback"),
            size: u64::from(padded_row) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(padded_row), rows_per_image: None };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(self.texture.as_image_copy(), destination, self.texture.size());
        self.gpu.queue.submit([encoder.finish()]);

        let (sender, receiver) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        self.gpu.wait()?;
        receiver.recv().map_err(failure)?.map_err(failure)?;
        let mapped = buffer.get_mapped_range(..).map_err(failure)?;

        let mut rgba = Vec::with_capacity(width as usize * height as usize * 4);
        for row in mapped.chunks_exact(padded_row as usize) {
            rgba.extend_from_slice(&row[..width as usize * 4]);
        }
        rgba.as_chunks_mut().0.iter_mut().for_each(unpremultiply);
        Ok(Pixels { width, height, rgba })
    }
}

fn failure(cause: impl std::error::Error) -> GpuError {
    GpuError::Readback(cause.to_string())
}

fn unpremultiply([color @ .., alpha]: &mut [u8; 4]) {
    if let alpha @ 1..255 = u32::from(*alpha) {
        *color = color.map(|channel| ((u32::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
    }
}

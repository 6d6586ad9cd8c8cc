//! Pixels as a PNG file.

use super::bundle::MARK;
use crate::model::Image;

pub(super) fn png(width: u32, height: u32, rgba: &[u8]) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder.add_text_chunk("Software".into(), MARK.into()).and_then(|()| {
        let mut writer = encoder.write_header()?;
        writer.write_image_data(rgba)?;
        writer.finish()
    });
    written.map(|()| bytes).map_err(|error| format!("a picture cannot be encoded: {error}"))
}

pub(super) fn png_of(image: &Image) -> Result<Vec<u8>, String> {
    png(image.width, image.height, &image.rgba)
}

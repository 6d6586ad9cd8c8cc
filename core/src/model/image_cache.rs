//! Shares decoded images between the models that use them.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::{Fault, Image};

/// Locked while its image decodes, so that threads wait for the same image and not for others.
type Slot = Arc<Mutex<Weak<Image>>>;

/// Holds each distinct image once, for as long as something else uses it.
#[derive(Debug, Default)]
pub struct ImageCache {
    by_encoded_hash: Mutex<FxHashMap<u128, Slot>>,
    /// The Godot files that several models come from.
    #[cfg(feature = "model-files")]
    pub(crate) resources: super::file::godot::ResourceCache,
}

impl ImageCache {
    /// Decodes a PNG or JPEG, unless an image with the same bytes is still in use.
    pub fn decode(&self, encoded: &[u8]) -> Result<Arc<Image>, Fault> {
        let slot = self.slot(xxhash_rust::xxh3::xxh3_128(encoded));
        let mut held = slot.lock();
        if let Some(image) = held.upgrade() {
            return Ok(image);
        }
        let image = Arc::new(decode_pixels(encoded)?);
        *held = Arc::downgrade(&image);
        Ok(image)
    }

    fn slot(&self, hash: u128) -> Slot {
        let mut slots = self.by_encoded_hash.lock();
        if !slots.contains_key(&hash) {
            // A slot that no other thread holds is not locked, so this never waits.
            slots.retain(|_, slot| Arc::strong_count(slot) > 1 || slot.lock().strong_count() > 0);
        }
        slots.entry(hash).or_default().clone()
    }
}

#[cfg(feature = "model-files")]
fn decode_pixels(encoded: &[u8]) -> Result<Image, Fault> {
    use image::{ImageError, ImageFormat, ImageReader, Limits};

    let format = image::guess_format(encoded).map_err(|_| Fault::UnknownImageFormat)?;
    if !matches!(format, ImageFormat::Png | ImageFormat::Jpeg) {
        return Err(Fault::UnknownImageFormat);
    }
    // The decoder would fill the missing part with grey.
    if format == ImageFormat::Jpeg && !jpeg_scan_ends(encoded) {
        return Err(Fault::Damaged("the JPEG data ends early".into()));
    }
    let mut limits = Limits::default();
    limits.max_image_width = Some(super::MAX_IMAGE_SIDE);
    limits.max_image_height = Some(super::MAX_IMAGE_SIDE);
    let mut reader = ImageReader::with_format(std::io::Cursor::new(encoded), format);
    reader.limits(limits);
    let decoded = reader.decode().map_err(|error| match error {
        ImageError::Limits(_) => Fault::ImageTooLarge,
        other => Fault::Damaged(other.to_string()),
    })?;
    Ok(Image::new(decoded.width(), decoded.height(), decoded.into_rgba8().into_raw()))
}

#[cfg(feature = "model-files")]
fn jpeg_scan_ends(encoded: &[u8]) -> bool {
    const START_OF_SCAN: [u8; 2] = [0xff, 0xda];
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    encoded.windows(2).skip_while(|&pair| pair != START_OF_SCAN).any(|pair| pair == END_OF_IMAGE)
}

#[cfg(not(feature = "model-files"))]
fn decode_pixels(_encoded: &[u8]) -> Result<Image, Fault> {
    Err(Fault::FeatureOff)
}

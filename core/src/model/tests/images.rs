use std::assert_matches;
use std::sync::Arc;

use image::ImageFormat;

use super::fixture::{Folder, picture, png};
use crate::model::{Fault, ImageCache, MAX_IMAGE_SIDE, load_image};

#[test]
fn equal_files_share_one_image_until_it_is_dropped() {
    let folder = Folder::new();
    let [first, second] =
        ["a.png", "b.PNG"].map(|name| load_image(&folder.write(name, png()), &folder.images).unwrap());
    assert!(Arc::ptr_eq(&first, &second));
    assert_eq!(first.rgba[..8], [0, 20, 30, 255, 37, 20, 30, 255]);
    let weak = Arc::downgrade(&first);
    drop((first, second));
    assert!(weak.upgrade().is_none());
}

#[test]
fn truncated_oversized_and_foreign_images_are_refused() {
    let images = ImageCache::default();
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let whole = picture(512, format);
        assert_eq!(images.decode(&whole).unwrap().width, 512);
        assert_matches!(images.decode(&whole[..whole.len() - 40]), Err(Fault::Damaged(_)), "{format:?}");
        assert_eq!(images.decode(&picture(MAX_IMAGE_SIDE + 1, format)), Err(Fault::ImageTooLarge));
    }
    assert_eq!(images.decode(b"GIF89a"), Err(Fault::UnknownImageFormat));
}

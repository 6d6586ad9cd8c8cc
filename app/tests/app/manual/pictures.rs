//! The manual's pictures, which `scripts/screenshots` has the tests save.

use std::path::PathBuf;
use std::time::Duration;

use egui::Rect;
use glam::Vec3;
use gridwright::open_level::OpenLevel;
use gridwright::preferences::QualityChoice;
use gridwright::starter;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use crate::driver::Driver;

/// Saves a part of the window, if `GRIDWRIGHT_SCREENSHOTS` names a folder for it.
pub fn take(driver: &mut Driver, name: &str, part: Rect) {
    let Some(folder) = std::env::var_os("GRIDWRIGHT_SCREENSHOTS").map(PathBuf::from) else { return };
    let quality = std::mem::replace(&mut driver.harness.state_mut().preferences.quality, QualityChoice::High);
    // Thumbnails come a few in each frame, and nothing says when the last has come.
    for _ in 0..80 {
        std::thread::sleep(Duration::from_millis(20));
        driver.harness.step();
    }
    let window = image::DynamicImage::from(driver.harness.render().unwrap());
    let picture = window.crop_imm(part.left() as u32, part.top() as u32, part.width() as u32, part.height() as u32);
    let file = std::fs::File::create(folder.join(format!("{name}.png"))).unwrap();
    let encoder = PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::Adaptive);
    picture.to_rgb8().write_with_encoder(encoder).unwrap();
    driver.harness.state_mut().preferences.quality = quality;
}

#[test]
fn the_readmes_picture_shows_how_a_wall_of_the_village_fits() {
    let mut driver = Driver::on(|folder| {
        let level = starter::create_sample(folder, "village").unwrap();
        let village = level.with_file_name("village.level.ron");
        std::fs::rename(level, &village).unwrap();
        OpenLevel::open(&village).unwrap()
    });
    driver.harness.set_size(egui::vec2(1440.0, 900.0));
    driver.keys("I PageUp PageUp PageUp");
    let editor = driver.harness.state_mut();
    let camera = &mut editor.viewport.camera;
    (camera.target, camera.yaw, camera.pitch, camera.distance) = (Vec3::new(32.0, 2.5, 35.0), 0.4, 0.58, 65.0);
    editor.preferences.show_grid = false;
    let mut walls = editor.level.document.level().pieces().filter(|piece| piece.def == "stone_wall");
    editor.workbench.info.pinned = walls.find(|it| it.slot.to_string() == "Edge(15, 12, South)").map(|it| it.id);
    drop(walls);
    driver.settle();
    assert!(driver.shows("Taproom") && driver.shows("Held up by"));
    let window = driver.harness.ctx.content_rect();
    take(&mut driver, "editor", window);
}

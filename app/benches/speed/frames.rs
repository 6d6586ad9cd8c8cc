//! Frame times at 1280 by 720, the wait for the GPU included.

use glam::{Quat, Vec3};
use gridwright::scene::{Graphics, LevelScene};
use gridwright_core::document::Document;
use gridwright_core::level::Level;
use gridwright_render::{Camera, Frame, Gpu, Overlay, Projection, Quality, Target};

use crate::{SIZES, median_of, peers, row, timed, town};

const FOV: f32 = 50.0;

/// Looks straight down on `height` metres of the level, as the peers do.
fn from_above(centre: f32, height: f32) -> Camera {
    let target = Vec3::new(centre, 0.0, centre);
    let eye = target + Vec3::Y * (height / 2.0 / (FOV.to_radians() / 2.0).tan() + 0.5);
    Camera { eye, target, up: Vec3::NEG_Z, projection: Projection::Perspective { fov_y: FOV.to_radians() } }
}

pub struct Studio {
    gpu: Gpu,
    graphics: Graphics,
    target: Target,
    quality: Quality,
}

impl Studio {
    pub fn new() -> Self {
        let gpu = Gpu::headless().unwrap();
        let (quality, size) =
            if gpu.is_software() { (Quality::Low, [1280, 720]) } else { (Quality::High, [1920, 1080]) };
        println!("Frames of {} x {} at {quality:?} quality on {}", size[0], size[1], gpu.info.name);
        Self { graphics: Graphics::new(&gpu), target: Target::new(&gpu, size), gpu, quality }
    }

    /// Each view has a name, a camera, and what the peer's script calls it.
    fn time(&mut self, level: &Level, views: &[(&str, Camera, Option<&str>)], pieces: usize) {
        let Self { gpu, graphics, target, quality } = self;
        let mut scene = LevelScene::complete(level, graphics).scene;
        for &(name, camera, peer_view) in views {
            let mut frame = Frame::new(camera, *quality);
            let mut draw = || {
                let orbit = Quat::from_rotation_y(0.002);
                (frame.camera.eye, frame.camera.up) =
                    (camera.target + orbit * (frame.camera.eye - camera.target), orbit * frame.camera.up);
                timed(|| (graphics.renderer.render(target, &mut scene, &Overlay::new(), &frame), gpu.wait().unwrap())).0
            };
            let (_, milliseconds) = (draw(), median_of(21, draw));
            let peer =
                peer_view.and_then(|view| peers::run("godot_frames.py", "godot4", &[&pieces.to_string(), view, "gl"]));
            row(name, pieces, milliseconds, "ms", peer.and_then(|peer| peer["median_ms"].as_f64()));
        }
    }

    pub fn time_town(&mut self, level: &Level, plots: i32, pieces: usize) {
        let cell = level.grid().cell().x;
        let side = (plots * town::PLOT) as f32 * cell;
        let above = from_above(side / 2.0, side * 1.05);
        let street = Camera { eye: above.target + Vec3::new(14.0, 12.0, 22.0) * cell, up: Vec3::Y, ..above };
        self.time(level, &[("Frame, all of the town", above, None), ("Frame, across the town", street, None)], pieces);
    }
}

pub fn run() {
    let (folder, mut studio) = (tempfile::tempdir().unwrap(), Studio::new());
    let (catalog, _) = town::project(folder.path());
    for pieces in [SIZES[0], 100_000, SIZES[1]] {
        let (mut balls, side) = (Document::new(Level::new(catalog.clone())), pieces.isqrt() as f32);
        balls.run(town::square("ball", pieces));
        let close = ("Frame, spheres close up", from_above(side / 2.0, 30.0), (pieces == SIZES[1]).then_some("close"));
        let whole = ("Frame, all spheres", from_above(side / 2.0, side * 1.05), (pieces > SIZES[0]).then_some("whole"));
        studio.time(balls.level(), &[close, whole], pieces);
    }
    for pieces in SIZES {
        let (document, plots) = town::town(&catalog, pieces);
        studio.time_town(document.level(), plots, pieces);
    }
}

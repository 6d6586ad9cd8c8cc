//! Frame times with the wait for the GPU included: 1080p at high quality, or 720p at low quality in software.

use glam::{Quat, Vec3};
use gridwright::scene::{Graphics, LevelScene};
use gridwright_core::document::Document;
use gridwright_core::level::Level;
use gridwright_render::{Camera, Frame, FrameStats, Gpu, Overlay, Projection, Quality, Scene, Target};

use crate::{SIZES, peers, row, timed, town};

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

    /// The median time of a slow orbit, with the part of it that is spent before the GPU has the frame.
    fn orbit(&mut self, scene: &mut Scene, camera: Camera) -> (f64, f64, FrameStats) {
        let (mut frame, turn) = (Frame::new(camera, self.quality), Quat::from_rotation_y(0.002));
        let draw = |_| {
            (frame.camera.eye, frame.camera.up) =
                (camera.target + turn * (frame.camera.eye - camera.target), turn * frame.camera.up);
            let (submit, stats) =
                timed(|| self.graphics.renderer.render(&mut self.target, scene, &Overlay::new(), &frame));
            (submit + timed(|| self.gpu.wait().unwrap()).0, submit, stats)
        };
        let mut frames: Vec<_> = (0..22).map(draw).skip(1).collect();
        frames.sort_by(|a, b| a.0.total_cmp(&b.0));
        frames.swap_remove(frames.len() / 2)
    }

    /// Each view has a name, a camera, and what the peer's script calls it.
    fn time(&mut self, level: &Level, views: &[(&str, Camera, Option<&str>)], pieces: usize) {
        let mut scene = LevelScene::complete(level, &mut self.graphics).scene;
        for &(name, camera, peer_view) in views {
            let milliseconds = self.orbit(&mut scene, camera).0;
            let peer =
                peer_view.and_then(|view| peers::run("godot_frames.py", "godot4", &[&pieces.to_string(), view, "gl"]));
            row(name, pieces, milliseconds, "ms", peer.and_then(|peer| peer["median_ms"].as_f64()));
        }
        if !self.gpu.is_software() && pieces == SIZES[1] {
            self.sweep(&mut scene, views[0].1, level.grid().cell().x);
        }
    }

    /// Looks at the middle of the level from near and far, low and high. In software that would take minutes.
    fn sweep(&mut self, scene: &mut Scene, centred: Camera, cell: f32) {
        let mut views = Vec::new();
        for (cells, degrees) in (3..12).flat_map(|power| [5.0_f32, 20.0, 45.0, 85.0].map(|it| (1 << power, it))) {
            let (up, out) = degrees.to_radians().sin_cos();
            let eye = centred.target + Vec3::new(0.6 * out, up, 0.8 * out) * cells as f32 * cell + Vec3::Y * cell;
            views.push((self.orbit(scene, Camera { eye, up: Vec3::Y, ..centred }), cells, degrees));
        }
        views.sort_by(|a, b| b.0.0.total_cmp(&a.0.0));
        row("Frame, median of 36 views", SIZES[1], views[views.len() / 2].0.0, "ms", None);
        for ((whole, submit, stats), cells, degrees) in &views[..3] {
            row(&format!("Frame, from {cells} cells at {degrees} degrees"), SIZES[1], *whole, "ms", None);
            println!("    {submit:.2} ms to submit {} draws of {} triangles", stats.draw_calls, stats.triangles);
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

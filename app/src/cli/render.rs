//! `gridwright render`.

use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use glam::{Quat, Vec3};
use gridwright_core::file::{has_suffix, write_atomically};
use gridwright_core::model::Aabb;
use gridwright_render::{Frame, Gpu, Overlay, Quality, Sight, Target};

use super::Outcome;
use super::opened::Opened;
use crate::scene::{DEFAULT_FOV, Graphics, LevelScene, overview};

const MAX_SIDE: u32 = 8192;

/// Draw a level to a PNG file. It needs a graphics adapter, but no display
#[derive(clap::Args)]
pub struct Render {
    /// The level to draw
    level: PathBuf,
    /// The PNG file to write
    #[arg(short, long, value_name = "PNG")]
    output: PathBuf,
    /// Width and height in pixels
    #[arg(long, default_value = "1280x720", value_name = "WxH", value_parser = parse_size)]
    size: [u32; 2],
    /// Where the camera is, in metres [default: far enough to see the whole level]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_point)]
    eye: Option<Vec3>,
    /// What it looks at [default: the middle of the level]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_point)]
    target: Option<Vec3>,
    /// The vertical field of view
    #[arg(long, value_name = "DEGREES", default_value_t = DEFAULT_FOV)]
    fov: f32,
    /// Low is one light; high adds shadows, contact shading and antialiasing
    #[arg(long, default_value = "high", value_parser = ["low", "high"])]
    quality: String,
    /// Leave out the storeys above this one
    #[arg(long, allow_hyphen_values = true)]
    storey: Option<i32>,
    /// Also time this many frames of a slow orbit, and print their median
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: Option<u32>,
    /// Print the timing as JSON
    #[arg(long, requires = "frames")]
    json: bool,
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or(format!("give a width and a height of 1 to {MAX_SIDE}, such as 1280x720"))
}

fn parse_point(text: &str) -> Result<Vec3, String> {
    let numbers: Option<Vec<f32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    let point = numbers.and_then(|numbers| <[f32; 3]>::try_from(numbers).ok()).map(Vec3::from);
    point.filter(|point| point.is_finite()).ok_or("give three numbers, such as 10,8,-4.5".into())
}

impl Render {
    pub(super) fn run(self, out: &mut dyn Write) -> Result<Outcome> {
        ensure!(
            has_suffix(&self.output, ".png"),
            "{}: the picture is a PNG, so end its name in .png",
            self.output.display()
        );
        ensure!((1.0..=170.0).contains(&self.fov), "--fov must be 1 to 170 degrees");
        let opened = Opened::read(&self.level)?;
        let document = &opened.document;
        let gpu = Gpu::headless()?;
        let (mut graphics, mut target) = (Graphics::new(&gpu), Target::new(&gpu, self.size));
        let mut scene = LevelScene::complete(document.level(), &mut graphics);
        opened.warn_of_assets();

        let bounds = scene.bounds().unwrap_or(Aabb::new(Vec3::NEG_ONE, Vec3::ONE));
        let mut camera = overview(bounds, self.fov, self.size[0] as f32 / self.size[1] as f32);
        camera.eye = self.eye.unwrap_or(camera.eye + self.target.map_or(Vec3::ZERO, |target| target - camera.target));
        camera.target = self.target.unwrap_or(camera.target);
        ensure!(camera.eye != camera.target, "--eye and --target must be different points");
        if camera.forward().y.abs() > 0.9999 {
            camera.up = Vec3::NEG_Z;
        }
        let mut frame = Frame::new(camera, if self.quality == "low" { Quality::Low } else { Quality::High });
        frame.highest_storey = self.storey;
        let mut draw = |target: &mut Target, frame: &Frame| {
            scene.look(document.level(), Sight::new(frame.camera, self.size));
            scene.update(document.level(), None, &mut graphics, None);
            graphics.renderer.render(target, &mut scene.scene, &Overlay::new(), frame);
        };
        draw(&mut target, &frame);
        let (pixels, mut png) = (target.read()?, Cursor::new(Vec::new()));
        image::write_buffer_with_format(
            &mut png,
            &pixels.rgba,
            pixels.width,
            pixels.height,
            image::ColorType::Rgba8,
            image::ImageFormat::Png,
        )
        .context("the picture cannot be encoded")?;
        write_atomically(&self.output, png.get_ref())?;

        let mut milliseconds = Vec::new();
        for _ in 0..self.frames.unwrap_or(0) {
            let (orbit, start) = (Quat::from_rotation_y(0.002), Instant::now());
            frame.camera.eye = camera.target + orbit * (frame.camera.eye - camera.target);
            frame.camera.up = orbit * frame.camera.up;
            draw(&mut target, &frame);
            gpu.wait()?;
            milliseconds.push(start.elapsed().as_secs_f64() * 1000.0);
        }
        milliseconds.sort_by(f64::total_cmp);
        match milliseconds.get(milliseconds.len() / 2) {
            Some(median) if self.json => {
                writeln!(out, "{}", serde_json::json!({ "median_ms": median, "adapter": gpu.info.name }))?
            }
            Some(median) => writeln!(out, "Median frame: {median:.2} ms on {}", gpu.info.name)?,
            None => writeln!(out, "Drew {}", self.output.display())?,
        }
        Ok(Outcome::Success)
    }
}

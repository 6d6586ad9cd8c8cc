//! Opening a project of a thousand model files, with every one of them in the level.

use std::f32::consts::{PI, TAU};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use gridwright::open_level::OpenLevel;
use gridwright_core::store::Project;

use crate::window::Window;
use crate::{row, timed};

const MODELS: usize = 1000;
/// For about 2,000 triangles a model.
const RINGS: usize = 32;

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let level = write_project(folder.path());
    let (first, mut window) = timed(|| Window::on(OpenLevel::open(&level).unwrap(), folder.path(), MODELS));
    row("Start until the first frame", MODELS, first, "ms", None);
    window.time("From then until every model is drawn", |_| {});
}

fn write_project(folder: &Path) -> PathBuf {
    let (level, mut random) = (Project::create_empty(folder).unwrap(), fastrand::Rng::with_seed(5));
    let (mut kit, mut pieces) = (String::new(), String::new());
    for number in 0..MODELS {
        std::fs::write(folder.join(format!("kits/{number}.obj")), boulder(&mut random)).unwrap();
        _ = writeln!(kit, r#"Piece(id: "p{number}", mount: Cell(), model: File(path: "{number}.obj")),"#);
        _ = writeln!(pieces, r#"Cell("p{number}", {}, {}, 0),"#, number % 32, number / 32);
    }
    std::fs::write(folder.join("kits/kit.ron"), format!("[{kit}]")).unwrap();
    std::fs::write(&level, format!("[Version(1), {pieces}]")).unwrap();
    level
}

/// A lumpy ball, as OBJ.
fn boulder(random: &mut fastrand::Rng) -> String {
    let mut text = String::new();
    for (ring, step) in (0..=RINGS).flat_map(|ring| (0..RINGS).map(move |step| (ring, step))) {
        let (down, around) = (ring as f32 / RINGS as f32 * PI, step as f32 / RINGS as f32 * TAU);
        let radius = 0.4 + random.f32() * 0.02;
        let (across, up) = (radius * down.sin(), 0.42 + radius * down.cos());
        _ = writeln!(text, "v {:.4} {up:.4} {:.4}", across * around.cos(), across * around.sin());
        if ring > 0 {
            let at = |ring: usize, step: usize| ring * RINGS + step % RINGS + 1;
            let corners = [at(ring - 1, step), at(ring - 1, step + 1), at(ring, step + 1), at(ring, step)];
            _ = writeln!(text, "f {}", corners.map(|corner| corner.to_string()).join(" "));
        }
    }
    // OBJ lists a vertex before the faces that use it.
    let (vertices, faces): (Vec<&str>, Vec<&str>) = text.lines().partition(|line| line.starts_with('v'));
    [vertices, faces].concat().join("\n")
}

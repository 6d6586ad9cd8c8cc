//! Tiled and GridMap files read and written again, as a whole process.

use std::path::Path;
use std::process::Command;

use crate::{commands, median_of, peers, row, sizes, timed};

const SIDE: usize = 2048;
const MOST_IN_A_SCENE: usize = 2048 * 2048;
const RUNS: usize = 5;

/// Round patches of 16 tiles, as in the peer's script.
fn layer(side: usize, seed: u64, fill: u32) -> Vec<u32> {
    let (mut state, mut gids) = (seed, vec![fill; side * side]);
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % limit
    };
    for _ in 0..side * side / 400 {
        let (x, y, radius, gid) = (below(side), below(side), 2 + below(11), 1 + below(16) as u32);
        for row in y.saturating_sub(radius)..side.min(y + radius + 1) {
            let half = (radius.pow(2) - row.abs_diff(y).pow(2)).isqrt();
            gids[row * side..][x.saturating_sub(half)..side.min(x + half + 1)].fill(gid);
        }
    }
    gids
}

fn write_tmx(folder: &Path, side: usize) -> String {
    image::RgbaImage::new(64, 64).save(folder.join("t.png")).unwrap();
    let size = format!(r#"width="{side}" height="{side}""#);
    let layers = [(1, 1), (2, 0)].map(|(id, fill)| {
        let gids: Vec<String> = layer(side, id, fill).iter().map(u32::to_string).collect();
        format!(r#"<layer id="{id}" name="l{id}" {size}><data encoding="csv">{}</data></layer>"#, gids.join(","))
    });
    let set = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="t.png"/></tileset>"#;
    let text = format!(
        r#"<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">{set}{}</map>"#,
        layers.concat()
    );
    std::fs::write(folder.join("in.tmx"), &text).unwrap();
    text
}

/// A GridMap of one floor, with the same patches of 16 items.
fn write_tscn(folder: &Path, side: usize) {
    let item = |item| format!("item/{item}/name = \"Block{item}\"\nitem/{item}/mesh = SubResource(\"box\")\n");
    let cell = |(index, item): (usize, u32)| format!("{}, {}, {item}", index % side, index / side);
    let cells: Vec<String> = layer(side, 1, 1).into_iter().enumerate().map(cell).collect();
    let scene = [
        "[gd_scene format=3]",
        r#"[sub_resource type="BoxMesh" id="box"]"#,
        r#"[sub_resource type="MeshLibrary" id="library"]"#,
        &(1..=16).map(item).collect::<String>(),
        r#"[node name="Floor" type="GridMap"]"#,
        r#"mesh_library = SubResource("library")"#,
        &format!("data = {{\n\"cells\": PackedInt32Array({})\n}}\n", cells.join(", ")),
    ];
    std::fs::write(folder.join("in.tscn"), scene.join("\n")).unwrap();
    std::fs::write(folder.join("project.godot"), "").unwrap();
}

/// Writes `in.tmx` and `in.tscn`, and gives each one's extension and number of cells.
pub fn write_both(folder: &Path, cells: usize) -> [(&'static str, usize); 2] {
    let in_scene = cells.min(MOST_IN_A_SCENE);
    write_tmx(folder, cells.isqrt());
    write_tscn(folder, in_scene.isqrt());
    [("tmx", cells), ("tscn", in_scene)]
}

pub fn run() {
    beside_tiled();
    for size in sizes() {
        let folder = tempfile::tempdir().unwrap();
        for (format, cells) in write_both(folder.path(), size) {
            let time = |name: String, line: String| commands::time(&name, &line, folder.path(), cells);
            time(format!("import .{format}"), format!("import in.{format} {format}"));
            time(format!("export back to .{format}"), format!("export {format}/levels/in.level.ron -o out.{format}"));
        }
    }
}

fn beside_tiled() {
    let folder = tempfile::tempdir().unwrap();
    let (text, [input, output]) =
        (write_tmx(folder.path(), SIDE), ["in.tmx", "out.tmx"].map(|it| folder.path().join(it)));
    let export = || {
        let mut command = Command::new(commands::PROGRAM);
        let (milliseconds, ran) = timed(|| command.arg("export").arg(&input).arg("-o").arg(&output).output());
        assert!(ran.unwrap().status.success() && std::fs::read_to_string(&output).unwrap() == text);
        std::fs::remove_file(&output).unwrap();
        milliseconds
    };
    let peer = peers::run("tiled_io.py", "", &[&SIDE.to_string(), "csv", "tmx", "3"]);
    let peer = peer.and_then(|peer| Some(peer["wall_s"].as_f64()? * 1000.0));
    row("TMX to TMX, two layers, whole process", SIDE * SIDE, median_of(RUNS, export), "ms", peer);
}

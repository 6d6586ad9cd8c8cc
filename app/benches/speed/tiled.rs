//! A large Tiled map read and written again, as a whole process.

use std::process::Command;

use crate::{median_of, peers, row, timed};

const SIDE: usize = 2048;
const RUNS: usize = 5;

/// Round patches of 16 tiles, as in the peer's script.
fn layer(seed: u64, fill: u32) -> Vec<u32> {
    let (mut state, mut gids) = (seed, vec![fill; SIDE * SIDE]);
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % limit
    };
    for _ in 0..SIDE * SIDE / 400 {
        let (x, y, radius, gid) = (below(SIDE), below(SIDE), 2 + below(11), 1 + below(16) as u32);
        for row in y.saturating_sub(radius)..SIDE.min(y + radius + 1) {
            let half = (radius.pow(2) - row.abs_diff(y).pow(2)).isqrt();
            gids[row * SIDE..][x.saturating_sub(half)..SIDE.min(x + half + 1)].fill(gid);
        }
    }
    gids
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let [input, output, sheet] = ["in.tmx", "out.tmx", "t.png"].map(|name| folder.path().join(name));
    image::RgbaImage::new(64, 64).save(sheet).unwrap();
    let size = format!(r#"width="{SIDE}" height="{SIDE}""#);
    let layers = [(1, 1), (2, 0)].map(|(id, fill)| {
        let gids: Vec<String> = layer(id, fill).iter().map(u32::to_string).collect();
        format!(r#"<layer id="{id}" name="l{id}" {size}><data encoding="csv">{}</data></layer>"#, gids.join(","))
    });
    let set = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="t.png"/></tileset>"#;
    let text = format!(
        r#"<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">{set}{}</map>"#,
        layers.concat()
    );
    std::fs::write(&input, &text).unwrap();
    let export = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridwright"));
        let (milliseconds, ran) = timed(|| command.arg("export").arg(&input).arg("-o").arg(&output).output());
        assert!(ran.unwrap().status.success() && std::fs::read_to_string(&output).unwrap() == text);
        std::fs::remove_file(&output).unwrap();
        milliseconds
    };
    let peer = peers::run("tiled_io.py", "", &[&SIDE.to_string(), "csv", "tmx", "3"]);
    let peer = peer.and_then(|peer| Some(peer["wall_s"].as_f64()? * 1000.0));
    row("TMX to TMX, two layers, whole process", SIDE * SIDE, median_of(RUNS, export), "ms", peer);
}

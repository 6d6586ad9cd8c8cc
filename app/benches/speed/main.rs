//! Times Gridwright's main jobs on a small level and a large one. `cargo bench --bench speed -- NAME` runs the
//! groups whose name holds NAME. With `PEER_SCRIPTS` and `PEER_BIN` set, Godot and Tiled do the same work back to back.

mod commands;
mod editing;
mod files;
mod frames;
mod kits;
mod maps;
mod models;
mod peers;
mod terrain;
mod town;
mod window;

use std::time::Instant;

const SIZES: [usize; 2] = [1_000, 1_000_000];

/// For the groups that go wide. `PIECES` replaces them with one.
fn sizes() -> Vec<usize> {
    std::env::var("PIECES").map_or(SIZES.into(), |pieces| vec![pieces.parse().expect("PIECES is a number")])
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [task, level] = arguments.as_slice()
        && task == files::MEASURE_MEMORY
    {
        return files::print_memory_of(level.as_ref());
    }
    let groups: [(&str, fn()); _] = [
        ("terrain", terrain::run),
        ("files", files::run),
        ("editing", editing::run),
        ("frames", frames::run),
        ("kits", kits::run),
        ("maps", maps::run),
        ("start", commands::start),
        ("commands", commands::run),
        ("models", models::run),
        ("window", window::run),
    ];
    for (name, run) in groups {
        if arguments.first().is_none_or(|filter| name.contains(filter.as_str())) {
            run();
        }
    }
}

/// In milliseconds, with what the work made. That is dropped after the clock stops.
fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let made = work();
    (start.elapsed().as_secs_f64() * 1000.0, made)
}

fn percentile(mut samples: Vec<f64>, share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() - 1) as f64 * share).round() as usize]
}

fn median_of(runs: usize, mut milliseconds: impl FnMut() -> f64) -> f64 {
    percentile((0..runs).map(|_| milliseconds()).collect(), 0.5)
}

fn row(work: &str, size: usize, value: f64, unit: &str, peer: Option<f64>) {
    let beside = peer.map(|peer| format!("   peer {peer:>9.1} {unit}   {:.1}x", peer / value)).unwrap_or_default();
    println!("{work:<44}{size:>10}{value:>12.3} {unit}{beside}");
}

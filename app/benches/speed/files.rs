//! Filling, saving, loading and exporting, and the memory that a loaded level holds.

use std::path::Path;

use gridwright_core::document::Document;
use gridwright_core::exchange;
use gridwright_core::level::Level;
use gridwright_core::store::{Project, load_level, save_level};
use serde_json::Value;

use crate::{SIZES, median_of, peers, row, timed, town};

pub const MEASURE_MEMORY: &str = "measure-memory";
const RUNS: usize = 5;

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let (catalog, path) = town::project(folder.path());
    for size in SIZES {
        let peer = (size == SIZES[1])
            .then(|| peers::run("godot_headless.py", "godot4", &["gridmap", &size.to_string(), "3"]))
            .flatten();
        let filled = || {
            let mut document = Document::new(Level::new(catalog.clone()));
            let (milliseconds, report) = timed(|| document.run(town::square("floor", size)));
            assert_eq!(report.verdicts.accepted, size.isqrt().pow(2));
            (milliseconds, document)
        };
        row(
            "Fill, validated and undoable",
            size,
            median_of(RUNS, || filled().0),
            "ms",
            milliseconds_of(peer.as_ref(), "fill_s"),
        );
        for (name, document) in [("square", filled().1), ("town", town::town(&catalog, size).0)] {
            save_and_load(name, &path, document.level(), size, peer.as_ref());
            let mut loaded = Document::new(load_level(&path, catalog.clone()).unwrap());
            row(&format!("Check the {name}"), size, timed(|| loaded.check()).0, "ms", None);
            let export = || timed(|| exchange::export(&loaded, &folder.path().join("layout.json")).unwrap()).0;
            row(&format!("Export the {name} as JSON"), size, median_of(3, export), "ms", None);
        }
    }
}

fn milliseconds_of(peer: Option<&Value>, seconds: &str) -> Option<f64> {
    Some(peer?[seconds].as_f64()? * 1000.0)
}

pub fn save_and_load(name: &str, path: &Path, level: &Level, size: usize, peer: Option<&Value>) {
    let save = || timed(|| save_level(path, level).unwrap()).0;
    row(&format!("Save the {name}"), size, median_of(RUNS, save), "ms", milliseconds_of(peer, "save_s"));
    let load = || {
        let (milliseconds, loaded) = timed(|| load_level(path, level.catalog().clone()).unwrap());
        assert_eq!(loaded.piece_count(), level.piece_count());
        milliseconds
    };
    row(&format!("Load the {name}"), size, median_of(RUNS, load), "ms", milliseconds_of(peer, "load_s"));
    if let Some(bytes) = memory_of(path).filter(|_| size == SIZES[1]) {
        let peer = peer.and_then(|peer| peer["bytes_per_cell"].as_f64());
        row(&format!("Memory for each piece of the {name}"), size, bytes, "B ", peer);
    }
}

/// Measured in a process of its own, whose heap has held nothing else.
fn memory_of(level: &Path) -> Option<f64> {
    let output =
        std::process::Command::new(std::env::current_exe().ok()?).arg(MEASURE_MEMORY).arg(level).output().ok()?;
    String::from_utf8(output.stdout).ok()?.trim().parse().ok()
}

/// Prints how much resident memory grew by loading a level, for each piece. Only Linux tells.
pub fn print_memory_of(path: &Path) {
    let resident = || {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<f64>().ok())
    };
    let project = Project::open(path).unwrap();
    // Free pieces need their models, which take the same memory however many are placed.
    project.catalog().pieces().iter().for_each(|def| def.looks().for_each(drop));
    let before = resident();
    let level = load_level(path, project.catalog().clone()).unwrap();
    if let Some((before, after)) = before.zip(resident()) {
        println!("{}", (after - before) * 1024.0 / level.piece_count() as f64);
    }
}

//! The boundaries between crates and between the core's modules.

use std::fs::read_to_string;
use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn a_module_imports_only_those_listed_before_it() {
    let source = Path::new(ROOT).join("src");
    let lib = read_to_string(source.join("lib.rs")).unwrap();
    let listing = lib.split_once("A module imports only").unwrap().1.split_once("\n\n").unwrap().0;
    let order: Vec<&str> = listing.split('`').skip(1).step_by(2).collect();
    assert_eq!(order.len(), lib.matches("\npub mod ").count(), "lib.rs lists every module in order");
    for entry in walkdir::WalkDir::new(&source).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        let top = entry.path().strip_prefix(&source).unwrap().iter().next().unwrap().to_str().unwrap();
        let Some(own) = order.iter().position(|module| *module == top.trim_end_matches(".rs")) else { continue };
        let text = read_to_string(entry.path()).unwrap();
        let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for later in &order[own + 1..] {
            assert!(!code.contains(&format!("crate::{later}::")), "{} imports {later}", entry.path().display());
        }
    }
}

#[test]
fn the_core_has_no_window_and_the_renderer_knows_no_level() {
    let forbidden = [
        ("Cargo.toml", ["egui", "wgpu", "gridwright-render"]),
        ("../render/Cargo.toml", ["egui", "eframe", "gridwright-core"]),
    ];
    for (manifest, crates) in forbidden {
        let text = read_to_string(Path::new(ROOT).join(manifest)).unwrap();
        let named = crates.into_iter().find(|name| text.lines().any(|line| line.starts_with(name)));
        assert_eq!(named, None, "in {manifest}");
    }
}

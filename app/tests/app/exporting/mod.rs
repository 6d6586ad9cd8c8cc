//! Exports.

mod commands;
mod window;

use std::fs;
use std::path::Path;

/// Gives a project these export targets.
fn list_targets(project: &Path, targets: &str) {
    let file = project.join("gridwright.ron");
    let text = fs::read_to_string(&file).unwrap();
    fs::write(file, text.replacen("Project(", &format!("Project(exports: [{targets}],"), 1)).unwrap();
}

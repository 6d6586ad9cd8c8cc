//! Each command as a whole process, and the start of the real window.

use std::path::Path;
use std::process::{Command, Stdio};

use gridwright_core::grid::{Cell, Shape};
use gridwright_core::store::save_level;

use crate::{peers, row, sizes, timed, town};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_gridwright");

const COMMANDS: [(&str, &str); 13] = [
    ("check", "check levels/main.level.ron"),
    ("diff", "diff levels/main.level.ron levels/ours.level.ron"),
    ("merge", "merge levels/main.level.ron levels/ours.level.ron levels/theirs.level.ron -o levels/both.level.ron"),
    ("mod make", "mod make levels/main.level.ron levels/ours.level.ron -o mod/main.mod.ron"),
    ("mod apply", "mod apply levels/theirs.level.ron mod/main.mod.ron -o levels/modded.level.ron"),
    ("apply, one piece", "apply levels/ours.level.ron script.ron"),
    ("render", "render levels/main.level.ron -o view.png --quality low"),
    ("export .json", "export levels/main.level.ron -o out.json"),
    ("export .ron", "export levels/main.level.ron -o out.ron"),
    ("export .glb", "export levels/main.level.ron -o out.glb"),
    ("export .glb, merged", "export levels/main.level.ron -o merged.glb --merge"),
    ("export .tscn", "export levels/main.level.ron -o out.tscn"),
    ("export .png", "export levels/main.level.ron -o out.png"),
];

pub fn run() {
    for size in sizes() {
        let folder = tempfile::tempdir().unwrap();
        write_versions(folder.path(), size);
        COMMANDS.into_iter().for_each(|(name, line)| time(name, line, folder.path(), size));
    }
}

pub fn time(name: &str, line: &str, folder: &Path, size: usize) {
    let mut command = Command::new(PROGRAM);
    command.args(line.split(' ')).current_dir(folder).stdout(Stdio::null());
    let (milliseconds, output) = timed(|| command.output().unwrap());
    if output.status.success() {
        row(name, size, milliseconds, "ms", None);
    } else {
        println!("{name}: {}", String::from_utf8_lossy(&output.stderr).trim());
    }
}

/// The town, and two versions that each add a tenth to it.
fn write_versions(folder: &Path, size: usize) {
    let (catalog, path) = town::project(folder);
    let (mut town, side) = (town::town(&catalog, size).0, (size / 10).isqrt() as i32);
    save_level(&path, town.level()).unwrap();
    for (name, z) in [("ours", 0), ("theirs", side)] {
        town.run(town::fill("floor", Shape::Rect, Cell::new(-side - 4, z), Cell::new(-5, z + side - 1)));
        save_level(&path.with_file_name(format!("{name}.level.ron")), town.level()).unwrap();
        town.run(gridwright_core::plan::Command::Undo);
    }
    std::fs::write(folder.join("script.ron"), r#"[Place(piece: "floor", at: Cell(-2, -2))]"#).unwrap();
}

/// The peers' script starts an editor with Godot's arguments, so a wrapper drops them.
pub fn start() {
    let Some(godot) = peers::run_on("gui_start.py", &["godot"], "godot4") else { return };
    let folder = tempfile::tempdir().unwrap();
    let wrapper = folder.path().join("gridwright");
    let quoted = PROGRAM.replace('\'', r"'\''");
    std::fs::write(&wrapper, format!("#!/bin/sh\n[ \"$1\" = --version ] || set --\nexec '{quoted}' \"$@\"\n")).unwrap();
    assert!(Command::new("chmod").arg("+x").arg(&wrapper).status().unwrap().success());
    let ours = peers::run_on("gui_start.py", &["gridwright"], wrapper.to_str().unwrap()).unwrap();
    for (name, key, unit) in [("Start until quiet", "quiet_s", "s "), ("Memory when idle", "idle_rss_mib", "MB")] {
        row(name, 1, ours[key].as_f64().unwrap(), unit, godot[key].as_f64());
    }
}

//! A town built of a real kit: the starter kit, and each folder of models that `KITS` lists.

use std::path::Path;
use std::process::Command as Process;

use gridwright::starter;
use gridwright_core::catalog::Role;
use gridwright_core::document::Document;
use gridwright_core::grid::{Cell, MountKind, Side, Slot};
use gridwright_core::level::Level;
use gridwright_core::plan::building::{Roof, Room};
use gridwright_core::plan::{Command, Place};
use gridwright_core::store::Project;

use crate::commands::PROGRAM;
use crate::frames::Studio;
use crate::town::PLOT;
use crate::{SIZES, editing, files, row, timed};

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    println!("The starter kit");
    time(&starter::create_project(folder.path()).unwrap());
    for kit in std::env::var_os("KITS").iter().flat_map(std::env::split_paths) {
        let folder = tempfile::tempdir().unwrap();
        let level = Project::create_empty(folder.path()).unwrap();
        println!("{}", kit.display());
        let (milliseconds, added) =
            timed(|| Process::new(PROGRAM).args(["kit", "add"]).arg(folder.path()).arg(kit).output().unwrap());
        assert!(added.status.success(), "{}", String::from_utf8_lossy(&added.stderr));
        row("kit add", Project::open(&level).unwrap().catalog().pieces().len(), milliseconds, "ms", None);
        time(&level);
    }
}

fn time(path: &Path) {
    let (catalog, mut studio) = (Project::open(path).unwrap().catalog().clone(), Studio::new());
    // With a spawn point every room is walked, which the window spreads over frames.
    let placed = catalog.pieces().iter().filter(|def| !def.has_role(Role::Spawn));
    let pieces: Vec<&str> = placed.map(|def| def.id.as_str()).collect();
    let mut towns = SIZES.map(|size| {
        let (milliseconds, (document, plots)) = timed(|| town(Level::new(catalog.clone()), size));
        row("Build the town, a gesture at a time", size, milliseconds, "ms", None);
        files::save_and_load("town", path, document.level(), size, None);
        studio.time_town(document.level(), plots, size);
        (document, plots)
    });
    editing::time_gestures(&mut towns, &pieces);
}

/// Rooms of random sizes, roofed if the kit can, with any of its objects in and around them.
fn town(level: Level, pieces: usize) -> (Document, i32) {
    let catalog = level.catalog().clone();
    let props: Vec<_> = catalog.pieces().iter().filter(|def| def.is_object || def.kind == MountKind::Free).collect();
    let (mut document, mut random) = (Document::new(level), fastrand::Rng::with_seed(7));
    let width = ((pieces / 100).isqrt() as i32).max(1);
    for plot in 0.. {
        if document.level().piece_count() >= pieces {
            break;
        }
        let corner = Cell::new(plot % width, plot / width).times(PLOT);
        let from = corner + Cell::new(random.i32(0..3), random.i32(0..3));
        let to = from + Cell::new(random.i32(4..10), random.i32(4..10));
        document.run(Command::Room(Room { from, to, ..Room::default() }));
        if random.u8(0..3) == 0 {
            document.run(Command::Roof(Roof { at: from, ..Roof::default() }));
        }
        for _ in 0..24 {
            let (def, cell) =
                (props[random.usize(..props.len())], corner + Cell::new(random.i32(0..PLOT), random.i32(0..PLOT)));
            let at = Slot::at(def.kind, cell, Side::North, document.level().grid());
            document.run(Command::Place(Place { yaw: f32::from(random.u8(0..4)) * 90.0, ..Place::new(def.id, at) }));
        }
    }
    (document, width)
}

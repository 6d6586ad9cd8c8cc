//! What one gesture costs, which should not depend on the size of the level.

use glam::Vec3;
use gridwright_core::document::Document;
use gridwright_core::plan::Command;
use gridwright_core::ray::Ray;
use gridwright_core::tools::{Brush, Event, Keys, Mode, Pointer, Workbench};

use crate::{SIZES, percentile, row, timed, town};

const SAMPLES: usize = 2000;
const ROUNDS: u64 = 5;
const GESTURES: [&str; 5] = ["Hover", "Place", "Demolish", "Undo", "Pick"];

fn pointer_at(x: f32, z: f32) -> Pointer {
    let eye = Vec3::new(6.0, 16.0, 12.0);
    Pointer { ray: Ray::new(Vec3::new(x, 0.0, z) + eye, -eye), keys: Keys::default() }
}

/// An edit's cost includes bringing the problem list up to date.
fn click(workbench: &mut Workbench, document: &mut Document, pointer: Pointer) -> bool {
    workbench.handle(document, Event::Press, pointer);
    let changed = workbench.handle(document, Event::Release, pointer).is_some_and(|report| report.changed);
    document.update_problems(None);
    changed
}

/// Each town comes with its width in plots. They take turns, so that a slow minute of the machine's weighs on both.
pub fn time_gestures(towns: &mut [(Document, i32); 2], pieces: &[&str]) {
    let round = |seed| towns.each_mut().map(|(document, plots)| slowest_gestures(document, *plots, pieces, seed));
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
    for (town, size) in SIZES.into_iter().enumerate() {
        for (gesture, name) in GESTURES.into_iter().enumerate() {
            let median = percentile(rounds.iter().map(|round| round[town][gesture]).collect(), 0.5);
            row(&format!("{name}, 99th percentile"), size, median, "ms", None);
        }
    }
}

/// Each pick and hover is somewhere else in the town, so in a large one what it reads is not in the processor's cache.
/// Clicks follow the hover.
fn slowest_gestures(document: &mut Document, plots: i32, pieces: &[&str], seed: u64) -> [f64; 5] {
    document.update_problems(None);
    let (mut workbench, mut random) = (Workbench::default(), fastrand::Rng::with_seed(seed));
    let mut samples: [Vec<f64>; 5] = Default::default();
    let [hover, place, demolish, undo, pick] = &mut samples;
    let (reach, cell) = ((plots * town::PLOT) as f32, document.level().grid().cell().x);
    for turn in 0..SAMPLES {
        let [picked, pointer] = [(); 2].map(|()| {
            let mut pointer = pointer_at(random.f32() * reach, random.f32() * reach);
            pointer.ray.origin *= cell;
            pointer
        });
        pick.push(timed(|| picked.ray.cast(document.view(), 0).is_some()).0);
        workbench.choose_piece(pieces[turn % pieces.len()].into());
        hover.push(timed(|| workbench.handle(document, Event::Move, pointer)).0);
        for (mode, times) in [(Mode::Place, &mut *place), (Mode::Demolish, &mut *demolish)] {
            workbench.set_mode(mode);
            if let (milliseconds, true) = timed(|| click(&mut workbench, document, pointer)) {
                times.push(milliseconds);
                undo.push(timed(|| (document.run(Command::Undo), document.update_problems(None))).0);
            }
        }
    }
    samples.map(|times| percentile(times, 0.99))
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let (catalog, _) = town::project(folder.path());
    let mut towns = SIZES.map(|size| town::town(&catalog, size));
    time_gestures(&mut towns, &["floor", "wall", "bed", "lamp", "rock"]);
    for (size, (mut document, _)) in SIZES.into_iter().zip(towns) {
        let mut workbench = Workbench::default();
        workbench.choose_piece("floor".into());
        workbench.brush = Brush::Rectangle;
        workbench.handle(&mut document, Event::Press, pointer_at(-1.5, -1.5));
        let frame = |step: usize| {
            timed(|| workbench.handle(&mut document, Event::Move, pointer_at(254.5 + (step / 4) as f32, 254.5))).0
        };
        row(
            "Drag 256 x 256, slowest frame of planning",
            size,
            percentile((0..80).map(frame).collect(), 1.0),
            "ms",
            None,
        );
    }
}

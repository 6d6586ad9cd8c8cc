//! Killing a process that edits and saves as the window does. `GRIDWRIGHT_KILLS=200` runs more rounds.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use fastrand::Rng;
use gridwright::open_level::{OpenLevel, recovery_folder};
use gridwright::starter;
use gridwright_core::grid::Slot;
use gridwright_core::plan::{self, Place};
use gridwright_core::store::Abandoned;

const NAME: &str = "safety::kills::a_kill_at_any_moment_leaves_a_level_that_opens_and_loses_under_a_second";

fn slot(number: usize) -> Slot {
    Slot::Cell(number as i32 % 64, number as i32 / 64)
}

fn recovered(folder: &Path) -> OpenLevel {
    let (saved, state) = (OpenLevel::open(&folder.join("game")).unwrap(), folder.join("state"));
    let journals = Abandoned::all_in(&recovery_folder(&state));
    // A kill during a recovery can leave the old journal beside the one that takes over from it.
    journals.iter().rev().skip(1).for_each(Abandoned::discard);
    let mut level = journals.last().map_or(saved, |journal| OpenLevel::recover(journal, &state).unwrap());
    level.journal_in(&state);
    level
}

/// Lays floors in order, and prints the number of each.
fn edit_until_killed(folder: &Path, round: u64) {
    let (mut level, mut rng, start) = (recovered(folder), Rng::with_seed(round), Instant::now());
    let path = level.path().unwrap().to_owned();
    while start.elapsed() < Duration::from_secs(60) {
        let number = level.document.level().piece_count();
        level.document.run(plan::Command::Place(Place::new("floor", slot(number))));
        println!("\nedit {number}");
        level.record_edits();
        if !is_long(round) && rng.u8(..4) == 0 {
            let saved = level.encoding(&path)().unwrap().write().unwrap();
            level.note_saved(saved.0, Some(level.document.revision()));
        }
        std::thread::sleep(Duration::from_millis(rng.u64(..8)));
    }
}

/// Such a round outlasts a second and never saves, so only the journal can keep its work.
fn is_long(round: u64) -> bool {
    round % 10 == 3
}

#[test]
fn a_kill_at_any_moment_leaves_a_level_that_opens_and_loses_under_a_second() {
    if let (Some(folder), Ok(round)) = (std::env::var_os("GRIDWRIGHT_VICTIM"), std::env::var("GRIDWRIGHT_ROUND")) {
        return edit_until_killed(&PathBuf::from(folder), round.parse().unwrap());
    }
    let (folder, mut rng, mut worst, mut kept) = (tempfile::tempdir().unwrap(), Rng::with_seed(7), Duration::ZERO, 0);
    starter::create_project(&folder.path().join("game")).unwrap();
    for round in 0..std::env::var("GRIDWRIGHT_KILLS").map_or(12, |kills| kills.parse().unwrap()) {
        let mut victim = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", NAME, "--nocapture"])
            .env("GRIDWRIGHT_VICTIM", folder.path())
            .env("GRIDWRIGHT_ROUND", round.to_string())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (lines, (told, edits)) =
            (BufReader::new(victim.stdout.take().unwrap()).lines(), std::sync::mpsc::channel());
        std::thread::spawn(move || {
            let numbers =
                lines.map_while(Result::ok).filter_map(|line| line.strip_prefix("edit ")?.parse::<usize>().ok());
            numbers.for_each(|number| _ = told.send((number, Instant::now())));
        });
        let first = edits.recv().unwrap();
        std::thread::sleep(Duration::from_micros(rng.u64(..100_000) + if is_long(round) { 1_200_000 } else { 0 }));
        assert!(victim.try_wait().unwrap().is_none(), "round {round} ended by itself");
        let killed = Instant::now();
        victim.kill().unwrap();
        victim.wait().unwrap();

        let open = recovered(folder.path());
        let (level, before) = (open.document.level(), kept);
        kept = level.piece_count();
        assert!(kept >= before && level.conflicts().is_empty(), "round {round}");
        assert!((0..kept).all(|number| level.view().in_cell(slot(number).cell(level.grid()), 0).count() == 1));
        let first_lost = [first].into_iter().chain(edits).find(|(number, _)| *number >= kept);
        worst = worst.max(first_lost.map_or(Duration::ZERO, |(_, made)| killed.saturating_duration_since(made)));
        assert!(worst < Duration::from_secs(1), "round {round} lost {worst:?}");
    }
    println!("{kept} edits kept; the oldest one lost was made {worst:?} before its kill");
}

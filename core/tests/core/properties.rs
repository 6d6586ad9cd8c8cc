//! What must hold after any sequence of commands. `GRIDWRIGHT_SEEDS=5000` tries more sequences.

use std::collections::BTreeSet;
use std::time::Instant;

use fastrand::Rng;
use gridwright_core::document::Document;
use gridwright_core::grid::{Cell, Rect};
use gridwright_core::level::{Level, Piece, PieceId, View};
use gridwright_core::plan::Command;
use gridwright_core::rules::Code;

use crate::fixture::{catalog_with, reopened, ron, saved};
use crate::random::{command, seed_count};

const STEPS: usize = 50;

const PROJECTS: [&str; 3] = [
    "()",
    "(attachment: Optional, cell_size: (1, 1.5))",
    r#"(rules: [For(tags: ["loose"], rules: [Contact(0.05)]), For(mounts: [Edge], rules: [AnyOf([Ground(), Support(["floor"])])])])"#,
];

fn for_each_seed(test: impl Fn(&mut Rng, Document, u64)) {
    let catalogs = PROJECTS.map(|project| catalog_with(project, ""));
    let seeds = seed_count(90);
    for (seed, catalog) in (0..seeds).zip(catalogs.iter().cycle()) {
        test(&mut Rng::with_seed(seed), Document::new(Level::new(catalog.clone())), seed);
    }
}

fn played_area() -> Rect {
    Rect::between(Cell::new(-12, 20), Cell::new(12, 44))
}

fn pieces(view: View) -> Vec<Piece> {
    let mut pieces: Vec<_> = view.within(played_area()).into_iter().map(|placed| placed.piece.clone()).collect();
    pieces.sort_unstable_by_key(|piece| piece.id);
    pieces
}

#[test]
fn the_preview_is_what_commits_and_a_refusal_changes_nothing() {
    for_each_seed(|rng, mut document, seed| {
        for _ in 0..STEPS {
            let (command, before, revision) = (command(rng, document.level()), saved(&document), document.revision());
            let preview = document.preview(command.clone(), None);
            let (shown, verdicts) = (pieces(preview.plan().view(document.level())), preview.plan().verdicts().clone());
            assert_eq!(saved(&document), before);
            let report = document.commit(preview);
            assert_eq!((pieces(document.view()), &report.verdicts), (shown, &verdicts), "seed {seed}: {command:?}");
            assert_eq!(report.changed, saved(&document) != before, "seed {seed}: {command:?}");
            assert!(verdicts.accepted > 0 || document.revision() == revision, "seed {seed}: {command:?}");
        }
    });
}

#[test]
fn a_stale_preview_commits_what_a_fresh_one_would_on_a_reopened_level() {
    for_each_seed(|rng, mut document, seed| {
        for _ in 0..STEPS / 2 {
            let [planned, meanwhile] = [(); 2].map(|()| command(rng, document.level()));
            let stale = document.preview(planned.clone(), Some(Instant::now()));
            document.run(meanwhile);
            let mut fresh = reopened(&document);
            let accepted = (document.commit(stale).verdicts.accepted, fresh.run(planned.clone()).verdicts.accepted);
            assert_eq!((accepted.0, saved(&document)), (accepted.1, saved(&fresh)), "seed {seed}: {planned:?}");
        }
    });
}

#[test]
fn a_plan_made_in_slices_equals_one_made_at_once() {
    for_each_seed(|rng, mut document, seed| {
        (0..STEPS).for_each(|_| drop(document.run(command(rng, document.level()))));
        let piece = rng.choice(["parquet", "kiln", "barrel", "jetty", "slope"]).unwrap();
        let fill: Command = ron(&format!("Fill(piece: \"{piece}\", shape: Rect, from: (7, 38), to: (-7, 26))"));
        let (mut whole, mut preview) = (reopened(&document), document.preview(fill.clone(), Some(Instant::now())));
        assert!(!preview.is_final_for(&document));
        while !preview.is_final_for(&document) {
            document.advance(&mut preview, Some(Instant::now()));
        }
        assert_eq!(document.commit(preview).verdicts, whole.run(fill).verdicts, "seed {seed}");
        assert_eq!(saved(&document), saved(&whole), "seed {seed}");
    });
}

#[test]
fn undo_and_redo_pass_through_the_same_bytes() {
    for_each_seed(|rng, mut document, seed| {
        let mut states = vec![saved(&document)];
        for _ in 0..STEPS {
            if document.run(command(rng, document.level())).changed {
                states.push(saved(&document));
            }
        }
        for earlier in states.iter().rev().skip(1) {
            document.run(Command::Undo);
            assert_eq!(saved(&document), *earlier, "seed {seed}");
        }
        assert!(!document.is_modified() && document.check().is_empty() && document.rooms().all_areas().is_empty());
        for later in &states[1..] {
            document.run(Command::Redo);
            assert_eq!(saved(&document), *later, "seed {seed}");
        }
    });
}

/// Every hold that fails in the whole level.
fn failing_holds(document: &Document) -> BTreeSet<(PieceId, Code)> {
    use Code::*;
    let holds = [NoHost, NoSupport, NoSpan, NoGround, TooSteep, Uneven, WrongTerrain, NoContact];
    let judge = document.context().judge();
    let pieces = document.level().pieces().map(|piece| judge.view.placed(piece));
    let failing =
        pieces.flat_map(|piece| judge.refusals(piece).into_iter().map(move |refusal| (piece.id, refusal.code())));
    failing.filter(|(_, code)| holds.contains(code)).collect()
}

#[test]
fn no_edit_strands_a_piece_unless_forced() {
    for_each_seed(|rng, mut document, seed| {
        for _ in 0..STEPS * 2 {
            let (command, before) = (command(rng, document.level()), failing_holds(&document));
            let is_forced = !document.run(command.clone()).verdicts.forced.is_empty();
            let lost = &failing_holds(&document) - &before;
            assert!(is_forced || lost.is_empty(), "seed {seed}: {command:?} strands {lost:?} in\n{}", saved(&document));
        }
    });
}

fn derived(document: &mut Document) -> impl PartialEq + std::fmt::Debug + use<> {
    let (problems, view) = (document.check(), document.view());
    let claims = played_area().cells().flat_map(|cell| (0..3).map(move |storey| (cell, storey)));
    let occupancy: BTreeSet<_> = claims
        .flat_map(|(cell, storey)| {
            view.claims_on(cell, storey).map(move |(part, piece)| (cell, storey, format!("{part:?}"), piece.id))
        })
        .collect();
    let areas = document.rooms().all_areas();
    let areas: Vec<_> =
        areas.iter().map(|area| (area.key(), area.size, area.gaps.clone(), area.doors.clone())).collect();
    (problems, areas, occupancy, view.total("oak".into()))
}

#[test]
fn what_is_kept_current_equals_what_a_reopened_level_derives() {
    for_each_seed(|rng, mut document, seed| {
        for _ in 0..STEPS {
            let command = if rng.u8(..8) == 0 { Command::Undo } else { command(rng, document.level()) };
            document.run(command.clone());
            // Leaves work half done, as a frame does.
            document.update_problems(Some(Instant::now()));
            if rng.bool() {
                let mut fresh = reopened(&document);
                assert_eq!((saved(&document), pieces(document.view())), (saved(&fresh), pieces(fresh.view())));
                assert_eq!(derived(&mut document), derived(&mut fresh), "seed {seed}: {command:?}");
            }
        }
    });
}

/// Such a fill hands the level its own index, which the small commands of the other tests never do.
#[test]
fn a_fill_larger_than_the_level_equals_a_rebuild_and_undoes() {
    for_each_seed(|rng, mut document, seed| {
        (0..STEPS).for_each(|_| drop(document.run(command(rng, document.level()))));
        let (before, problems_before) = (saved(&document), document.check());
        let fill =
            document.run(ron(r#"Fill(piece: "floor", shape: Rect, from: (-20, 12), to: (20, 52), force: true)"#));
        assert!(fill.verdicts.accepted > 1024, "seed {seed}");
        let mut rebuilt = reopened(&document);
        assert_eq!(
            (pieces(document.view()), document.check()),
            (pieces(rebuilt.view()), rebuilt.check()),
            "seed {seed}"
        );
        document.run(Command::Undo);
        assert_eq!((saved(&document), document.check()), (before, problems_before), "seed {seed}");
    });
}

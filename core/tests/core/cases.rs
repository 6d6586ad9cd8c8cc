//! Runs the files in `cases/`, and compares what each line gives with what is written after its `=>`.
//!
//! `# Title` starts a new level on `kit.ron`; `project (...)` and `define Piece(...)` lines may follow it. Any other
//! line is a command in RON, which gives `ok` if nothing is written, or one of the questions in [`answer`].

use std::path::Path;

use gridwright_core::document::{Document, Report};
use gridwright_core::file::ron_text;
use gridwright_core::fit::{body_of, pose_of};
use gridwright_core::glam::Vec3;
use gridwright_core::level::Level;
use gridwright_core::plan::fixes_for;

use crate::fixture::{build, catalog_with, codes, named, reopened, ron};

#[test]
fn every_case_gives_what_it_says() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/core/cases");
    let (mut faults, mut cases) = (Vec::new(), 0);
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let text = std::fs::read_to_string(&path).unwrap();
        let lines: Vec<_> = (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty()).collect();
        for case in lines.chunk_by(|_, (_, next)| !next.starts_with('#')) {
            faults.extend(run(case).into_iter().map(|fault| format!("{}:{fault}", path.display())));
            cases += 1;
        }
    }
    assert!(cases > 0 && faults.is_empty(), "\n{}", faults.join("\n"));
}

fn run(case: &[(usize, &str)]) -> Vec<String> {
    let after = |word: &'static str| case.iter().filter_map(move |(_, line)| line.strip_prefix(word));
    let catalog = catalog_with(after("project ").next().unwrap_or("()"), &joined(after("define "), ","));
    let (mut document, mut last, mut faults) = (Document::new(Level::new(catalog)), Report::default(), Vec::new());
    let is_step = |line: &str| !["#", "//", "project ", "define "].iter().any(|word| line.starts_with(word));
    for (number, line) in case.iter().filter(|(_, line)| is_step(line)) {
        let (step, expected) = line.split_once(" => ").unwrap_or((line, "ok"));
        let given = if step.starts_with(char::is_uppercase) {
            last = document.run(ron(step));
            outcome(&last)
        } else {
            answer(&mut document, &last, step)
        };
        if given != expected {
            faults.push(format!("{number}: {step}\n  expected {expected}\n  given    {given}"));
        }
    }
    assert_eq!(document.check(), reopened(&document).check(), "{}", case[0].1);
    faults
}

/// `ok`, the codes of a refusal, or `2 of 3` and the codes.
fn outcome(report: &Report) -> String {
    match (report.verdicts.accepted, report.verdicts.refused.len()) {
        (_, 0) if report.verdicts.forced.is_empty() => "ok".into(),
        (_, 0) => "forced".into(),
        (0, _) => codes(report),
        (accepted, refused) => format!("{accepted} of {} {}", accepted + refused, codes(report)),
    }
}

fn answer(document: &mut Document, last: &Report, question: &str) -> String {
    let (word, about) = question.split_once(' ').unwrap_or((question, ""));
    let (problems, view, refusals) = (document.check(), document.view(), last.verdicts.refusals());
    let piece = || named(document, about);
    let fixes = || fixes_for(document.context(), &problems[0]);
    match word {
        "says" => joined(refusals, " / "),
        "red" => joined(refusals.flat_map(|refusal| &refusal.cells), " "),
        "blames" => {
            let blamed = refusals.flat_map(|refusal| &refusal.blockers).map(|&id| view.piece(id).unwrap().def.id);
            sorted(blamed)
        }
        "summary" => last.verdicts.summary(),
        "pieces" => {
            let mut ids: Vec<_> = document.level().pieces().map(|piece| piece.def.as_str()).collect();
            ids.sort_unstable();
            joined(ids.chunk_by(PartialEq::eq).map(|same| format!("{} {}", same.len(), same[0])), ", ")
        }
        "problems" => sorted(problems.iter().map(|problem| problem.refusal.code())),
        "fixes" => joined(fixes().into_iter().map(|fix| fix.label), ", "),
        "fix" => {
            let fix = fixes().into_iter().find(|fix| fix.label == about);
            fix.map_or("not offered".into(), |fix| outcome(&document.run(fix.command)))
        }
        "rooms" => {
            let rooms = document.rooms().all_areas().into_iter().filter(|area| area.is_room()).map(|room| {
                let name = document.rooms().name(&room).unwrap_or("room");
                format!("{name} {} on {} of {}", room.first, room.storey, room.size)
            });
            joined(rooms, ", ")
        }
        "gaps" => {
            let areas = document.rooms().all_areas().into_iter().filter(|area| area.is_almost_room());
            joined(areas.flat_map(|area| area.gaps.clone()).map(|(cell, side)| format!("{cell} {side:?}")), ", ")
        }
        "slot" => format!("{} yaw {}{}", piece().slot, piece().yaw, if piece().flip_x { " flipped" } else { "" }),
        "cells" => joined(piece().covered(), " "),
        "id" => piece().id.to_string(),
        "fields" => ron_text(&piece().details().fields),
        "datum" => piece().datum.to_string(),
        "holders" => sorted(document.relations(piece()).held_up_by.iter().map(|other| other.def.id)),
        "holds" => sorted(document.relations(piece()).holds_up.iter().map(|other| other.def.id)),
        "lifts" => {
            let lift = |cell| joined(view.in_cell(cell, 0).map(|piece| piece.lift), "+");
            joined(ron::<gridwright_core::grid::Rect>(about).cells().map(lift), " ")
        }
        "pose" => {
            let pose = pose_of(view, piece());
            let front = pose.rotation * Vec3::Z;
            let yaw = front.x.atan2(front.z).to_degrees().round().rem_euclid(360.0) + 0.0;
            format!("{} yaw {yaw}", point(pose.translation))
        }
        "box" => {
            let bounds = body_of(view, piece()).bounds();
            format!("{} to {}", point(bounds.min), point(bounds.max))
        }
        "room" => {
            let fill = |piece, shape| format!("Fill(piece: \"{piece}\", shape: {shape}, {about}),");
            build(document, &(fill("floor", "Rect") + &fill("wall", "Outline")));
            "ok".into()
        }
        _ => panic!("unknown question: {question}"),
    }
}

fn point(point: Vec3) -> String {
    format!("({})", joined(point.to_array().map(|metres| (metres * 1000.0).round() / 1000.0 + 0.0), ", "))
}

fn joined(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

fn sorted(items: impl Iterator<Item = impl ToString>) -> String {
    let mut items: Vec<_> = items.map(|item| item.to_string()).collect();
    items.sort_unstable();
    if items.is_empty() { "none".into() } else { items.join(" ") }
}

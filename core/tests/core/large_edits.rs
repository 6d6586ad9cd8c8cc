//! The shortcuts that keep large levels quick give the answers that the long way would.

use std::time::{Duration, Instant};

use gridwright_core::document::{Document, Preview};
use gridwright_core::glam::vec3;
use gridwright_core::level::Level;
use gridwright_core::ray::Ray;
use gridwright_core::rules::Code;

use crate::fixture::{build, built, built_on, catalog_with, ron, saved};

const FIELD: &str = r#"Fill(piece: "floor", shape: Rect, from: (0, 0), to: (149, 149))"#;
const CLEAR: &str = "Clear(shape: Rect, from: (1, 0), to: (149, 149))";

fn finished(document: &Document, mut preview: Preview) -> Preview {
    while !preview.is_final_for(document) {
        document.advance(&mut preview, Some(Instant::now() + Duration::from_millis(1)));
    }
    preview
}

#[test]
fn a_heavy_preview_follows_edits_made_while_it_is_planned() {
    let more = r#"Place(piece: "barrel", at: Cell(0, 0))"#;
    let mut document = built(FIELD);
    drop(document.preview(ron("Clear(shape: Rect, from: (0, 0), to: (149, 149))"), Some(Instant::now())));
    let preview = document.preview(ron(CLEAR), Some(Instant::now()));
    build(&mut document, more);
    let report = document.commit(finished(&document, preview));
    assert_eq!(report.verdicts.accepted, 149 * 150);
    assert_eq!(saved(&document), saved(&built(&format!("{FIELD}, {more}, {CLEAR}"))));
}

#[test]
fn a_wall_is_missed_at_the_far_end_of_a_long_span_along_either_axis() {
    let beam = r#"Piece(id: "beam", mount: Cell(size: (2, 2)), rules: [Spanning(families: ["wall"], within: 16)])"#;
    for (to, at, walls) in [("(40, 26)", "39, 25", "25, 26, West"), ("(26, 40)", "25, 39", "26, 25, North")] {
        let mut document = built_on(
            catalog_with("()", beam),
            &format!(
                r#"Fill(piece: "floor", shape: Rect, from: (25, 25), to: {to}),
                Fill(piece: "wall", shape: Outline, from: (25, 25), to: {to}),
                Place(piece: "beam", at: Cell({at}), storey: 1)"#
            ),
        );
        let slot = ron(&format!("Edge({walls})"));
        let wall = document.level().pieces().find(|piece| piece.slot == slot).unwrap().id;
        // The short way across would hold it too, so one of those walls goes first.
        let beside = ron(&format!("Edge({})", if walls.ends_with("West") { "40, 26, South" } else { "26, 40, East" }));
        let other = document.level().pieces().find(|piece| piece.slot == beside).unwrap().id;
        build(&mut document, &format!(r#"Remove(target: "{other}")"#));
        assert_eq!(document.check(), []);
        let refused = document.run(ron(&format!(r#"Remove(target: "{wall}")"#)));
        assert_eq!(refused.verdicts.refusals().map(|it| it.code()).collect::<Vec<_>>(), [Code::HasDependants]);
        document.run(ron(&format!(r#"Remove(target: "{wall}", force: true)"#)));
        assert_eq!(document.check().iter().map(|it| it.refusal.code()).collect::<Vec<_>>(), [Code::NoSpan]);
    }
}

#[test]
fn committing_a_heavy_preview_early_finishes_it() {
    let mut document = built(FIELD);
    document.commit(document.preview(ron(CLEAR), Some(Instant::now())));
    assert_eq!(document.level().piece_count(), 150);
}

#[test]
fn a_snapshot_stays_as_it_was() {
    let mut document = built(FIELD);
    let snapshot = document.snapshot();
    build(&mut document, CLEAR);
    assert_eq!((snapshot.piece_count(), document.level().piece_count()), (150 * 150, 150));
}

#[test]
fn a_slanting_ray_reaches_what_hangs_far_under_its_base() {
    let root = r#"Piece(id: "root", mount: Free(), model: Shapes([Box(size: (1, 1, 1), at: (0, -3, 0))]))"#;
    let mut document = Document::new(Level::new(catalog_with("()", root)));
    build(&mut document, r#"Place(piece: "root", at: Free(40, -7, 0.5), scale: 20)"#);
    let (eye, target) = (vec3(0.0, 10.0, 0.5), vec3(40.0, -60.0, 0.5));
    let hit = Ray::new(eye, target - eye).cast(document.view(), 0).expect("it is met");
    assert!(hit.point.y < -40.0, "{}", hit.point);
}

#[test]
fn a_fork_has_the_history_and_leaves_its_document_as_it_was() {
    let mut document = built(&format!("{FIELD}, {CLEAR}"));
    let (before, mut fork) = (saved(&document), document.fork());
    build(&mut fork, "Undo");
    assert!(saved(&fork) == saved(&built(FIELD)) && saved(&document) == before);
    build(&mut document, "Undo, Undo, Redo, Redo");
    build(&mut fork, "Redo");
    assert!(saved(&document) == before && saved(&fork) == before);
}

#[test]
fn only_a_change_to_a_definition_in_use_indexes_the_level_again() {
    let with = |slab: u8, more: &str| {
        catalog_with("()", &format!(r#"Piece(id: "slab", mount: Cell(size: (1, {slab}))), {more}"#))
    };
    let mut document = Document::new(Level::new(with(1, "")));
    build(&mut document, r#"Fill(piece: "slab", shape: Line, from: (0, 0), to: (0, 2))"#);
    assert_eq!(document.level().weight_of_catalog(&with(1, r#"Piece(id: "pebble", mount: Free())"#)), 0);
    assert_eq!(document.level().weight_of_catalog(&with(2, "")), 3);
    document.set_catalog(with(2, ""));
    assert_eq!(document.check().len(), 3);
}

#[test]
fn a_slanting_ray_meets_what_is_mounted_far_over_its_base() {
    let flag = r#"Piece(id: "flag", mount: Face(height: 60), model: Shapes([Box(size: (1, 1, 1))]))"#;
    let mut document = Document::new(Level::new(catalog_with("()", flag)));
    build(&mut document, r#"Place(piece: "flag", at: Face(0, 0, North), force: true)"#);
    let view = document.view();
    let middle =
        gridwright_core::fit::body_of(view, view.placed(view.level().pieces().next().unwrap())).bounds().centre();
    let hit = Ray::new(middle + vec3(20.0, 20.0, 0.0), vec3(-1.0, -1.0, 0.0)).cast(view, 0).expect("it is met");
    assert!(hit.point.y > 60.0, "{}", hit.point);
}

#[test]
fn problems_are_counted_and_listed_from_any_piece_with_one_for_each_mistake() {
    let mut document = built(r#"Fill(piece: "shed", shape: Line, from: (0, 0), to: (3, 0), force: true)"#);
    let all = document.check();
    assert_eq!(Vec::from_iter(document.problems().counts()), [(Code::NoGround, 4)]);
    assert!(
        document.problems().after(all[1].piece).map(|problem| problem.piece).eq(all[2..].iter().map(|it| it.piece))
    );
    build(&mut document, r#"Fill(piece: "floor", shape: Line, from: (0, 0), to: (3, 0))"#);
    document.check();
    assert!(document.problems().counts().is_empty());
}

//! What a merge takes, what it calls a conflict, and settling those.

use gridwright_core::document::Document;
use gridwright_core::level::Level;
use gridwright_core::patch::{Side, Sides, merge, settle};
use gridwright_core::plan::Command;
use gridwright_core::store::level_text;

use super::{edited, yard};
use crate::fixture::{parsed, reopened, saved};

fn merged(ours: &str, theirs: &str) -> Level {
    merge(&yard(), &edited(&yard(), ours), &edited(&yard(), theirs), Sides::PLAIN)
}

#[test]
fn different_fields_of_one_piece_cell_or_setting_merge() {
    for (ours, theirs) in [
        (r#"Move(target: "barrel", to: Cell(5, 3))"#, r#"Edit(target: "barrel", name: "ale")"#),
        (r#"Edit(target: "wall", fields: {"hits": Int(9)})"#, r#"Place(piece: "door", at: Edge(0, 0, North))"#),
        (r#"Configure(budget: {"oak": 50})"#, "Configure(bounds: ((-9, -9), (9, 9)))"),
        (r#"Paint(terrain: "clay", from: (5, 0), to: (5, 0))"#, "Erase(from: (6, 0), to: (6, 0))"),
    ] {
        let both = level_text(&edited(&yard(), &format!("{ours}, {theirs}")));
        assert_eq!([level_text(&merged(ours, theirs)), level_text(&merged(theirs, ours))], [both.clone(), both]);
    }
}

#[test]
fn a_conflict_keeps_both_sides_through_a_save_and_either_can_be_chosen_and_undone() {
    let (moved, clay) =
        (r#"Move(target: "barrel", to: Cell(5, 3))"#, r#"Paint(terrain: "clay", from: (5, 0), to: (6, 0))"#);
    for (one, other, words) in [
        (r#"Remove(target: "wall")"#, r#"Place(piece: "torch", at: Face(0, 0, North))"#, ": torch, wall"),
        (r#"Place(piece: "barrel", at: Cell(6, 1))"#, r#"Place(piece: "shed", at: Cell(6, 1))"#, "Cell(6, 1)"),
        (moved, r#"Move(target: "barrel", to: Cell(6, 3))"#, "slot is Cell("),
        (moved, r#"Remove(target: "barrel")"#, "removed in"),
        (clay, "Erase(from: (5, 0), to: (6, 0))", "(5, 0) and 1 more"),
        (r#"Place(piece: "shed", at: Cell(6, 1))"#, "Erase(from: (6, 1), to: (6, 1))", "shed"),
        (r#"Configure(budget: {"oak": 50})"#, r#"Configure(budget: {"oak": 60})"#, "budget.oak is"),
    ] {
        for (ours, theirs) in [(one, other), (other, one)] {
            let mut document = reopened(&Document::new(merged(ours, theirs)));
            let (unsettled, conflicts) = (saved(&document), document.level().conflicts().to_vec());
            assert!(conflicts.len() == 1 && conflicts[0].message.contains(words), "{ours} {theirs}\n{unsettled}");
            for (side, commands) in [(Side::Ours, ours), (Side::Theirs, theirs)] {
                document.apply("Settle".into(), settle(document.level(), 0..1, side));
                if words != "shed" {
                    assert_eq!(saved(&document), level_text(&edited(&yard(), commands)), "{unsettled}");
                }
                assert_eq!((document.check(), document.level().conflicts()), (vec![], &[][..]), "{unsettled}");
                document.run(Command::Undo);
                assert_eq!(saved(&document), unsettled);
            }
        }
    }
}

#[test]
fn two_pieces_that_began_in_one_slot_are_both_kept() {
    let placed = r#"Place(piece: "barrel", at: Cell(6, 1), name: "new")"#;
    let moved = format!(r#"{placed}, Move(target: "new", to: Cell(7, 1)), Edit(target: "new", name: "moved")"#);
    let level = merged(placed, &moved);
    assert_eq!((level.piece_count(), level.conflicts().len()), (yard().piece_count() + 2, 0));
    assert_eq!(level_text(&level), level_text(&merged(&moved, placed)));
}

#[test]
fn a_problem_that_one_side_had_is_no_conflict_and_what_is_unknown_is_kept() {
    assert_eq!(
        merged(r#"Remove(target: "barrel")"#, r#"Place(piece: "rug", at: Cell(9, 9), force: true)"#).conflicts(),
        []
    );
    let with = |records| parsed(&format!("[Version(1), {records}]")).unwrap().level().clone();
    let (ours, theirs) = (
        r#"Layer(id: "fog"), Terrain("fog", "mist", 0, 0, 2)"#,
        r#"Layer(id: "ash"), Cell("ufo", 1, 1, 0, (layer: "gone"))"#,
    );
    let text = level_text(&merge(&with(""), &with(ours), &with(theirs), Sides::PLAIN));
    assert!(
        ["mist", "ufo", "gone", "\"ash\""].iter().all(|word| text.contains(word)) && !text.contains("Conflict"),
        "{text}"
    );
    assert_eq!(text, level_text(&merge(&with(""), &with(theirs), &with(ours), Sides::PLAIN)));
}

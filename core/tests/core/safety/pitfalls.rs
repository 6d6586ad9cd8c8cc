//! Faults of other editors that no other test keeps out.

use gridwright_core::document::Document;
use gridwright_core::grid::Cell;
use gridwright_core::store::Journal;

use super::saving::origin;
use crate::fixture::{build, built, codes, named, ron};

#[test]
fn one_cell_holds_a_floor_four_walls_posts_a_prop_and_a_wall_lamp() {
    let posts =
        ["0, 0", "1, 0", "0, 1", "1, 1"].map(|at| format!(r#"Place(piece: "post", at: Corner({at})),"#)).concat();
    let mut document = built(&format!(
        r#"Place(piece: "floor", at: Cell(0, 0)), Fill(piece: "wall", shape: Outline, from: (0, 0), to: (0, 0)), {posts}
        Place(piece: "barrel", at: Cell(0, 0)), Place(piece: "torch", at: Face(0, 0, East))"#
    ));
    let held: std::collections::BTreeSet<_> = document.view().touching(Cell::new(0, 0), 0).map(|it| it.id).collect();
    assert_eq!((held.len(), document.check()), (11, vec![]));
}

#[test]
fn a_big_piece_is_found_and_blocks_from_each_covered_cell_at_each_yaw() {
    for yaw in [0, 90, 180, 270] {
        let mut document = built(&format!(r#"Place(piece: "sofa", at: Cell(0, 0), yaw: {yaw}, name: "sofa")"#));
        let (id, covered) = (named(&document, "sofa").id, named(&document, "sofa").covered());
        assert_eq!(covered.len(), 4);
        for cell in covered {
            assert!(document.view().in_cell(cell, 0).map(|it| it.id).eq([id]));
            assert_eq!(codes(&document.run(ron(&format!(r#"Place(piece: "barrel", at: Cell{cell})"#)))), "occupied");
        }
    }
}

#[test]
fn an_edit_dirties_and_journals_as_little_on_a_1024_map_as_on_a_small_one() {
    let cost = |side: i32| {
        let mut document: Document =
            built(&format!(r#"Paint(terrain: "turf", shape: Rect, from: (0, 0), to: ({side}, {side}))"#));
        let (folder, _, _) = (tempfile::tempdir().unwrap(), document.take_dirty(), document.take_applied());
        build(
            &mut document,
            r#"Paint(terrain: "clay", from: (5, 5), to: (5, 5)), Place(piece: "barrel", at: Cell(5, 5))"#,
        );
        let journal = Journal::start(folder.path(), &origin(), document.level().catalog().clone());
        document.take_applied().into_iter().for_each(|edit| journal.append(edit));
        drop(journal);
        let (bytes, dirty) = (
            folder.path().read_dir().unwrap().next().unwrap().unwrap().metadata().unwrap().len(),
            document.take_dirty(),
        );
        (bytes, dirty.everything, dirty.terrain.rects().collect::<Vec<_>>())
    };
    let small = cost(15);
    assert!(small.0 < 1000 && !small.1);
    assert_eq!(cost(1023), small);
}

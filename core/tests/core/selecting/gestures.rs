use gridwright_core::glam::{Vec3, vec3};
use gridwright_core::grid::Slot;
use gridwright_core::plan::{Command, capture};
use gridwright_core::tools::{Adjustment, Event, Handle, Keys, Mode, Query};

use super::HOUSE;
use crate::fixture::{build, catalog_with, named, saved};
use crate::hands::{Hands, SHIFT, at};

const BARRELS: &str = r#"
    Place(piece: "barrel", at: Cell(0, 0), name: "a"), Place(piece: "barrel", at: Cell(2, 0), name: "b"),
    Place(piece: "barrel", at: Cell(4, 0), name: "c"), Place(piece: "barrel", at: Cell(2, 0), storey: 1, name: "up"),
"#;

fn selecting(commands: &str) -> Hands {
    Hands::over(commands).in_mode(Mode::Select)
}

fn selected(hands: &mut Hands) -> String {
    hands.bench.follow(&hands.document);
    let pieces = hands.bench.select.selection().pieces(hands.document.view());
    let mut names: Vec<_> = pieces.map(|piece| piece.piece.name().unwrap_or("?")).collect();
    names.sort_unstable();
    names.join(" ")
}

#[test]
fn clicks_and_boxes_replace_add_and_subtract() {
    let mut hands = selecting(BARRELS);
    hands.click(at(0.5, 0.5));
    assert_eq!(selected(&mut hands), "a");
    hands.keys = SHIFT;
    hands.drag(at(1.5, -0.5), at(5.5, 1.5));
    assert_eq!(selected(&mut hands), "a b c");
    hands.keys = Keys { ctrl: true, ..Keys::default() };
    hands.click(at(2.5, 0.5));
    assert_eq!(selected(&mut hands), "a c");
    (hands.keys, hands.bench.select.across_storeys) = (Keys::default(), true);
    hands.drag(at(1.5, -0.5), at(3.5, 1.5));
    assert_eq!(selected(&mut hands), "b up");
    hands.click(at(9.5, 9.5));
    assert_eq!(selected(&mut hands), "");
}

#[test]
fn queries_find_the_room_the_storey_the_same_and_the_connected() {
    let mut hands = selecting(&format!(
        r#"{HOUSE} Place(piece: "bench", at: Cell(9, 9), force: true), Place(piece: "cap", at: Cell(9, 9), storey: 4)"#
    ));
    let (all, bench) = (hands.document.level().piece_count(), named(&hands.document, "bench").id);
    let counts = [
        (Query::All, all),
        (Query::Storey, all - 1),
        (Query::Same, 2),
        (Query::Room, all - 2),
        (Query::Connected, all - 2),
    ];
    for (query, count) in counts {
        hands.bench.select.clear();
        let found = hands.bench.select.selection().expanded(hands.document.context(), query, 0, Some(bench));
        hands.bench.select.set_selection(found);
        assert_eq!(hands.bench.select.selection().len(), count, "{query:?}");
    }
}

#[test]
fn a_drag_is_one_step_and_undo_brings_its_selection_back() {
    let mut hands = selecting(BARRELS);
    let before = saved(&hands.document);
    hands.drag(at(-0.5, -0.5), at(2.5, 1.5));
    hands.send(Event::Press, at(0.5, 0.5));
    hands.hover(at(0.5, 5.5));
    hands.bench.escape();
    assert_eq!((hands.send(Event::Release, at(0.5, 5.5)), saved(&hands.document)), (None, before.clone()));

    hands.drag(at(0.5, 0.5), at(1.5, 3.5));
    assert_eq!(named(&hands.document, "b").slot, Slot::Cell(3, 3));
    hands.click(at(4.5, 0.5));
    hands.document.run(hands.bench.select.deletion(false, false));
    assert_eq!(selected(&mut hands), "");
    for names in ["c", "a b"] {
        hands.document.run(Command::Undo);
        assert_eq!(selected(&mut hands), names);
    }
    assert_eq!(saved(&hands.document), before);
}

#[test]
fn what_is_pasted_turns_in_hand_and_becomes_the_selection() {
    let mut hands = selecting(BARRELS);
    hands.drag(at(-0.5, -0.5), at(2.5, 1.5));
    let group = capture(hands.document.context(), &hands.bench.select.selection().targets(), 0, false).unwrap();
    hands.bench.select.hold_group(group);
    assert!(!hands.click(at(1.5, 0.5)).unwrap().changed);
    hands.press_key(Adjustment::Rotate);
    hands.click(at(8.5, 8.5));
    assert_eq!((selected(&mut hands).as_str(), hands.bench.select.held()), ("a_2 b_2", None));
    assert_eq!(["a_2", "b_2"].map(|name| named(&hands.document, name).slot), [Slot::Cell(8, 9), Slot::Cell(8, 7)]);
}

#[test]
fn hidden_and_locked_pieces_are_passed_over() {
    let mut hands = selecting(BARRELS);
    hands.drag(at(-0.5, -0.5), at(5.5, 1.5));
    build(
        &mut hands.document,
        r#"PieceLayer(id: "x", hidden: true), PieceLayer(id: "y", locked: true),
        EditMany(targets: ["a"], layer: "x"), EditMany(targets: ["b"], layer: "y")"#,
    );
    assert_eq!(selected(&mut hands), "c");
    hands.bench.set_mode(Mode::Info);
    hands.hover(at(0.5, 0.5));
    assert_eq!(hands.bench.hovered(), None);
    build(&mut hands.document, "Clear(shape: Rect, from: (0, 0), to: (5, 0))");
    assert_eq!(hands.document.level().piece_count(), 3);
}

#[test]
fn the_gizmo_moves_turns_and_scales() {
    let mut hands = selecting(r#"Place(piece: "boulder", at: Free(0, 0, 0), name: "rock")"#).seen_from_the_south();
    hands.click(vec3(0.0, 0.5, 0.0));
    for (handle, from, to) in [
        (Handle::Turn, at(1.0, 0.0), at(0.0, -1.0)),
        (Handle::Scale(Vec3::X), at(1.0, 0.0), at(2.0, 0.0)),
        (Handle::Move(Vec3::Y), Vec3::Y, Vec3::Y * 2.5),
    ] {
        hands.bench.select.handle = Some(handle);
        assert!(hands.drag(from, to).unwrap().changed);
    }
    let rock = named(&hands.document, "rock");
    assert_eq!((rock.slot, rock.yaw, rock.scale()), (Slot::Free(0.0, 1.5, 0.0), 90.0, 2.0));
}

#[test]
fn a_region_lets_clicks_reach_what_is_inside_and_its_sides_pull() {
    let zone =
        r#"Piece(id: "zone", mount: Free(size: (4, 4, 4)), tags: ["region"], editor_only: true, allow_overlap: true)"#;
    let mut hands = selecting("");
    hands.document.set_catalog(catalog_with("()", zone));
    build(
        &mut hands.document,
        r#"Place(piece: "zone", at: Free(0, 0, 0), name: "zone"), Place(piece: "barrel", at: Cell(0, 0), name: "a")"#,
    );
    for (point, name) in [(at(0.5, 0.5), "a"), (at(-1.0, -1.0), "zone")] {
        hands.click(point);
        assert_eq!(selected(&mut hands), name);
    }
    hands.bench.select.handle = Some(Handle::Side(Vec3::X));
    hands.drag(at(2.0, 0.0), at(5.0, 0.0));
    let zone = named(&hands.document, "zone");
    assert_eq!((zone.slot, zone.size()), (Slot::Free(1.5, 0.0, 0.0), vec3(7.0, 4.0, 4.0)));
}

#[test]
fn the_tape_takes_a_drag_or_two_clicks() {
    let mut hands = Hands::over("");
    hands.bench.set_mode(Mode::Measure);
    hands.drag(at(0.05, 0.0), at(3.0, 3.95));
    assert_eq!(hands.bench.measure.tape(), Some([at(0.0, 0.0), at(3.0, 4.0)]));
    hands.click(at(1.0, 1.0));
    hands.click(at(1.0, 6.0));
    hands.hover(at(9.0, 9.0));
    assert_eq!(hands.bench.measure.tape(), Some([at(1.0, 1.0), at(1.0, 6.0)]));
}

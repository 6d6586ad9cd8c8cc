//! From the cursor to a slot, with a shaking hand.

use std::assert_matches;

use gridwright_core::glam::vec3;
use gridwright_core::grid::Side::{East, North, South, West};
use gridwright_core::grid::{Axis, Slot};
use gridwright_core::tools::Adjustment;

use crate::fixture::parsed;
use crate::hands::{Hands, at};

const FLOOR: &str = r#"Fill(piece: "floor", shape: Rect, from: (0, 0), to: (3, 2)),"#;

fn room() -> Hands {
    Hands::over(&format!(r#"{FLOOR} Fill(piece: "wall", shape: Outline, from: (0, 0), to: (3, 2))"#))
}

#[test]
fn no_mount_flickers_on_the_lines_and_corners_of_bare_floor() {
    for piece in ["barrel", "kiln", "parquet", "wall", "rampart", "shutter", "post", "eave", "ridge"] {
        for (x, z) in [(1.0, 1.0), (1.5, 1.5), (1.25, 1.25), (1.0, 1.5), (2.5, 1.0), (0.0, 0.0), (4.0, 1.5)] {
            let mut hands = Hands::over(FLOOR).holding(piece);
            let cell = hands.steady_aim(at(x, z)).cell(hands.document.level().grid());
            assert!(cell.centre().distance([x, z].into()) < 2.5, "{piece} at {x}, {z} went to {cell}");
        }
    }
}

#[test]
fn no_mount_flickers_where_two_walls_meet() {
    for piece in ["wall", "door", "fence", "shutter", "eave"] {
        let slot = room().holding(piece).seen_from_the_south().steady_aim(vec3(2.0, 0.5, 3.05));
        let edge = slot.edge().unwrap();
        assert!(edge.axis == Axis::X && edge.start.z == 3 && (1..=2).contains(&edge.start.x), "{piece}: {slot}");
    }
    let mut hands = Hands::over(r#"Place(piece: "kiln", at: Cell(0, 0))"#).holding("torch").seen_from_the_south();
    assert_matches!(hands.steady_aim(vec3(1.0, 0.5, 2.0)), Slot::Face(0 | 1, 2, North));
}

#[test]
fn no_mount_flickers_between_a_wall_and_the_floor_that_shows_over_it() {
    for piece in ["door", "fence", "shutter", "eave"] {
        let slot = room().holding(piece).seen_from_the_south().steady_aim(vec3(1.5, 1.0, 2.95));
        assert_eq!(slot.edge(), Slot::Edge(1, 2, South).edge(), "{piece}");
    }
}

#[test]
fn a_deliberate_move_leaves_the_slot() {
    let mut hands = Hands::over("").holding("fence");
    assert_eq!(hands.aim(at(0.5, 0.1)), Slot::Edge(0, 0, North));
    assert_eq!(hands.aim(at(0.9, 0.5)), Slot::Edge(0, 0, East));
    let mut hands = room().holding("door").seen_from_the_south();
    assert_eq!(hands.aim(vec3(1.9, 0.5, 3.05)), Slot::Edge(1, 2, South));
    assert_eq!(hands.aim(vec3(2.3, 0.5, 3.05)), Slot::Edge(2, 2, South));
}

#[test]
fn a_walls_face_picks_its_slot_and_not_the_floor_behind() {
    let face = vec3(1.5, 0.8, 3.05);
    assert_eq!(room().holding("fence").seen_from_the_south().steady_aim(face), Slot::Edge(1, 2, South));
    assert_eq!(room().holding("eave").seen_from_the_south().steady_aim(face), Slot::Top(1, 2, South));
    assert_eq!(room().holding("shutter").seen_from_the_south().steady_aim(face), Slot::Face(1, 3, North));
    let inside = vec3(1.5, 0.8, 0.05);
    assert_eq!(room().holding("shutter").seen_from_the_south().steady_aim(inside), Slot::Face(1, 0, North));
}

#[test]
fn a_wall_at_a_floors_border_is_hosted_on_the_floored_side() {
    assert_eq!(Hands::over(FLOOR).holding("wall").steady_aim(at(1.5, -0.1)), Slot::Edge(1, 0, North));
    assert_eq!(Hands::over(FLOOR).holding("wall").steady_aim(at(4.0, 1.5)), Slot::Edge(3, 1, East));
}

#[test]
fn a_run_continues_straight_and_keeps_its_side() {
    let nearer_the_other_axis = at(1.2, 0.3);
    assert_eq!(Hands::over("").holding("fence").aim(nearer_the_other_axis), Slot::Edge(1, 0, West));
    let mut hands = Hands::over(r#"Place(piece: "fence", at: Edge(0, -1, South))"#).holding("fence");
    assert_eq!(hands.aim(nearer_the_other_axis), Slot::Edge(1, -1, South));
    assert_eq!(hands.steady_aim(nearer_the_other_axis), Slot::Edge(1, -1, South));
}

#[test]
fn an_occupied_slot_previews_the_replacement_in_place() {
    let mut hands = Hands::over(&format!(r#"{FLOOR} Place(piece: "rampart", at: Edge(1, 2, South))"#)).holding("door");
    assert_eq!(hands.steady_aim(at(2.7, 3.0)), Slot::Edge(1, 2, South));
    let draft = hands.bench.plan().unwrap().draft();
    assert_eq!(draft.added().map(|piece| piece.id).collect::<Vec<_>>(), draft.removed().collect::<Vec<_>>());
    assert_eq!(draft.added().count(), 1);
}

#[test]
fn rotate_locks_the_other_axis_even_over_a_wall() {
    for mut hands in [Hands::over(FLOOR).holding("wall"), room().holding("wall")] {
        assert_eq!(hands.aim(at(1.2, 0.02)), Slot::Edge(1, 0, North));
        hands.press_key(Adjustment::Rotate);
        assert_eq!(hands.steady_aim(at(1.2, 0.06)), Slot::Edge(1, 0, West));
        hands.press_key(Adjustment::Rotate);
        assert_eq!(hands.aim(at(1.5, 0.02)), Slot::Edge(1, 0, North));
    }
}

#[test]
fn the_upper_part_of_a_roof_course_steadily_means_the_next_one() {
    let roof = || Hands::over(r#"Fill(piece: "slope", shape: Line, from: (0, 0), to: (1, 0))"#).holding("slope");
    assert_eq!(roof().steady_aim(at(0.5, 0.2)), Slot::Cell(0, -1));
    assert_eq!(roof().steady_aim(at(0.5, 0.4)), Slot::Cell(0, -1));
    assert_matches!(roof().steady_aim(at(1.0, 0.2)), Slot::Cell(0 | 1, -1));
    assert_eq!(roof().steady_aim(at(0.5, 0.8)), Slot::Cell(0, 0));
}

#[test]
fn nothing_is_planned_again_on_one_slot() {
    let mut hands = Hands::over(FLOOR).holding("wall");
    hands.hover(at(1.5, 1.0));
    let version = hands.bench.version();
    hands.steady_aim(at(1.5, 1.0));
    assert_eq!(hands.bench.version(), version);
}

#[test]
fn a_free_piece_goes_on_the_surface_under_the_cursor() {
    let mut hands = Hands::over(r#"Place(piece: "barrel", at: Cell(0, 0))"#).holding("pot");
    assert_eq!(hands.aim(at(0.3, 0.6)), Slot::Free(0.3, 1.0, 0.6));
    hands.bench.place.handling.aimer.position_step = Some(0.25);
    assert_eq!(hands.aim(at(-0.3, 0.6)), Slot::Free(-0.25, 0.0, 0.5));
}

#[test]
fn an_upper_storey_is_aimed_at_its_own_height() {
    let mut hands = room().holding("ceiling").seen_from_the_south();
    hands.bench.set_storey(1);
    assert_eq!(hands.steady_aim(vec3(2.5, 1.0, 1.5)), Slot::Cell(2, 1));
}

#[test]
fn two_pieces_in_one_slot_give_the_same_side_in_either_order() {
    let aimed = |first, second| {
        let hands = Hands::on(parsed(&format!("[Version(1), {first}, {second}]")).unwrap());
        assert_eq!(hands.document.level().piece_count(), 2);
        hands.holding("fence").aim(at(1.5, 0.1))
    };
    let (a, b) = (
        r#"Edge("fence", 0, 0, North, 0, (id: "000000000000000a"))"#,
        r#"Edge("fence", 0, -1, South, 0, (id: "000000000000000b"))"#,
    );
    assert_eq!([aimed(a, b), aimed(b, a)], [Slot::Edge(1, 0, North); 2]);
}

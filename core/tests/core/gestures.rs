//! The tools, driven by clicks and drags.

use gridwright_core::glam::{Vec3, vec3};
use gridwright_core::grid::Slot;
use gridwright_core::plan::Command;
use gridwright_core::tools::{Adjustment, Brush, Event, Keys, Mode};

use crate::fixture::{built, codes, named, saved};
use crate::hands::{CTRL_SHIFT, Hands, SHIFT, at};

const FURNISHED: &str = r#"Place(piece: "floor", at: Cell(0, 0), name: "floor"), Place(piece: "floor", at: Cell(1, 0)),
    Place(piece: "wall", at: Edge(0, 0, West)), Place(piece: "kiln", at: Cell(5, 0), name: "kiln")"#;

#[test]
fn a_gesture_and_its_command_give_the_same_file_in_one_undo_step() {
    let (none, a, b) = (Keys::default(), at(0.5, 0.5), at(3.5, 2.5));
    let gestures = [
        ("floor", Brush::Single, none, a, b, "Line, from: (0, 0), to: (3, 2)"),
        ("floor", Brush::Single, SHIFT, b, a, "Line, from: (3, 2), to: (0, 0)"),
        ("floor", Brush::Single, CTRL_SHIFT, a, b, "Rect, from: (0, 0), to: (3, 2)"),
        ("floor", Brush::Line, none, a, at(-2.5, 0.5), "Line, from: (0, 0), to: (-3, 0)"),
        ("floor", Brush::Rectangle, none, a, b, "Rect, from: (0, 0), to: (3, 2)"),
        ("floor", Brush::Outline, none, a, b, "Outline, from: (0, 0), to: (3, 2)"),
        ("fence", Brush::Rectangle, none, b, a, "Outline, from: (0, 0), to: (3, 2)"),
        // A drag keeps the facing that it began with, wherever it strays.
        ("fence", Brush::Single, none, at(0.5, 0.9), at(3.5, 7.2), "Line, from: (0, 0), to: (3, 0), side: South"),
        // Runs are rounded up to whole pieces.
        ("rampart", Brush::Line, none, at(0.9, 0.1), at(4.5, 0.1), "Line, from: (0, 0), to: (5, 0), side: North"),
        ("rampart", Brush::Line, none, at(0.9, 0.1), at(-0.5, 0.1), "Line, from: (-2, 0), to: (1, 0), side: North"),
        ("rampart", Brush::Outline, none, a, b, "Outline, from: (0, 0), to: (3, 3)"),
    ];
    for (piece, brush, keys, from, to, shape) in gestures {
        let mut hands = Hands::over("").holding(piece);
        (hands.bench.brush, hands.keys) = (brush, keys);
        hands.drag(from, to);
        assert_eq!(
            saved(&hands.document),
            saved(&built(&format!("Fill(piece: \"{piece}\", shape: {shape})"))),
            "{shape}"
        );
        hands.document.run(Command::Undo);
        assert_eq!(hands.document.level().piece_count(), 0);
    }
}

#[test]
fn a_click_places_the_piece_as_it_is_held_and_ctrl_click_picks_it_up_so() {
    let mut hands = Hands::over("").holding("sofa");
    [Adjustment::Rotate, Adjustment::FlipX].into_iter().for_each(|key| hands.press_key(key));
    hands.click(at(1.0, 1.5));
    let mut hands = hands.holding("barrel");
    hands.keys.ctrl = true;
    assert_eq!(hands.click(at(0.5, 0.5)), None);
    hands.keys.ctrl = false;
    hands.click(at(11.0, 1.5));
    let sofa = |x| format!(r#"Place(piece: "sofa", at: Cell({x}, 0), yaw: 90, flip_x: true),"#);
    assert_eq!(saved(&hands.document), saved(&built(&(sofa(0) + &sofa(10)))));
}

#[test]
fn a_drag_gives_each_piece_its_verdict_and_force_overrides_them() {
    let mut hands = Hands::over(FURNISHED).holding("rug");
    assert_eq!(hands.drag(at(0.5, 0.5), at(2.5, 0.5)).unwrap().verdicts.summary(), "Rug: placed 2 of 3");
    hands.keys.force = true;
    assert_eq!(hands.click(at(2.5, 0.5)).unwrap().verdicts.summary(), "Rug: placed, by force");
}

#[test]
fn a_three_storey_shell_with_a_roof_takes_one_drag_a_part() {
    let mut hands = Hands::over("");
    hands.keys = CTRL_SHIFT;
    for (storey, piece) in [(0, "floor"), (0, "fence"), (1, "fence"), (2, "fence"), (3, "cap")] {
        hands = hands.holding(piece);
        hands.bench.set_storey(storey);
        hands.drag(at(0.5, 0.5), at(2.5, 2.5));
    }
    assert_eq!(hands.document.level().piece_count(), 9 + 3 * 12 + 9);
}

#[test]
fn a_lost_release_places_and_demolishes_nothing() {
    for mode in [Mode::Place, Mode::Demolish] {
        let mut hands = Hands::over(FURNISHED).holding("rug");
        hands.bench.set_mode(mode);
        hands.bench.brush = Brush::Rectangle;
        hands.send(Event::Press, at(1.5, 0.5));
        hands.bench.end_drag();
        assert_eq!(hands.send(Event::Release, at(9.5, 9.5)), None);
        // Even if nobody said so, the next press starts afresh.
        hands.send(Event::Press, at(1.5, 0.5));
        hands.click(at(9.5, 9.5));
        assert_eq!(saved(&hands.document), saved(&built(FURNISHED)), "{mode:?}");
    }
}

#[test]
fn a_move_takes_two_clicks_and_may_land_on_its_own_cells() {
    let mut hands = Hands::over(FURNISHED).in_mode(Mode::Move);
    let kiln = named(&hands.document, "kiln").id;
    assert_eq!(hands.click(at(6.5, 1.0)), None);
    assert!(hands.bench.hint(hands.document.view()).starts_with("Second click"));
    hands.hover(at(0.5, 0.5));
    assert_eq!((hands.bench.hovered(), hands.bench.lifted()), (None, Some(kiln)));
    assert_eq!(codes(&hands.click(at(0.5, 1.0)).unwrap()), "cuts_footprint");
    hands.press_key(Adjustment::Rotate);
    assert!(hands.click(at(7.0, 1.5)).unwrap().changed);
    let moved = named(&hands.document, "kiln");
    assert_eq!((moved.id, moved.slot, moved.yaw), (kiln, Slot::Cell(6, 0), 90.0));
    assert_eq!((hands.bench.mode(), hands.bench.lifted()), (Mode::Move, None));
}

#[test]
fn saving_escaping_and_undoing_in_the_middle_of_a_move_lose_nothing() {
    let mut hands = Hands::over(FURNISHED).in_mode(Mode::Move);
    let before = saved(&hands.document);
    hands.click(at(6.5, 1.0));
    hands.hover(at(20.0, 20.0));
    assert_eq!(saved(&hands.document), before);
    hands.bench.escape();
    assert_eq!((hands.bench.mode(), hands.bench.lifted(), saved(&hands.document)), (Mode::Move, None, before.clone()));

    hands.click(at(6.5, 1.0));
    hands.document.run(Command::Undo);
    assert_eq!((hands.click(at(20.0, 20.0)), hands.bench.lifted()), (None, None));
    hands.document.run(Command::Redo);
    assert_eq!(saved(&hands.document), before);
    hands.bench.escape();
    assert_eq!(hands.bench.mode(), Mode::Place);
}

#[test]
fn shift_carries_and_cascades() {
    let mut hands = Hands::over(FURNISHED).in_mode(Mode::Move);
    hands.click(at(0.5, 0.5));
    assert_eq!(codes(&hands.click(at(0.5, 5.5)).unwrap()), "has_dependants");
    hands.keys = SHIFT;
    assert_eq!(hands.click(at(0.5, 5.5)).unwrap().verdicts.accepted, 2);

    hands.bench.set_mode(Mode::Demolish);
    hands.keys = Keys::default();
    assert_eq!(codes(&hands.click(at(0.5, 5.5)).unwrap()), "has_dependants");
    hands.keys = SHIFT;
    hands.hover(at(0.5, 5.5));
    assert_eq!(hands.bench.plan().unwrap().draft().removed().count(), 2);
    assert_eq!(hands.click(at(0.5, 5.5)).unwrap().verdicts.accepted, 2);
    hands.keys = CTRL_SHIFT;
    hands.drag(at(-1.5, -1.5), at(5.5, 0.5));
    assert_eq!(hands.document.level().piece_count(), 0);
}

#[test]
fn a_big_piece_is_demolished_from_each_of_its_cells_and_no_other() {
    for (yaw, flip) in [0, 90, 180, 270].into_iter().flat_map(|yaw| [(yaw, false), (yaw, true)]) {
        let sofa = format!(r#"Place(piece: "sofa", at: Cell(-1, 31), yaw: {yaw}, flip_x: {flip}, name: "s")"#);
        let mut hands = Hands::over(&sofa).in_mode(Mode::Demolish);
        let sofa = named(&hands.document, "s");
        let (covered, around) = (sofa.covered(), sofa.extent().grown(1));
        for cell in around.cells() {
            let is_gone = hands.click(at(cell.centre().x, cell.centre().y)).is_some();
            assert_eq!(is_gone, covered.contains(&cell), "{cell} at yaw {yaw}, flipped {flip}");
            if is_gone {
                hands.document.run(Command::Undo);
            }
        }
    }
}

#[test]
fn info_changes_nothing_and_cannot_pick_hidden_storeys() {
    let mut hands =
        Hands::over(&format!(r#"{FURNISHED}, Place(piece: "barrel", at: Cell(0, 0), storey: 1, name: "up")"#))
            .in_mode(Mode::Info);
    for (storey, name) in [(0, "floor"), (1, "up")] {
        hands.bench.set_storey(storey);
        assert_eq!(hands.click(at(0.5, 0.5)), None);
        assert_eq!(hands.bench.info.pinned, Some(named(&hands.document, name).id));
    }
}

#[test]
fn a_tall_wall_of_the_levels_own_grid_is_picked_near_its_top() {
    let tall = r#"Configure(grid: (cell_size: 1, storey_height: 8, height_step: 1)),
        Place(piece: "fence", at: Edge(0, 0, North), name: "f")"#;
    let mut hands = Hands { eye: Vec3::Z * 10.0, ..Hands::over(tall).in_mode(Mode::Info) };
    hands.hover(vec3(0.5, 7.0, 0.0));
    assert_eq!(hands.bench.hovered(), Some(named(&hands.document, "f").id));
}

#[test]
fn whatever_the_hands_do_the_level_changes_only_by_reported_undo_steps() {
    for seed in 0..40 {
        let (rng, mut hands) = (&mut fastrand::Rng::with_seed(seed), Hands::over(""));
        (0..30).for_each(|_| drop(hands.document.run(crate::random::command(rng, hands.document.level()))));
        let (start, catalog, mut steps) = (saved(&hands.document), hands.document.level().catalog().clone(), 0);
        for _ in 0..300 {
            match rng.u8(..40) {
                0..3 => hands.bench.choose_piece(rng.choice(catalog.pieces()).unwrap().id),
                3 => hands.bench.set_mode(rng.choice([Mode::Move, Mode::Demolish, Mode::Info]).unwrap()),
                4 => hands.bench.brush = rng.choice([Brush::Single, Brush::Line, Brush::Outline]).unwrap(),
                5 => hands.bench.set_storey(rng.i16(-1..2)),
                6 => hands.press_key(rng.choice([Adjustment::Rotate, Adjustment::FlipY, Adjustment::Raise]).unwrap()),
                7 => hands.keys = Keys { shift: rng.bool(), ctrl: rng.u8(..4) == 0, force: rng.bool() },
                8 => hands.eye = vec3(rng.f32() * 20.0 - 10.0, rng.f32() * 10.0 + 3.0, rng.f32() * 20.0 - 10.0),
                9 => hands.bench.escape(),
                _ => {
                    let event = rng.choice([Event::Move, Event::Press, Event::Release]).unwrap();
                    let report = hands.send(event, at(rng.f32() * 6.0 - 3.0, rng.f32() * 6.0 + 29.0));
                    steps += usize::from(report.is_some_and(|report| report.changed));
                }
            }
        }
        (0..steps).for_each(|_| drop(hands.document.run(Command::Undo)));
        assert_eq!(saved(&hands.document), start, "seed {seed}");
    }
}

#[test]
fn a_press_after_a_lost_release_paints_only_its_own_cell() {
    let mut hands = Hands::over("").in_mode(Mode::Terrain);
    hands.bench.terrain.terrain = Some("turf".into());
    hands.send(Event::Press, at(0.5, 0.5));
    assert_eq!(hands.click(at(9.5, 9.5)).unwrap().verdicts.accepted, 1);
}

//! The core inside another program.

use gridwright_core::level::{Placed, TerrainChange, View};
use gridwright_core::rules::{Code, PieceRule, Reason, Refusal, TerrainRule};

use crate::fixture::{build, built, codes, ron};

#[path = "../../examples/build_in_game.rs"]
#[expect(dead_code, reason = "its main only prints")]
mod example;

#[test]
fn the_example_builds_in_a_game_loop() {
    let shown = [
        "red ghost: Wall needs a floor beside it; there is nothing there",
        "ghost at [0.5, 0, 0.5]",
        "Floor: placed",
        "Wall: placed",
        "red ghost: The land beyond the river is not yours",
    ];
    assert_eq!(example::play().unwrap(), shown);
}

/// No barrel within five cells of a bonfire, and no clay.
struct Safety;

impl PieceRule for Safety {
    fn check(&self, view: View, piece: Placed) -> Option<Refusal> {
        let is_near_fire = view.within(piece.extent().grown(5)).iter().any(|other| other.def.id == "bonfire");
        (piece.def.id == "barrel" && is_near_fire)
            .then(|| Refusal::of(piece, Reason::Worded(Code::Custom("hot"), "Hot".into())))
    }

    fn reach(&self) -> i32 {
        5
    }
}

impl TerrainRule for Safety {
    fn check(&self, _: View, change: &TerrainChange) -> Option<Refusal> {
        (change.after.terrain? == "clay").then(|| Refusal::saying(Code::Custom("muddy"), "Muddy"))
    }
}

#[test]
fn custom_rules_refuse_edits_and_list_later_breaches() {
    let mut document = built(r#"Place(piece: "barrel", at: Cell(30, 0))"#);
    document.add_piece_rule(Safety);
    document.add_terrain_rule(Safety);
    assert_eq!(document.check(), []);
    build(&mut document, r#"Place(piece: "bonfire", at: Cell(35, 0))"#);
    assert_eq!(document.check()[0].refusal.code(), Code::Custom("hot"));
    assert_eq!(codes(&document.run(ron(r#"Place(piece: "barrel", at: Cell(31, 0))"#))), "hot");
    assert_eq!(codes(&document.run(ron(r#"Paint(terrain: "clay", shape: Line, from: (0, 0), to: (0, 0))"#))), "muddy");
}

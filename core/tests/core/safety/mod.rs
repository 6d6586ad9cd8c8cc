//! Recovery, comparing, merging and mods.

mod fuzzing;
mod merging;
mod modding;
mod pitfalls;
mod properties;
mod saving;

use gridwright_core::document::Document;
use gridwright_core::level::Level;

use crate::fixture::{build, built};

/// Two floors with a wall, and a barrel on turf.
fn yard() -> Level {
    let yard = built(
        r#"Paint(terrain: "turf", shape: Rect, from: (0, 0), to: (7, 3)),
        Fill(piece: "floor", shape: Rect, from: (0, 0), to: (1, 0)),
        Place(piece: "wall", at: Edge(0, 0, North), name: "wall"),
        Place(piece: "barrel", at: Cell(3, 3), name: "barrel")"#,
    );
    yard.level().clone()
}

fn edited(level: &Level, commands: &str) -> Level {
    let mut document = Document::new(level.clone());
    build(&mut document, commands);
    document.level().clone()
}

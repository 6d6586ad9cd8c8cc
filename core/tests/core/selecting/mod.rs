//! Selecting pieces, and the commands that act on many as one.

mod commands;
mod gestures;

use gridwright_core::document::Document;
use gridwright_core::plan::Targets;

/// A room of 3 by 2 cells with something on most mounts, and a link.
const HOUSE: &str = r#"
    Fill(piece: "floor", shape: Rect, from: (0, 0), to: (2, 1)),
    Fill(piece: "wall", shape: Outline, from: (0, 0), to: (2, 1)),
    Place(piece: "door", at: Edge(1, 1, South), name: "door"),
    Place(piece: "bench", at: Cell(0, 0), name: "bench"),
    Place(piece: "torch", at: Face(2, 0, North)),
    Place(piece: "post", at: Corner(0, 0)),
    Place(piece: "eave", at: Top(0, 0, North)),
    Place(piece: "pot", at: Free(2.5, 0, 1.5), yaw: 30, force: true),
    Place(piece: "wall", at: Edge(0, 1, North), name: "lever", fields: {"opens": Link("door")}),
"#;

fn everything(document: &Document) -> Targets {
    document.level().pieces().map(|piece| piece.id.to_string()).collect::<Vec<_>>().into()
}

//! Loading a level inside a game: spawn its pieces, and learn which rooms lead to which.
//!
//! `cargo run -p gridwright-core --no-default-features --example read_in_game -- my-game/export/main.json`

use std::error::Error;
use std::path::PathBuf;

use gridwright_core::exchange::Layout;
use gridwright_core::exchange::layout::PlaceEntry;

/// What a game would do with the level, in words.
pub fn load(layout: &Layout) -> Vec<String> {
    let mut steps = Vec::new();
    for piece in &layout.pieces {
        let is_marker = layout.definition(piece).is_some_and(|definition| definition.editor_only);
        let verb = if is_marker { "mark" } else { "spawn" };
        steps.push(format!("{verb} {} at {:?}", piece.model.unwrap_or(piece.piece), piece.translation));
    }
    let name = |place: &PlaceEntry| match place.room.and_then(|room| layout.rooms.get(room)) {
        Some(room) => room.name.as_deref().unwrap_or("a room"),
        None => "outside",
    };
    let ways = layout.doors.iter().chain(&layout.stairs);
    steps.extend(ways.map(|way| format!("join {} and {}", name(&way.from), name(&way.to))));
    steps
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = PathBuf::from(std::env::args_os().nth(1).ok_or("name a .json, .ron or .level.ron file")?);
    load(&Layout::open(&path)?).iter().for_each(|step| println!("{step}"));
    Ok(())
}

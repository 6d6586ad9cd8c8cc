//! Counts and names in words, for the window and the command line.

use gridwright_core::level::Level;
pub use gridwright_core::plan::grouped;

/// "1 piece", "1,204 pieces".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Its pieces and terrain cells, counted. A cell counts once for each layer that covers it.
pub fn contents_of(level: &Level) -> String {
    let terrain = level.terrain();
    let chunks = terrain.chunks().filter_map(|(layer, chunk)| terrain.chunk(layer, chunk));
    let cells = chunks.map(|chunk| chunk.cells().iter().filter(|&&cover| cover != 0).count()).sum();
    match (level.piece_count(), cells) {
        (pieces, 0) => counted(pieces, "piece"),
        (0, cells) => counted(cells, "terrain cell"),
        (pieces, cells) => format!("{} and {}", counted(pieces, "piece"), counted(cells, "terrain cell")),
    }
}

/// The end of a sentence about a merge: ": 2 conflicts to settle", or nothing.
pub fn conflicts_left(level: &Level) -> String {
    match level.conflicts().len() {
        0 => String::new(),
        count => format!(": {} to settle", counted(count, "conflict")),
    }
}

/// "Guest room" as "guest_room".
pub fn id_for(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase().chars().take(60).collect()
}

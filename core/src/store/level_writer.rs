//! A level as text. The same level always gives the same bytes.

use std::fmt::Write;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use ustr::UstrMap;

use super::level_records::{Extras, LEVEL_VERSION, LayerRecord, RoomRecord, SettingsRecord};
use crate::catalog::Catalog;
use crate::file::ron_text;
use crate::grid::{Cell, Slot};
use crate::level::{Conflict, Layer, Level, Piece};
use crate::progress::Stage;

const HEADING: &str = "// A Gridwright level. A piece is Mount(definition, slot..., storey, (extras)).\n";
const ROWS_PER_BAND: i32 = 4;
const PIECES_PER_TASK: usize = 1 << 12;

/// What [`save_level`](super::save_level) writes.
pub fn level_text(level: &Level) -> String {
    let conflicts = conflict_lines(level.conflicts(), level.catalog());
    records_between(format!("{HEADING}[\nVersion({LEVEL_VERSION}),\n{conflicts}"), level, "]\n")
}

pub(super) fn conflict_lines(conflicts: &[Conflict], catalog: &Arc<Catalog>) -> String {
    let line = |Conflict { message, sides, changes }: &Conflict| {
        let [ours, theirs] = changes.sides(catalog).map(|side| record_lines(&side).replace('\n', " "));
        let (ours, theirs) = (ours.trim_end_matches([',', ' ']), theirs.trim_end_matches([',', ' ']));
        let (message, sides) = (ron_text(message), ron_text(sides));
        format!("Conflict(message: {message}, sides: {sides}, ours: [{ours}], theirs: [{theirs}]),\n")
    };
    conflicts.iter().map(line).collect()
}

/// Its settings, terrain and pieces.
pub(super) fn record_lines(level: &Level) -> String {
    records_between(String::new(), level, "")
}

fn records_between(opening: String, level: &Level, closing: &str) -> String {
    let mut lines = Lines { text: opening, ..Lines::default() };
    let settings = SettingsRecord::of(level.settings());
    if settings != SettingsRecord::default() {
        lines.record("Settings", &settings);
    }
    for (&(storey, at), label) in &level.settings().rooms {
        lines.record("Room", &RoomRecord { at, storey, name: label.name.clone(), sealed: label.sealed });
    }
    for (kind, layers) in [("Layer", &level.settings().layers), ("PieceLayer", &level.settings().piece_layers)] {
        for Layer { id, name, hidden, locked, style, grid } in layers.iter().cloned() {
            lines.record(kind, &LayerRecord { id, name, hidden, locked, style, grid });
        }
    }
    for (layer, first, length, cell) in level.terrain().runs() {
        if let Some(terrain) = cell.terrain {
            lines.open("Terrain", layer);
            lines.text.push_str(", ");
            lines.quoted(terrain);
            lines.close_run(first, length, cell.heights);
        }
        if let Some(tile) = cell.tile {
            lines.open("Stamp", layer);
            lines.text.extend([", ", lines.tiles.entry(tile).or_insert_with(|| ron_text(&tile))]);
            lines.close_run(first, length, if cell.terrain.is_some() { [0; 4] } else { cell.heights });
        }
    }

    let stage = Stage::of_pieces("Writing pieces", level.piece_count());
    let write_share = |mut share: Vec<&Piece>| {
        share.sort_by_cached_key(|piece| piece.sort_key(level.grid()));
        let mut lines = Lines::default();
        share.iter().for_each(|piece| lines.piece(piece));
        stage.advance(share.len());
        lines.text
    };
    let shares: Vec<String> = shares_of(level).into_par_iter().map(write_share).collect();
    [lines.text].into_iter().chain(shares).chain([closing.to_owned()]).collect::<Vec<_>>().concat()
}

/// The pieces in bands of rows, in the order of the file. Each is small enough to be sorted within the cache.
fn shares_of(level: &Level) -> Vec<Vec<&Piece>> {
    let mut bands = FxHashMap::<_, Vec<&Piece>>::default();
    for piece in level.pieces() {
        let row = piece.slot.cell(level.grid()).z;
        bands.entry((piece.storey, row.div_euclid(ROWS_PER_BAND))).or_default().push(piece);
    }
    let (mut bands, mut shares) = (Vec::from_iter(bands), Vec::<Vec<&Piece>>::new());
    bands.sort_unstable_by_key(|(band, _)| *band);
    for (_, band) in bands {
        match shares.last_mut().filter(|share| share.len() + band.len() < PIECES_PER_TASK) {
            Some(share) => share.extend(band),
            None => shares.push(band),
        }
    }
    shares
}

#[derive(Default)]
struct Lines {
    text: String,
    /// Each id as a RON string, escaped once.
    quoted: UstrMap<String>,
    tiles: FxHashMap<crate::catalog::Tile, String>,
}

impl Lines {
    fn record(&mut self, kind: &str, fields: &impl serde::Serialize) {
        _ = writeln!(self.text, "{kind}{},", ron_text(fields));
    }

    fn quoted(&mut self, id: ustr::Ustr) {
        self.text.push_str(self.quoted.entry(id).or_insert_with(|| ron_text(&id)));
    }

    fn open(&mut self, kind: &str, id: ustr::Ustr) {
        self.text.push_str(kind);
        self.text.push('(');
        self.quoted(id);
    }

    fn numbers<const N: usize>(&mut self, numbers: [i32; N]) {
        for number in numbers {
            self.text.push_str(", ");
            self.text.push_str(itoa::Buffer::new().format(number));
        }
    }

    fn close_run(&mut self, first: Cell, length: usize, heights: [i16; 4]) {
        self.numbers([first.x, first.z, length as i32]);
        if heights != [0; 4] {
            let [nw, ne, se, sw] = heights;
            _ = write!(self.text, ", ({nw}, {ne}, {se}, {sw})");
        }
        self.text.push_str("),\n");
    }

    fn piece(&mut self, piece: &Piece) {
        self.open(piece.slot.kind().name(), piece.def);
        if let Slot::Free(x, y, z) = piece.slot {
            _ = write!(self.text, ", {x}, {y}, {z}");
        } else {
            let Cell { x, z } = piece.slot.cell(&Default::default());
            self.numbers([x, z]);
        }
        if let Some(side) = piece.slot.side() {
            self.text.extend([", ", side.name()]);
        }
        self.numbers([piece.storey.into()]);
        if let Some(extras) = Extras::of(piece) {
            self.text.extend([", ", &ron_text(&extras)]);
        }
        self.text.push_str("),\n");
    }
}

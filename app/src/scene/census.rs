//! What the level holds, counted chunk by chunk as the scene is built, so that no panel walks the whole level.

use std::collections::{BTreeMap, BTreeSet};

use gridwright_core::grid::{ChunkPos, Rect};
use gridwright_core::level::{Level, PieceId, Placed};
use gridwright_core::ustr::Ustr;
use rustc_hash::FxHashMap;

/// A chunk and storey. A piece that has moved is in two, until both are counted again.
type Place = (ChunkPos, i16);

#[derive(Default)]
struct Tally {
    /// By definition and layer.
    counts: FxHashMap<(Ustr, Ustr), usize>,
    named: Vec<PieceId>,
    linking: Vec<PieceId>,
    cells: Option<Rect>,
}

#[derive(Default)]
pub struct Totals {
    pub by_definition: BTreeMap<Ustr, usize>,
    pub by_layer: BTreeMap<Ustr, usize>,
    pub by_storey: BTreeMap<i16, usize>,
    pub named: BTreeSet<(Place, PieceId)>,
    /// The pieces with a link that is set.
    pub linking: BTreeSet<(Place, PieceId)>,
}

impl Totals {
    fn shift(&mut self, at: Place, tally: &Tally, sign: isize) {
        for (&(def, layer), &count) in &tally.counts {
            let by = sign * count.cast_signed();
            shift(&mut self.by_definition, def, by);
            shift(&mut self.by_layer, layer, by);
            shift(&mut self.by_storey, at.1, by);
        }
        for (all, own) in [(&mut self.named, &tally.named), (&mut self.linking, &tally.linking)] {
            own.iter().for_each(|&id| _ = if sign > 0 { all.insert((at, id)) } else { all.remove(&(at, id)) });
        }
    }
}

/// Nothing is listed with a count of 0.
fn shift<K: Ord + Copy>(counts: &mut BTreeMap<K, usize>, key: K, by: isize) {
    let count = counts.entry(key).or_default();
    *count = count.strict_add_signed(by);
    if *count == 0 {
        counts.remove(&key);
    }
}

#[derive(Default)]
pub struct Census {
    chunks: FxHashMap<Place, Tally>,
    totals: Totals,
    version: u64,
}

impl Census {
    pub(super) fn count(&mut self, level: &Level, chunk: ChunkPos, storey: i16) {
        let mut tally = Tally::default();
        for piece in level.pieces_of_chunk(chunk, storey) {
            *tally.counts.entry((piece.piece.def, piece.layer())).or_default() += 1;
            let cell = Rect::of(piece.anchor());
            tally.cells = Some(tally.cells.map_or(cell, |cells| cells.union(cell)));
            if piece.has_details() {
                tally.named.extend(piece.name().map(|_| piece.id));
                tally.linking.extend(piece.links().next().map(|_| piece.id));
            }
        }
        let at = (chunk, storey);
        self.chunks.get(&at).into_iter().for_each(|old| self.totals.shift(at, old, -1));
        self.totals.shift(at, &tally, 1);
        self.chunks.insert(at, tally);
        self.version += 1;
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    /// Around the pieces' anchors.
    pub fn cells(&self) -> Option<Rect> {
        self.chunks.values().filter_map(|tally| tally.cells).reduce(Rect::union)
    }

    /// Those that hold a piece whose definition and layer pass `test`.
    pub(super) fn chunks(&self, test: impl Fn(Ustr, Ustr) -> bool) -> Vec<Place> {
        let has_any = |tally: &Tally| tally.counts.keys().any(|&(def, layer)| test(def, layer));
        self.chunks.iter().filter(|(_, tally)| has_any(tally)).map(|(&at, _)| at).collect()
    }

    /// The pieces whose definition and layer pass `test`, lowest storey first. Only chunks that have any are read.
    pub fn pieces<'a>(
        &self,
        level: &'a Level,
        test: impl Fn(Ustr, Ustr) -> bool + Copy,
    ) -> impl Iterator<Item = Placed<'a>> {
        let mut chunks = self.chunks(test);
        chunks.sort_unstable_by_key(|&(chunk, storey)| (storey, chunk));
        let pieces = chunks.into_iter().flat_map(|(chunk, storey)| level.pieces_of_chunk(chunk, storey));
        pieces.filter(move |piece| test(piece.piece.def, piece.layer()))
    }
}

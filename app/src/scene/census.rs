//! What the level holds, counted chunk by chunk as the scene is built, so that no panel walks the whole level.

use std::collections::BTreeMap;

use gridwright_core::grid::{ChunkPos, Rect};
use gridwright_core::level::{Level, PieceId, Placed};
use gridwright_core::ustr::Ustr;
use rustc_hash::FxHashMap;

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
    pub named: Vec<PieceId>,
    /// The pieces with a link that is set.
    pub linking: Vec<PieceId>,
    pub cells: Option<Rect>,
}

#[derive(Default)]
pub struct Census {
    chunks: FxHashMap<(ChunkPos, i16), Tally>,
    totals: std::cell::OnceCell<Totals>,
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
        self.chunks.insert((chunk, storey), tally);
        (self.totals, self.version) = (Default::default(), self.version + 1);
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn totals(&self) -> &Totals {
        self.totals.get_or_init(|| {
            let (mut totals, mut counts) = (Totals::default(), FxHashMap::<_, usize>::default());
            for (&(_, storey), tally) in self.chunks.iter().filter(|(_, tally)| !tally.counts.is_empty()) {
                tally.counts.iter().for_each(|(&key, count)| *counts.entry(key).or_default() += count);
                *totals.by_storey.entry(storey).or_default() += tally.counts.values().sum::<usize>();
                totals.named.extend(&tally.named);
                totals.linking.extend(&tally.linking);
                totals.cells = totals.cells.into_iter().chain(tally.cells).reduce(Rect::union);
            }
            for ((def, layer), count) in counts {
                *totals.by_definition.entry(def).or_default() += count;
                *totals.by_layer.entry(layer).or_default() += count;
            }
            totals
        })
    }

    /// Those that hold a piece whose definition and layer pass `test`.
    pub(super) fn chunks(&self, test: impl Fn(Ustr, Ustr) -> bool) -> Vec<(ChunkPos, i16)> {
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

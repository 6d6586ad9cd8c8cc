//! Writing terrain and tiles, a chunk at a time.
//!
//! What a cell becomes, and whether a lock forbids it, follows from what is on it, so a run of like cells is decided
//! once. The rules that look at more than the cell are asked cell by cell, wherever they could apply.

use std::sync::Arc;

use ustr::Ustr;

use super::{Context, Job, Verdicts, holds_up};
use crate::catalog::{Catalog, TerrainUnderPieces};
use crate::grid::{Cell, ChunkPos, Rect};
use crate::level::{Cover, Draft, Part, TerrainChange, View, ground_layer};
use crate::rules::{Code, Refusal};
use crate::terrain::{Area, Rows};

/// What is written.
pub(super) enum Ink {
    /// An empty cover erases.
    Plain(Cover),
    /// Row by row, repeating from `origin`. Empty covers are gaps.
    Repeating { covers: Vec<Cover>, size: Cell, origin: Cell },
}

impl Ink {
    /// Which of its covers falls on a cell.
    #[inline]
    fn choice(&self, cell: Cell) -> Option<usize> {
        let Self::Repeating { covers, size, origin } = self else { return Some(0) };
        let at = cell - *origin;
        Some((at.z.rem_euclid(size.z) * size.x + at.x.rem_euclid(size.x)) as usize).filter(|&it| !covers[it].is_empty())
    }

    fn over(&self, choice: usize, before: Cover) -> Cover {
        match self {
            Self::Plain(cover) => *cover,
            Self::Repeating { covers, .. } => {
                Cover { terrain: covers[choice].terrain.or(before.terrain), ..covers[choice] }
            }
        }
    }
}

pub(super) struct CoverJob {
    /// In reverse order.
    chunks: Vec<(Ustr, Arc<Ink>, ChunkPos, Rows)>,
    remaining: usize,
    force: bool,
}

impl CoverJob {
    pub fn new(inks: Vec<(Ustr, Ink)>, area: &Area, force: bool) -> Self {
        let (remaining, mut chunks) = (area.count() as usize * inks.len(), Vec::new());
        for (layer, ink) in inks {
            let ink = Arc::new(ink);
            chunks.extend(area.chunks().into_iter().map(|(chunk, rows)| (layer, ink.clone(), chunk, rows)));
        }
        chunks.reverse();
        Self { chunks, remaining, force }
    }
}

impl Job for CoverJob {
    fn step(&mut self, context: Context, draft: &mut Draft, verdicts: &mut Verdicts) -> bool {
        let Some((layer, ink, at, rows)) = self.chunks.pop() else { return false };
        self.remaining -= rows.iter().map(|row| row.count_ones() as usize).sum::<usize>();
        let level = context.level;
        let has_pieces = ChunkPos::split(at.rect().grown(1)).any(|(near, _)| !level.view().storeys(near).is_empty());
        let is_watched = has_pieces || !context.custom.terrain.is_empty();
        let mut chunk = draft.terrain_chunk(level, layer, at);
        let (mut decided_for, mut number, mut lock) = (None, 0, None);
        for cell in Area::cells_of(at, rows) {
            let Some(choice) = ink.choice(cell) else { continue };
            let index = ChunkPos::index_of(cell);
            let old = chunk.cells()[index];
            if decided_for != Some((old, choice)) {
                let before = chunk.covers()[usize::from(old)];
                (decided_for, number) = (Some((old, choice)), chunk.number_of(ink.over(choice, before)));
                lock = lock_on(level.catalog(), before);
            }
            if number == old || !(is_watched || lock.is_some()) {
                chunk.set_number(index, number);
                verdicts.accepted += 1;
                continue;
            }
            let paints = matches!(*ink, Ink::Plain(cover) if !cover.is_empty());
            // Ground would be a lid on the stairs from a cellar.
            if paints && !self.force && level.view().at(cell, 0, Part::Opening).next().is_some() {
                continue;
            }
            let before = chunk.get(index);
            chunk.set_number(index, number);
            let change = TerrainChange { layer, cell, before, after: chunk.get(index) };
            let refusals = check_cell(context, draft, &change).into_iter().chain(lock.clone());
            let passes = verdicts.admit(None, refusals.map(|refusal| refusal.at_cells([cell])).collect(), self.force);
            chunk = draft.terrain_chunk(level, layer, at);
            if !passes {
                chunk.set(index, before);
                decided_for = None;
            }
        }
        true
    }

    fn remaining(&self) -> usize {
        self.remaining
    }

    fn steps_between_clock_reads(&self) -> usize {
        1
    }
}

pub(super) fn lock_on(catalog: &Catalog, cover: Cover) -> Option<Refusal> {
    let terrain = cover.terrain.and_then(|id| catalog.terrain(id)).filter(|spec| spec.locked);
    let name = terrain.map(|spec| spec.display_name()).or_else(|| {
        let (tile, set) = cover.tile.and_then(|tile| Some((tile, catalog.tile_set(tile.set)?)))?;
        set.listed(tile.key)?.locked.then(|| format!("This tile of {}", set.spec.display_name()))
    })?;
    Some(Refusal::saying(Code::TerrainLocked, format!("{name} is locked; it cannot be painted over or erased")))
}

/// The draft already has the change.
fn check_cell(context: Context, draft: &Draft, change: &TerrainChange) -> Vec<Refusal> {
    let judge = context.judge_over(draft);
    let mut refusals = check_policies(context, context.level.view(), change);
    // New ground can make a piece's ground uneven, as lost ground can leave it with none.
    if change.layer == ground_layer() {
        let mut stranded =
            judge.view.within_where(Rect::of(change.cell).grown(1), |_, piece| judge.needs_ground(piece));
        stranded.retain(|&piece| judge.is_stranded(piece));
        refusals.extend((!stranded.is_empty()).then(|| holds_up("This ground", &stranded, "move that first")));
    }
    refusals
}

/// What the project and the program's own rules have against a change to one cell.
pub(super) fn check_policies(context: Context, view: View, change: &TerrainChange) -> Vec<Refusal> {
    let mut refusals: Vec<Refusal> =
        context.custom.terrain.iter().filter_map(|rule| rule.check(view, change)).collect();
    if view.catalog().project.terrain_under_pieces == TerrainUnderPieces::Refuse {
        let standing = view.claims_on(change.cell, 0).filter(|(part, _)| matches!(part, Part::Cell | Part::Free));
        if let Some(piece) = standing.map(|(_, piece)| view.placed(piece)).min_by_key(|piece| piece.id) {
            let message = format!("The project keeps terrain under pieces as it is; move the {} first", piece.title());
            refusals.push(Refusal::saying(Code::Occupied, message).blaming([piece.id]));
        }
    }
    refusals
}

//! Placing a piece in each slot of a shape, with the earlier ones standing.

use smallvec::SmallVec;

use super::place::{Template, find_def};
use super::{Context, Fill, Job, Started, Verdicts, refusal};
use crate::catalog::Def;
use crate::grid::{Cell, MountKind, Side, Slot, Span};
use crate::level::{Draft, LOOK_AHEAD, PieceId, Placed, View};
use crate::rules::{Code, Refusal};
use crate::terrain::ground_height;

struct FillJob {
    template: Template,
    spots: std::vec::IntoIter<(Cell, Side)>,
    storey: i16,
}

pub(super) fn start(context: Context, fill: &Fill, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    let Fill { piece, shape, from, to, storey, .. } = *fill;
    let (def, span) = (find_def(context, piece)?, Span { shape, from, via: &fill.via, to });
    context.check_size(span)?;
    let at = Slot::at(def.kind, Cell::default(), Side::North, context.level.grid());
    let template = Template::new(context, &fill.single(piece, at), verdicts)?;
    let spots = spots(&def, span, fill.side)?;
    draft.reserve(spots.len() / def.layout(Default::default(), false).footprint.cells.len());
    Ok(Some(Box::new(FillJob { template, spots: spots.into_iter(), storey })))
}

/// The cell and side of each piece along a span whose size has been checked.
pub(super) fn spots(def: &Def, span: Span, side: Option<Side>) -> Result<Vec<(Cell, Side)>, Box<Refusal>> {
    let length = def.spec.mount.span();
    let spots = if def.kind.has_side() {
        span.edges(side, length)
    } else {
        span.cells().into_iter().map(|cell| (cell, Side::North)).collect()
    };
    if spots.is_empty() {
        return Err(refusal(
            Code::TooShort,
            format!("{} is {length} cells long; make the run at least that", def.name),
        ));
    }
    Ok(spots)
}

/// Whether a piece of several cells would cover a cell of one that the same command placed.
#[inline(always)]
pub(super) fn covers_earlier(piece: Placed, draft: &Draft) -> bool {
    piece.def.kind == MountKind::Cell
        && piece.layout().footprint.size != Cell::new(1, 1)
        && piece.covered().iter().any(|&cell| draft.covers(cell, piece.storey))
}

impl FillJob {
    /// Checking that an id is free misses the cache. Asked together first, the misses overlap and the answers are at
    /// hand when each piece is placed.
    fn look_ahead(&self, view: View) {
        let def = &*self.template.def;
        let id = |&(cell, side): &(Cell, Side)| {
            PieceId::of(def.id, Slot::at(def.kind, cell, side, view.grid()), self.storey, 0)
        };
        let ids: SmallVec<[PieceId; LOOK_AHEAD]> = self.spots.as_slice().iter().take(LOOK_AHEAD).map(id).collect();
        view.bring_near(&ids);
    }
}

impl Job for FillJob {
    fn step(&mut self, context: Context, draft: &mut Draft, verdicts: &mut Verdicts) -> bool {
        if self.spots.len().is_multiple_of(LOOK_AHEAD) {
            self.look_ahead(draft.over(context.level));
        }
        let Some((cell, side)) = self.spots.next() else { return false };
        let (def, grid) = (&*self.template.def, context.level.grid());
        let mut slot = Slot::at(def.kind, cell, side, grid);
        if let Some(point) = slot.point() {
            let ground = ground_height(context.level.view(), cell.centre()).unwrap_or(0.0);
            slot = Slot::free(point.with_y(ground + f32::from(self.storey) * grid.storey_height));
        }
        let piece = self.template.in_slot(slot);
        if !covers_earlier(Placed { piece: &piece, def, grid }, draft) {
            self.template.place_piece(context, piece, draft, verdicts);
        }
        true
    }

    fn remaining(&self) -> usize {
        self.spots.len()
    }
}

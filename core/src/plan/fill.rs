//! Placing a piece in each slot of a shape, with the earlier ones standing.

use super::place::{Template, find_def};
use super::{Context, Fill, Job, Started, Verdicts, refusal};
use crate::catalog::Def;
use crate::grid::{Cell, MountKind, Shape, Side, Slot, Span};
use crate::level::{Draft, LOOK_AHEAD, Piece, PieceId, Placed, View};
use crate::rules::{Code, Refusal};
use crate::terrain::ground_height;

type Spots = Box<dyn Iterator<Item = (Cell, Side)> + Send>;

struct FillJob {
    template: Template,
    spots: Spots,
    remaining: usize,
    /// The next slots, last first, each with the id that a piece there would be given, or 0 if that is not known yet.
    next: Vec<(Slot, PieceId)>,
}

pub(super) fn start(context: Context, fill: &Fill, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    let Fill { piece, shape, from, to, .. } = *fill;
    let (def, span) = (find_def(context, piece)?, Span { shape, from, via: &fill.via, to });
    context.check_size(span)?;
    let at = Slot::at(def.kind, Cell::default(), Side::North, context.level.grid());
    let template = Template::new(context, &fill.single(piece, at), verdicts)?;
    // A drag starts a fill in every frame, so a rectangle is not listed first.
    let (remaining, spots): (usize, Spots) = if shape == Shape::Rect && !def.kind.has_side() {
        (span.cell_count().unwrap_or(0) as usize, Box::new(span.rect_cells().map(|cell| (cell, Side::North))))
    } else {
        let listed = spots(&def, span, fill.side)?;
        (listed.len(), Box::new(listed.into_iter()))
    };
    draft.reserve(remaining / def.layout(Default::default(), false).footprint.cells.len());
    Ok(Some(Box::new(FillJob { template, spots, remaining, next: Vec::new() })))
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
    fn look_ahead(&mut self, view: View) {
        let (template, grid) = (&self.template, view.grid());
        let floor = f32::from(template.piece.storey) * grid.storey_height;
        let foresees_ids = template.foresees_ids(view);
        let Piece { def, storey, lift, .. } = template.piece;
        let seed = PieceId::seed(def, template.def.kind);
        for (cell, side) in self.spots.by_ref().take(LOOK_AHEAD) {
            let mut slot = Slot::at(template.def.kind, cell, side, grid);
            if let Some(point) = slot.point() {
                let ground = ground_height(view.level().view(), cell.centre()).unwrap_or(0.0);
                slot = Slot::free(point.with_y(ground + floor));
            }
            self.next
                .push((slot, if foresees_ids { PieceId::from_seed(seed, slot, storey, lift) } else { PieceId(0) }));
        }
        self.next.reverse();
        view.bring_near(self.next.iter().map(|(_, id)| *id));
    }
}

impl Job for FillJob {
    fn step(&mut self, context: Context, draft: &mut Draft, verdicts: &mut Verdicts) -> bool {
        if self.next.is_empty() {
            self.look_ahead(draft.over(context.level));
        }
        let Some((slot, id)) = self.next.pop() else { return false };
        let mut piece = self.template.in_slot(slot);
        (piece.id, self.remaining) = (id, self.remaining - 1);
        if !covers_earlier(Placed { piece: &piece, def: &self.template.def, grid: context.level.grid() }, draft) {
            self.template.place_piece(context, piece, draft, verdicts);
        }
        true
    }

    fn remaining(&self) -> usize {
        self.remaining
    }
}

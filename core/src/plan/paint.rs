//! Painting and erasing terrain, cell by cell.

use ustr::Ustr;

use super::{Context, Erase, Job, Paint, Started, Verdicts, holds_up, unknown};
use crate::catalog::TerrainUnderPieces;
use crate::grid::{Cell, Rect, Span};
use crate::level::{Draft, Part, TerrainCell, TerrainChange, View, ground_layer};
use crate::rules::{Code, Refusal};

struct PaintJob {
    /// `None` erases.
    terrain: Option<Ustr>,
    cells: std::vec::IntoIter<Cell>,
    force: bool,
}

pub(super) fn start_paint(context: Context, paint: &Paint, verdicts: &mut Verdicts) -> Started {
    (verdicts.verb, verdicts.subject) = (("Paint", "painted"), paint.terrain.to_string());
    let catalog = context.level.catalog();
    let known = || catalog.terrains().iter().map(|spec| spec.id.as_str());
    let spec = catalog
        .terrain(paint.terrain)
        .ok_or_else(|| unknown(Code::UnknownTerrain, "terrain", &paint.terrain, known()))?;
    verdicts.subject = spec.display_name();
    let cells = context.cells(Span { shape: paint.shape, from: paint.from, via: &paint.via, to: paint.to })?;
    Ok(Some(Box::new(PaintJob { terrain: Some(spec.id), cells: cells.into_iter(), force: paint.force })))
}

pub(super) fn start_erase(context: Context, erase: &Erase, verdicts: &mut Verdicts) -> Started {
    (verdicts.verb, verdicts.subject) = (("Erase", "erased"), "Terrain".into());
    let cells = context.cells(Span { shape: erase.shape, from: erase.from, via: &erase.via, to: erase.to })?;
    Ok(Some(Box::new(PaintJob { terrain: None, cells: cells.into_iter(), force: erase.force })))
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

impl Job for PaintJob {
    fn step(&mut self, context: Context, draft: &mut Draft, verdicts: &mut Verdicts) -> bool {
        let Some(cell) = self.cells.next() else { return false };
        let (level, layer) = (context.level, ground_layer());
        let before = draft.over(level).painted(layer, cell);
        let after = self.terrain.map(|terrain| TerrainCell { terrain: Some(terrain), ..before }).unwrap_or_default();
        if after == before {
            verdicts.accepted += 1;
            return true;
        }
        let mut refusals = check_policies(context, draft.over(level), &TerrainChange { layer, cell, before, after });
        if let Some(locked) = before.terrain.and_then(|id| level.catalog().terrain(id)).filter(|spec| spec.locked) {
            let message = format!("{} is locked; it cannot be painted over or erased", locked.display_name());
            refusals.push(Refusal::saying(Code::TerrainLocked, message));
        }
        draft.set_terrain(level, layer, cell, after);
        // New ground can make a piece's ground uneven, as lost ground can leave it with none.
        if level.piece_count() > 0 {
            let judge = context.judge_over(draft);
            let mut stranded = judge.view.within_where(Rect::of(cell).grown(1), |_, piece| judge.needs_ground(piece));
            stranded.retain(|&piece| judge.is_stranded(piece));
            refusals.extend((!stranded.is_empty()).then(|| holds_up("This ground", &stranded, "move that first")));
        }
        let refusals = refusals.into_iter().map(|refusal| refusal.at_cells([cell])).collect();
        if !verdicts.admit(None, refusals, self.force) {
            draft.set_terrain(level, layer, cell, before);
        }
        true
    }

    fn remaining(&self) -> usize {
        self.cells.len()
    }
}

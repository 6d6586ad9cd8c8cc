//! The preview: what a plan adds, takes away and refuses.

use gridwright_core::fit::open_sockets;
use gridwright_core::grid::{Cell, MountKind, Side};
use gridwright_core::level::{Level, PieceId, Placed, View};
use gridwright_core::plan::{Command, Plan, Refused};
use gridwright_core::rules::{Code, Refusal};
use rustc_hash::FxHashSet;

use super::indicator::{self, ground_corners};
use super::sheet::MOST_MARKS;
use super::{Ink, Marks, room_tint};
use crate::editor::Editor;

/// The most new pieces that are shown at all. They need no looking up, and so cost less than other marks.
const MOST_ADDED: usize = 300_000;

pub(super) fn mark(editor: &Editor, plan: &Plan, marks: &mut Marks) {
    let level = editor.level.document.level();
    let (view, draft, verdicts) = (plan.view(level), plan.draft(), plan.verdicts());
    let is_removal = matches!(plan.command(), Command::Remove(_) | Command::Clear(_));
    // A group is judged as one, so only the slots at fault are marked.
    let is_group = matches!(plan.command(), Command::Transform(_) | Command::Reshape(_) | Command::Paste(_));
    let warning = Ink { fill: marks.blocked.fill, ..Ink::WARNING };
    for (list, ink) in [(&verdicts.refused, marks.blocked), (&verdicts.forced, warning)] {
        for Refused { piece, refusals } in list.iter().take(MOST_MARKS) {
            match piece.as_ref().map(|piece| view.placed(piece)) {
                Some(piece) if is_group && refusals.is_empty() => marks.ghost(view, piece, ink, 120),
                piece => {
                    mark_refused(marks, editor, if is_removal { level.view() } else { view }, piece, refusals, ink)
                }
            }
        }
    }

    let forced = verdicts.forced.iter().take(MOST_MARKS).filter_map(|forced| Some(forced.piece.as_ref()?.id));
    let forced: FxHashSet<PieceId> = forced.collect();
    for piece in draft.added().take(MOST_ADDED).filter(|piece| !forced.contains(&piece.id)) {
        let piece = view.placed(piece);
        marks.ghost(view, piece, marks.allowed, if piece.def.is_region() { 90 } else { 185 });
        if !is_group && !marks.is_full() {
            indicator::mark(marks, view, piece, |_| true, marks.allowed);
        }
    }
    if !is_group {
        let going = draft.removed().filter(|id| !draft.holds(*id) && !forced.contains(id));
        marks.highlight(level.view(), going, Ink::flat(marks.blocked.rgb), 190);
    }
    if verdicts.accepted + verdicts.refused.len() == 1
        && let Some(piece) = draft.added().next().or(verdicts.refused.first().and_then(|it| it.piece.as_ref()))
        && piece.slot.kind() == MountKind::Free
        && !is_removal
    {
        for socket in open_sockets(level.view(), level.view().placed(piece)) {
            marks.beacon(socket.position, view.grid().cell().min_element() * 0.07, Ink::HOLDER);
        }
    }
    outline_terrain(level, plan, marks);
}

fn outline_terrain(level: &Level, plan: &Plan, marks: &mut Marks) {
    let view = plan.view(level);
    let painted: Vec<Cell> = plan.draft().terrain_changes(level).map(|change| change.cell).take(MOST_MARKS).collect();
    let is_painted: FxHashSet<Cell> = painted.iter().copied().collect();
    for &cell in &painted {
        for side in Side::ALL.into_iter().filter(|&side| !is_painted.contains(&cell.step(side))) {
            let corners = ground_corners(view, cell, view.ground(cell), 0);
            marks.line(corners[side as usize], corners[(side as usize + 1) % 4], Ink::NEUTRAL, 1.5);
        }
    }
}

pub(super) fn mark_refused<'a>(
    marks: &mut Marks,
    editor: &Editor,
    view: View<'a>,
    piece: Option<Placed<'a>>,
    refusals: &[Refusal],
    ink: Ink,
) {
    // The blockers stand in the level, whatever the plan would do to them.
    let blockers = refusals.iter().flat_map(|refusal| &refusal.blockers).copied();
    if !marks.is_full() {
        marks.highlight(editor.level.document.view(), blockers, Ink::WARNING, 140);
    }
    let Some(piece) = piece else {
        for refusal in refusals {
            refusal
                .cells
                .iter()
                .for_each(|&cell| marks.patch(ground_corners(view, cell, view.ground(cell), refusal.storey), ink));
        }
        return;
    };
    let own = || refusals.iter().filter(|refusal| refusal.slot.is_none_or(|slot| slot == piece.slot));
    let is_at_fault = |cell: Option<Cell>| {
        own().any(|refusal| refusal.cells.is_empty() || cell.is_none_or(|cell| refusal.cells.contains(&cell)))
    };
    marks.ghost(view, piece, ink, 175);
    if marks.is_full() {
        return;
    }
    indicator::mark(marks, view, piece, is_at_fault, ink);
    indicator::mark(marks, view, piece, |cell| !is_at_fault(cell), marks.allowed);
    if marks.ghost_count() < 8 && refusals.iter().any(|refusal| refusal.code() == Code::NotIndoors) {
        let area = editor.level.document.rooms().area_at(piece.anchor(), piece.storey);
        area.iter().for_each(|area| room_tint::mark_gaps(editor.level.document.view(), area, marks));
    }
}

//! The differences from another version of the level, and a merge's conflicts, coloured in place.

use glam::Vec3;
use gridwright_core::fit::body_of;
use gridwright_core::level::{Changes, Piece, TerrainChange, View, ground_layer};
use gridwright_render::Fill;

use super::indicator::ground_corners;
use super::sheet::MOST_MARKS;
use super::{Ink, Marks};
use crate::editor::Editor;
use crate::theme::{ADDED, CHANGED, MOVED, REMOVED};

const CONFLICT: Ink = Ink { rgb: [235, 100, 255], fill: Fill::Striped };

pub(super) fn mark(editor: &Editor, marks: &mut Marks) {
    let (view, top) = (editor.level.document.view(), editor.viewport.top_storey(&editor.workbench));
    let is_shown = |piece: &&Piece| piece.storey <= top;
    for conflict in view.level().conflicts() {
        let versions = conflict.changes.removed.iter().chain(&conflict.changes.added);
        versions.filter(is_shown).for_each(|piece| marks.ghost(view, view.placed(piece), CONFLICT, 170));
        mark_cells(view, &conflict.changes, marks, |_| CONFLICT);
    }
    let Some(comparison) = &editor.level.comparison else { return };
    let (diff, other) = (&comparison.diff, comparison.other.view());
    let centre = |view: View, id| view.piece(id).map(|piece| body_of(view, piece).bounds().centre());
    for (pieces, view, ink, alpha) in [
        (&diff.removed, other, Ink { rgb: REMOVED, fill: Fill::Striped }, 170),
        (&diff.added, view, Ink::flat(ADDED), 170),
        (&diff.moved, view, Ink::flat(MOVED), 170),
        (&diff.moved, other, Ink { rgb: MOVED, fill: Fill::Striped }, 90),
        (&diff.changed, view, Ink::flat(CHANGED), 170),
    ] {
        marks.highlight(view, pieces.iter().filter(|piece| piece.storey <= top).map(|piece| piece.id), ink, alpha);
    }
    for (from, to) in
        diff.moved.iter().take(MOST_MARKS).filter_map(|piece| centre(other, piece.id).zip(centre(view, piece.id)))
    {
        if !marks.has_room_for_lines() {
            break;
        }
        marks.line(from, to, Ink::flat(MOVED), 2.5);
    }
    mark_cells(view, &comparison.changes, marks, |change| {
        match [change.before, change.after].map(|it| it.cover().is_empty()) {
            [true, _] => Ink::flat(ADDED),
            [_, true] => Ink { rgb: REMOVED, fill: Fill::Striped },
            _ => Ink::flat(CHANGED),
        }
    });
}

fn mark_cells(view: View, changes: &Changes, marks: &mut Marks, ink: impl Fn(&TerrainChange) -> Ink) {
    for change in changes.terrain.iter().take(MOST_MARKS) {
        let was_ground = (change.layer == ground_layer()).then_some(change.before);
        let corners = ground_corners(view, change.cell, view.ground(change.cell).or(was_ground), 0);
        marks.wash(corners.map(|corner| corner + Vec3::Y * 0.02), ink(&change), 130);
    }
}

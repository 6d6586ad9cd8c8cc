//! Outlines for the selection and the piece under the cursor, and arrows for links.

use glam::{Affine3A, Vec3};
use gridwright_core::fit::body_of;
use gridwright_core::level::Placed;
use gridwright_core::model::Aabb;
use gridwright_core::tools::Mode;

use super::indicator::framed_corners;
use super::{Ink, Marks};
use crate::editor::Editor;

const SELECTED: Ink = Ink::flat([255, 150, 40]);
const HOVERED: Ink = Ink::flat([255, 255, 255]);
const LINK: Ink = Ink::flat([225, 120, 255]);
/// More pieces than this get one box between them.
const MOST_OUTLINED: usize = 12;
/// More than this are shown by a box for each chunk, so that hovering stays cheap.
const MOST_TINTED: usize = 2_000;
const MOST_ARROWS: usize = 150;

pub(super) fn mark(editor: &Editor, marks: &mut Marks) {
    let (workbench, view) = (&editor.workbench, editor.level.document.view());
    links(editor, marks);
    if workbench.mode() != Mode::Select {
        return;
    }
    let outline = |marks: &mut Marks, piece: Placed, ink| {
        let body = body_of(view, piece);
        wire_box(marks, body.look.model.bounds, body.world_from_model, ink);
    };
    let selection = workbench.select.selection();
    if let Some((rect, height)) = workbench.select.marquee() {
        marks.patch(framed_corners(workbench.framed(view), rect, height), SELECTED);
    }
    let hovered = workbench.hovered().filter(|&id| !selection.contains(id));
    marks.highlight(view, hovered, HOVERED, 60);
    hovered.and_then(|id| view.piece(id)).into_iter().for_each(|piece| outline(marks, piece, HOVERED));
    // A ghost is what matters while there is one.
    if selection.is_empty() || workbench.select.held().is_some() || workbench.plan().is_some() {
        return;
    }
    let summary = selection.summary(view);
    if selection.len() <= MOST_OUTLINED {
        selection.pieces(view).for_each(|piece| outline(marks, piece, SELECTED));
    } else {
        wire_box(marks, summary.bounds, Affine3A::IDENTITY, SELECTED);
    }
    if selection.len() > MOST_TINTED {
        for &bounds in &summary.boxes {
            let Aabb { min, max } = bounds;
            let lid = [min, min.with_x(max.x), max, min.with_z(max.z)].map(|corner| corner.with_y(max.y));
            marks.patch(lid, SELECTED);
        }
    } else {
        let top = editor.viewport.top_storey(workbench);
        for piece in selection.pieces(view).filter(|piece| piece.storey <= top) {
            marks.ghost(view, piece, SELECTED, if piece.def.spec.editor_only { 50 } else { 125 });
        }
    }
}

fn wire_box(marks: &mut Marks, bounds: Aabb, world_from_box: Affine3A, ink: Ink) {
    let corner = |bits: u8| {
        let high = glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
        world_from_box.transform_point3(Vec3::select(high, bounds.max, bounds.min))
    };
    for (from, bit) in (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, bit))).filter(|(from, bit)| from & bit == 0) {
        marks.line(corner(from), corner(from | bit), ink, 2.0);
    }
}

/// Those of the selection first, and then those nearest to where the camera looks.
fn links(editor: &Editor, marks: &mut Marks) {
    let (view, selection) = (editor.level.document.view(), editor.workbench.select.selection());
    let top = editor.viewport.top_storey(&editor.workbench);
    let is_shown = |piece: &Placed| piece.storey <= top && !view.is_hidden(piece);
    let linking = editor.viewport.census().totals().linking.iter().map(|&(_, id)| id);
    let wanted = linking.filter(|&id| editor.preferences.show_links || selection.contains(id));
    let mut sources: Vec<Placed> = wanted.filter_map(|id| view.piece(id)).filter(is_shown).collect();
    let looked_at = view.grid().to_cells(editor.viewport.camera.target);
    sources.sort_by_cached_key(|piece| (!selection.contains(piece.id), piece.centre().distance(looked_at) as u32));
    let middle = |piece| body_of(view, piece).bounds().centre();
    let pairs = sources.iter().flat_map(|from| from.piece.links().filter_map(move |to| Some((*from, view.piece(to)?))));
    for (from, to) in pairs.filter(|(from, to)| from.id != to.id && !view.is_hidden(to)).take(MOST_ARROWS) {
        arrow(marks, middle(from), middle(to), view.grid().cell().min_element() * 0.3);
    }
}

/// Arched, so that it clears what stands between.
fn arrow(marks: &mut Marks, from: Vec3, to: Vec3, head: f32) {
    const SEGMENTS: u8 = 10;
    let point = |share: f32| from.lerp(to, share) + Vec3::Y * from.distance(to) * share * (1.0 - share) * 0.8;
    let at = |index: u8| point(f32::from(index) / f32::from(SEGMENTS));
    (0..SEGMENTS).for_each(|index| marks.line(at(index), at(index + 1), LINK, 2.5));
    // The far end is inside its piece, so there is a head midway too.
    for tip in [SEGMENTS / 2 + 1, SEGMENTS] {
        let back = (at(tip - 1) - at(tip)).normalize_or(Vec3::Y);
        let across = back.cross(Vec3::Y).normalize_or(Vec3::X);
        for side in [across, -across, back.cross(across), across.cross(back)] {
            marks.line(at(tip), at(tip) + (back + side * 0.4) * head, LINK, 2.5);
        }
    }
}

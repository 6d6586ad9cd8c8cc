//! Going to a storey, a piece or a cell, and finding what is under the cursor.

use egui::Pos2;
use glam::Vec3;
use gridwright_core::aim::{Surface, building_datum};
use gridwright_core::fit::body_of;
use gridwright_core::grid::Cell;
use gridwright_core::level::PieceId;
use gridwright_core::model::Aabb;
use gridwright_core::terrain::ground_height;
use gridwright_core::tools::Mode;

use crate::editor::Editor;

pub fn change_storey(editor: &mut Editor, by: i16) {
    let before = editor.workbench.storey();
    editor.workbench.set_storey(before.saturating_add(by));
    editor.viewport.cutaway |= by != 0;
    editor.viewport.camera.target.y +=
        f32::from(editor.workbench.storey() - before) * editor.level.document.level().grid().storey_height;
}

/// Tools cannot reach the storeys above the current one, so showing them puts down all but Select.
pub fn toggle_cutaway(editor: &mut Editor) {
    editor.viewport.cutaway ^= true;
    if !editor.viewport.cutaway && editor.workbench.mode() != Mode::Select {
        editor.workbench.set_mode(Mode::Place);
        editor.workbench.escape();
    }
}

/// The selection, the piece that is being moved, pointed at or inspected, or else whatever is under the cursor.
pub fn frame_piece(editor: &mut Editor) {
    let (workbench, view) = (&editor.workbench, editor.level.document.view());
    if crate::selecting::has_selection(editor) {
        let (bounds, margin) = (workbench.select.selection().summary(view).bounds, view.grid().cell().max_element());
        let aspect = editor.viewport.rect.aspect_ratio();
        return editor.viewport.camera.frame(Aabb::new(bounds.min - margin, bounds.max + margin), aspect);
    }
    let top = editor.viewport.top_storey(workbench);
    let under_cursor = || Some(editor.viewport.cursor?.1.cast(view, top)?.piece?.id);
    match workbench.lifted().or(workbench.info.pinned.filter(|_| workbench.mode() == Mode::Info)).or_else(under_cursor)
    {
        Some(piece) => fly_to_piece(editor, piece),
        None => editor.viewport.frame_all(),
    }
}

pub fn fly_to_piece(editor: &mut Editor, piece: PieceId) {
    let view = editor.level.document.view();
    if let Some(piece) = view.piece(piece) {
        fly_to(editor, body_of(view, piece).bounds(), piece.storey);
    }
}

pub fn fly_to_cell(editor: &mut Editor, cell: Cell, storey: i16) {
    let view = editor.workbench.framed(editor.level.document.view());
    let datum = building_datum(view, cell, storey).or(ground_height(view, cell.centre()));
    let point =
        view.grid().to_world(cell.centre(), datum.unwrap_or(0.0) + f32::from(storey) * view.grid().storey_height);
    let point = view.frame().map_or(point, |layer| layer.world_from_layer.transform_point3(point));
    fly_to(editor, Aabb::new(point, point), storey);
}

fn fly_to(editor: &mut Editor, bounds: Aabb, storey: i16) {
    let margin = Vec3::new(2.0, 0.5, 2.0) * editor.level.document.level().grid().cell().max_element();
    let viewport = &mut editor.viewport;
    viewport.camera.frame(Aabb::new(bounds.min - margin, bounds.max + margin), viewport.rect.aspect_ratio());
    viewport.cutaway = true;
    editor.workbench.set_storey(storey);
    editor.egui.request_repaint();
}

/// What is seen at a position in the window, or else the current storey's plane there.
pub(super) fn point_at(editor: &Editor, position: Pos2) -> Option<Vec3> {
    let (viewport, view) = (&editor.viewport, editor.level.document.view());
    let ray = viewport.camera.ray(viewport.rect, position);
    let hit = ray.cast(view, viewport.top_storey(&editor.workbench));
    hit.map(|hit| hit.point).or_else(|| ray.at_height(f32::from(editor.workbench.storey()) * view.grid().storey_height))
}

/// The cell under the cursor on the current storey.
pub fn cursor_cell(editor: &Editor) -> Option<Cell> {
    let (view, storey) = (editor.workbench.framed(editor.level.document.view()), editor.workbench.storey());
    let ray = editor.viewport.cursor?.1.framed(view);
    Surface::on_storey(view, ray, ray.cast(view, storey), storey, 0.0).map(|surface| view.grid().cell_at(surface.point))
}

//! Ways of looking at a level: the one that is remembered, bookmarks, the plan view and eye height.

use glam::Vec3;

use super::{point_at, room_tint};
use crate::camera::{OrbitCamera, Viewpoint};
use crate::editor::Editor;
use crate::preferences::{Outlook, Vantage};

/// As a share of the storey's height, so that it suits kits of any scale.
const EYE_HEIGHT: f32 = 0.55;

impl Vantage {
    pub fn of(editor: &Editor) -> Self {
        Self { camera: editor.viewport.camera, storey: editor.workbench.storey(), cutaway: editor.viewport.cutaway }
    }

    pub fn restore(self, editor: &mut Editor) {
        let viewport = &mut editor.viewport;
        if self.camera.eye().is_finite() && self.camera.distance > 0.0 {
            (viewport.camera, viewport.cutaway, viewport.wants_framing) = (self.camera, self.cutaway, false);
            editor.workbench.set_storey(self.storey);
        }
    }
}

impl Outlook {
    pub fn of(editor: &Editor) -> Self {
        Self { vantage: Vantage::of(editor), bookmarks: editor.viewport.bookmarks.clone() }
    }

    pub fn restore(self, editor: &mut Editor) {
        self.vantage.restore(editor);
        editor.viewport.bookmarks = self.bookmarks;
    }
}

impl Editor {
    /// Notes how the current level is being looked at, for when it is next opened.
    pub(crate) fn remember_outlook(&mut self) {
        if let Some(path) = self.level.path().filter(|path| path.to_str().is_some()) {
            self.preferences.outlooks.insert(path.to_owned(), Outlook::of(self));
        }
    }
}

pub fn set_bookmark(editor: &mut Editor, number: u8) {
    editor.viewport.bookmarks.insert(number, Vantage::of(editor));
    editor.remember_outlook();
    editor.log.announce(format!("Bookmark {number} is set"));
}

pub fn go_to_bookmark(editor: &mut Editor, number: u8) {
    editor.viewport.bookmarks.get(&number).copied().into_iter().for_each(|vantage| vantage.restore(editor));
}

/// Whether the camera is still as the plan view left it, apart from panning and zooming.
pub fn is_plan_view(editor: &Editor) -> bool {
    let (viewport, mut plan) = (&editor.viewport, editor.viewport.camera);
    plan.look_from(Viewpoint::Top);
    viewport.before_plan.is_some() && viewport.camera.orthographic && plan == viewport.camera
}

/// Looks straight down on the current storey with its rooms tinted, or goes back to the view before that.
pub fn toggle_plan_view(editor: &mut Editor) {
    let (was_plan, viewport) = (is_plan_view(editor), &mut editor.viewport);
    match viewport.before_plan.take().filter(|_| was_plan) {
        Some((OrbitCamera { yaw, pitch, orthographic, .. }, tint_rooms)) => {
            (viewport.camera, viewport.tint_rooms) =
                (OrbitCamera { yaw, pitch, orthographic, ..viewport.camera }, tint_rooms);
        }
        None => {
            viewport.before_plan = Some((viewport.camera, viewport.tint_rooms));
            viewport.camera.look_from(Viewpoint::Top);
            (viewport.camera.orthographic, viewport.cutaway, viewport.tint_rooms) = (true, true, true);
        }
    }
}

/// Stands on the floor or ground under the cursor, facing the same way.
pub fn jump_to_eye_height(editor: &mut Editor) {
    let position = editor.viewport.cursor.map_or(editor.viewport.rect.center(), |(position, _)| position);
    let Some(point) = point_at(editor, position) else { return };
    let (view, storey) = (editor.level.document.view(), editor.workbench.storey());
    let (grid, cell) = (*view.grid(), view.grid().cell_at(point));
    let is_floored = storey != 0
        || view.in_cell(cell, storey).any(|piece| piece.def.has_role(gridwright_core::catalog::Role::Floor));
    let ground = gridwright_core::terrain::ground_height(view, cell.centre()).filter(|_| !is_floored);
    let feet = grid.to_world(cell.centre(), ground.unwrap_or_else(|| room_tint::floor_height(view, cell, storey)));
    let camera = &mut editor.viewport.camera;
    (camera.pitch, camera.distance, camera.orthographic) = (0.0, grid.cell().max_element() * 2.0, false);
    camera.target = feet + Vec3::Y * grid.storey_height * EYE_HEIGHT - camera.toward_eye() * camera.distance;
}

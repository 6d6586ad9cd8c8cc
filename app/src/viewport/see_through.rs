//! Fading the walls and roofs that hide the floor near the cursor, and letting the tools reach through them.

use egui::{Pos2, Vec2};
use gridwright_core::grid::MountKind;
use gridwright_core::level::{PieceId, Placed, View};
use gridwright_core::ray::Ray;

use crate::editor::Editor;

/// Points from the cursor.
const RADIUS: f32 = 46.0;
const RAYS_AROUND: usize = 8;

/// The cursor, the camera and the level that the faded pieces were found for.
type Question = (Pos2, Ray, u64, i16);

#[derive(Default)]
pub(super) struct SeeThrough {
    asked: Option<Question>,
    /// In order of id.
    pub faded: Vec<PieceId>,
    /// How far along the cursor's ray the last faded piece ends.
    skipped: f32,
}

fn is_screen(piece: Placed) -> bool {
    let is_roof = piece.def.cell_mount().is_some_and(|mount| mount.layer == "roof");
    is_roof || piece.def.is_junction() || !matches!(piece.def.kind, MountKind::Cell | MountKind::Free)
}

/// The screens in front of something on the storey, each with the distance to it. A wall with nothing but ground
/// behind it is a back wall, and stays.
fn screens_along(view: View, ray: Ray, storey: i16) -> Vec<(PieceId, f32)> {
    let behind = ray.cast_where(view, storey, |piece| !is_screen(piece));
    let Some(behind) = behind.filter(|hit| hit.piece.is_some_and(|piece| piece.storey == storey)) else {
        return Vec::new();
    };
    let mut screens: Vec<(PieceId, f32)> = Vec::new();
    while let Some(hit) = ray.cast_where(view, storey, |piece| screens.iter().all(|(id, _)| *id != piece.id))
        && let Some(piece) = hit.piece.filter(|&piece| is_screen(piece))
    {
        screens.push((piece.id, behind.distance));
    }
    screens
}

/// The ray that the tools get for a cursor: it starts beyond whatever is faded.
pub(super) fn ray_at(editor: &mut Editor, position: Pos2) -> Ray {
    let (view, storey) = (editor.level.document.view(), editor.workbench.storey());
    let (camera, rect) = (editor.viewport.camera, editor.viewport.rect);
    let ray = camera.ray(rect, position);
    let in_hand = editor.workbench.in_hand(view).and_then(|(id, _)| view.catalog().piece(id));
    let needs_walls = in_hand.is_some_and(|def| !matches!(def.kind, MountKind::Cell | MountKind::Free));
    let state = &mut editor.viewport.see_through;
    if !editor.preferences.see_through || needs_walls || editor.workbench.mode().is_terrain() {
        *state = SeeThrough::default();
        return ray;
    }
    let asked = Some((position, ray, editor.level.document.revision(), storey));
    if state.asked != asked {
        let ring = (0..RAYS_AROUND)
            .map(|index| position + Vec2::angled(index as f32 / RAYS_AROUND as f32 * std::f32::consts::TAU) * RADIUS);
        let own = screens_along(view, ray, storey);
        // Near the cursor, nothing fades until the cursor itself is over the floor.
        let is_inside =
            !own.is_empty() || ray.cast(view, storey).and_then(|hit| hit.piece).is_some_and(|piece| !is_screen(piece));
        let around =
            ring.filter(|_| is_inside).flat_map(|position| screens_along(view, camera.ray(rect, position), storey));
        let mut faded: Vec<PieceId> = own.iter().copied().chain(around).map(|(id, _)| id).collect();
        faded.sort_unstable();
        faded.dedup();
        *state = SeeThrough { asked, faded, skipped: own.first().map_or(0.0, |(_, behind)| (behind - 0.01).max(0.0)) };
    }
    Ray { origin: ray.at(state.skipped), ..ray }
}

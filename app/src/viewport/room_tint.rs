//! Showing rooms, and the gaps that keep an area from being one.

use std::sync::Arc;

use glam::Vec3;
use gridwright_core::aim::building_datum;
use gridwright_core::catalog::Role;
use gridwright_core::fit::body_of;
use gridwright_core::grid::{CHUNK_SIDE, Cell, ChunkPos, Edge, Rect};
use gridwright_core::level::View;
use gridwright_core::rooms::Area;
use gridwright_render::Fill;

use super::marks::{Ink, Marks, rect_corners};
use crate::editor::Editor;

const COLORS: [[u8; 3]; 6] =
    [[79, 156, 249], [96, 210, 150], [190, 130, 245], [250, 130, 170], [70, 205, 215], [205, 215, 90]];

/// The same for as long as the room's first cell is.
pub(crate) fn room_color(area: &Area) -> [u8; 3] {
    COLORS[(area.first.x + area.first.z * 5 + area.first.x / 3).rem_euclid(COLORS.len() as i32) as usize]
}

pub(super) fn centre_chunk(editor: &Editor) -> ChunkPos {
    ChunkPos::of(editor.level.document.level().grid().cell_at(editor.viewport.camera.target))
}

fn surroundings(editor: &Editor) -> Rect {
    centre_chunk(editor).rect().grown(CHUNK_SIDE)
}

/// The rooms and near-rooms of the current storey around where the camera looks, in reading order.
pub(crate) fn nearby_areas(editor: &Editor) -> Vec<Arc<Area>> {
    let (rooms, storey) = (editor.level.document.rooms(), editor.workbench.storey());
    let mut areas: Vec<_> =
        ChunkPos::split(surroundings(editor)).flat_map(|(chunk, _)| rooms.areas_in(chunk, storey)).collect();
    areas.retain(|area| area.is_room() || area.is_almost_room());
    areas.sort_unstable_by_key(|area| area.key());
    areas.dedup_by_key(|area| area.key());
    areas
}

pub(super) fn floor_height(view: View, cell: Cell, storey: i16) -> f32 {
    let floors = view.in_cell(cell, storey).filter(|piece| piece.def.has_role(Role::Floor));
    let opening = || building_datum(view, cell, storey).unwrap_or(0.0) + f32::from(storey) * view.grid().storey_height;
    floors.map(|floor| body_of(view, floor).bounds().max.y).reduce(f32::max).unwrap_or_else(opening)
}

pub(super) fn mark(editor: &Editor, marks: &mut Marks) {
    let (view, around) = (editor.level.document.view(), surroundings(editor));
    for area in nearby_areas(editor) {
        let cells = area
            .bounds
            .intersection(around)
            .into_iter()
            .flat_map(Rect::cells)
            .filter(|&cell| area.is_room() && area.contains(cell));
        for cell in cells {
            marks.wash(
                rect_corners(view.grid(), Rect::of(cell), floor_height(view, cell, area.storey)),
                Ink::flat(room_color(&area)),
                125,
            );
        }
        mark_gaps(view, &area, marks);
    }
}

pub(super) fn mark_gaps(view: View, area: &Area, marks: &mut Marks) {
    for &(cell, side) in area.gaps.iter().filter(|_| area.is_almost_room()) {
        let (edge, floor) = (Edge::of(cell, side), floor_height(view, cell, area.storey));
        let [start, end] = [edge.start, edge.end()].map(|corner| view.grid().to_world(corner.corner(), floor));
        let up = Vec3::Y * view.grid().storey_height * 0.9;
        marks.patch([start, end, end + up, start + up], Ink { fill: Fill::Striped, ..Ink::WARNING });
    }
}

//! The indicator: what is being judged, drawn at its real height.

use glam::{Vec2, Vec3};
use gridwright_core::catalog::Mount;
use gridwright_core::fit::pose_of;
use gridwright_core::grid::{Cell, Edge, Grid, Rect, Slot};
use gridwright_core::level::{Placed, TerrainCell, View};
use gridwright_core::terrain::{CORNERS, corner_heights};

use super::{Ink, Marks};

/// Half the width of an edge's strip, in cells.
const STRIP: f32 = 0.14;

pub(in crate::viewport) fn rect_corners(grid: &Grid, rect: Rect, height: f32) -> [Vec3; 4] {
    box_corners(grid, rect.min.corner(), rect.max.corner() + 1.0, height)
}

/// A rectangle of the cells that a view works on.
pub(super) fn framed_corners(view: View, rect: Rect, height: f32) -> [Vec3; 4] {
    let corners = rect_corners(view.grid(), rect, height);
    view.frame().map_or(corners, |layer| corners.map(|corner| layer.world_from_layer.transform_point3(corner)))
}

/// NW, NE, SE and SW, on the ground or that many storeys over it.
pub(super) fn ground_corners(view: View, cell: Cell, ground: Option<TerrainCell>, storey: i16) -> [Vec3; 4] {
    let heights = corner_heights(ground.unwrap_or_default(), view.grid());
    let raised = f32::from(storey) * view.grid().storey_height;
    let corner = |index: usize| -> Vec2 { (cell + CORNERS[index]).corner() };
    [0, 1, 2, 3].map(|index| view.grid().to_world(corner(index), heights[index] + raised))
}

fn box_corners(grid: &Grid, min: Vec2, max: Vec2, height: f32) -> [Vec3; 4] {
    [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)].map(|corner| grid.to_world(corner, height))
}

/// Marks the parts of a piece's slot that pass `wanted`, which is given the part's cell if it has one of its own.
pub(super) fn mark<'a>(
    marks: &mut Marks,
    view: View<'a>,
    piece: Placed<'a>,
    wanted: impl Fn(Option<Cell>) -> bool,
    ink: Ink,
) {
    if let Some(layer) = view.own_grid(&piece) {
        let corners = |cell| framed_corners(view.framed(Some(layer)), Rect::of(cell), piece.base(&layer.cells));
        let cells = piece.covered().into_iter().filter(|&cell| wanted(Some(cell)));
        return cells.for_each(|cell| marks.patch(corners(cell), ink));
    }
    let (grid, pose) = (view.grid(), pose_of(view, piece));
    let height = if piece.flip_y { piece.base(grid) } else { pose.translation.y };
    let strip = |edge: Edge| {
        let across = edge.axis.other().step().corner() * STRIP;
        box_corners(grid, edge.start.corner() - across, edge.end().corner() + across, height)
    };
    match piece.slot {
        Slot::Cell(..) | Slot::Ridge(..) => {
            let cells = piece.covered().into_iter().filter(|&cell| wanted(Some(cell)));
            cells.for_each(|cell| marks.patch(rect_corners(grid, Rect::of(cell), height), ink));
        }
        Slot::Edge(.., side) | Slot::Top(.., side) => {
            for edge in piece.span_edges().filter(|edge| wanted(Some(edge.host(side)))) {
                marks.patch(strip(edge), ink);
                // A tick toward the host side.
                let [from, to] = [STRIP, STRIP * 2.2]
                    .map(|away| grid.to_world(edge.middle() - side.offset().corner() * away, height));
                marks.line(from, to, ink, 2.5);
            }
        }
        _ if !wanted(None) => return,
        Slot::Face(.., side) => {
            let Mount::Face(mount) = &piece.def.spec.mount else { return };
            let band = view.band_height();
            let bottom = piece.base(grid) + f32::from(mount.band) * band;
            let top = (bottom + band).max(height + piece.def.solid().max.y);
            let along = grid.to_world(side.axis().step().corner() / 2.0, 0.0);
            let [left, right] = [pose.translation - along, pose.translation + along];
            marks.patch([left.with_y(bottom), right.with_y(bottom), right.with_y(top), left.with_y(top)], ink);
        }
        Slot::Corner(..) => {
            marks.patch(box_corners(grid, piece.centre() - STRIP * 1.5, piece.centre() + STRIP * 1.5, height), ink);
            marks.line(pose.translation, pose.translation + Vec3::Y * grid.storey_height, ink, 1.5);
        }
        Slot::Free(..) => {
            let (solid, world_from_piece) = (piece.def.solid(), pose.world_from_piece());
            let base = [solid.min, solid.min.with_x(solid.max.x), solid.max, solid.min.with_z(solid.max.z)];
            marks.patch(base.map(|corner| world_from_piece.transform_point3(corner).with_y(height)), ink);
        }
    }
    if piece.def.is_junction() && wanted(None) {
        piece.walls().into_iter().for_each(|wall| marks.patch(strip(wall), ink));
    }
}

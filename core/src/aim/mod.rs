//! From a ray to a slot. The last answer is remembered and favoured, so a shaking hand does not change it.

mod edges;
mod surface;

use glam::{Vec2, Vec3, Vec3Swizzles};

pub use surface::{Surface, building_datum};

use crate::fit::{body_of, pose_of};
use crate::grid::{Axis, Cell, Edge, MountKind, Side, Slot};
use crate::level::{Placed, View};
use crate::ray::Ray;

/// How far past the border of its last slot, in cells, the cursor may stray.
const STICKINESS: f32 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    pub slot: Slot,
    /// That of the piece aimed at, when the new one goes on or in place of it.
    pub lift: Option<i16>,
    /// The point under the cursor. A drag stays at its height.
    pub point: Vec3,
}

#[derive(Clone, Debug, Default)]
pub struct Aimer {
    /// Keeps edge and top pieces on lines along one axis.
    pub axis_lock: Option<Axis>,
    /// Rounds the positions of free pieces to this many metres.
    pub position_step: Option<f32>,
    last: Option<Slot>,
}

impl Aimer {
    /// Where `piece` would go. Its slot is ignored, and so is the piece with its id if that is in the level.
    pub fn aim(&mut self, view: View, ray: Ray, piece: Placed) -> Option<Aim> {
        let surface = Surface::under(view, ray, piece)?;
        let on = surface.piece.filter(|other| other.storey == piece.storey);
        let in_place = on.filter(|other| piece.def.swaps_with(other.def) && piece.def.kind != MountKind::Free);
        let (slot, lift) = match (next_course(view, piece, surface), in_place) {
            (Some(cell), _) => (Slot::Cell(cell.x, cell.z), None),
            (None, Some(other)) if other.def.id != piece.def.id || piece.def.kind.has_side() => {
                (other.slot, Some(other.lift))
            }
            _ => (self.slot_at(view, ray, piece, surface), on.filter(|_| is_carried(piece)).map(|host| host.lift)),
        };
        self.last = Some(slot);
        Some(Aim { slot, lift: lift.filter(|&lift| lift != 0), point: surface.point })
    }

    /// Frees the lock, or locks the axis that the last slot is not on.
    pub fn toggle_axis_lock(&mut self) {
        let current = self.last.and_then(Slot::edge).map_or(Axis::X, |edge| edge.axis);
        self.axis_lock = if self.axis_lock.is_some() { None } else { Some(current.other()) };
    }

    fn slot_at(&self, view: View, ray: Ray, piece: Placed, surface: Surface) -> Slot {
        let grid = view.grid();
        let at = grid.to_cells(surface.point);
        // The side of a wall or box is part of the cell in front of it.
        let in_front = at + surface.normal.xz() * 0.02;
        let cell_slot = |lowest_corner: Vec2| {
            let last = self.last.filter(|last| last.kind() == piece.def.kind).map(|last| last.cell(grid));
            Slot::at(piece.def.kind, steady_cell(lowest_corner + 0.5, last), Side::North, grid)
        };
        match piece.def.kind {
            MountKind::Cell => cell_slot(in_front - piece.layout().footprint.size.corner() / 2.0),
            MountKind::Ridge => cell_slot(at - 0.5),
            MountKind::Corner => cell_slot(at),
            MountKind::Edge | MountKind::Top => edges::aim_run(self, view, piece, surface),
            MountKind::Face => {
                let (cell, side) = edges::aim_face(self, view, ray, piece, surface);
                Slot::Face(cell.x, cell.z, side)
            }
            MountKind::Free => Slot::free(self.free_point(view, piece, surface)),
        }
    }

    fn free_point(&self, view: View, piece: Placed, surface: Surface) -> Vec3 {
        let pose = pose_of(view, piece);
        let bounds = piece.def.solid().transformed(&pose.world_from_piece());
        let mut point = surface.point;
        if surface.normal.y.abs() < 0.5 {
            let outward = surface.normal.with_y(0.0).normalize_or_zero();
            let behind = bounds.corners().into_iter().map(|corner| (pose.translation - corner).dot(outward));
            point += outward * (behind.fold(0.0, f32::max) + 0.002);
        } else if let Some(under) =
            surface.piece.filter(|under| under.def.is_object || under.def.kind == MountKind::Free)
        {
            // Overlap is judged by boxes, so what is nearly on top of one is put on top of it.
            let top = body_of(view, under).bounds().max.y;
            point.y = if top - point.y < 0.1 * view.grid().storey_height { top } else { point.y };
        }
        let step = self.position_step.filter(|&step| step > 0.0).unwrap_or(0.001);
        let plan = (point.xz() / step).round() * step;
        (Vec3::new(plan.x, point.y, plan.y) * 1e4).round() / 1e4
    }
}

/// The cell that holds a point, or the last one while the point is only just outside it.
pub fn steady_cell(point: Vec2, last: Option<Cell>) -> Cell {
    last.filter(|last| (point - last.centre()).abs().max_element() <= 0.5 + STICKINESS)
        .unwrap_or(Cell::containing(point))
}

fn is_carried(piece: Placed) -> bool {
    matches!(piece.def.kind, MountKind::Face | MountKind::Top | MountKind::Ridge)
}

/// A roof course hides the cell behind it, so its upper part stands for that cell.
fn next_course(view: View, piece: Placed, surface: Surface) -> Option<Cell> {
    let course = surface.piece.filter(|course| course.storey == piece.storey && course.def.competes_with(piece.def))?;
    (piece.def.kind == MountKind::Cell && course.def.cell_mount()?.rise > 0).then_some(())?;
    let (uphill, at) = (Side::North.turned(course.turn()), view.grid().to_cells(surface.point));
    let cell =
        course.covered().into_iter().min_by(|a, b| a.centre().distance(at).total_cmp(&b.centre().distance(at)))?;
    let to_upper_edge = (Edge::of(cell, uphill).middle() - at).dot(uphill.offset().corner());
    let next = cell.step(uphill);
    let is_open = !view.in_cell(next, piece.storey).any(|other| other.def.competes_with(piece.def));
    (to_upper_edge < 0.4 && is_open).then_some(next)
}

//! From a ray to a slot. The last answer is remembered and favoured, so a shaking hand does not change it.
//!
//! The crate's `build_in_game` example shows it in use.

mod edges;
mod surface;

use glam::{Vec2, Vec3, Vec3Swizzles};

pub use surface::{Surface, building_datum};

use crate::fit::{body_of, pose_of};
use crate::grid::{Axis, Cell, Edge, MountKind, Side, Slot, tidy};
use crate::level::{PieceId, Placed, View};
use crate::model::Aabb;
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
    last_on: Option<PieceId>,
}

impl Aimer {
    /// Where `piece` would go. Its slot is ignored, and so is the piece with its id if that is in the level.
    pub fn aim(&mut self, view: View, ray: Ray, piece: Placed) -> Option<Aim> {
        let under_cursor = Surface::under(view, ray, piece);
        if view.frame().is_some() {
            return under_cursor.map(|surface| self.aim_on_layer(view, piece, surface));
        }
        let surface = self.just_left(view, ray, piece, under_cursor).or(under_cursor)?;
        self.last_on = surface.piece.map(|on| on.id);
        let on = surface.piece.filter(|other| other.storey == piece.storey);
        let last_cell = self.last.filter(|last| last.kind() == MountKind::Cell).map(|last| last.cell(view.grid()));
        let (slot, lift) = match (next_course(view, piece, surface, last_cell), self.replaced(view, piece, surface)) {
            (Some(cell), _) => (Slot::Cell(cell.x, cell.z), None),
            (None, Some(other)) if other.def.id != piece.def.id || piece.def.kind.has_side() => {
                (other.slot, Some(other.lift))
            }
            _ => (self.slot_at(view, ray, piece, surface), on.filter(|_| is_carried(piece)).map(|host| host.lift)),
        };
        self.last = Some(slot);
        Some(Aim { slot, lift: lift.filter(|&lift| lift != 0), point: surface.point })
    }

    /// On a layer's own grid, another piece is replaced where it is pointed at, and a like one is built on to.
    fn aim_on_layer(&mut self, view: View, piece: Placed, surface: Surface) -> Aim {
        let outward = if surface.piece.is_some_and(|on| on.def.id == piece.def.id) { 1.0 } else { -1.0 };
        let middle = view.grid().to_cells(surface.point) + surface.normal.xz() * outward * 0.02;
        // The side of a block lies on the border of its cell, where the last cell would always win.
        let last = self.last.filter(|_| surface.normal.y.abs() > 0.5).map(|last| last.cell(view.grid()));
        let cell = steady_cell(middle - piece.layout().footprint.size.corner() / 2.0 + 0.5, last);
        Aim { slot: *self.last.insert(Slot::Cell(cell.x, cell.z)), lift: None, point: surface.point }
    }

    /// Frees the lock, or locks the axis that the last slot is not on.
    pub fn toggle_axis_lock(&mut self) {
        let current = self.last.and_then(Slot::edge).map_or(Axis::X, |edge| edge.axis);
        self.axis_lock = if self.axis_lock.is_some() { None } else { Some(current.other()) };
    }

    /// The wall that the cursor was on, while it only just misses it: past its outline lies floor far behind it.
    fn just_left<'a>(&self, view: View<'a>, ray: Ray, piece: Placed, now: Option<Surface>) -> Option<Surface<'a>> {
        let is_wall =
            |wall: &Placed| wall.def.kind == MountKind::Edge && wall.storey == piece.storey && wall.id != piece.id;
        let wall = view.piece(self.last_on?).filter(|wall| piece.def.kind.has_side() && is_wall(wall))?;
        let (bounds, margin) = (body_of(view, wall).bounds(), STICKINESS * view.grid().cell().min_element());
        let distance = Aabb::new(bounds.min - margin, bounds.max + margin).ray_entry(ray.origin, ray.direction)?;
        let is_behind = |now: Surface| {
            now.piece.is_none_or(|on| on.id != wall.id) && (now.point - ray.origin).dot(ray.direction) > distance
        };
        let point = ray.at(distance).clamp(bounds.min, bounds.max);
        now.is_none_or(is_behind).then_some(Surface { point, normal: -ray.direction, piece: Some(wall) })
    }

    /// The piece of the same group under the cursor, or the last one while the cursor is only just off it.
    fn replaced<'a>(&self, view: View<'a>, piece: Placed, surface: Surface<'a>) -> Option<Placed<'a>> {
        let swaps = |other: &Placed| {
            let against_lock = other.slot.edge().zip(self.axis_lock).is_some_and(|(edge, axis)| edge.axis != axis);
            other.id != piece.id
                && other.storey == piece.storey
                && piece.def.swaps_with(other.def)
                && piece.def.kind != MountKind::Free
                && (piece.def.kind == MountKind::Face || !against_lock)
        };
        let under_cursor = surface.piece.filter(swaps);
        let margin = STICKINESS * view.grid().cell().min_element();
        let is_near = |other: &Placed<'a>| {
            let bounds = body_of(view, *other).bounds();
            surface.point.cmpge(bounds.min - margin).all() && surface.point.cmple(bounds.max + margin).all()
        };
        let held = self.last.filter(|&last| under_cursor.is_none_or(|other| other.slot != last)).and_then(|last| {
            let there = view.touching(last.cell(view.grid()), piece.storey).filter(|other| other.slot == last);
            there.filter(swaps).filter(is_near).min_by_key(|other| other.id)
        });
        held.or(under_cursor)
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
        // A flat object goes by its corner, so that it lies on whole cells when the step is one.
        let to_corner = piece.def.flat().map_or(Vec2::ZERO, |_| (bounds.min - pose.translation).xz());
        let plan = ((point.xz() + to_corner) / step).round() * step - to_corner;
        Vec3::new(plan.x, point.y, plan.y).map(tidy)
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
fn next_course(view: View, piece: Placed, surface: Surface, last: Option<Cell>) -> Option<Cell> {
    let course = surface.piece.filter(|course| course.storey == piece.storey && course.def.competes_with(piece.def))?;
    (piece.def.kind == MountKind::Cell && course.def.cell_mount()?.rise > 0).then_some(())?;
    let (uphill, at) = (Side::North.turned(course.turn()), view.grid().to_cells(surface.point));
    let is_roofed =
        |cell| view.in_cell(cell, piece.storey).any(|other| other.id != piece.id && other.def.competes_with(piece.def));
    let before_last = last.map(|last| last.step(uphill.opposite()));
    let held = before_last.filter(|&cell| is_roofed(cell) && steady_cell(at, Some(cell)) == cell);
    let nearest =
        course.covered().into_iter().min_by(|a, b| a.centre().distance(at).total_cmp(&b.centre().distance(at)));
    let cell = held.or(nearest)?;
    let to_upper_edge = (Edge::of(cell, uphill).middle() - at).dot(uphill.offset().corner());
    let upper_part = 0.4 + if held.is_some() { STICKINESS } else { 0.0 };
    Some(cell.step(uphill)).filter(|&next| to_upper_edge < upper_part && !is_roofed(next))
}

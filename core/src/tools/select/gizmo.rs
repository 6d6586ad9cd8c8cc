//! The handles on selected free pieces, and the command that dragging one comes to.

use glam::{Vec3, Vec3Swizzles};

use super::Selection;
use crate::fit::pose_of;
use crate::grid::tidy;
use crate::level::View;
use crate::plan::{Command, Reshape, Transform};
use crate::ray::Ray;
use crate::tools::Keys;

/// In metres.
const SMALLEST_SIDE: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    /// Along a direction of the world.
    Move(Vec3),
    Turn,
    /// Grows as it is pulled in this direction.
    Scale(Vec3),
    /// The side of a region that faces this way in its own space.
    Side(Vec3),
}

/// Where the handles are.
#[derive(Clone, Debug, PartialEq)]
pub struct Gizmo {
    pub origin: Vec3,
    /// For one region or flat object: the middle of each side that can be pulled.
    pub sides: Vec<(Handle, Vec3)>,
}

impl Gizmo {
    pub(super) fn of(selection: &Selection, view: View) -> Option<Self> {
        let summary = Some(selection.summary(view)).filter(|summary| summary.is_all_free)?;
        let only = selection.only(view);
        let middle = summary.bounds.centre().with_y(summary.bounds.min.y);
        let mut gizmo = Self { origin: only.and_then(|piece| piece.slot.point()).unwrap_or(middle), sides: Vec::new() };
        if let Some(piece) = only.filter(|piece| piece.def.is_resizable()) {
            let (solid, world_from_piece) = (piece.def.solid(), pose_of(view, piece).world_from_piece());
            let middle = |way: Vec3| world_from_piece.transform_point3(solid.centre() + way * solid.size() / 2.0);
            let ways = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::Y];
            let count = if piece.def.flat().is_some() { 4 } else { 5 };
            gizmo.sides = ways[..count].iter().map(|&way| (Handle::Side(way), middle(way))).collect();
        }
        Some(gizmo)
    }

    /// For a drag from one ray to another. Shift makes the steps fine.
    pub(super) fn drag(
        &self,
        handle: Handle,
        [from, to]: [Ray; 2],
        keys: Keys,
        selection: &Selection,
        view: View,
    ) -> Option<Command> {
        let stepped = |value: f32, coarse: f32, fine: f32| {
            let step = if keys.shift { fine } else { coarse };
            (value / step).round() * step
        };
        let pulled = |origin, way: Vec3| {
            let step = super::nudge(view).dot(way * way);
            let fine = step / if view.is_flat() { 8.0 } else { 10.0 };
            Some(stepped(along(to, origin, way)? - along(from, origin, way)?, step, fine))
        };
        let mut transform = Transform { targets: selection.targets(), force: keys.force, ..Transform::default() };
        match handle {
            Handle::Move(way) => transform.offset = way * pulled(self.origin, way)?,
            Handle::Turn => {
                let arm = |ray: Ray| (ray.at_height(self.origin.y)? - self.origin).xz().try_normalize();
                transform.yaw = stepped(arm(to)?.angle_to(arm(from)?).to_degrees(), 15.0, 1.0);
            }
            Handle::Scale(way) => {
                let ratio = along(to, self.origin, way)? / along(from, self.origin, way)?;
                transform.scale = Some(stepped(ratio, 0.05, 0.01).max(0.05));
            }
            Handle::Side(own) => {
                let (piece, &(_, middle)) = (selection.only(view)?, self.sides.iter().find(|(it, _)| *it == handle)?);
                let world_from_piece = pose_of(view, piece).world_from_piece();
                let (way, before) = (world_from_piece.transform_vector3(own).normalize(), piece.size());
                let grown = pulled(middle, way)?.max(SMALLEST_SIDE - before.dot(own.abs()));
                // The opposite side stays where it is.
                let solid = piece.def.solid();
                let share = 0.5 - solid.centre().dot(own) / solid.size().dot(own.abs());
                let at = (self.origin + way * grown * share).map(tidy);
                return Some(Command::Reshape(Reshape {
                    targets: transform.targets,
                    x: Some(at.x),
                    y: Some(at.y),
                    z: Some(at.z),
                    size: Some(before + own.abs() * grown),
                    force: keys.force,
                    ..Reshape::default()
                }));
            }
        }
        Some(Command::Transform(transform))
    }
}

/// How far along a line the ray passes nearest to it, unless the two are parallel.
fn along(ray: Ray, origin: Vec3, way: Vec3) -> Option<f32> {
    let (cosine, apart) = (way.dot(ray.direction), ray.origin - origin);
    let sine_squared = 1.0 - cosine * cosine;
    (sine_squared > 1e-4).then(|| (apart.dot(way) - apart.dot(ray.direction) * cosine) / sine_squared)
}

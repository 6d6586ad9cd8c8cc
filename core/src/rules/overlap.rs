//! A free piece's box stays out of other free pieces, objects and walls. Boxes are upright, so the separating axis
//! test needs only the vertical and four axes in the plan.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::conflicts::Clashes;
use super::{Reason, Refusal};
use crate::fit::{body_of, pose_of};
use crate::grid::MountKind;
use crate::level::{Part, Placed, View};
use crate::model::Aabb;

/// Boxes may share this many metres.
const SLACK: f32 = 0.001;

#[derive(Clone, Copy)]
struct Solid {
    centre: Vec3,
    half_size: Vec3,
    /// Its own X axis in the plan.
    x_axis: Vec2,
}

impl Solid {
    fn aligned(bounds: Aabb) -> Self {
        Self { centre: bounds.centre(), half_size: bounds.size() / 2.0, x_axis: Vec2::X }
    }

    fn turned(bounds: Aabb, world_from_piece: &Affine3A, scale: Vec3) -> Self {
        Self {
            centre: world_from_piece.transform_point3(bounds.centre()),
            half_size: bounds.size() * scale / 2.0,
            x_axis: world_from_piece.x_axis.xz().normalize_or(Vec2::X),
        }
    }

    fn radius_along(&self, axis: Vec2) -> f32 {
        self.half_size.x * self.x_axis.dot(axis).abs() + self.half_size.z * self.x_axis.perp_dot(axis).abs()
    }

    fn penetrates(&self, other: &Self) -> bool {
        let apart = other.centre - self.centre;
        let axes = [self.x_axis, self.x_axis.perp(), other.x_axis, other.x_axis.perp()];
        self.half_size.y + other.half_size.y - apart.y.abs() > SLACK
            && axes
                .iter()
                .all(|&axis| self.radius_along(axis) + other.radius_along(axis) - apart.xz().dot(axis).abs() > SLACK)
    }
}

fn is_solid(view: View, piece: Placed) -> bool {
    let def = piece.def;
    !def.spec.allow_overlap
        && view.own_grid(&piece).is_none()
        && (matches!(def.kind, MountKind::Free | MountKind::Edge) || def.is_object || def.is_junction())
}

fn solids<'a>(view: View<'a>, piece: Placed<'a>) -> SmallVec<Solid, 2> {
    let grid = view.grid();
    if piece.def.kind == MountKind::Free {
        let world_from_piece = pose_of(view, piece).world_from_piece();
        return SmallVec::from([match piece.details().orientation {
            Some(_) => Solid::aligned(piece.def.solid().transformed(&world_from_piece)),
            None => Solid::turned(piece.def.solid(), &world_from_piece, piece.scales()),
        }]);
    }
    let whole = body_of(view, piece).bounds();
    let between = |low: Vec2, high: Vec2, margin: Vec3| {
        let (min, max) = (grid.to_world(low, whole.min.y) - margin, grid.to_world(high, whole.max.y) + margin);
        Solid::aligned(Aabb::new(min.max(whole.min), max.min(whole.max).max(min.max(whole.min))))
    };
    // One box around an L would also fill the inside of its corner.
    if piece.def.is_junction() {
        let margin = Vec3::new(1.0, 0.0, 1.0) * piece.def.wall_thickness() / 2.0;
        piece.walls().iter().map(|wall| between(wall.start.corner(), wall.end().corner(), margin)).collect()
    } else if piece.layout().footprint.is_rectangle() {
        SmallVec::from([Solid::aligned(whole)])
    } else {
        piece.covered().iter().map(|cell| between(cell.corner(), cell.corner() + 1.0, Vec3::ZERO)).collect()
    }
}

pub(super) fn check<'a>(view: View<'a>, piece: Placed<'a>, refusals: &mut Vec<Refusal>) {
    let is_free = piece.def.kind == MountKind::Free;
    if !(is_free || view.has_free_pieces()) || !is_solid(view, piece) {
        return;
    }
    let nearby = view.within_where(piece.extent().grown(1), |part, other| {
        (is_free || part == Part::Free) && other.id != piece.id && is_solid(view, view.placed(other))
    });
    if nearby.is_empty() {
        return;
    }
    let (own, mut overlapped) = (solids(view, piece), Clashes::default());
    for other in nearby {
        if solids(view, other).iter().any(|theirs| own.iter().any(|ours| ours.penetrates(theirs))) {
            overlapped.add(other, None);
        }
    }
    overlapped.report(piece, Reason::Overlap, refusals);
}

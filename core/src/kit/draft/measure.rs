//! Questions about a model's shape that need no grid, answered by casting rays at it.

use std::sync::Arc;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::words::Words;
use crate::grid::{Side, Turn};
use crate::model::{Aabb, Model};

/// A model with its name, seen after a turn about its origin.
#[derive(Clone)]
pub struct Specimen {
    model: Arc<Model>,
    pub(super) words: Words,
    pub(super) turn: Turn,
    pub(super) bounds: Aabb,
}

/// `count` evenly spread fractions, clear of 0 and 1.
pub(super) fn spread(count: usize) -> impl Iterator<Item = f32> + Clone {
    (0..count).map(move |index| (index as f32 + 0.5) / count as f32)
}

pub fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}

fn rotation(turn: Turn) -> Quat {
    Quat::from_rotation_y(turn.degrees().to_radians())
}

/// The turn that takes one side to another.
pub(super) fn turn_between(from: Side, to: Side) -> Turn {
    Turn::new(from as i32 - to as i32)
}

impl Specimen {
    pub fn new(name: &str, model: Arc<Model>) -> Self {
        let bounds = if model.bounds.is_empty() { Aabb::new(Vec3::ZERO, Vec3::ZERO) } else { model.bounds };
        Self { model, words: Words::of(name), turn: Turn::NONE, bounds }
    }

    pub(super) fn turned(&self, turn: Turn) -> Self {
        let bounds = Aabb::from_points(self.bounds.corners().map(|corner| rotation(turn) * corner));
        Self { turn: Turn::new((self.turn.index() + turn.index()) as i32), bounds, ..self.clone() }
    }

    /// Turned, if need be, so that it is longest along X. What faced +X then faces +Z.
    pub(super) fn lengthwise(&self) -> Self {
        self.turned(if self.size().z > self.size().x { turn_between(Side::East, Side::South) } else { Turn::NONE })
    }

    pub(super) fn size(&self) -> Vec3 {
        self.bounds.size()
    }

    /// How far it reaches from its origin toward a side; negative if it lies wholly the other way.
    pub(super) fn reach(&self, side: Side) -> f32 {
        self.bounds.min.dot(side.direction()).max(self.bounds.max.dot(side.direction()))
    }

    fn cast(&self, origin: Vec3, direction: Vec3) -> Option<(f32, Vec3)> {
        let back = rotation(self.turn).inverse();
        self.model.raycast(back * origin, back * direction)
    }

    /// The height of its highest surface over a point, and whether that surface is level.
    fn surface_at(&self, point: Vec2) -> Option<(f32, bool)> {
        let start = self.bounds.max.y + self.size().max_element();
        let (distance, normal) = self.cast(Vec3::new(point.x, start, point.y), Vec3::NEG_Y)?;
        Some((start - distance, normal.y > 0.97))
    }

    pub(super) fn top_at(&self, point: Vec2) -> Option<f32> {
        self.surface_at(point).map(|(height, _)| height)
    }

    /// The point at these fractions of its plan.
    pub(super) fn within(&self, x: f32, z: f32) -> Vec2 {
        self.bounds.min.xz() + self.size().xz() * Vec2::new(x, z)
    }

    fn plan(&self, count: usize) -> impl Iterator<Item = Vec2> {
        spread(count).flat_map(move |x| spread(count).map(move |z| self.within(x, z)))
    }

    /// The share of its plan that it covers.
    pub(super) fn coverage(&self) -> f32 {
        self.plan(8).filter(|&point| self.top_at(point).is_some()).count() as f32 / 64.0
    }

    /// The share of its plan that has a level top.
    pub(super) fn levelness(&self) -> f32 {
        self.plan(7).filter(|&point| self.surface_at(point).is_some_and(|(_, level)| level)).count() as f32 / 49.0
    }

    /// The usual height of its top around the rim, where a tile meets the next whatever is in its middle.
    pub(super) fn rim_height(&self) -> f32 {
        let rim = spread(7).flat_map(|at| [(at, 0.04), (at, 0.96), (0.04, at), (0.96, at)]);
        median(rim.filter_map(|(x, z)| self.top_at(self.within(x, z)))).unwrap_or(self.bounds.max.y)
    }

    /// The centres of its triangles in plan, with their areas.
    pub(super) fn masses(&self) -> impl Iterator<Item = (Vec2, f32)> {
        let turn = rotation(self.turn);
        let triangles = self.model.parts.iter().flat_map(|part| part.triangle_corners());
        triangles.map(move |[a, b, c]| ((turn * (a + b + c) / 3.0).xz(), (b - a).cross(c - a).length()))
    }

    /// Whether any vertex lies within `radius` of a point in plan.
    pub(super) fn touches(&self, point: Vec2, radius: f32) -> bool {
        let point = (rotation(self.turn).inverse() * Vec3::new(point.x, 0.0, point.y)).xz();
        let mut vertices = self.model.parts.iter().flat_map(|part| &part.positions);
        vertices.any(|&[x, _, z]| (Vec2::new(x, z) - point).abs().max_element() <= radius)
    }

    /// How far in from a side a level ray goes before it hits, at fractions along that side and up the model.
    pub(super) fn depth_from(&self, side: Side, along: f32, up: f32) -> Option<f32> {
        let (outward, margin) = (side.direction(), self.size().max_element());
        let inside = self.bounds.min + self.size() * Vec3::new(along, up, along);
        let origin = inside + outward * (self.reach(side) + margin - inside.dot(outward));
        self.cast(origin, -outward).map(|(distance, _)| distance - margin)
    }

    /// Thin runs that leave its origin along both axes, and their length.
    pub(super) fn arms(&self) -> Option<(Vec<Side>, f32)> {
        let length = Side::ALL.into_iter().map(|side| self.reach(side)).fold(0.0, f32::max);
        let (arms, stubs): (Vec<Side>, Vec<Side>) =
            Side::ALL.iter().partition(|&&side| self.reach(side) > length * 0.85);
        let has_both_axes = arms.iter().any(|arm| arm.axis() != arms[0].axis());
        let is_run = |arm: &Side| {
            [0.3, 0.6, 0.8].iter().all(|along| self.top_at(arm.direction().xz() * length * along).is_some())
        };
        let diagonals = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|(x, z)| Vec2::new(x, z) * length);
        (has_both_axes
            && stubs.iter().all(|&side| (-0.01 * length..length * 0.55).contains(&self.reach(side)))
            && arms.iter().all(is_run)
            && diagonals.iter().all(|&corner| [0.56, 0.8].iter().all(|&out| self.top_at(corner * out).is_none())))
        .then_some((arms, length))
    }

    /// Rises less falls on the best path across it toward a side.
    pub(super) fn steps_toward(&self, side: Side) -> i32 {
        let facing_north = self.turned(turn_between(side, Side::North));
        let steps_at = |x: f32| {
            let profile: Vec<f32> =
                spread(16).filter_map(|z| facing_north.top_at(facing_north.within(x, 1.0 - z))).collect();
            let rises = profile.windows(2).map(|pair| pair[1] - pair[0]);
            rises.filter(|rise| rise.abs() > self.size().y * 0.02).map(|rise| rise.signum() as i32).sum()
        };
        [0.3, 0.5, 0.7].into_iter().map(steps_at).max().unwrap_or(0)
    }

    /// The height of its top just inside a side, clear of any handrails.
    pub(super) fn top_by(&self, side: Side) -> Option<f32> {
        let inward = side.direction().xz();
        let points = [-0.2, 0.0, 0.2].map(|along| inward * 0.44 + inward.perp() * along + 0.5);
        points.into_iter().filter_map(|at| self.top_at(self.within(at.x, at.y))).reduce(f32::max)
    }
}

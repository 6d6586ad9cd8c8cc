//! Axis-aligned bounding boxes.

use glam::{Affine3A, BVec3, Vec3};

/// An axis-aligned box. It may be flat; it is empty only when `min` exceeds `max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Default for Aabb {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Aabb {
    /// Holds no point, so it leaves a union unchanged.
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub const fn new(min: Vec3, max: Vec3) -> Self {
        Self { min, max }
    }

    pub fn from_points(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self::new(point, point)))
    }

    pub fn is_empty(&self) -> bool {
        !self.min.cmple(self.max).all()
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    /// Zero when empty.
    pub fn size(&self) -> Vec3 {
        if self.is_empty() { Vec3::ZERO } else { self.max - self.min }
    }

    /// The origin when empty.
    pub fn centre(&self) -> Vec3 {
        if self.is_empty() { Vec3::ZERO } else { self.min.midpoint(self.max) }
    }

    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|i| Vec3::select(BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), self.max, self.min))
    }

    /// The smallest box around this one after `transform`.
    pub fn transformed(&self, transform: &Affine3A) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        Self::from_points(self.corners().map(|corner| transform.transform_point3(corner)))
    }

    /// Where the ray enters the box, in units of `dir`; zero if it starts inside.
    pub fn ray_entry(&self, origin: Vec3, dir: Vec3) -> Option<f32> {
        if self.is_empty() || !origin.is_finite() || !dir.is_finite() {
            return None;
        }
        let (mut entry, mut exit) = (0.0_f32, f32::INFINITY);
        for axis in 0..3 {
            let (to_min, to_max) = (self.min[axis] - origin[axis], self.max[axis] - origin[axis]);
            if dir[axis] != 0.0 {
                let (a, b) = (to_min / dir[axis], to_max / dir[axis]);
                entry = entry.max(a.min(b));
                exit = exit.min(a.max(b));
            } else if to_min > 0.0 || to_max < 0.0 {
                return None;
            }
        }
        (entry <= exit).then_some(entry)
    }
}

//! What a wall or roof piece's shape says of it, found by rays.

use glam::{Vec2, Vec3};

use crate::catalog::Def;
use crate::grid::{Grid, Side};

#[derive(Clone, Copy)]
pub(super) struct Profile<'a> {
    pub def: &'a Def,
    pub grid: &'a Grid,
}

impl Profile<'_> {
    /// Whether it is modelled a storey up, so that it stands on the storey of its walls.
    pub fn is_raised(self) -> bool {
        self.def.look().model.bounds.min.y > self.grid.storey_height * 0.5
    }

    /// The height of the walls' top, in the model.
    fn foot(self) -> f32 {
        if self.is_raised() { self.grid.storey_height } else { 0.0 }
    }

    /// In metres.
    pub fn rise(self) -> f32 {
        f32::from(self.def.cell_mount().map_or(0, |mount| mount.rise)) * self.grid.height_step
    }

    /// Its top above its foot, at a point in cells from its origin.
    pub fn top(self, x: f32, z: f32) -> f32 {
        let look = self.def.look();
        let above = self.grid.to_world(Vec2::new(x, z), look.model.bounds.max.y + 1.0);
        look.probe(above, Vec3::NEG_Y).map_or(0.0, |down| above.y - down - self.foot())
    }

    /// Which corners are high: north-west, north-east, south-east and south-west.
    pub fn high_corners(self) -> [bool; 4] {
        let tops = [(-0.4, -0.4), (0.4, -0.4), (0.4, 0.4), (-0.4, 0.4)].map(|(x, z)| self.top(x, z));
        let middle = tops.into_iter().fold(f32::MAX, f32::min).midpoint(tops.into_iter().fold(f32::MIN, f32::max));
        tops.map(|top| top > middle)
    }

    /// The sides toward which a cap falls, in the order of [`Side::ALL`].
    pub fn falls(self) -> [bool; 4] {
        let summit = self.top(0.0, 0.0) - self.grid.cell().min_element() * 0.08;
        Side::ALL.map(|side| side.offset().corner() * 0.4).map(|at| self.top(at.x, at.y) < summit)
    }

    /// How much higher a slope's left rim is than its right, looking uphill.
    pub fn lean(self) -> f32 {
        (self.top(-0.48, 0.1) - self.top(0.48, 0.1)) / self.grid.cell().x
    }

    /// Whether a slope's side is a wall, so that it closes its own share of a gable.
    pub fn has_closed_sides(self) -> bool {
        let beside = self.grid.to_world(Vec2::new(-2.0, -0.3), self.foot() + self.rise() * 0.25);
        self.def.look().probe(beside, Vec3::X).is_some()
    }

    /// Whether an edge piece has no opening.
    pub fn is_solid(self) -> bool {
        let (look, shares) = (self.def.look(), [0.3, 0.5, 0.7]);
        let bounds = look.model.bounds;
        let mut rays = shares.iter().flat_map(|&x| shares.map(|y| bounds.min + bounds.size() * Vec3::new(x, y, -1.0)));
        rays.all(|origin| look.probe(origin, Vec3::Z).is_some())
    }

    /// An edge piece's top, at a share of its length from its middle.
    pub fn top_along(self, share: f32) -> f32 {
        let depth = self.def.look().model.bounds.centre().z / self.grid.cell().y;
        self.top(share * self.def.spec.mount.span() as f32, depth)
    }

    /// Whether it is a whole gable for courses that climb this many metres.
    pub fn is_gable_for(self, rise: f32) -> bool {
        let climb = rise * self.def.spec.mount.span() as f32 * 0.25;
        [-1.0, 1.0].iter().all(|way| is_about(self.top_along(way * 0.15) - self.top_along(way * 0.4), climb))
    }
}

pub(super) fn is_about(length: f32, wanted: f32) -> bool {
    (length - wanted).abs() <= wanted.abs() * 0.22
}

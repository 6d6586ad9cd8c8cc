//! The turn, mirror and shift that took one piece to its new place, for taking others along.

use glam::{Mat2, Vec2, Vec3Swizzles};

use crate::grid::{Cell, Grid, MountKind, Side, Slot, tidy};
use crate::level::{Piece, Placed};

pub(super) struct Motion {
    /// In cells.
    from: Vec2,
    to: Vec2,
    /// In degrees.
    from_heading: f32,
    to_heading: f32,
    mirrored: bool,
    storeys: i16,
    lifts: i16,
    datum_change: f32,
    rise: f32,
}

/// Takes a direction in the plan through a yaw.
fn turn(degrees: f32) -> Mat2 {
    Mat2::from_angle(-degrees.to_radians())
}

impl Motion {
    pub fn between(old: Placed, new: Placed) -> Self {
        // By its side and not its looks, so that what was on the host side stays there.
        let heading = |piece: Placed| piece.slot.side().map_or(0.0, |side| side.facing().degrees()) + piece.yaw;
        Self {
            from: old.centre(),
            to: new.centre(),
            from_heading: heading(old),
            to_heading: heading(new),
            mirrored: old.flip_x != new.flip_x,
            storeys: new.storey - old.storey,
            lifts: new.lift - old.lift,
            datum_change: new.datum - old.datum,
            rise: new.base(new.grid) - old.base(old.grid),
        }
    }

    /// Mirrors in X and then turns about `from`, and takes that point to `to`.
    pub fn rigid(from: Vec2, to: Vec2, yaw: f32, mirrored: bool) -> Self {
        let to_heading = yaw.rem_euclid(360.0);
        Self { from, to, from_heading: 0.0, to_heading, mirrored, storeys: 0, lifts: 0, datum_change: 0.0, rise: 0.0 }
    }

    pub fn raised(self, storeys: i16, lifts: i16, grid: &Grid) -> Self {
        let rise = f32::from(storeys) * grid.storey_height + f32::from(lifts) * grid.height_step;
        Self { storeys, lifts, rise, ..self }
    }

    fn linear(&self) -> Mat2 {
        let mirror = Mat2::from_diagonal(Vec2::new(if self.mirrored { -1.0 } else { 1.0 }, 1.0));
        turn(self.to_heading) * mirror * turn(-self.from_heading)
    }

    /// In cells.
    pub fn point(&self, point: Vec2) -> Vec2 {
        self.to + self.linear() * (point - self.from)
    }

    pub fn apply(&self, old: Placed) -> Piece {
        let linear = self.linear();
        let relative = old.slot_yaw() + old.yaw - self.from_heading;
        let facing = self.to_heading + if self.mirrored { -relative } else { relative };
        let (grid, mut piece) = (old.grid, old.piece.clone());
        piece.flip_x ^= self.mirrored;
        piece.storey += self.storeys;
        if let Some(point) = old.slot.point() {
            let plan = self.to * grid.cell() + linear * (point.xz() - self.from * grid.cell());
            piece.slot = Slot::free(glam::Vec3::new(plan.x, point.y + self.rise, plan.y).map(tidy));
            piece.set_yaw(facing);
            return piece;
        }
        piece.lift += self.lifts;
        piece.datum += self.datum_change;
        let side = Side::toward(linear * old.slot.side().unwrap_or(Side::North).offset().corner());
        let at = |cell| Slot::at(old.def.kind, cell, side, grid);
        piece.slot = at(Cell::default());
        let turns_by_itself =
            old.def.kind == MountKind::Ridge || (old.def.kind == MountKind::Corner && !old.def.is_junction());
        if !turns_by_itself {
            let slot_yaw = Placed { piece: &piece, ..old }.slot_yaw();
            piece.set_yaw(((facing - slot_yaw) / 90.0).round() * 90.0);
        }
        let offset = Placed { piece: &piece, ..old }.centre();
        piece.slot = at(Cell::containing(self.to + linear * (old.centre() - self.from) - offset + 0.5));
        piece
    }
}

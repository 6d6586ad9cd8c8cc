//! How the piece in hand is turned, flipped and lifted, whether it is new or being moved.

use crate::aim::{Aim, Aimer};
use crate::catalog::Def;
use crate::grid::{Cell, MountKind, Side, Slot, Turn};
use crate::level::{MAX_LIFT, Piece, PieceId, Placed, Tilt, View};
use crate::ray::Ray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Adjustment {
    /// Anticlockwise. For an edge or top piece, it locks the other axis instead.
    Rotate,
    /// Clockwise. An edge or top piece is turned about.
    RotateBack,
    FlipX,
    FlipY,
    Raise,
    Lower,
}

#[derive(Clone, Debug)]
pub struct Handling {
    pub yaw: f32,
    pub flip_x: bool,
    pub flip_y: bool,
    pub lift: i16,
    /// For pieces on a layer with its own grid.
    pub tilt: Tilt,
    /// For free pieces, as is `angle_step`.
    pub scale: f32,
    /// Degrees for each press of the rotate key. Without one, a press turns by a degree.
    pub angle_step: Option<f32>,
    pub aimer: Aimer,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            yaw: 0.0,
            flip_x: false,
            flip_y: false,
            lift: 0,
            tilt: Tilt::Up,
            scale: 1.0,
            angle_step: Some(15.0),
            aimer: Aimer::default(),
        }
    }
}

impl Handling {
    pub fn adjust(&mut self, adjustment: Adjustment, kind: MountKind) {
        let step = if kind == MountKind::Free { self.angle_step.unwrap_or(1.0) } else { 90.0 };
        match adjustment {
            Adjustment::Rotate if kind.has_side() => self.aimer.toggle_axis_lock(),
            Adjustment::RotateBack if kind.has_side() => self.yaw = self.yaw_for(kind) + 180.0,
            Adjustment::Rotate => self.yaw = self.yaw_for(kind) + step,
            Adjustment::RotateBack => self.yaw = self.yaw_for(kind) - step,
            Adjustment::FlipX => self.flip_x = !self.flip_x,
            Adjustment::FlipY => self.flip_y = !self.flip_y,
            Adjustment::Raise => self.lift = (self.lift + 1).min(MAX_LIFT),
            Adjustment::Lower => self.lift = (self.lift - 1).max(-MAX_LIFT),
        }
        self.yaw = self.yaw.rem_euclid(360.0);
    }

    /// Takes a placed piece's turn, tilt, flips and scale.
    pub(super) fn copy(&mut self, piece: &Piece) {
        (self.yaw, self.flip_x, self.flip_y, self.scale) = (piece.yaw, piece.flip_x, piece.flip_y, piece.scale());
        (self.tilt, self.aimer.axis_lock) = (piece.tilt(), None);
    }

    /// The yaw as a piece of this kind can have it.
    pub fn yaw_for(&self, kind: MountKind) -> f32 {
        match kind {
            MountKind::Free => self.yaw,
            MountKind::Face => 0.0,
            MountKind::Edge | MountKind::Top => {
                if self.yaw == 180.0 {
                    180.0
                } else {
                    0.0
                }
            }
            MountKind::Cell | MountKind::Corner | MountKind::Ridge => Turn::from_degrees(self.yaw).degrees(),
        }
    }

    pub(super) fn tilt_for(&self, view: View) -> Tilt {
        if view.frame().is_some() { self.tilt } else { Tilt::Up }
    }

    pub(super) fn scale_for(&self, kind: MountKind) -> Option<f32> {
        (kind == MountKind::Free).then_some(self.scale)
    }

    /// `in_hand` is a piece of the level that is being moved.
    pub(super) fn aim(
        &mut self,
        view: View,
        ray: Ray,
        def: &Def,
        storey: i16,
        in_hand: Option<PieceId>,
    ) -> Option<Aim> {
        let mut piece = Piece::new(def.id, Slot::at(def.kind, Cell::default(), Side::North, view.grid()), storey);
        (piece.yaw, piece.flip_x, piece.flip_y, piece.lift) =
            (self.yaw_for(def.kind), self.flip_x, self.flip_y, self.lift);
        piece.id = in_hand.unwrap_or(piece.id);
        piece.edit_details(|details| details.scale = self.scale_for(def.kind));
        let aim = self.aimer.aim(view, ray, Placed { piece: &piece, def, grid: view.grid() })?;
        Some(Aim { lift: if self.lift == 0 { aim.lift } else { Some(self.lift) }, ..aim })
    }
}

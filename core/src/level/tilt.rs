//! The six sides that a piece can lie on. With its four turns, they give all 24 orientations of a cube.

use std::f32::consts::FRAC_1_SQRT_2 as HALF_ROOT;

use glam::Quat;
use serde::{Deserialize, Serialize};

use super::Piece;

/// Where the model's top points, before its yaw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tilt {
    #[default]
    Up,
    South,
    Down,
    North,
    West,
    East,
}

impl Tilt {
    pub const ALL: [Self; 6] = [Self::Up, Self::South, Self::Down, Self::North, Self::West, Self::East];

    pub fn rotation(self) -> Quat {
        Quat::from_array(match self {
            Self::Up => [0.0, 0.0, 0.0, 1.0],
            Self::South => [HALF_ROOT, 0.0, 0.0, HALF_ROOT],
            Self::Down => [1.0, 0.0, 0.0, 0.0],
            Self::North => [-HALF_ROOT, 0.0, 0.0, HALF_ROOT],
            Self::West => [0.0, 0.0, HALF_ROOT, HALF_ROOT],
            Self::East => [0.0, 0.0, -HALF_ROOT, HALF_ROOT],
        })
    }

    /// After the last comes the first.
    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}

impl Piece {
    /// `Up` too for an orientation that is no tilt.
    pub fn tilt(&self) -> Tilt {
        Tilt::ALL.into_iter().find(|tilt| Some(tilt.rotation()) == self.details().orientation).unwrap_or_default()
    }

    pub fn set_tilt(&mut self, tilt: Tilt) {
        self.edit_details(|details| details.orientation = (tilt != Tilt::Up).then(|| tilt.rotation()));
    }
}

//! What a stroke does in sculpt mode.

use super::Stroke;
use crate::grid::Cell;
use crate::level::View;
use crate::plan::{Rim, SculptOp};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Chisel {
    #[default]
    Raise,
    Lower,
    Level,
    Smooth,
    Ramp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SculptSettings {
    pub chisel: Chisel,
    /// How far one stroke raises or lowers.
    pub steps: i16,
    /// What `Level` levels to. Without one, it is the height where the stroke begins.
    pub height: Option<i16>,
    pub rim: Rim,
}

impl Default for SculptSettings {
    fn default() -> Self {
        Self { chisel: Chisel::Raise, steps: 2, height: None, rim: Rim::Slope }
    }
}

impl SculptSettings {
    pub(super) fn op(self, view: View, stroke: &Stroke) -> SculptOp {
        match self.chisel {
            Chisel::Raise => SculptOp::Raise(self.steps),
            Chisel::Lower => SculptOp::Lower(self.steps),
            Chisel::Level => SculptOp::Level(self.height.unwrap_or_else(|| mean_height(view, stroke.from))),
            Chisel::Smooth => SculptOp::Smooth,
            Chisel::Ramp => SculptOp::Ramp(mean_height(view, stroke.from), mean_height(view, stroke.to)),
        }
    }

    pub(super) fn hint(self) -> &'static str {
        match self.chisel {
            Chisel::Raise => "Drag to raise the ground · Shift+drag line · Ctrl+Shift+drag rectangle",
            Chisel::Lower => "Drag to lower the ground · Shift+drag line · Ctrl+Shift+drag rectangle",
            Chisel::Level => "Drag to level the ground · Ctrl+click takes a height",
            Chisel::Smooth => "Drag to smooth slopes and cliffs",
            Chisel::Ramp => "Drag from one height to another to join them with a ramp",
        }
    }
}

/// In steps.
pub(super) fn mean_height(view: View, cell: Cell) -> i16 {
    view.ground(cell).map_or(0, |ground| (ground.heights.map(f32::from).iter().sum::<f32>() / 4.0).round() as i16)
}

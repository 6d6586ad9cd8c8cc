//! Measuring between two points. It changes nothing.

use glam::Vec3;

use super::{Event, Intent, Situation, Tool};
use crate::level::View;

/// A point this many cells from a grid line is put on it.
const PULL: f32 = 0.15;

#[derive(Default)]
pub struct MeasureTool {
    tape: Option<[Vec3; 2]>,
    /// Whether the tape's far end follows the pointer.
    is_running: bool,
}

impl MeasureTool {
    pub fn tape(&self) -> Option<[Vec3; 2]> {
        self.tape
    }
}

fn point_under(Situation { view, ray, keys, storey, .. }: Situation) -> Option<Vec3> {
    let (grid, hit) = (view.grid(), ray.cast(view, storey));
    let point = hit.map(|hit| hit.point).or_else(|| ray.at_height(f32::from(storey) * grid.storey_height))?;
    let pulled = |cells: f32| if !keys.shift && (cells - cells.round()).abs() < PULL { cells.round() } else { cells };
    Some(grid.to_world(grid.to_cells(point).map(pulled), point.y))
}

impl Tool for MeasureTool {
    fn handle(&mut self, event: Event, situation: Situation) -> Intent {
        match (point_under(situation), &mut self.tape) {
            (Some(point), Some([from, to])) if self.is_running => {
                *to = point;
                // A release where the press was leaves it running, so two clicks measure as a drag does.
                self.is_running = event == Event::Move || (event == Event::Release && from.distance(point) < 0.1);
            }
            (Some(point), _) if event == Event::Press => (self.tape, self.is_running) = (Some([point; 2]), true),
            _ => {}
        }
        Intent::Nothing
    }

    fn cancel(&mut self) -> bool {
        std::mem::take(self).tape.is_some()
    }

    fn hint(&self, _: View) -> &'static str {
        "Drag, or click two points, to measure · Shift ignores the grid lines"
    }
}

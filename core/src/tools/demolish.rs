//! Demolishing the piece under the cursor, or all that a shape touches.

use super::{Brush, Event, Intent, Situation, Stroke, Tool};
use crate::aim::Surface;
use crate::level::{PieceId, View};
use crate::plan::{Clear, Command, Remove};

#[derive(Default)]
pub(super) struct DemolishTool {
    /// With the piece that it began on.
    drag: Option<(Stroke, Option<PieceId>)>,
}

impl Tool for DemolishTool {
    fn handle(&mut self, event: Event, situation: Situation) -> Intent {
        let Situation { view, ray, keys, brush, storey } = situation;
        // A press during a drag means that its release was lost.
        self.drag.take_if(|_| event == Event::Press);
        let was_dragging = self.drag.is_some();
        let begin = || {
            let hit = ray.cast(view, storey);
            let point = Surface::on_storey(view, ray, hit, storey, 0.0)
                .map(|surface| surface.point)
                .or(hit.map(|hit| hit.point))?;
            Some((
                Stroke::begin(situation, view.grid().cell_at(point), point),
                hit.and_then(|hit| hit.piece).map(|piece| piece.id),
            ))
        };
        let Some((mut stroke, piece)) = self.drag.take().or_else(begin) else { return Intent::Nothing };
        if was_dragging {
            stroke.follow(situation);
        }
        // A slip of the hand during a click must not take a row of cells, so the single brush never paints.
        let command = if stroke.brush == Brush::Single || (stroke.is_dot() && brush == Brush::Single) {
            piece.map(|id| Command::Remove(Remove { target: id.to_string(), cascade: keys.shift, force: keys.force }))
        } else {
            // Where Shift chose the shape, it does not also mean "take the dependants".
            let (shape, cascade) = (stroke.shape(), keys.shift && brush != Brush::Single);
            Some(Command::Clear(Clear {
                shape,
                from: stroke.from,
                to: stroke.to,
                storey,
                cascade,
                force: keys.force,
                ..Clear::default()
            }))
        };
        self.drag = (event == Event::Press || (was_dragging && event == Event::Move)).then_some((stroke, piece));
        match command {
            Some(command) if was_dragging => Intent::of(command, event, Event::Release),
            command => command.map_or(Intent::Nothing, Intent::Preview),
        }
    }

    fn cancel(&mut self) -> bool {
        self.drag.take().is_some()
    }

    fn hint(&self, _: View) -> &'static str {
        "Click to demolish · Shift+click takes what it holds up too · Ctrl+Shift+drag clears a rectangle"
    }

    fn stroke(&self) -> Option<&Stroke> {
        self.drag.as_ref().map(|(stroke, _)| stroke).filter(|stroke| stroke.brush != Brush::Single)
    }
}

//! Painting and erasing terrain.

use ustr::Ustr;

use super::{Event, Intent, Situation, Stroke, Tool};
use crate::level::View;
use crate::plan::{Command, Erase, Paint};

#[derive(Default)]
pub struct TerrainTool {
    /// `None` erases.
    pub terrain: Option<Ustr>,
    drag: Option<Stroke>,
}

impl Tool for TerrainTool {
    fn handle(&mut self, event: Event, situation: Situation) -> Intent {
        let Situation { view, ray, keys, .. } = situation;
        let was_dragging = self.drag.is_some();
        let point = ray.cast_ground(view).map(|hit| hit.point).or_else(|| ray.at_height(0.0));
        let begin = || point.map(|point| Stroke::begin(situation, view.grid().cell_at(point), point));
        let Some(mut stroke) = self.drag.take().or_else(begin) else { return Intent::Nothing };
        if let Some(point) = point {
            stroke.extend_to(view.grid().cell_at(point));
        }
        let (shape, from, to, via, force) = (stroke.shape(), stroke.from, stroke.to, stroke.via.clone(), keys.force);
        let command = match self.terrain {
            Some(terrain) => Command::Paint(Paint { terrain, shape, from, to, via, force }),
            None => Command::Erase(Erase { shape, from, to, via, force }),
        };
        self.drag = (event == Event::Press || (was_dragging && event == Event::Move)).then_some(stroke);
        if was_dragging { Intent::of(command, event, Event::Release) } else { Intent::Preview(command) }
    }

    fn cancel(&mut self) -> bool {
        self.drag.take().is_some()
    }

    fn hint(&self, _: View) -> &'static str {
        match self.terrain {
            Some(_) => "Drag to paint · Shift+drag line · Ctrl+Shift+drag rectangle",
            None => "Drag to erase · Shift+drag line · Ctrl+Shift+drag rectangle",
        }
    }

    fn stroke(&self) -> Option<&Stroke> {
        self.drag.as_ref()
    }
}

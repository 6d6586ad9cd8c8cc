//! The room tool: a drag makes a room, and a click on a building gives it a storey or a roof.

use super::stroke::floor_point;
use super::{Adjustment, Brush, Event, Intent, Situation, Stroke, Tool};
use crate::aim::steady_cell;
use crate::grid::{Cell, Edge};
use crate::level::View;
use crate::plan::Command;
use crate::plan::building::{AddStorey, Join, Roof, RoofKind, Room, Style, floor_in};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Task {
    #[default]
    Room,
    Storey,
    Roof,
}

#[derive(Default)]
pub struct RoomTool {
    pub task: Task,
    pub style: Style,
    pub join: Join,
    pub roof: RoofKind,
    /// Whether gables go on the long sides.
    pub across: bool,
    drag: Option<Stroke>,
    last_cell: Option<Cell>,
    is_pressed: bool,
}

impl RoomTool {
    fn draw_room(&mut self, event: Event, situation: Situation) -> Option<Intent> {
        let Situation { view, storey, keys, .. } = situation;
        // A press during a drag means that its release was lost.
        let dragged = self.drag.take().filter(|_| event != Event::Press);
        let is_dragging = dragged.is_some();
        let stroke = match dragged {
            Some(mut stroke) => {
                stroke.follow(situation);
                stroke
            }
            None => {
                let point = floor_point(situation)?;
                let cell = *self.last_cell.insert(steady_cell(view.grid().to_cells(point), self.last_cell));
                Stroke::begin(Situation { brush: Brush::Rectangle, ..situation }, cell, point)
            }
        };
        let join = if (self.join == Join::Merge) != keys.shift { Join::Merge } else { Join::Share };
        let (from, to, style) = (stroke.from, stroke.to, self.style.clone());
        let command = Command::Room(Room { from, to, storey, style, join, layer: None, force: keys.force });
        if is_dragging && event == Event::Release {
            return Some(Intent::Commit(command));
        }
        self.drag = (is_dragging || event == Event::Press).then_some(stroke);
        Some(Intent::Preview(command))
    }

    fn build_on_top(&mut self, event: Event, situation: Situation) -> Option<Intent> {
        let Situation { view, keys, .. } = situation;
        let was_pressed = self.is_pressed;
        self.is_pressed = event == Event::Press || was_pressed && event == Event::Move;
        let piece = situation.piece_under_cursor()?;
        let beside = piece.walls().into_iter().flat_map(Edge::sides).map(|(cell, _)| cell);
        let cells: Vec<Cell> = piece.covered().into_iter().chain(beside).collect();
        let at = *cells.iter().find(|&&cell| floor_in(view, cell, piece.storey).is_some()).or(cells.first())?;
        let (style, force) = (self.style.clone(), keys.force);
        let command = if self.task == Task::Roof || keys.shift {
            Command::Roof(Roof { at, storey: None, kind: self.roof, across: self.across, style, layer: None, force })
        } else {
            Command::AddStorey(AddStorey { at, storey: None, style, layer: None, force })
        };
        Some(if was_pressed { Intent::of(command, event, Event::Release) } else { Intent::Preview(command) })
    }
}

impl Tool for RoomTool {
    fn handle(&mut self, event: Event, situation: Situation) -> Intent {
        let intent = if self.task == Task::Room {
            self.draw_room(event, situation)
        } else {
            self.build_on_top(event, situation)
        };
        intent.unwrap_or(Intent::Nothing)
    }

    fn cancel(&mut self) -> bool {
        self.drag.take().is_some() | std::mem::take(&mut self.is_pressed)
    }

    fn hint(&self, _: View) -> &'static str {
        match (self.task, self.join) {
            (Task::Room, _) if self.drag.is_some() => "Release to build · Esc cancels",
            (Task::Room, Join::Share) => "Drag a rectangle for a room · Shift merges it with those that it touches",
            (Task::Room, Join::Merge) => "Drag a rectangle to grow a room · Shift keeps the wall between",
            (Task::Storey, _) => "Click a building to add a storey · Shift+click roofs it",
            (Task::Roof, _) => "Click a building to roof it · R turns the ridge · V changes the kind of roof",
        }
    }

    fn stroke(&self) -> Option<&Stroke> {
        self.drag.as_ref()
    }

    fn adjust(&mut self, adjustment: Adjustment, _: View) {
        match (adjustment, self.roof) {
            (Adjustment::Rotate | Adjustment::RotateBack, _) => self.across ^= true,
            (Adjustment::FlipX, RoofKind::Gable) => self.roof = RoofKind::Hip,
            (Adjustment::FlipX, RoofKind::Hip) => self.roof = RoofKind::Flat,
            (Adjustment::FlipX, RoofKind::Flat) => self.roof = RoofKind::Gable,
            _ => {}
        }
    }
}

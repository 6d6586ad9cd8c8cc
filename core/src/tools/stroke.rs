//! A drag across cells, which every brush shares.

use super::{Keys, Situation};
use crate::aim::{Surface, steady_cell};
use crate::catalog::Role;
use crate::grid::{Cell, Rect, Shape};
use crate::level::View;
use crate::plan::building::floor_in;

/// How far off a floor, in cells, a point still means that floor. Its thickness shifts what the cursor meets.
const FLOOR_MARGIN: f32 = 0.25;

/// The point of floor or ground under the cursor, seen through whatever stands on it.
pub(super) fn floor_point(Situation { view, ray, storey, .. }: Situation) -> Option<glam::Vec3> {
    let hit = ray.cast_where(view, storey, |piece| piece.def.has_role(Role::Floor));
    Surface::on_storey(view, ray, hit, storey, 0.0).map(|surface| surface.point)
}

/// The cell that holds a point, or a floored one that the point only just misses.
pub(super) fn floored_cell(view: View, point: glam::Vec2, storey: i16) -> Cell {
    let distance = |cell: &Cell| (point - cell.centre()).abs().max_element();
    let near = Rect::between(Cell::containing(point - FLOOR_MARGIN), Cell::containing(point + FLOOR_MARGIN)).cells();
    let floored = near.filter(|&cell| floor_in(view, cell, storey).is_some());
    floored.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(Cell::containing(point))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Brush {
    /// One at a time, or freehand.
    #[default]
    Single,
    Line,
    Rectangle,
    Outline,
}

impl Brush {
    /// With the single brush, Shift makes a line and Ctrl+Shift a rectangle.
    pub fn with_keys(self, keys: Keys) -> Self {
        match (self, keys.shift, keys.ctrl) {
            (Self::Single | Self::Line, true, true) => Self::Rectangle,
            (Self::Single, true, false) => Self::Line,
            _ => self,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    pub brush: Brush,
    pub from: Cell,
    pub to: Cell,
    /// The path of a freehand stroke, so that a fast one leaves no gaps.
    pub via: Vec<Cell>,
    /// The drag stays on a level plane at this height, whatever it passes over.
    height: f32,
    /// From the cursor to the point that picks a cell.
    grab: glam::Vec2,
}

impl Stroke {
    /// `point` is where the cursor was; the stroke leaves `cell` when the cursor has moved on from there.
    pub(super) fn begin(situation: Situation, cell: Cell, point: glam::Vec3) -> Self {
        let at = situation.view.grid().to_cells(point);
        let grab = at.clamp(cell.corner() + 0.05, cell.corner() + 0.95) - at;
        let brush = situation.brush.with_keys(situation.keys);
        Self { brush, from: cell, to: cell, via: Vec::new(), height: point.y, grab }
    }

    /// Follows the cursor across the plane that the stroke began on.
    pub(super) fn follow(&mut self, situation: Situation) {
        if let Some(point) = situation.ray.at_height(self.height) {
            self.extend_to(steady_cell(situation.view.grid().to_cells(point) + self.grab, Some(self.to)));
        }
    }

    /// Ends on the floor while the cursor is only just off it.
    pub(super) fn keep_on_floor(&mut self, Situation { view, ray, storey, .. }: Situation) {
        if let Some(point) = ray.at_height(self.height).filter(|_| floor_in(view, self.to, storey).is_none()) {
            let cell = floored_cell(view, view.grid().to_cells(point), storey);
            self.to = if floor_in(view, cell, storey).is_some() { cell } else { self.to };
        }
    }

    pub(super) fn extend_to(&mut self, cell: Cell) {
        if self.brush == Brush::Single && cell != self.to && !self.is_dot() {
            self.via.push(self.to);
        }
        self.to = cell;
    }

    pub fn shape(&self) -> Shape {
        match self.brush {
            Brush::Single | Brush::Line => Shape::Line,
            Brush::Rectangle => Shape::Rect,
            Brush::Outline => Shape::Outline,
        }
    }

    /// Whether it has not left its first cell.
    pub fn is_dot(&self) -> bool {
        self.from == self.to && self.via.is_empty()
    }

    pub fn rect(&self) -> Rect {
        Rect::between(self.from, self.to)
    }
}

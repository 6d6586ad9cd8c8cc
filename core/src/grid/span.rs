//! The cells and edges that a brush passes over, in the order it tries them.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Axis, Cell, Rect, Side};

/// What a [`Span`] makes of its points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// From `from` through each of `via` to `to`.
    #[default]
    Line,
    Rect,
    Outline,
    /// `from`, each of `via`, and `to`, with nothing between them.
    Points,
}

/// A shape drawn between cells.
#[derive(Clone, Copy, Debug)]
pub struct Span<'a> {
    pub shape: Shape,
    pub from: Cell,
    pub via: &'a [Cell],
    pub to: Cell,
}

impl Span<'_> {
    fn points(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        [self.from].into_iter().chain(self.via.iter().copied()).chain([self.to])
    }

    /// At most how many cells the span holds, without walking it; `None` if it leaves the coordinate range.
    pub fn cell_count(&self) -> Option<u64> {
        if !self.points().all(Cell::is_in_range) {
            return None;
        }
        let size = Rect::between(self.from, self.to).size();
        let (width, depth) = (size.x as u64, size.z as u64);
        Some(match self.shape {
            Shape::Rect => width * depth,
            Shape::Outline => width * depth - width.saturating_sub(2) * depth.saturating_sub(2),
            Shape::Points => self.points().count() as u64,
            Shape::Line => {
                1 + self.points().zip(self.points().skip(1)).map(|(a, b)| steps_between(a, b) as u64).sum::<u64>()
            }
        })
    }

    /// Each cell once, from `from` to `to`, with x changing fastest.
    pub fn cells(&self) -> Vec<Cell> {
        let (from, to) = (self.from, self.to);
        let row = |z| walk(from.x, to.x).map(move |x| Cell::new(x, z));
        match self.shape {
            Shape::Rect => self.rect_cells().collect(),
            Shape::Outline => {
                let mut cells = Vec::new();
                for z in walk(from.z, to.z) {
                    if z == from.z || z == to.z || from.x == to.x {
                        cells.extend(row(z));
                    } else {
                        cells.extend([Cell::new(from.x, z), Cell::new(to.x, z)]);
                    }
                }
                cells
            }
            Shape::Points => distinct(self.points()),
            Shape::Line => distinct(self.points().zip(self.points().skip(1)).flat_map(|(a, b)| line(a, b))),
        }
    }

    /// Those of its rectangle, whatever its shape, in the same order.
    pub fn rect_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (from, to) = (self.from, self.to);
        let way = Cell::new((to.x - from.x).signum(), (to.z - from.z).signum());
        std::iter::successors(Some(from), move |&Cell { x, z }| match (x == to.x, z == to.z) {
            (false, _) => Some(Cell::new(x + way.x, z)),
            (true, false) => Some(Cell::new(from.x, z + way.z)),
            (true, true) => None,
        })
    }

    /// The host cell and side of each piece `length` edges long: along `side` of a line, or around the outside of
    /// a rectangle. A run is cut from its low end, and a remainder shorter than a piece stays empty.
    pub fn edges(&self, side: Option<Side>, length: i32) -> Vec<(Cell, Side)> {
        let Rect { min, max } = Rect::between(self.from, self.to);
        if matches!(self.shape, Shape::Rect | Shape::Outline) {
            let (north_east, south_west) = (Cell::new(max.x, min.z), Cell::new(min.x, max.z));
            let runs = [
                (min, north_east, Side::North),
                (min, south_west, Side::West),
                (north_east, max, Side::East),
                (south_west, max, Side::South),
            ];
            return runs.into_iter().flat_map(|(a, b, side)| cut_runs(line(a, b).collect(), side, length)).collect();
        }
        let side = side.unwrap_or(if max.x - min.x >= max.z - min.z { Axis::X } else { Axis::Z }.low_side());
        let length = if self.shape == Shape::Points { 1 } else { length };
        let mut edges = cut_runs(self.cells(), side, length);
        if side.axis().of(self.from) > side.axis().of(self.to) {
            edges.reverse();
        }
        edges
    }
}

fn cut_runs(mut cells: Vec<Cell>, side: Side, length: i32) -> Vec<(Cell, Side)> {
    let axis = side.axis();
    cells.sort_unstable_by_key(|&cell| (axis.other().of(cell), axis.of(cell)));
    let runs = cells.chunk_by(|&a, &b| a + axis.step() == b);
    runs.flat_map(|run| run.chunks_exact(length as usize)).map(|piece| (piece[0], side)).collect()
}

fn distinct(cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut seen = FxHashSet::default();
    cells.filter(|&cell| seen.insert(cell)).collect()
}

fn walk(from: i32, to: i32) -> impl Iterator<Item = i32> {
    (0..(to - from).abs() + 1).map(move |step| from + step * (to - from).signum())
}

fn steps_between(a: Cell, b: Cell) -> i64 {
    (b.x - a.x).abs().max((b.z - a.z).abs()).into()
}

/// Rounds in absolute coordinates, so a line covers the same cells whichever end it starts from.
fn line(a: Cell, b: Cell) -> impl Iterator<Item = Cell> {
    let steps = steps_between(a, b);
    let between = move |a: i32, b: i32, step: i64| {
        let scaled = i64::from(a) * (steps - step) + i64::from(b) * step;
        if steps == 0 { a } else { (2 * scaled + steps).div_euclid(2 * steps) as i32 }
    };
    (0..=steps).map(move |step| Cell::new(between(a.x, b.x, step), between(a.z, b.z, step)))
}

//! The cells that a cell piece covers, at each turn.

use super::{Cell, Rect, Side, Turn};

/// Cells counted from the lowest x and z of their bounding rectangle.
#[derive(Clone, Debug, PartialEq)]
pub struct Footprint {
    pub size: Cell,
    /// In reading order.
    pub cells: Vec<Cell>,
}

impl Footprint {
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        let bounds = Rect::around(cells.iter().copied()).unwrap_or(Rect::of(Cell::default()));
        cells.iter_mut().for_each(|cell| *cell = *cell - bounds.min);
        cells.sort_unstable();
        cells.dedup();
        Self { size: bounds.size(), cells }
    }

    pub fn is_rectangle(&self) -> bool {
        self.cells.len() as i32 == self.size.x * self.size.z
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    /// Where a cell given against this footprint, inside it or not, lies once the footprint is mirrored in X.
    pub fn mirror_cell(&self, cell: Cell) -> Cell {
        Cell::new(self.size.x - 1 - cell.x, cell.z)
    }

    /// The same for a turn.
    pub fn turn_cell(&self, cell: Cell, turn: Turn) -> Cell {
        let (right, bottom) = (self.size.x - 1 - cell.x, self.size.z - 1 - cell.z);
        [cell, Cell::new(cell.z, right), Cell::new(right, bottom), Cell::new(bottom, cell.x)][turn.index()]
    }

    /// The cells whose `side` is on the footprint's border.
    pub fn border(&self, side: Side) -> impl Iterator<Item = Cell> + '_ {
        self.cells.iter().copied().filter(move |cell| !self.contains(cell.step(side)))
    }
}

//! Cells, their sides and the edges between them.

use std::fmt;
use std::ops::{Add, Sub};

use glam::{Vec2, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// No cell may lie further than this from the origin along either axis.
pub const MAX_COORDINATE: i32 = 1_000_000;

/// A square of the grid, written as its x and z. It also names the intersection at its lowest x and z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(from = "(i32, i32)", into = "(i32, i32)")]
pub struct Cell {
    // Declared first, so that cells sort in reading order.
    pub z: i32,
    pub x: i32,
}

impl Cell {
    pub const fn new(x: i32, z: i32) -> Self {
        Self { x, z }
    }

    /// The cell that holds a point given in cells. Points past the coordinate limit land just outside it.
    pub fn containing(point: Vec2) -> Self {
        let limit = Vec2::splat(MAX_COORDINATE as f32 + 1.0);
        let point = point.floor().clamp(-limit, limit);
        Self::new(point.x as i32, point.y as i32)
    }

    /// The neighbour on that side.
    pub fn step(self, side: Side) -> Self {
        self + side.offset()
    }

    /// Both coordinates multiplied.
    pub fn times(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.z * factor)
    }

    /// The lowest corner, in cells.
    pub fn corner(self) -> Vec2 {
        Vec2::new(self.x as f32, self.z as f32)
    }

    pub fn centre(self) -> Vec2 {
        self.corner() + 0.5
    }

    /// Whether it is within [`MAX_COORDINATE`] of the origin.
    pub fn is_in_range(self) -> bool {
        self.x.unsigned_abs().max(self.z.unsigned_abs()) <= MAX_COORDINATE.unsigned_abs()
    }

    /// The four cells that meet at this intersection.
    pub fn around_corner(self) -> Rect {
        Rect::between(self - Self::new(1, 1), self)
    }
}

impl From<(i32, i32)> for Cell {
    fn from((x, z): (i32, i32)) -> Self {
        Self::new(x, z)
    }
}

impl From<Cell> for (i32, i32) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.z)
    }
}

// Saturating, because a file or script may hold any number and is range-checked only after it is read.
impl Add for Cell {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.z.saturating_add(other.z))
    }
}

impl Sub for Cell {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.z.saturating_sub(other.z))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.z)
    }
}

/// A side of a cell, and the direction out through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// From a cell to its neighbour on this side.
    pub fn offset(self) -> Cell {
        [Cell::new(0, -1), Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0)][self as usize]
    }

    /// The unit vector out through this side.
    pub fn direction(self) -> Vec3 {
        let offset = self.offset();
        Vec3::new(offset.x as f32, 0.0, offset.z as f32)
    }

    /// The side that a direction in the ground plane points at most.
    pub fn toward(direction: Vec2) -> Self {
        match (direction.x.abs() > direction.y.abs(), direction.x > 0.0, direction.y > 0.0) {
            (true, true, _) => Self::East,
            (true, false, _) => Self::West,
            (false, _, true) => Self::South,
            (false, _, false) => Self::North,
        }
    }

    pub fn opposite(self) -> Self {
        self.turned(Turn::HALF)
    }

    pub fn turned(self, turn: Turn) -> Self {
        Self::ALL[(self as usize + 4 - turn.index()) % 4]
    }

    pub fn mirrored_in_x(self) -> Self {
        if self.axis() == Axis::Z { self.opposite() } else { self }
    }

    /// The axis that an edge on this side runs along.
    pub fn axis(self) -> Axis {
        match self {
            Self::North | Self::South => Axis::X,
            Self::East | Self::West => Axis::Z,
        }
    }

    /// The turn that makes a model's +Z face point this way.
    pub fn facing(self) -> Turn {
        Turn::new(2 - self as i32)
    }

    pub fn name(self) -> &'static str {
        ["North", "East", "South", "West"][self as usize]
    }
}

/// One of the two directions that grid lines run in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Axis {
    X,
    Z,
}

impl Axis {
    pub const ALL: [Self; 2] = [Self::X, Self::Z];

    /// One cell toward +X or +Z.
    pub fn step(self) -> Cell {
        if self == Self::X { Cell::new(1, 0) } else { Cell::new(0, 1) }
    }

    pub fn other(self) -> Self {
        if self == Self::X { Self::Z } else { Self::X }
    }

    /// The cell's coordinate along this axis.
    pub fn of(self, cell: Cell) -> i32 {
        if self == Self::X { cell.x } else { cell.z }
    }

    /// The side of a cell, North or West, that names an edge along this axis.
    pub fn low_side(self) -> Side {
        if self == Self::X { Side::North } else { Side::West }
    }
}

/// Quarter turns, anticlockwise from above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turn(u8);

impl Turn {
    pub const NONE: Self = Self(0);
    pub const QUARTER: Self = Self(1);
    pub const HALF: Self = Self(2);
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub fn new(quarters: i32) -> Self {
        Self(quarters.rem_euclid(4) as u8)
    }

    /// The nearest quarter turn.
    pub fn from_degrees(yaw: f32) -> Self {
        if yaw == 0.0 { Self::NONE } else { Self::new((yaw / 90.0).round() as i32) }
    }

    pub fn degrees(self) -> f32 {
        f32::from(self.0) * 90.0
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Whether it turns width into depth.
    pub fn swaps_axes(self) -> bool {
        self.0 % 2 == 1
    }
}

/// One unit of grid line. Both cells beside it give the same `Edge`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Edge {
    /// The intersection at its low end, which is also the cell to its south or east.
    pub start: Cell,
    pub axis: Axis,
}

impl Edge {
    /// The edge on that side of the cell.
    pub fn of(cell: Cell, side: Side) -> Self {
        let axis = side.axis();
        Self { start: if side == axis.low_side() { cell } else { cell.step(side) }, axis }
    }

    /// The edge that leaves an intersection in a direction.
    pub fn leaving(corner: Cell, direction: Side) -> Self {
        let start = if matches!(direction, Side::East | Side::South) { corner } else { corner.step(direction) };
        Self { start, axis: direction.axis().other() }
    }

    /// The intersection at its high end.
    pub fn end(self) -> Cell {
        self.start + self.axis.step()
    }

    /// The edge that many steps further along its line.
    pub fn shifted(self, along: i32) -> Self {
        Self { start: self.start + self.axis.step().times(along), ..self }
    }

    pub fn middle(self) -> Vec2 {
        (self.start.corner() + self.end().corner()) / 2.0
    }

    /// The two cells beside it, each with the side on which it has this edge.
    pub fn sides(self) -> [(Cell, Side); 2] {
        let side = self.axis.low_side();
        [(self.start, side), (self.start.step(side), side.opposite())]
    }

    /// The cell that has this edge on `side`.
    pub fn host(self, side: Side) -> Cell {
        self.sides()[usize::from(side != self.axis.low_side())].0
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(Cell, Cell)", into = "(Cell, Cell)")]
pub struct Rect {
    pub min: Cell,
    pub max: Cell,
}

impl Rect {
    /// The smallest that holds both cells, in whichever order they come.
    pub fn between(a: Cell, b: Cell) -> Self {
        Self { min: Cell::new(a.x.min(b.x), a.z.min(b.z)), max: Cell::new(a.x.max(b.x), a.z.max(b.z)) }
    }

    pub fn of(cell: Cell) -> Self {
        Self { min: cell, max: cell }
    }

    /// The smallest that holds all the cells; `None` if there are none.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(Self::of).reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: Self::between(self.min, other.min).min, max: Self::between(self.max, other.max).max }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (Self::between(self.min, other.min).max, Self::between(self.max, other.max).min);
        (min.x <= max.x && min.z <= max.z).then_some(Self { min, max })
    }

    /// The intersections in it and on its border. They also name every edge of its cells.
    pub fn intersections(self) -> Self {
        Self { max: self.max + Cell::new(1, 1), ..self }
    }

    /// With a margin of that many cells on every side.
    pub fn grown(self, by: i32) -> Self {
        Self { min: self.min - Cell::new(by, by), max: self.max + Cell::new(by, by) }
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.z..=self.max.z).contains(&cell.z)
    }

    /// Width and depth.
    pub fn size(self) -> Cell {
        self.max - self.min + Cell::new(1, 1)
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (self.min.z..self.max.z + 1).flat_map(move |z| (self.min.x..self.max.x + 1).map(move |x| Cell::new(x, z)))
    }
}

impl From<(Cell, Cell)> for Rect {
    fn from((a, b): (Cell, Cell)) -> Self {
        Self::between(a, b)
    }
}

impl From<Rect> for (Cell, Cell) {
    fn from(rect: Rect) -> Self {
        (rect.min, rect.max)
    }
}

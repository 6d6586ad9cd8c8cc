//! A grid of columns, and its mesh: tops of about one height merge into rectangles, and sides into strips.

use glam::{IVec2, Vec2, Vec3, Vec4};

use crate::resources::{Geometry, Vertex};

/// How far faces overlap, in columns. Merged faces share no vertices, and would otherwise leave pinholes.
const OVERLAP: f32 = 0.008;
/// A step lower than this, in columns, is part of a slope and takes the picture like the tops around it.
const SLOPE_STEP: f32 = 0.75;
/// In columns.
const LOWEST_RIM: f32 = 0.2;

#[derive(Clone, Copy)]
pub(super) struct Column {
    pub top: f32,
    pub bottom: f32,
    /// A weighted sum of linear colours, with the total weight in `w`.
    /// The weight is height, in metres.
    pub side_color: Vec4,
    /// How many of the finest columns hold something.
    pub count: f32,
}

impl Column {
    const EMPTY: Self = Self { top: f32::NEG_INFINITY, bottom: f32::INFINITY, side_color: Vec4::ZERO, count: 0.0 };

    pub fn is_filled(&self) -> bool {
        self.top > f32::NEG_INFINITY
    }

    fn mean_side_color(&self) -> Vec4 {
        self.side_color / self.side_color.w.max(f32::MIN_POSITIVE)
    }

    fn union(self, other: &Self) -> Self {
        let side_color = self.side_color + other.side_color;
        Self {
            top: self.top.max(other.top),
            bottom: self.bottom.min(other.bottom),
            side_color,
            count: self.count + other.count,
        }
    }
}

/// The exposed part of one side of a column.
#[derive(Clone, Copy)]
struct Side {
    top: f32,
    bottom: f32,
    color: Vec4,
}

#[derive(Clone)]
pub(super) struct Field {
    pub size: IVec2,
    /// Of one column, in metres.
    pub width: f32,
    finest_width: f32,
    pub columns: Vec<Column>,
}

impl Field {
    pub fn new(size: IVec2, width: f32) -> Self {
        Self { size, width, finest_width: width, columns: vec![Column::EMPTY; size.element_product() as usize] }
    }

    /// Empty outside the field.
    pub fn get(&self, at: IVec2) -> Column {
        let inside = at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all();
        if inside { self.columns[self.index(at)] } else { Column::EMPTY }
    }

    pub fn merge(&mut self, at: IVec2, column: &Column) {
        let index = self.index(at);
        let both = self.columns[index].union(column);
        self.columns[index] = Column { count: both.count.min(1.0), ..both };
    }

    pub fn clear(&mut self, at: IVec2) {
        let index = self.index(at);
        self.columns[index] = Column::EMPTY;
    }

    pub fn raise(&mut self, at: IVec2, top: f32) {
        self.merge(at, &Column { top, ..Column::EMPTY });
    }

    pub fn halved(&self) -> Self {
        let size = self.size / 2;
        let columns = cells(IVec2::ZERO, size).map(|at| {
            let mut four = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| self.get(at * 2 + step));
            four.sort_unstable_by(|a, b| b.top.total_cmp(&a.top));
            // A wall fills two of the four and keeps its height; a lone post would grow far too bulky.
            let top = if four[1].is_filled() { four[1].top } else { four[0].top };
            Column { top, ..four.iter().fold(Column::EMPTY, Column::union) }
        });
        Self { size, width: self.width * 2.0, finest_width: self.finest_width, columns: columns.collect() }
    }

    pub fn append_boxes(&self, geometry: &mut Geometry) {
        let levelled = self.append_tops(geometry);
        for outward in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            levelled.append_sides(outward, geometry);
        }
    }

    fn index(&self, at: IVec2) -> usize {
        (at.y * self.size.x + at.x) as usize
    }

    /// Returns the field with each column at the height of its rectangle.
    fn append_tops(&self, geometry: &mut Geometry) -> Self {
        let mut levelled = self.clone();
        let mut open = self.clone();
        for first in cells(IVec2::ZERO, self.size) {
            let seed = open.get(first);
            if !seed.is_filled() {
                continue;
            }
            let fits = |at| (open.get(at).top - seed.top).abs() <= self.width * 0.3;
            let mut end = first + 1;
            while fits(first.with_x(end.x)) {
                end.x += 1;
            }
            while (first.x..end.x).all(|x| fits(end.with_x(x))) {
                end.y += 1;
            }
            let all = cells(first, end).fold(Column::EMPTY, |all, at| all.union(&self.get(at)));
            // The mean, since the highest would bury the fences that stand in it.
            let top = seed.top
                + cells(first, end).map(|at| self.get(at).top - seed.top).sum::<f32>()
                    / (end - first).element_product() as f32;
            for index in cells(first, end).map(|at| self.index(at)) {
                open.columns[index] = Column::EMPTY;
                levelled.columns[index].top = top;
            }
            // Most of the picture on a wall's top is the ground beside it, which must not show at a slant.
            let is_wall = (end - first).min_element() <= 2 && all.top - all.bottom >= self.width * SLOPE_STEP;
            let (low, high) = (first.as_vec2() - OVERLAP, end.as_vec2() + OVERLAP);
            let corners = [low, low.with_y(high.y), high, low.with_x(high.x)].map(|at| (at, top));
            // Squared, since low clutter hides the floor that it stands on and not the gaps beside that.
            let tallness = (all.side_color.w / all.count.max(1.0) / self.finest_width).min(1.0).powi(2);
            self.append_quad(
                corners,
                Vec3::Y.extend(tallness),
                all.mean_side_color().with_w(f32::from(is_wall)),
                geometry,
            );
        }
        levelled
    }

    fn side(&self, at: IVec2, outward: IVec2) -> Option<Side> {
        let column = self.get(at);
        let neighbour = self.get(at + outward);
        let (bottom, color) = (column.bottom.max(neighbour.top), column.mean_side_color());
        // The lowest sides only seal cracks, and there is none where the picture is open anyway.
        let is_rim = !neighbour.is_filled() && column.count < (self.width / self.finest_width).powi(2);
        let least = if is_rim { LOWEST_RIM } else { OVERLAP * 0.25 };
        (column.top > bottom + self.width * least).then_some(Side { top: column.top, bottom, color })
    }

    fn append_sides(&self, outward: IVec2, geometry: &mut Geometry) {
        let along = outward.perp().abs();
        let mut done = vec![false; self.columns.len()];
        for first in cells(IVec2::ZERO, self.size) {
            let Some(mut strip) = self.side(first, outward).filter(|_| !done[self.index(first)]) else { continue };
            let mut end = first + along;
            while let Some(next) = self.side(end, outward)
                && next.top == strip.top
                && next.color.abs_diff_eq(strip.color, 0.08)
            {
                // Reaching down behind a taller neighbour does no harm.
                strip.bottom = strip.bottom.min(next.bottom);
                done[self.index(end)] = true;
                end += along;
            }
            let [mut left, mut right] = [(end, OVERLAP), (first, -OVERLAP)]
                .map(|(at, overlap)| (at + outward.max(IVec2::ZERO)).as_vec2() + along.as_vec2() * overlap);
            if outward.perp() != along {
                std::mem::swap(&mut left, &mut right);
            }
            let corners = [(left, strip.bottom), (right, strip.bottom), (right, strip.top), (left, strip.top)];
            let is_slope = strip.top - strip.bottom < self.width * SLOPE_STEP;
            let normal = if is_slope { Vec3::Y } else { Vec3::new(outward.x as f32, 0.0, outward.y as f32) };
            self.append_quad(corners, normal.extend(0.0), strip.color.with_w(f32::from(!is_slope)), geometry);
        }
    }

    /// Each corner is a position in columns and a height in metres. The colour's alpha says whether it may replace
    /// the picture, and the normal's `w` how far gaps in the picture close up at a slant.
    fn append_quad(&self, corners: [(Vec2, f32); 4], normal: Vec4, color: Vec4, geometry: &mut Geometry) {
        geometry.push_quad(corners.map(|(at, height)| {
            let position = Vec3::new(at.x * self.width, height, at.y * self.width);
            Vertex {
                unlit: (normal.w * 127.0) as i8,
                ..Vertex::new(position, normal.truncate(), at / self.size.as_vec2(), color)
            }
        }));
    }
}

pub(super) fn cells(first: IVec2, end: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..end.y).flat_map(move |z| (first.x..end.x).map(move |x| IVec2::new(x, z)))
}

//! Walls and posts far thinner than a column. As columns they would be too thick when near and lost when far, so
//! those in one column are summed into a fence, which keeps their place, colour and area.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::columns::cells;
use crate::Bounds;
use crate::resources::{Geometry, Vertex};

/// Tells `stand_in.wgsl` to use the vertex colour alone.
const NO_PICTURE: Vec2 = Vec2::NEG_ONE;
/// In square columns. A smaller face would hardly touch a pixel.
const SMALLEST_FACE: f32 = 0.03;
/// In columns.
const THINNEST_TOP: f32 = 0.07;

/// Runs along X. One along Z is kept with the two axes swapped.
#[derive(Clone, Copy)]
pub(super) struct Fence {
    bounds: Bounds,
    /// Seen from the side.
    area: f32,
    /// Seen from above.
    footprint: f32,
    /// Linear colour and, in `w`, Z: each multiplied by `area`.
    weighted: Vec4,
    /// Multiplied by `area` too.
    top_color: Vec3,
}

impl Fence {
    /// The colours are linear: that of its sides, and of its top. Faces behind one another count for no more than the
    /// bounds hold.
    pub fn new(bounds: Bounds, area: f32, footprint: f32, [color, top_color]: [Vec3; 2]) -> Self {
        let area = area.min(bounds.size().x * bounds.size().y);
        Self { bounds, area, footprint, weighted: color.extend(bounds.center().z) * area, top_color: top_color * area }
    }

    fn mean(&self) -> Vec4 {
        self.weighted / self.area
    }

    fn union(self, other: Self) -> Self {
        Self {
            bounds: self.bounds.union(other.bounds),
            area: self.area + other.area,
            footprint: self.footprint + other.footprint,
            weighted: self.weighted + other.weighted,
            top_color: self.top_color + other.top_color,
        }
    }

    fn continues_as(&self, next: &Self, width: f32) -> bool {
        let (own, other) = (self.bounds, next.bounds);
        let steps = [other.min.x - own.max.x, other.min.y - own.min.y, other.max.y - own.max.y];
        let apart = (self.mean() - next.mean()).abs();
        steps.into_iter().all(|step| step.abs() < 0.3 * width)
            && apart.w < 0.3 * width
            && apart.truncate().max_element() < 0.25
    }

    fn append(&self, axis: usize, width: f32, geometry: &mut Geometry) {
        if self.area < SMALLEST_FACE * width * width {
            return;
        }
        let (Bounds { min, max }, length, mean) = (self.bounds, self.bounds.size().x, self.mean());
        // Walls that were side by side stack up a little: at a low angle, one would hide the other.
        let top = min.y + (self.area / length).min((max.y - min.y).max(0.16 * width));
        let [back, front] = [-0.5, 0.5].map(|side| mean.w + side * (self.footprint / length).min(width));
        // The sides of a very thin one lean together, which covers as much from above as a third face would.
        let has_top = front - back > THINNEST_TOP * width;
        let [top_back, top_front] = if has_top { [back, front] } else { [mean.w; 2] };
        let faces = [
            (Vec3::Z, [(min.y, front), (top, top_front)]),
            (Vec3::NEG_Z, [(top, top_back), (min.y, back)]),
            (Vec3::Y, [(top, front), (top, back)]),
        ];
        for &(normal, [from, to]) in &faces[..2 + usize::from(has_top)] {
            let color = if normal == Vec3::Y { self.top_color / self.area } else { mean.truncate() }.extend(1.0);
            let mut corners = [(min.x, from), (max.x, from), (max.x, to), (min.x, to)].map(|(x, (y, z))| {
                Vertex::new(turned(Vec3::new(x, y, z), axis), turned(normal, axis), NO_PICTURE, color)
            });
            if axis == 1 {
                corners.reverse();
            }
            geometry.push_quad(corners);
        }
    }
}

pub(super) fn turned(point: Vec3, axis: usize) -> Vec3 {
    if axis == 0 { point } else { point.zyx() }
}

/// A fence for each column, all along one axis.
pub(super) struct Fences {
    /// 0 for X and 1 for Z.
    axis: usize,
    size: IVec2,
    width: f32,
    fences: Vec<Option<Fence>>,
}

impl Fences {
    pub fn new(axis: usize, columns: IVec2, width: f32) -> Self {
        let size = if axis == 0 { columns } else { IVec2::new(columns.y, columns.x) };
        Self { axis, size, width, fences: vec![None; size.element_product() as usize] }
    }

    /// Moves `fence` by `shift`, which brings it into the field, and shares it among the columns that it crosses.
    pub fn add(&mut self, fence: &Fence, shift: Vec3) {
        let shift = turned(shift, self.axis);
        let (min, max) = (fence.bounds.min + shift, fence.bounds.max + shift);
        let weighted = fence.weighted + Vec4::W * shift.z * fence.area;
        // The nudge sends every wall on the line between two columns the same way.
        let row = ((min.z + max.z) / 2.0 / self.width + 0.1) as i32;
        for column in (min.x / self.width).floor() as i32..(max.x / self.width).ceil() as i32 {
            let [from, to] = [column, column + 1].map(|edge| (edge as f32 * self.width).clamp(min.x, max.x));
            let share = (to - from) / (max.x - min.x);
            let (area, footprint) = (fence.area * share, fence.footprint * share);
            if area > 0.0 {
                let bounds = Bounds { min: min.with_x(from), max: max.with_x(to) };
                let (weighted, top_color) = (weighted * share, fence.top_color * share);
                self.merge(IVec2::new(column, row), Fence { bounds, area, footprint, weighted, top_color });
            }
        }
    }

    fn merge(&mut self, at: IVec2, fence: Fence) {
        let at = at.clamp(IVec2::ZERO, self.size - 1);
        let slot = &mut self.fences[(at.y * self.size.x + at.x) as usize];
        *slot = Some(slot.map_or(fence, |there| there.union(fence)));
    }

    pub fn halved(&self) -> Self {
        let fences = vec![None; self.fences.len() / 4];
        let mut halved = Self { axis: self.axis, size: self.size / 2, width: self.width * 2.0, fences };
        for (at, fence) in cells(IVec2::ZERO, self.size).zip(&self.fences) {
            fence.iter().for_each(|&fence| halved.merge(at / 2, fence));
        }
        halved
    }

    pub fn append(&self, geometry: &mut Geometry) {
        for row in self.fences.chunks(self.size.x as usize) {
            let mut fences = row.iter().flatten().copied().peekable();
            while let Some(mut strip) = fences.next() {
                while let Some(next) = fences.next_if(|next| strip.continues_as(next, self.width)) {
                    strip = strip.union(next);
                }
                strip.append(self.axis, self.width, geometry);
            }
        }
    }
}

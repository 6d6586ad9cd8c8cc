//! What a ray meets first: a piece's real triangles, or the ground.
//!
//! The ray is walked cell by cell over the plan, and jumps across empty chunks. Picking happens here and not on the
//! GPU because placement needs its answer in the same frame.
//!
//! In a `document` that holds a walled floor of 3 by 2 cells:
//!
#![doc = include_str!("example_hut.md")]
//! use gridwright_core::glam::{Vec3, vec3};
//! use gridwright_core::ray::Ray;
//!
//! let hit = Ray::new(vec3(1.5, 9.0, 0.5), Vec3::NEG_Y).cast(document.view(), 0).unwrap();
//! assert_eq!(hit.piece.unwrap().def.id, "floor");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashSet;

use crate::fit::body_of;
use crate::grid::{Cell, ChunkPos, MountKind, Rect, Side};
use crate::level::{Placed, View, ground_layer};
use crate::terrain::{height_in_cell, triangles};

/// A ray gives up after this many cells or jumps.
const MAX_STEPS: usize = 2048;
const MAX_OVERHANG: i32 = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub origin: Vec3,
    /// Of length 1.
    pub direction: Vec3,
}

#[derive(Clone, Copy)]
pub struct Hit<'a> {
    pub distance: f32,
    pub point: Vec3,
    pub normal: Vec3,
    /// `None` for the ground.
    pub piece: Option<Placed<'a>>,
}

impl Ray {
    pub fn new(origin: Vec3, direction: Vec3) -> Self {
        Self { origin, direction: direction.normalize_or(Vec3::NEG_Y) }
    }

    pub fn at(self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// Where it crosses a level plane, if it does so ahead and not at the horizon.
    pub fn at_height(self, height: f32) -> Option<Vec3> {
        let distance = (height - self.origin.y) / self.direction.y;
        (self.direction.y.abs() > 0.005 && distance >= 0.0).then(|| self.at(distance).with_y(height))
    }

    /// The nearest piece on storeys up to `top_storey`, or the ground if that is nearer and in view.
    pub fn cast<'a>(self, view: View<'a>, top_storey: i16) -> Option<Hit<'a>> {
        self.cast_where(view, top_storey, |_| true)
    }

    /// The same, passing through the pieces that are not `solid`.
    pub fn cast_where<'a>(self, view: View<'a>, top_storey: i16, solid: impl Fn(Placed) -> bool) -> Option<Hit<'a>> {
        let Some(frame) = view.frame() else { return self.cast_in_world(view, top_storey, solid) };
        let in_world = self.transformed(&frame.world_from_layer);
        let hit = Self::new(in_world.origin, in_world.direction).cast_in_world(view.framed(None), top_storey, solid)?;
        let distance = hit.distance / in_world.direction.length();
        let normal = (frame.world_from_layer.matrix3.transpose() * hit.normal).normalize_or(Vec3::Y);
        Some(Hit { distance, point: self.at(distance), normal, ..hit })
    }

    /// The same ray in the space that a view works in.
    pub fn framed(self, view: View) -> Self {
        let local = view.frame().map(|frame| self.transformed(&frame.world_from_layer.inverse()));
        local.map_or(self, |local| Self::new(local.origin, local.direction))
    }

    /// Its direction is left at the length that keeps distances along it the same.
    fn transformed(self, by: &Affine3A) -> Self {
        Self { origin: by.transform_point3(self.origin), direction: by.transform_vector3(self.direction) }
    }

    fn cast_in_world<'a>(self, view: View<'a>, top_storey: i16, solid: impl Fn(Placed) -> bool) -> Option<Hit<'a>> {
        let mut nearest = if top_storey >= 0 { self.cast_ground(view) } else { None };
        let on_level_grid = |piece: Placed| view.own_grid(&piece).is_none() && solid(piece);
        self.meet_pieces(view, top_storey, on_level_grid, &mut nearest);
        for (layer, grid) in view.layer_grids().filter(|(layer, _)| !layer.hidden) {
            let on_layer = |piece: Placed| piece.layer() == layer.id && solid(piece);
            self.meet_pieces(view.framed(Some(grid)), top_storey, on_layer, &mut nearest);
        }
        nearest
    }

    /// Walks the cells of the view's grid. The ray and the hit are in the world.
    fn meet_pieces<'a>(
        self,
        view: View<'a>,
        top_storey: i16,
        solid: impl Fn(Placed) -> bool,
        nearest: &mut Option<Hit<'a>>,
    ) {
        let local = view.frame().map_or(self, |frame| self.transformed(&frame.world_from_layer.inverse()));
        let (mut tested, mut searched, overhang) = (FxHashSet::default(), None, overhang(view));
        let goes_down = self.direction.y < 0.0 && view.frame().is_none() && !view.has_draft();
        let reached = goes_down.then(|| view.level().heights_reached()).flatten();
        let (floor, ceiling) = reached.unwrap_or((f32::NEG_INFINITY, f32::INFINITY));
        for (cell, enter, exit) in local.walk(view, overhang, |chunk| view.storeys(chunk).is_empty()) {
            if nearest.is_some_and(|hit| hit.distance < enter) || self.at(enter).y < floor {
                break;
            } else if self.at(exit.min(1e9)).y > ceiling {
                continue;
            }
            let around = Rect::of(cell).grown(overhang);
            let heights = local.heights_around(view, enter, exit);
            for cell in around.cells().filter(|&cell| !searched.is_some_and(|done: Rect| done.contains(cell))) {
                let storeys = view.storeys(ChunkPos::of(cell)).into_iter().filter(|&storey| storey <= top_storey);
                for piece in
                    storeys.flat_map(|storey| view.claims_on(cell, storey)).map(|(_, piece)| view.placed(piece))
                {
                    if may_reach(piece, heights)
                        && solid(piece)
                        && !view.is_hidden(&piece)
                        && tested.insert(piece.id)
                        && let Some((distance, normal)) =
                            body_of(view.framed(None), piece).raycast(self.origin, self.direction)
                        && nearest.is_none_or(|hit| is_nearer(distance, piece, hit))
                    {
                        *nearest = Some(Hit { distance, point: self.at(distance), normal, piece: Some(piece) });
                    }
                }
            }
            searched = Some(around);
        }
    }

    pub fn cast_ground<'a>(self, view: View<'a>) -> Option<Hit<'a>> {
        view.painted_layers().find(|&layer| layer == ground_layer())?;
        let grid = view.grid();
        let hit = |distance: f32, normal| Some(Hit { distance, point: self.at(distance), normal, piece: None });
        let mut previous: Option<Cell> = None;
        for (cell, enter, _) in
            self.walk(view, 1, |chunk| view.level().terrain().chunk(ground_layer(), chunk).is_none())
        {
            let came_from = previous.replace(cell);
            let Some(ground) = view.ground(cell) else { continue };
            let entry = self.at(enter);
            let surface =
                height_in_cell(ground, (grid.to_cells(entry) - cell.corner()).clamp(Vec2::ZERO, Vec2::ONE), grid);
            if let Some(before) = came_from
                && entry.y < surface - 0.001
                && (entry.y >= 0.0 || view.ground(before).is_some())
            {
                return hit(enter, Side::toward((before - cell).corner()).direction());
            }
            if let Some((distance, normal)) =
                triangles(cell, ground, grid).iter().find_map(|corners| self.meets(corners))
            {
                return hit(distance, normal);
            }
        }
        None
    }

    /// Meets the upper side of a ground triangle.
    fn meets(self, [a, b, c]: &[Vec3; 3]) -> Option<(f32, Vec3)> {
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        let distance = (a - self.origin).dot(normal) / self.direction.dot(normal);
        let point = self.at(distance).xz();
        let inside = [(a, b), (b, c), (c, a)]
            .iter()
            .all(|(from, to)| (to.xz() - from.xz()).normalize_or_zero().perp_dot(point - from.xz()) <= 0.001);
        (self.direction.dot(normal) < 0.0 && distance >= 0.0 && inside).then_some((distance, normal))
    }

    /// The lowest and highest that the ray is while within a few cells of this stretch.
    fn heights_around(self, view: View, enter: f32, exit: f32) -> (f32, f32) {
        let margin = 4.0 * view.grid().cell().max_element() / self.direction.xz().length().max(1e-6);
        let (a, b) = (self.at(enter - margin).y, self.at(exit.min(1e9) + margin).y);
        (a.min(b), a.max(b))
    }

    /// Each cell under the ray, with the distances at which the ray enters and leaves it. It jumps across an
    /// empty chunk, but for `margin` cells along its border.
    fn walk(
        self,
        view: View,
        margin: i32,
        is_empty: impl Fn(ChunkPos) -> bool,
    ) -> impl Iterator<Item = (Cell, f32, f32)> {
        let size = view.grid().cell().as_dvec2();
        let (origin, direction) = (self.origin.xz().as_dvec2() / size, self.direction.xz().as_dvec2() / size);
        let mut enter = 0.0_f64;
        let step = move || {
            let here = (origin + direction * enter + direction.signum() * 1e-7).floor();
            let cell = Some(Cell::containing(here.as_vec2())).filter(|cell| enter.is_finite() && cell.is_in_range())?;
            let interior = ChunkPos::of(cell).rect().grown(-margin);
            let rect = if interior.contains(cell) && is_empty(ChunkPos::of(cell)) { interior } else { Rect::of(cell) };
            let leaves = |axis: usize, low: i32, high: i32| {
                let line = if direction[axis] > 0.0 { high + 1 } else { low };
                if direction[axis].abs() < 1e-9 {
                    f64::INFINITY
                } else {
                    (f64::from(line) - origin[axis]) / direction[axis]
                }
            };
            let exit = leaves(0, rect.min.x, rect.max.x).min(leaves(1, rect.min.z, rect.max.z)).max(enter + 1e-7);
            Some((cell, std::mem::replace(&mut enter, exit) as f32, exit as f32))
        };
        std::iter::from_fn(step).take(MAX_STEPS)
    }
}

/// How many cells beyond their own the models on the view's grid may reach. Those of a layer with its own grid claim
/// one cell however large they are.
fn overhang(view: View) -> i32 {
    let Some(frame) = view.frame() else { return 1 };
    let drawn = view.catalog().pieces().iter().filter(|def| frame.takes(def) && def.is_loaded());
    let bounds = drawn.map(|def| def.look()).filter(|look| !look.is_plain).map(|look| look.model.bounds);
    let radius = bounds.map(|bounds| bounds.max.max(-bounds.min).max_element()).fold(0.0, f32::max);
    ((radius * frame.piece_scale.abs() / frame.cells.cell().min_element()).ceil() as i32).clamp(1, MAX_OVERHANG)
}

/// A cheap test of height alone, before the piece's pose is worked out.
fn may_reach(piece: Placed, (low, high): (f32, f32)) -> bool {
    if matches!(piece.def.kind, MountKind::Face | MountKind::Top | MountKind::Ridge) || piece.has_details() {
        return true;
    }
    let (base, look) = (piece.base(piece.grid), piece.def.look_for(piece.id.0));
    let stretch = if look.is_plain { piece.grid.storey_height / piece.def.grid.storey_height } else { 1.0 };
    base + look.model.bounds.max.y * stretch >= low && base + look.model.bounds.min.y * stretch <= high
}

/// Between surfaces in one plane, the one that is drawn on top wins.
fn is_nearer(distance: f32, piece: Placed, hit: Hit) -> bool {
    if (distance - hit.distance).abs() > 0.001 {
        return distance < hit.distance;
    }
    hit.piece.is_none_or(|other| (piece.def.stacking(), piece.id) > (other.def.stacking(), other.id))
}

//! The symbols of a floor plan, with north at the top.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::canvas::{Canvas, PAPER};
use crate::catalog::{Collision, Role};
use crate::fit::body_of;
use crate::grid::{Cell, MountKind, Rect};
use crate::level::{Placed, View};
use crate::model::{Aabb, Color, Model};
use crate::rooms::Area;

/// In pixels, as are the next three.
const LARGEST_CELL: f32 = 64.0;
const LARGEST_PLAN: f32 = 4096.0;
const MARGIN: Vec2 = Vec2::new(32.0, 64.0);
/// With smaller cells, only floors and walls are drawn.
const DETAIL: f32 = 6.0;

const INK: Color = Color::rgb(38, 42, 50);
const FAINT: Color = Color::rgb(128, 130, 136);
const DOOR: Color = Color::rgb(184, 96, 40);
const SPAWN: Color = Color::rgb(40, 150, 90);
const OPEN_FLOOR: Color = Color::rgb(228, 226, 220);
const ROOM_TINTS: [Color; 4] =
    [Color::rgb(250, 234, 204), Color::rgb(214, 230, 246), Color::rgb(240, 218, 222), Color::rgb(228, 222, 244)];

/// Roofs, rugs, grass and what hangs on walls would only hide the plan.
pub(super) fn shows(piece: Placed) -> bool {
    let def = piece.def;
    let stands_in_the_way = def.is_object || matches!(def.kind, MountKind::Edge | MountKind::Free);
    def.spec.role.is_some() || (stands_in_the_way && def.spec.collision != Collision::None && !def.spec.editor_only)
}

pub(super) struct Sheet<'a> {
    view: View<'a>,
    canvas: Canvas,
    frame: Rect,
    /// The size of a cell in pixels.
    cell: Vec2,
    size: Vec2,
    outlines: FxHashMap<*const Model, Vec<(f32, f32)>>,
}

impl<'a> Sheet<'a> {
    pub fn new(view: View<'a>, frame: Rect) -> Result<Self, String> {
        let shape = view.grid().cell() / view.grid().cell().max_element();
        let cell = shape * LARGEST_CELL.min(LARGEST_PLAN / (shape * frame.size().corner()).max_element());
        let size = (cell * frame.size().corner() + 2.0 * MARGIN).max(Vec2::new(480.0, 0.0)).ceil();
        Ok(Self { view, canvas: Canvas::new(size)?, frame, cell, size, outlines: FxHashMap::default() })
    }

    pub fn is_coarse(&self) -> bool {
        self.cell.min_element() < DETAIL
    }

    fn at(&self, in_cells: Vec2) -> Vec2 {
        MARGIN + (in_cells - self.frame.min.corner()) * self.cell
    }

    fn fill(&mut self, cell: Cell, color: Color) {
        self.canvas.block(self.at(cell.corner()), self.at(cell.corner() + 1.0), color);
    }

    pub fn ground(&mut self, cells: &[(Cell, Color)]) {
        for &(cell, color) in cells {
            if self.frame.contains(cell) {
                self.fill(
                    cell,
                    Color(std::array::from_fn(|at| color.0[at].midpoint(PAPER.0[at]).midpoint(PAPER.0[at]))),
                );
            }
        }
    }

    pub fn floor(&mut self, area: &Area) {
        let tint = ROOM_TINTS[(area.first.x + 3 * area.first.z).rem_euclid(4) as usize];
        area.cells().for_each(|cell| self.fill(cell, if area.is_room() { tint } else { OPEN_FLOOR }));
    }

    pub fn grid(&mut self) {
        if self.is_coarse() {
            return;
        }
        let (start, end, color) = (MARGIN, self.at(self.frame.max.corner() + 1.0), Color([0, 0, 0, 14]));
        for x in (0..=self.frame.size().x).map(|step| start.x + step as f32 * self.cell.x) {
            self.canvas.block(start.with_x(x), end.with_x(x), color);
        }
        for y in (0..=self.frame.size().z).map(|step| start.y + step as f32 * self.cell.y) {
            self.canvas.block(start.with_y(y), end.with_y(y), color);
        }
    }

    pub fn object(&mut self, piece: Placed<'a>) {
        if self.is_coarse() || piece.def.has_role(Role::Floor) || !piece.walls().is_empty() {
            return;
        }
        let body = body_of(self.view, piece);
        let (model, Aabb { min, max }) = (&*body.look.model, body.look.model.bounds);
        let shape = self.outlines.entry(model).or_insert_with(|| outline(model)).clone();
        let onto =
            |(x, z)| self.at(self.view.grid().to_cells(body.world_from_model.transform_point3(Vec3::new(x, 0.0, z))));
        let corners = [(min.x, min.z), (max.x, min.z), (max.x, max.z), (min.x, max.z)].map(onto);
        let shape: Vec<_> = shape.into_iter().map(onto).collect();
        let (centre, unit) = (corners[0].midpoint(corners[2]), self.cell.min_element());
        if piece.def.has_role(Role::Spawn) {
            let ring: Vec<_> =
                (0..24).map(|step| centre + Vec2::from_angle(step as f32 * TAU / 24.0) * unit / 5.0).collect();
            return self.canvas.shape(&ring, SPAWN, PAPER);
        }
        self.canvas.shape(&shape, Color([255, 255, 255, 150]), FAINT);
        if let Some((enter, exit)) = piece.layout().stairs {
            let [foot, head] = [enter, exit].map(|offset| self.at((piece.anchor() + offset).centre()));
            let (up, [a, b, c, d]) = ((head - foot).normalize_or(Vec2::NEG_Y), corners);
            let is_along_z = (d - a).normalize_or_zero().dot(up).abs() > 0.7;
            let [a, b, c, d] = if is_along_z { [a, b, c, d] } else { [a, d, c, b] };
            for share in (1..10).map(|tread| tread as f32 / 10.0) {
                self.canvas.line(&[a.lerp(d, share), b.lerp(c, share)], 1.0, FAINT);
            }
            let (reach, barb) = (up * a.distance(d) * 0.35, unit / 8.0);
            let tip = centre + reach;
            self.canvas.line(&[centre - reach, tip], 1.5, INK);
            self.canvas.line(&[tip - (up + up.perp()) * barb, tip, tip - (up - up.perp()) * barb], 1.5, INK);
        }
    }

    pub fn walls(&mut self, piece: Placed) {
        let thick = (self.cell.min_element() / 9.0).max(1.0);
        for edge in piece.walls() {
            let (start, end) = (self.at(edge.start.corner()), self.at(edge.end().corner()));
            match piece.def.spec.role {
                Some(Role::Wall) => self.canvas.block(start - thick / 2.0, end + thick / 2.0, INK),
                Some(Role::Door) if self.is_coarse() => self.canvas.block(start, end, DOOR),
                Some(Role::Door) => {
                    let (hinge, latch) = (start.lerp(end, 0.2), start.lerp(end, 0.8));
                    self.canvas.block(start - thick / 2.0, hinge + thick / 2.0, INK);
                    self.canvas.block(latch - thick / 2.0, end + thick / 2.0, INK);
                    let swing = (0..=8).map(|step| Vec2::from_angle(step as f32 * FRAC_PI_2 / 8.0));
                    let points: Vec<_> = swing.map(|turn| hinge + turn.rotate(latch - hinge)).chain([hinge]).collect();
                    self.canvas.line(&points, 1.5, DOOR);
                }
                _ => self.canvas.line(&[start, end], (thick / 3.0).max(1.0), FAINT),
            }
        }
    }

    /// Returns a note if the name cannot be shown as it is.
    pub fn name(&mut self, area: &Area, name: &str) -> Option<String> {
        if self.is_coarse() {
            return None;
        }
        // The middle of an L-shaped room may lie outside it.
        let middle = area.bounds.min.centre().midpoint(area.bounds.max.centre());
        let nearest = || area.cells().min_by_key(|&cell| (cell.centre().distance_squared(middle) as u64, cell));
        let centre = self.at(if area.contains(Cell::containing(middle)) { middle } else { nearest()?.centre() });
        let room = area.bounds.size().x as f32 * self.cell.x * 0.85;
        let size = (20.0 * room / self.canvas.width(name, 20.0)).clamp(10.0, 20.0);
        self.canvas.text(name, size, centre + Vec2::new(-self.canvas.width(name, size) / 2.0, size / 3.0), INK);
        (!self.canvas.can_write(name)).then(|| format!("The plan's font lacks letters of {name:?}, which show as ?"))
    }

    /// Adds the title and a scale bar.
    pub fn finish(mut self, title: &str) -> Result<Vec<u8>, String> {
        self.canvas.text(title, 24.0, Vec2::new(MARGIN.x, 42.0), INK);
        let per_metre = self.cell.x / self.view.grid().cell().x;
        let metres = 10_f32.powi((200.0 / per_metre).log10().floor() as i32);
        let (start, length) = (Vec2::new(MARGIN.x, self.size.y - 32.0), metres * per_metre);
        self.canvas.block(start, start + Vec2::new(length, 4.0), INK);
        self.canvas.text(&format!("{metres} m    North is up"), 15.0, start + Vec2::new(length + 10.0, 7.0), INK);
        self.canvas.into_png()
    }
}

/// Nearly the convex hull of a model seen from above, in x and z.
fn outline(model: &Model) -> Vec<(f32, f32)> {
    let furthest = |step: u8| {
        let toward = Vec2::from_angle((f32::from(step) + 0.5) * TAU / 32.0);
        let points = model.parts.iter().flat_map(|part| &part.positions).map(|&[x, _, z]| Vec2::new(x, z));
        points.max_by(|a, b| a.dot(toward).total_cmp(&b.dot(toward))).unwrap_or_default().into()
    };
    let mut corners: Vec<_> = (0..32).map(furthest).collect();
    corners.dedup();
    corners
}

//! Collects a chunk's triangles by stratum and material, and lays polygons on the ground.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec4};
use smallvec::SmallVec;

use super::TerrainMesh;
use super::relief::Facet;
use crate::grid::{CHUNK_SIDE, Cell, Grid, Rect};
use crate::model::{Alpha, Material, Model, Part};

/// How far, in cells, an opaque surface reaches past its cell. A merged rectangle shares no vertices with its
/// neighbours, and without this single pixels would show through between them.
const OVERLAP: f32 = 0.001;

pub(super) const SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    /// In cells, from its cell's lowest corner.
    pub within: Vec2,
    /// In metres over the ground.
    pub above: f32,
    pub normal: Vec3,
    pub uv: Vec2,
    pub color: Vec4,
}

impl Vertex {
    pub fn new(within: Vec2, uv: Vec2) -> Self {
        Self { within, above: 0.0, normal: Vec3::Y, uv, color: Vec4::ONE }
    }

    fn toward(self, other: Self, share: f32) -> Self {
        Self {
            within: self.within.lerp(other.within, share),
            above: self.above + (other.above - self.above) * share,
            normal: self.normal.lerp(other.normal, share),
            uv: self.uv.lerp(other.uv, share),
            color: self.color.lerp(other.color, share),
        }
    }
}

/// One stratum and material of a canvas.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Coat(usize);

pub(super) struct Canvas<'a> {
    pub grid: &'a Grid,
    rect: Rect,
    coats: Vec<(u16, Part)>,
    shared: Vec<TerrainMesh>,
}

impl<'a> Canvas<'a> {
    pub fn new(rect: Rect, grid: &'a Grid) -> Self {
        Self { grid, rect, coats: Vec::new(), shared: Vec::new() }
    }

    pub fn coat(&mut self, stratum: u16, material: &Material) -> Coat {
        let known = self.coats.iter().position(|(at, part)| *at == stratum && part.material == *material);
        Coat(known.unwrap_or_else(|| {
            self.coats.push((stratum, Part { material: material.clone(), ..Part::default() }));
            self.coats.len() - 1
        }))
    }

    pub fn place(&mut self, model: &Arc<Model>, world_from_model: Affine3A, stratum: u16) {
        self.shared.push(TerrainMesh { model: model.clone(), world_from_model, stratum, is_shared: true });
    }

    /// A convex piece of surface `size` cells large, clockwise from above.
    pub fn surface(&mut self, coat: Coat, facet: &Facet, size: Vec2, outline: impl DoubleEndedIterator<Item = Vertex>) {
        let overlap = if self.coats[coat.0].1.material.alpha == Alpha::Blend { 0.0 } else { OVERLAP };
        let outward = |at: f32, end: f32| at + overlap * (f32::from(at == end) - f32::from(at == 0.0));
        let spread =
            |it: Vertex| Vertex { within: Vec2::new(outward(it.within.x, size.x), outward(it.within.y, size.y)), ..it };
        self.drape(coat, facet, &outline.rev().map(spread).collect::<SmallVec<_, 8>>());
    }

    /// Lays a convex polygon, anticlockwise from its front, on a cell. It is cut where the cell folds.
    pub fn drape(&mut self, coat: Coat, facet: &Facet, polygon: &[Vertex]) {
        let across = |vertex: &Vertex| vertex.within.x - vertex.within.y;
        if !facet.is_folded()
            || polygon.iter().all(|it| across(it) >= 0.0)
            || polygon.iter().all(|it| across(it) <= 0.0)
        {
            return self.fan(coat, facet, polygon);
        }
        for side in [1.0, -1.0] {
            let mut half = SmallVec::<Vertex, 8>::new();
            for (a, b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
                half.extend((across(a) * side >= 0.0).then_some(*a));
                half.extend((across(a) * across(b) < 0.0).then(|| a.toward(*b, across(a) / (across(a) - across(b)))));
            }
            self.fan(coat, facet, &half);
        }
    }

    fn fan(&mut self, coat: Coat, facet: &Facet, polygon: &[Vertex]) {
        let (part, grid, corner) = (&mut self.coats[coat.0].1, self.grid, (facet.cell - self.rect.min).corner());
        let first = part.positions.len() as u32;
        for &Vertex { within, above, normal, uv, color } in polygon {
            part.positions.push(grid.to_world(corner + within, facet.height(within, grid) + above).into());
            part.normals.push(facet.tilted(normal, within, grid).into());
            part.uvs.push(uv.into());
            part.colors.push(color.into());
        }
        part.indices.extend((2..polygon.len() as u32).flat_map(|last| [first, first + last - 1, first + last]));
    }

    /// One model for each stratum, around the chunk's corner so that it is as precise far from the origin as near.
    pub fn finish(mut self) -> Vec<TerrainMesh> {
        let world_from_model = Affine3A::from_translation(self.grid.to_world(self.rect.min.corner(), 0.0));
        self.coats.retain(|(_, part)| !part.indices.is_empty());
        while let Some(&(stratum, _)) = self.coats.first() {
            let parts = self.coats.extract_if(.., |(at, _)| *at == stratum).map(|(_, part)| part);
            let model = Arc::new(Model::new(parts, Vec::new()));
            self.shared.push(TerrainMesh { model, world_from_model, stratum, is_shared: false });
        }
        self.shared
    }
}

/// Joins the cells of a chunk that have the same key into rectangles, each as wide and then as deep as it can be.
pub(super) fn merged<K: Copy + PartialEq>(chunk: Rect, mut keys: Vec<Option<K>>) -> Vec<(Rect, K)> {
    const SIDE: usize = CHUNK_SIDE as usize;
    let mut rects = Vec::new();
    for index in 0..keys.len() {
        let Some(key) = keys[index] else { continue };
        let (x, z, is_same) = (index % SIDE, index / SIDE, |other: &Option<K>| *other == Some(key));
        let width = keys[index..index + SIDE - x].iter().take_while(|other| is_same(other)).count();
        let depth = (z..SIDE).take_while(|row| keys[row * SIDE + x..][..width].iter().all(is_same)).count();
        (z..z + depth).for_each(|row| keys[row * SIDE + x..][..width].fill(None));
        let min = chunk.min + Cell::new(x as i32, z as i32);
        rects.push((Rect { min, max: min + Cell::new(width as i32 - 1, depth as i32 - 1) }, key));
    }
    rects
}

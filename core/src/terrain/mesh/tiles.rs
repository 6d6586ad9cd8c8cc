//! Tiles: pictures laid on the ground, and models that bend with it.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, Vec4};
use rustc_hash::FxHashMap;

use super::canvas::{Canvas, Coat, SQUARE, Vertex, merged};
use super::plain::UNKNOWN;
use super::relief::Facet;
use super::{LayerSite, Site};
use crate::catalog::{Orientation, Tile, TileSet};
use crate::grid::{CHUNK_AREA, ChunkPos};
use crate::model::{Alpha, Filter, Material, Model, Texture, Wrap};
use crate::terrain::Tiles;
use crate::terrain::resolve::cell_bits;

/// In cells: how far a see-through tile lies over its own layer's terrain, where it has no stratum to itself.
const CLEARANCE: f32 = 0.002;
/// A tall tile rises this much for each cell northward, which puts it in front of the tiles that it overlaps.
const LEAN: f32 = 0.012;

#[derive(Clone, Copy, PartialEq)]
struct Sprite {
    coat: Coat,
    orientation: Orientation,
    /// In cells, as it lies.
    size: Vec2,
    above: f32,
    covers_cell: bool,
    /// It is one terrain all over, so it meets itself without a seam.
    repeats: bool,
}

/// Returns, for each cell of the chunk, whether its tile hides the plain terrain.
pub(super) fn draw(site: &Site, layer: &LayerSite, tiles: &Tiles, canvas: &mut Canvas) -> Vec<bool> {
    let (mut hidden, mut flat, mut sprites) = (vec![false; CHUNK_AREA], Vec::new(), FxHashMap::default());
    for (cell, resolved) in tiles.iter().filter(|(cell, _)| site.rect.contains(*cell)) {
        let (tile, facet, index) = (resolved.tile, site.relief.facet(cell), ChunkPos::index_of(cell));
        let set = site.view.catalog().tile_set(tile.set).map(AsRef::as_ref);
        if let Some((set, model)) =
            set.and_then(|set| Some((set, set.model(tile.key, cell_bits(cell, site.view.settings().seed))?)))
        {
            hidden[index] = set.spec.replaces_ground;
            let stratum = layer.stratum + u16::from(layer.is_ground && !hidden[index]);
            draw_model(site, model, tile.orientation, &facet, stratum, canvas);
        } else if let Some(sprite) = *sprites.entry(tile).or_insert_with(|| Sprite::new(set, tile, layer, canvas)) {
            hidden[index] = sprite.covers_cell;
            if sprite.repeats && facet.is_flat() {
                flat.resize(CHUNK_AREA, None);
                flat[index] = Some((sprite, facet.heights[0]));
            } else {
                sprite.draw(&facet, Vec2::ONE, canvas);
            }
        }
    }
    for (rect, (sprite, height)) in merged(site.rect, flat) {
        sprite.draw(&Facet::level(rect.min, height), rect.size().corner(), canvas);
    }
    hidden
}

impl Sprite {
    /// `None` for a tile that is meant to show nothing.
    fn new(set: Option<&TileSet>, tile: Tile, layer: &LayerSite, canvas: &mut Canvas) -> Option<Self> {
        let (mut material, mut size, mut repeats) = (Material::default(), Vec2::ONE, true);
        let listed = set.and_then(|set| set.listed(tile.key));
        match set.and_then(|set| Some((set, set.picture(tile.key)?))) {
            Some((set, picture)) => {
                let values = listed.and_then(|it| it.pattern).map(|pattern| pattern.values(set.spec.matching));
                size = tile.orientation.apply(picture.cells).abs();
                repeats = size == Vec2::ONE && values.is_some_and(|values| values.clone().min() == values.max());
                let filter = if set.spec.smooth { Filter::Linear } else { Filter::Nearest };
                let wrap = [if repeats { Wrap::Repeat } else { Wrap::Clamp }; 2];
                (material.alpha, material.texture) =
                    (picture.alpha, Some(Texture { image: picture.image, filter, wrap }));
            }
            None if listed
                .is_some_and(|it| it.image.is_none() && matches!(it.tile, crate::catalog::TileKey::Named(_))) =>
            {
                return None;
            }
            None => material.color = UNKNOWN.to_linear(),
        }
        let covers_cell = material.alpha == Alpha::Opaque && size == Vec2::ONE;
        let coat = canvas.coat(layer.stratum + u16::from(layer.is_ground && !covers_cell), &material);
        let above = if covers_cell || layer.is_ground { 0.0 } else { CLEARANCE * canvas.grid.cell().min_element() };
        Some(Self { coat, orientation: tile.orientation, size, above, covers_cell, repeats })
    }

    fn draw(&self, facet: &Facet, cells: Vec2, canvas: &mut Canvas) {
        let uv = |share: Vec2| self.orientation.inverse().apply(share - 0.5) + 0.5;
        if self.size == Vec2::ONE {
            let corners =
                SQUARE.map(|corner| Vertex { above: self.above, ..Vertex::new(corner * cells, uv(corner * cells)) });
            return canvas.surface(self.coat, facet, cells, corners.into_iter());
        }
        // It stands in its cell's south-west corner and reaches north and east. Each row is in front of the one to
        // its north, and each tile a little in front of the one to its west.
        let lean = LEAN * canvas.grid.cell().min_element();
        let corners = [0, 3, 2, 1].map(|corner| SQUARE[corner]).map(|share| Vertex {
            above: self.above + lean * ((1.0 - share.y) * self.size.y + (1.0 - share.x) / 4.0),
            ..Vertex::new(Vec2::new(0.0, 1.0 - self.size.y) + share * self.size, uv(share))
        });
        canvas.drape(self.coat, &Facet::level(facet.cell, facet.heights.into_iter().max().unwrap_or(0)), &corners);
    }
}

fn draw_model(site: &Site, model: &Arc<Model>, way: Orientation, facet: &Facet, stratum: u16, canvas: &mut Canvas) {
    let (grid, authored) = (canvas.grid, site.view.catalog().project.grid().cell());
    let mirror = Vec3::new(if way.flip_x() { -1.0 } else { 1.0 }, 1.0, 1.0);
    let turn =
        Affine3A::from_quat(Quat::from_rotation_y((way.yaw() as f32).to_radians())) * Affine3A::from_scale(mirror);
    // Quarter turns are made exact, so that neighbours meet without a crack.
    let turn = Affine3A::from_cols_array(&turn.to_cols_array().map(f32::round));
    if facet.is_flat() {
        let (centre, stretch) =
            (grid.to_world(facet.cell.centre(), facet.height(Vec2::ZERO, grid)), grid.cell() / authored);
        let place = Affine3A::from_translation(centre) * Affine3A::from_scale(Vec3::new(stretch.x, 1.0, stretch.y));
        return canvas.place(model, place * turn, stratum);
    }
    for part in &model.parts {
        let coat = canvas.coat(stratum, &part.material);
        let vertex = |index: u32| {
            let (index, position) = (index as usize, turn.transform_point3(part.positions[index as usize].into()));
            Vertex {
                within: position.xz() / authored + 0.5,
                above: position.y,
                normal: turn.transform_vector3(part.normals[index].into()),
                uv: part.uvs.get(index).map_or(Vec2::ZERO, |&uv| uv.into()),
                color: part.colors.get(index).map_or(Vec4::ONE, |&color| color.into()),
            }
        };
        for &[a, b, c] in part.indices.as_chunks().0 {
            canvas.drape(coat, facet, &if way.flip_x() { [a, c, b] } else { [a, b, c] }.map(vertex));
        }
    }
}

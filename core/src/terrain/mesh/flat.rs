//! The flat layers of one chunk, as pictures to be blended in order.
//!
//! A chunk draws whatever falls inside it, its neighbours' large tiles too, so chunks never overlap. Tiles of one
//! picture share a part unless something must be drawn between them.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;
use ustr::Ustr;

use super::canvas::{SQUARE, merged};
use super::plain::UNKNOWN;
use crate::catalog::{Catalog, Orientation, Tile, TileFit, TileKey};
use crate::grid::{CHUNK_AREA, CHUNK_SIDE, Cell, ChunkPos, Rect};
use crate::level::{DrawOrder, View};
use crate::model::{Aabb, Alpha, Color, Filter, Image, Material, Model, Part, Texture, Wrap};
use crate::terrain::{Patch, Tiles};

/// In cells. Joining fewer like tiles into one rectangle would cost more in draws than it saves in triangles.
const SMALLEST_MERGED: i32 = 4;

/// How many cells beyond its own a tile is drawn.
pub(super) fn flat_reach(catalog: &Catalog) -> i32 {
    catalog.tile_sets().iter().map(|set| set.reach).max().unwrap_or(0).min(CHUNK_SIDE as u32 - 2) as i32
}

pub struct FlatSite<'a> {
    view: View<'a>,
    rect: Rect,
    layers: Vec<(Ustr, DrawOrder, Patch)>,
}

/// One layer of one chunk, laid out but not yet made into triangles.
pub struct FlatMesh {
    pub layer: Ustr,
    /// One sRGB pixel for each cell, row by row, for when a cell is hardly more than that on screen.
    pub overview: Vec<[u8; 4]>,
    rect: Rect,
    sprites: Vec<Sprite>,
    /// For each cell, the sprite that exactly fills it with nothing beneath. These can merge.
    lowest: Vec<Option<usize>>,
    others: Vec<Quad>,
}

/// Its depth, sprite and the axes along which that repeats; the sprite's corner; and its own two corners.
type Quad = ((u32, usize, [bool; 2]), Vec2, Vec2, Vec2);

struct Sprite {
    material: Material,
    average: [u8; 4],
    orientation: Orientation,
    /// In cells, from its cell's north-west corner.
    corner: Vec2,
    size: Vec2,
}

impl<'a> FlatSite<'a> {
    pub fn read(view: View<'a>, chunk: ChunkPos) -> Self {
        let (rect, shown) = (chunk.rect(), view.layers().into_iter().filter(|it| it.style.flat && !it.hidden));
        let read = |id| Patch::read(view, id, rect.grown(flat_reach(view.catalog()) + 1));
        let layers = shown.map(|layer| (layer.id, layer.style.order, read(layer.id)));
        Self { view, rect, layers: layers.filter(|(.., patch)| !patch.is_empty()).collect() }
    }

    pub fn fingerprint(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        self.layers.hash(&mut hasher);
        hasher.finish()
    }

    pub fn meshes(&self) -> Vec<FlatMesh> {
        self.layers.iter().filter_map(|(layer, order, patch)| self.mesh(*layer, *order, patch)).collect()
    }

    fn mesh(&self, layer: Ustr, order: DrawOrder, patch: &Patch) -> Option<FlatMesh> {
        let (catalog, around) = (self.view.catalog(), self.rect.grown(flat_reach(self.view.catalog())));
        let (tiles, whole) = (Tiles::of(self.view, patch, around), Vec2::splat(CHUNK_SIDE as f32));
        let (mut sprites, mut numbers) = (Vec::<Sprite>::new(), FxHashMap::default());
        // For each cell, how many pictures lie on it so far.
        let (mut depths, mut lowest, mut quads) = ([0_u32; CHUNK_AREA], vec![None; CHUNK_AREA], Vec::new());
        let mut overview = vec![[0; 4]; CHUNK_AREA];
        for cell in around.cells().map(|cell| reordered(cell, around, order)) {
            let tile = tiles.get(cell).map(|resolved| resolved.tile);
            let Some(shown) = tile.map(Ok).or(patch.cover(cell).terrain.map(Err)) else { continue };
            let number = *numbers.entry(shown).or_insert_with(|| {
                sprites.push(Sprite::new(catalog, shown)?);
                Some(sprites.len() - 1)
            });
            let Some((number, sprite)) = number.map(|number| (number, &sprites[number])) else { continue };
            let corner = (cell - self.rect.min).corner() + sprite.corner;
            let (low, high) = (corner.max(Vec2::ZERO), (corner + sprite.size).min(whole));
            if low.cmpge(high).any() {
                continue;
            }
            let covered = Rect::between(Cell::containing(low), Cell::containing(high.ceil() - 1.0));
            let depth = covered.cells().map(|cell| depths[ChunkPos::index_of(cell)]).max().unwrap_or(0);
            for index in covered.cells().map(ChunkPos::index_of) {
                depths[index] = depth + 1;
                overview[index] = std::cmp::max_by_key(overview[index], sprite.average, |pixel| pixel[3]);
            }
            if depth == 0 && (sprite.corner, sprite.size) == (Vec2::ZERO, Vec2::ONE) {
                lowest[ChunkPos::index_of(cell)] = Some(number);
            } else {
                quads.push(((depth, number, [false; 2]), corner, low, high));
            }
        }
        let is_empty = depths.iter().all(|&depth| depth == 0);
        (!is_empty).then_some(FlatMesh { layer, overview, rect: self.rect, sprites, lowest, others: quads })
    }
}

impl FlatMesh {
    /// In cells, from the chunk's corner.
    pub fn model(&self) -> Model {
        let (sprites, mut quads) = (&self.sprites, self.others.clone());
        let apart = |(rect, number): (Rect, usize)| {
            let is_large = rect.size().x * rect.size().z >= SMALLEST_MERGED;
            let singles = rect.cells().take_while(move |_| !is_large).map(Rect::of);
            singles.chain(is_large.then_some(rect)).map(move |rect| (rect, number))
        };
        quads.extend(merged(self.rect, self.lowest.clone()).into_iter().flat_map(apart).map(|(rect, number)| {
            let low = (rect.min - self.rect.min).corner();
            ((0, number, [rect.size().x > 1, rect.size().z > 1]), low, low, low + rect.size().corner())
        }));
        quads.sort_by_key(|(key, ..)| *key);
        let part = |alike: &[Quad]| {
            let ((_, number, repeats), ..) = alike[0];
            let mut part = Part { material: sprites[number].material.clone(), ..Part::default() };
            // Wrapping lets one edge of a tile bleed into the other, so it is only for where the two do meet.
            let wrap = repeats.map(|repeats| if repeats { Wrap::Repeat } else { Wrap::Clamp });
            part.material.texture.iter_mut().for_each(|texture| texture.wrap = wrap);
            alike.iter().for_each(|&(_, corner, low, high)| sprites[number].add_quad(&mut part, corner, low, high));
            part
        };
        let parts: Vec<Part> = quads.chunk_by(|a, b| a.0 == b.0).map(part).collect();
        // Not `Model::new`, which would join the parts that must stay apart.
        Model { parts, nodes: Vec::new(), bounds: Aabb::new(Vec3::ZERO, Vec3::new(1.0, 0.0, 1.0) * CHUNK_SIDE as f32) }
    }
}

/// The cell that is drawn in the turn that `cell` has in reading order.
fn reordered(cell: Cell, rect: Rect, order: DrawOrder) -> Cell {
    let opposite = rect.min + rect.max - cell;
    match order {
        DrawOrder::RightDown | DrawOrder::Listed => cell,
        DrawOrder::RightUp => Cell::new(cell.x, opposite.z),
        DrawOrder::LeftDown => Cell::new(opposite.x, cell.z),
        DrawOrder::LeftUp => opposite,
    }
}

impl Sprite {
    /// Of a tile, or of a terrain that has none. `None` for a tile that is meant to show nothing.
    fn new(catalog: &Catalog, shown: Result<Tile, Ustr>) -> Option<Self> {
        let tile = match shown {
            Ok(tile) => tile,
            Err(terrain) => return Some(Self::plain(catalog.terrain(terrain).map_or(UNKNOWN, |spec| spec.color))),
        };
        let set = catalog.tile_set(tile.set);
        let Some((set, picture)) = set.and_then(|set| Some((set, set.picture(tile.key)?))) else {
            let listed = set.and_then(|set| set.listed(tile.key));
            let is_blank = listed.is_some_and(|it| it.image.is_none() && matches!(it.tile, TileKey::Named(_)));
            return (!is_blank).then(|| Self::plain(UNKNOWN));
        };
        let pixels = Vec2::new(picture.image.width as f32, picture.image.height as f32);
        let (cell, offset) = (pixels / picture.cells, Vec2::new(set.spec.offset.0 as f32, set.spec.offset.1 as f32));
        let scale = match set.spec.fit {
            None => Vec2::ONE,
            Some(TileFit::Stretch) => picture.cells.recip(),
            Some(TileFit::Within) => Vec2::splat(picture.cells.max_element().recip()),
        };
        // It stands in its cell's south-west corner.
        let size = tile.orientation.apply(pixels * scale).abs() / cell.round();
        let corner = if set.spec.fit.is_some() { (1.0 - size) / 2.0 } else { Vec2::new(0.0, 1.0 - size.y) };
        let (corner, orientation) = (corner + offset * scale / cell.round(), tile.orientation);
        let sprite = Self { corner, size, orientation, average: picture.average, ..Self::plain(Color([255; 4])) };
        Some(sprite.showing(picture.image, if set.spec.smooth { Filter::Linear } else { Filter::Nearest }))
    }

    fn plain(color: Color) -> Self {
        let material =
            Material { color: color.to_linear(), texture: None, alpha: Alpha::Blend, unlit: true, double_sided: true };
        Self { material, average: color.0, orientation: Orientation::UPRIGHT, corner: Vec2::ZERO, size: Vec2::ONE }
    }

    fn showing(mut self, image: Arc<Image>, filter: Filter) -> Self {
        self.material.texture = Some(Texture { image, filter, wrap: [Wrap::Clamp; 2] });
        self
    }

    /// What lies between `low` and `high` of the sprite at `corner`.
    fn add_quad(&self, part: &mut Part, corner: Vec2, low: Vec2, high: Vec2) {
        part.indices.extend([0, 2, 1, 0, 3, 2].map(|index| part.positions.len() as u32 + index));
        for at in SQUARE.map(|share| low + (high - low) * share) {
            part.positions.push([at.x, 0.0, at.y]);
            part.normals.push(Vec3::Y.into());
            part.uvs.push((self.orientation.inverse().apply((at - corner) / self.size - 0.5) + 0.5).into());
        }
    }
}

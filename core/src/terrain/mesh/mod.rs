//! The terrain of one chunk as triangles and placed models, for drawing and for export.
//!
//! Every layer lies on the ground's heights. Flat runs of one look merge into rectangles, so the cost of a level
//! follows the length of its borders and not its area.

mod borders;
mod canvas;
mod cliffs;
mod flat;
mod plain;
mod relief;
mod tiles;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::Affine3A;

use super::{Patch, Tiles, tile_reach};
use crate::grid::{ChunkPos, Rect};
use crate::level::{Layer, View, ground_layer};
use crate::model::Model;
use canvas::Canvas;
pub use flat::{FlatMesh, FlatSite};
use plain::Plain;
use relief::Relief;

/// A border is rounded by the plain terrain up to two cells away, and that follows its own ring.
const MARGIN: i32 = 3;

/// How many cells beyond an edit a mesh can change.
pub fn mesh_reach(view: View) -> i32 {
    let of_tiles = if view.is_flat() { flat::flat_reach(view.catalog()) } else { 0 };
    of_tiles.max(MARGIN - 1) + tile_reach(view)
}

pub struct TerrainMesh {
    pub model: Arc<Model>,
    pub world_from_model: Affine3A,
    /// Between surfaces in one plane, the higher stratum is on top. 0 is the lowest layer's own surface.
    pub stratum: u16,
    /// It is a tile set's model, and not made for this chunk.
    pub is_shared: bool,
}

/// All that the look of one chunk depends on, apart from the catalog and the level's settings.
pub struct Site<'a> {
    view: View<'a>,
    rect: Rect,
    relief: Relief,
    /// Those that show here.
    layers: Vec<LayerSite>,
}

#[derive(Hash)]
struct LayerSite {
    patch: Patch,
    is_ground: bool,
    stratum: u16,
}

impl<'a> Site<'a> {
    pub fn read(view: View<'a>, chunk: ChunkPos) -> Self {
        Self::read_where(view, chunk, |_| true)
    }

    /// Without the layers that a [`FlatSite`] draws.
    pub fn read_solid(view: View<'a>, chunk: ChunkPos) -> Self {
        Self::read_where(view, chunk, |layer| !layer.style.flat)
    }

    fn read_where(view: View<'a>, chunk: ChunkPos, wanted: impl Fn(&Layer) -> bool) -> Self {
        let (rect, mut layers, mut stratum) = (chunk.rect(), Vec::new(), 0);
        for layer in view.layers().into_iter().filter(|layer| !layer.hidden && wanted(layer)) {
            let (patch, is_ground) = (Patch::read(view, layer.id, rect.grown(MARGIN)), layer.id == ground_layer());
            layers.extend((!patch.is_empty()).then_some(LayerSite { patch, is_ground, stratum }));
            // The ground has a second stratum, for tiles that let it show through.
            stratum += 1 + u16::from(is_ground);
        }
        let relief = if layers.is_empty() { Relief::default() } else { Relief::read(view, rect.grown(1)) };
        Self { view, rect, relief, layers }
    }

    /// Equal for two sites of one chunk that would be drawn the same.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        (&self.layers, &self.relief).hash(&mut hasher);
        hasher.finish()
    }

    /// Reads the models and images that it needs, if nothing has yet.
    pub fn meshes(&self) -> Vec<TerrainMesh> {
        let mut canvas = Canvas::new(self.rect, self.view.grid());
        for layer in &self.layers {
            let tiles = Tiles::of(self.view, &layer.patch, self.rect.grown(1));
            let plain = Plain::of(self, layer);
            let hidden = tiles::draw(self, layer, &tiles, &mut canvas);
            plain.draw(&hidden, &mut canvas);
            if layer.is_ground {
                cliffs::draw(self, &plain, &tiles, &mut canvas);
            }
        }
        canvas.finish()
    }
}

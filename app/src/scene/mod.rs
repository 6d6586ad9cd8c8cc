//! A level as the renderer draws it, brought up to date from the dirty set one chunk at a time.

mod census;
mod far_tiles;
mod flat;
mod framing;
mod graphics;
mod pieces;
mod terrain;

use std::time::Instant;

use gridwright_core::grid::ChunkPos;
use gridwright_core::level::{Dirty, Level, PieceId};
use gridwright_core::model::Aabb;
use gridwright_core::plan::Plan;
use gridwright_render::{ChunkKey, Scene, Sight};

pub use census::Census;
use flat::FlatScene;
pub use framing::{DEFAULT_FOV, distance_to_fit, overview, view_direction};
pub use graphics::Graphics;
use pieces::PieceScene;
use terrain::TerrainScene;

/// What shares a place but changes separately, from the bottom up.
#[derive(Clone, Copy)]
enum Part {
    Backdrop,
    FarTiles,
    Ground,
    OverGround,
    Pieces,
}

impl Part {
    fn key(self, chunk: ChunkPos, storey: i16) -> ChunkKey {
        ChunkKey { storey: storey.into(), part: self as u32, x: chunk.x, z: chunk.z }
    }
}

#[derive(Default)]
pub struct LevelScene {
    pub scene: Scene,
    pieces: PieceScene,
    terrain: TerrainScene,
    flat: FlatScene,
    is_backdrop_stale: bool,
    version: u64,
}

impl LevelScene {
    /// The whole level as a game shows it, with every model read and no editor-only markers.
    pub fn complete(level: &Level, graphics: &mut Graphics) -> Self {
        let mut scene = Self { pieces: PieceScene::without_markers(), ..Self::default() };
        scene.note(level, &Dirty::everything());
        scene.update(level, None, graphics, None);
        scene
    }

    pub fn note(&mut self, level: &Level, dirty: &Dirty) {
        let everything = Dirty::everything();
        let dirty = if self.flat.note(level.view()) { &everything } else { dirty };
        self.scene.cell_width = Some(level.grid().cell().x);
        self.is_backdrop_stale |= dirty.everything;
        self.pieces.note(level, dirty);
        self.terrain.note(level, dirty);
    }

    /// Shows what a new preview takes away or changes. Its new pieces are ghosts, which are not part of the scene.
    pub fn note_preview(&mut self, level: &Level, plan: Option<&Plan>) {
        self.pieces.note_preview(level, plan);
        self.terrain.note_preview(level, plan);
    }

    /// Leaves out the pieces that are being seen through.
    pub fn fade(&mut self, level: &Level, pieces: &[PieceId]) {
        self.pieces.fade(level, pieces);
    }

    /// Only flat terrain depends on the sight: it has its tiles where it is near, and an overview elsewhere.
    pub fn look(&mut self, level: &Level, sight: Sight) {
        self.terrain.look(level.view(), sight, &self.flat);
    }

    pub fn census(&self) -> &Census {
        &self.pieces.census
    }

    /// `None` when nothing is drawn.
    pub fn bounds(&self) -> Option<Aabb> {
        self.scene.bounds().map(|bounds| Aabb::new(bounds.min, bounds.max))
    }

    pub fn is_current(&self) -> bool {
        !self.is_backdrop_stale && self.pieces.is_current() && self.terrain.is_current()
    }

    /// From 0 to 1, while a large level is being built.
    pub fn share_built(&self) -> Option<f32> {
        self.pieces.share_built()
    }

    /// Changes whenever the picture may have.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// With a deadline it stops there, and never waits for a model: that chunk stays stale until the model is read.
    pub fn update(&mut self, level: &Level, plan: Option<&Plan>, graphics: &mut Graphics, deadline: Option<Instant>) {
        if self.is_current() {
            return;
        }
        self.version += 1;
        if std::mem::take(&mut self.is_backdrop_stale) {
            self.flat.add_backdrop(level.view(), graphics);
            self.flat.show(Part::Backdrop.key(ChunkPos { x: 0, z: 0 }, 0), &mut self.scene, graphics);
        }
        let previewed = plan.map_or(level.view(), |plan| plan.view(level));
        self.terrain.update(previewed, &mut self.scene, &mut self.flat, graphics, deadline);
        self.pieces.update(level, &mut self.scene, &mut self.flat, graphics, deadline);
    }
}

fn is_past(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

//! A level as the renderer draws it, brought up to date from the dirty set one chunk at a time.

mod census;
mod flat;
mod framing;
mod meshes;
mod terrain;

use std::collections::BTreeSet;
use std::time::Instant;

use gridwright_core::catalog::Def;
use gridwright_core::fit::body_of;
use gridwright_core::grid::ChunkPos;
use gridwright_core::level::{Dirty, Level, PieceId};
use gridwright_core::plan::{Command, Plan};
use gridwright_core::ustr::Ustr;
use gridwright_render::{ChunkKey, Instance, Scene};
use rustc_hash::FxHashSet;

pub use census::Census;
use flat::FlatScene;
pub use framing::{DEFAULT_FOV, distance_to_fit, overview, view_direction};
pub use meshes::Graphics;
use terrain::TerrainScene;

/// The `part` of the chunk keys that hold pieces. Terrain uses the others.
const PIECES: u32 = u32::MAX;
const BACKDROP: u32 = PIECES - 1;

#[derive(Default)]
pub struct LevelScene {
    pub scene: Scene,
    pub census: Census,
    hidden_layers: Vec<Ustr>,
    terrain: TerrainScene,
    flat: FlatScene,
    is_backdrop_stale: bool,
    stale: BTreeSet<(ChunkPos, i16)>,
    drawn: FxHashSet<(ChunkPos, i16)>,
    /// Pieces that the preview shows a replacement for.
    replaced: LeftOut,
    faded: LeftOut,
    /// The addresses of definitions whose models are being read in the background.
    loading: FxHashSet<usize>,
    version: u64,
}

/// Pieces that something else draws for now.
#[derive(Default)]
struct LeftOut {
    pieces: FxHashSet<PieceId>,
    chunks: FxHashSet<(ChunkPos, i16)>,
}

impl LeftOut {
    fn set(&mut self, level: &Level, pieces: FxHashSet<PieceId>, stale: &mut BTreeSet<(ChunkPos, i16)>) {
        if pieces != self.pieces {
            stale.extend(self.chunks.drain());
            for piece in pieces.iter().filter_map(|&id| level.view().piece(id)) {
                self.chunks.extend(ChunkPos::split(piece.extent()).map(|(chunk, _)| (chunk, piece.storey)));
            }
            stale.extend(&self.chunks);
            self.pieces = pieces;
        }
    }
}

impl LevelScene {
    /// The whole level, with every model read.
    pub fn complete(level: &Level, graphics: &mut Graphics) -> Self {
        let mut scene = Self::default();
        scene.note(level, &Dirty::everything());
        scene.update(level, None, graphics, None);
        scene
    }

    pub fn note(&mut self, level: &Level, dirty: &Dirty) {
        let everything = Dirty::everything();
        let dirty = if self.flat.note(level.view()) { &everything } else { dirty };
        self.is_backdrop_stale |= dirty.everything;
        let hidden = level.settings().piece_layers.iter().filter(|layer| layer.hidden).map(|layer| layer.id);
        if !hidden.clone().eq(self.hidden_layers.iter().copied()) {
            let before = std::mem::replace(&mut self.hidden_layers, hidden.collect());
            self.stale.extend(self.census.chunks(|_, id| before.contains(&id) != self.hidden_layers.contains(&id)));
        }
        if dirty.everything {
            self.stale.extend(level.chunks().chain(self.drawn.iter().copied()));
            self.loading.clear();
        }
        // Where a piece stands can depend on its neighbours, and a ridge's on roofs as far off as it may span.
        for (&storey, region) in &dirty.pieces {
            self.stale.extend(region.grown(1 + level.reach()).chunks().map(|chunk| (chunk, storey)));
        }
        self.terrain.note(level, dirty);
    }

    /// Shows what a new preview takes away or changes. Its new pieces are ghosts, which are not part of the scene.
    pub fn note_preview(&mut self, level: &Level, plan: Option<&Plan>) {
        let is_placing = |plan: &&Plan| match plan.command() {
            Command::Move(_) => false,
            // A small group is seen better without its old self; a large one would rebuild its chunks at every step.
            Command::Transform(transform) => transform.targets.len() <= 50,
            _ => true,
        };
        let swapped = plan
            .filter(is_placing)
            .into_iter()
            .flat_map(|plan| plan.draft().removed().filter(|&id| plan.draft().holds(id)));
        self.replaced.set(level, swapped.collect(), &mut self.stale);
        self.terrain.note_preview(level, plan);
    }

    /// Leaves out the pieces that are being seen through.
    pub fn fade(&mut self, level: &Level, pieces: &[PieceId]) {
        self.faded.set(level, pieces.iter().copied().collect(), &mut self.stale);
    }

    pub fn is_current(&self) -> bool {
        !self.is_backdrop_stale && self.stale.is_empty() && self.terrain.is_current()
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
            self.flat.show(ChunkKey { part: BACKDROP, ..ChunkKey::default() }, &mut self.scene, graphics);
        }
        let previewed = plan.map_or(level.view(), |plan| plan.view(level));
        self.terrain.update(previewed, &mut self.scene, &mut self.flat, graphics, deadline);
        let (mut waiting, mut instances) = (Vec::new(), Vec::new());
        while let Some((chunk, storey)) = self.stale.pop_first() {
            instances.clear();
            self.census.count(level, chunk, storey);
            let mut is_whole = true;
            for piece in level
                .pieces_of_chunk(chunk, storey)
                .filter(|piece| self.hidden_layers.is_empty() || !self.hidden_layers.contains(&piece.layer()))
                .filter(|piece| !self.replaced.pieces.contains(&piece.id) && !self.faded.pieces.contains(&piece.id))
            {
                if deadline.is_some() && !piece.def.is_loaded() {
                    is_whole = false;
                    load_in_background(&mut self.loading, level, piece.def);
                    continue;
                }
                if piece.def.flat().is_some() {
                    self.flat.add_piece(level.view(), piece, graphics);
                    continue;
                }
                let body = body_of(level.view(), piece);
                let instance = |mesh| Instance {
                    mesh,
                    world_from_mesh: body.world_from_model,
                    layer: piece.def.stacking() + terrain::TOP_LAYER,
                };
                instances.extend(graphics.mesh(&body.look.model).map(instance));
            }
            waiting.extend((!is_whole).then_some((chunk, storey)));
            let key = ChunkKey { storey: storey.into(), part: PIECES, x: chunk.x, z: chunk.z };
            self.scene.set_chunk(&graphics.renderer, key, &instances);
            self.flat.show(key, &mut self.scene, graphics);
            self.drawn.insert((chunk, storey));
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
        self.stale.extend(waiting);
    }
}

fn load_in_background(loading: &mut FxHashSet<usize>, level: &Level, def: &Def) {
    if let Some(def) = level.catalog().piece(def.id).cloned()
        && loading.insert(std::sync::Arc::as_ptr(&def).addr())
    {
        rayon::spawn(move || def.looks().for_each(drop));
    }
}

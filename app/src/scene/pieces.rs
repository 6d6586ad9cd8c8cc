//! The pieces, as instances by chunk and storey.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use gridwright_core::catalog::Def;
use gridwright_core::fit::body_of;
use gridwright_core::grid::ChunkPos;
use gridwright_core::level::{Dirty, Level, PieceId, Placed};
use gridwright_core::plan::{Command, Plan};
use gridwright_core::progress::Stage;
use gridwright_core::ustr::Ustr;
use gridwright_render::{Instance, Scene, Workers};
use rustc_hash::FxHashSet;

use super::{Census, FlatScene, Graphics, Part, is_past, terrain};

/// Apart from the shared pool, where a frame's own parallel work would queue behind every model of the level.
static READERS: Workers = Workers::new("models");

const MANY_CHUNKS: usize = 512;

#[derive(Default)]
pub(super) struct PieceScene {
    pub census: Census,
    hidden_layers: Vec<Ustr>,
    hides_markers: bool,
    stale: BTreeSet<(ChunkPos, i16)>,
    /// The most that have been stale since none was.
    backlog: usize,
    /// Those that have been drawn with all their pieces.
    drawn: FxHashSet<(ChunkPos, i16)>,
    /// Pieces that the preview shows a replacement for.
    replaced: LeftOut,
    faded: LeftOut,
    /// The addresses of definitions whose models are being read in the background.
    loading: FxHashSet<usize>,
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

impl PieceScene {
    pub fn without_markers() -> Self {
        Self { hides_markers: true, ..Self::default() }
    }

    pub fn note(&mut self, level: &Level, dirty: &Dirty) {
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
    }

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
    }

    pub fn fade(&mut self, level: &Level, pieces: &[PieceId]) {
        self.faded.set(level, pieces.iter().copied().collect(), &mut self.stale);
    }

    pub fn is_current(&self) -> bool {
        self.stale.is_empty()
    }

    /// From 0 to 1, while there is enough to build to be worth showing.
    pub fn share_built(&self) -> Option<f32> {
        (self.backlog >= MANY_CHUNKS).then(|| 1.0 - (self.stale.len() as f32 / self.backlog as f32).min(1.0))
    }

    pub fn update(
        &mut self,
        level: &Level,
        scene: &mut Scene,
        flat: &mut FlatScene,
        graphics: &mut Graphics,
        deadline: Option<Instant>,
    ) {
        let (mut waiting, mut instances) = (Vec::new(), Vec::new());
        self.backlog = self.backlog.max(self.stale.len());
        let stage = Stage::begin("Building the scene", self.stale.len());
        while let Some(at @ (chunk, storey)) = self.stale.pop_first() {
            stage.advance(1);
            instances.clear();
            self.census.count(level, chunk, storey);
            let (mut is_whole, mut has_uploaded) = (true, false);
            for piece in level.pieces_of_chunk(chunk, storey) {
                if !self.shows(piece) {
                    continue;
                } else if deadline.is_some() && !piece.def.is_loaded() {
                    is_whole = false;
                    self.load_in_background(level, piece.def);
                    continue;
                } else if piece.def.flat().is_some() {
                    flat.add_piece(level.view(), piece, graphics);
                    continue;
                }
                let body = body_of(level.view(), piece);
                // One model goes up however late it is, so that the chunk is finished in the end.
                if !graphics.has_mesh(&body.look.model)
                    && std::mem::replace(&mut has_uploaded, true)
                    && is_past(deadline)
                {
                    is_whole = false;
                    continue;
                }
                let (world_from_mesh, layer) = (body.world_from_model, piece.def.stacking() + terrain::TOP_LAYER);
                instances.extend(graphics.mesh(&body.look.model).map(|mesh| Instance { mesh, world_from_mesh, layer }));
            }
            // While a kit is read again, the old picture is better than one with gaps.
            if is_whole || !self.drawn.contains(&at) {
                scene.set_chunk(&graphics.renderer, Part::Pieces.key(chunk, storey), &instances);
            }
            flat.show(Part::Pieces.key(chunk, storey), scene, graphics);
            if is_whole {
                self.drawn.insert(at);
            } else {
                waiting.push(at);
            }
            if is_past(deadline) {
                break;
            }
        }
        self.stale.extend(waiting);
        if self.stale.is_empty() {
            self.backlog = 0;
        }
    }

    fn shows(&self, piece: Placed) -> bool {
        let is_hidden = !self.hidden_layers.is_empty() && self.hidden_layers.contains(&piece.layer());
        let is_left_out = self.replaced.pieces.contains(&piece.id) || self.faded.pieces.contains(&piece.id);
        !(is_hidden || is_left_out || (self.hides_markers && piece.def.spec.editor_only))
    }

    fn load_in_background(&mut self, level: &Level, def: &Def) {
        if let Some(def) = level.catalog().piece(def.id).cloned()
            && self.loading.insert(Arc::as_ptr(&def).addr())
        {
            READERS.spawn(move || def.looks().for_each(drop));
        }
    }
}

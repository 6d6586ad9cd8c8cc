//! Every breach in a level, kept current by judging again only what an edit may have touched.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Instant;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::dependants::spans;
use super::piece_problems::PieceProblems;
use super::{Code, Judge, NEIGHBOURHOOD, Reason, Refusal, has_rule};
use crate::catalog::Rule;
use crate::grid::{Axis, CHUNK_AREA, ChunkPos, Rect, Region};
use crate::level::{Changes, Dirty, PieceId, Placed, View};
use crate::progress::Stage;
use crate::terrain::{faults_in, terrain_chunks, tile_reach};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Problem {
    /// `None` for a problem of the level, a room or its terrain.
    pub piece: Option<PieceId>,
    #[serde(flatten)]
    pub refusal: Refusal,
}

#[derive(Clone)]
pub struct Problems {
    of_pieces: PieceProblems,
    of_terrain: BTreeMap<ChunkPos, Vec<Refusal>>,
    of_rooms: Vec<Refusal>,
    of_budget: Vec<Refusal>,
    /// Edits that have not been turned into work yet.
    unseen: Dirty,
    /// Every piece here is judged again.
    near: Region,
    /// Here, only those whose rules look far around.
    far: Region,
    /// And here, by axis, those that span.
    in_line: [Region; 2],
    terrain: Region,
    /// Where rooms may have changed; the rooms that touch it are judged again.
    rebuilt: Vec<(i16, Rect)>,
    /// The chunks of those places, whose floors are divided first, a few at a time.
    undivided: Vec<(ChunkPos, i16)>,
    indoor_chunks: FxHashSet<ChunkPos>,
    /// Chunks whose rooms are worked out, a few at a time, before walking through them all.
    unwalked: Option<Vec<(ChunkPos, i16)>>,
}

impl Default for Problems {
    fn default() -> Self {
        Self {
            of_pieces: PieceProblems::default(),
            of_terrain: BTreeMap::new(),
            of_rooms: Vec::new(),
            of_budget: Vec::new(),
            unseen: Dirty::everything(),
            near: Region::default(),
            far: Region::default(),
            in_line: Default::default(),
            terrain: Region::default(),
            rebuilt: Vec::new(),
            undivided: Vec::new(),
            indoor_chunks: FxHashSet::default(),
            unwalked: None,
        }
    }
}

impl Problems {
    /// Notes changes that were just applied. Nothing is judged until [`Problems::update`].
    pub fn note(&mut self, changes: &Changes, dirty: &Dirty) {
        self.unseen.absorb(dirty);
        for piece in &changes.removed {
            self.of_pieces.remove(piece.id);
        }
    }

    /// Has everything judged again. The old list stands meanwhile.
    pub fn note_everything(&mut self) {
        self.unseen = Dirty::everything();
    }

    pub fn is_current(&self) -> bool {
        self.regions().all(Region::is_empty)
            && self.unseen.is_empty()
            && !self.unseen.roles
            && self.rebuilt.is_empty()
            && self.unwalked.is_none()
    }

    pub fn len(&self) -> usize {
        let of_place = self.of_pieces.len() + self.of_terrain.values().map(Vec::len).sum::<usize>();
        of_place + self.of_rooms.len() + self.of_budget.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn of_piece(&self, id: PieceId) -> impl Iterator<Item = &Refusal> {
        self.of_pieces.of(id)
    }

    fn of_level(&self) -> impl Iterator<Item = &Refusal> {
        self.of_budget.iter().chain(&self.of_rooms).chain(self.of_terrain.values().flatten())
    }

    /// How many there are of each kind that has any.
    pub fn counts(&self) -> BTreeMap<Code, usize> {
        let mut counts = self.of_pieces.counts().clone();
        self.of_level().for_each(|refusal| *counts.entry(refusal.code()).or_default() += 1);
        counts.retain(|_, count| *count > 0);
        counts
    }

    /// The level's own first, then the pieces' in file order.
    pub fn iter(&self) -> impl Iterator<Item = Arc<Problem>> {
        self.after(None)
    }

    /// The same, going on after the problems of a piece that has some.
    pub fn after(&self, piece: Option<PieceId>) -> impl Iterator<Item = Arc<Problem>> {
        let general = self.of_level().take_while(move |_| piece.is_none());
        let general = general.map(|refusal| Arc::new(Problem { piece: None, refusal: refusal.clone() }));
        general.chain(self.of_pieces.after(piece).cloned())
    }

    /// Works until the list is current or `deadline` passes.
    pub fn update(&mut self, judge: Judge, deadline: Option<Instant>) {
        self.schedule(judge);
        let total = self.chunks_waiting();
        let stage = Stage::of_pieces("Checking the level", total * CHUNK_AREA);
        while self.step(judge) && deadline.is_none_or(|deadline| Instant::now() < deadline) {
            stage.reach(total.saturating_sub(self.chunks_waiting()) * CHUNK_AREA);
        }
    }

    fn regions(&self) -> impl Iterator<Item = &Region> {
        [&self.near, &self.far, &self.terrain].into_iter().chain(&self.in_line)
    }

    fn chunks_waiting(&self) -> usize {
        self.regions().map(Region::chunk_count).sum::<usize>()
            + self.undivided.len()
            + self.unwalked.as_ref().map_or(0, Vec::len)
    }

    fn schedule(&mut self, judge: Judge) {
        let (view, level, dirty) = (judge.view, judge.view.level(), std::mem::take(&mut self.unseen));
        if dirty.everything {
            // In order, so that a chunk's neighbours are in the cache.
            let chunks: BTreeSet<_> = level.chunks().map(|(chunk, _)| chunk).collect();
            chunks.into_iter().for_each(|chunk| self.near.add_rect(chunk.rect()));
            let chunks = terrain_chunks(level).into_iter().chain(self.of_terrain.keys().copied());
            chunks.for_each(|chunk| self.terrain.add_rect(chunk.rect()));
        }
        let custom_reach = judge.custom.pieces.iter().map(|rule| rule.reach()).max().unwrap_or(0);
        self.terrain.add_grown(&dirty.terrain, tile_reach(view));
        self.near.add_grown(&dirty.terrain, NEIGHBOURHOOD + custom_reach);
        for (&storey, region) in &dirty.pieces {
            self.near.add_grown(region, NEIGHBOURHOOD + custom_reach);
            if level.radius() > 0 {
                self.far.add_grown(region, NEIGHBOURHOOD + level.radius());
            }
            for (in_line, axis) in self.in_line.iter_mut().zip(Axis::ALL).filter(|_| level.reach() > 0) {
                in_line.add_in_line(region, axis, level.reach());
            }
            if dirty.roles && !self.indoor_chunks.is_empty() {
                let around = region.grown(1);
                self.rebuilt.extend(around.rects().map(|rect| (storey, rect)));
                self.undivided.extend(around.chunks().map(|chunk| (chunk, storey)));
            }
        }
        if dirty.roles {
            self.unwalked = Some(if level.has_spawn() { level.chunks().collect() } else { Vec::new() });
        }
        dirty.names.iter().flat_map(|name| view.named(name)).for_each(|piece| self.judge_piece(judge, piece));
        self.of_budget = over_budget(view);
    }

    /// Does about a chunk's worth of work, and says whether there was any.
    fn step(&mut self, judge: Judge) -> bool {
        let view = judge.view;
        if let Some((chunk, storey)) = self.undivided.pop() {
            judge.rooms.prepare(chunk, storey);
        } else if let Some(rect) = self.near.pop() {
            view.within(rect).into_iter().for_each(|piece| self.judge_piece(judge, piece));
        } else if let Some((storey, rect)) = self.rebuilt.pop() {
            let mut seen = FxHashSet::default();
            let areas = rect.cells().filter_map(|cell| judge.rooms.area_at(cell, storey));
            for area in areas.filter(|area| seen.insert(area.key())) {
                let chunks = area.chunks().filter(|chunk| self.indoor_chunks.contains(chunk));
                chunks
                    .filter_map(|chunk| chunk.rect().intersection(area.bounds))
                    .for_each(|rect| self.far.add_rect(rect.grown(1)));
            }
        } else if let Some(rect) = self.far.pop() {
            let is_far = |rule: &Rule| matches!(rule, Rule::Near(_) | Rule::Apart(_) | Rule::Indoors);
            let pieces = view.within_of(rect, |def| has_rule(view, def, is_far));
            pieces.into_iter().for_each(|piece| self.judge_piece(judge, piece));
        } else if let Some(rect) = self.in_line.iter_mut().find_map(Region::pop) {
            view.within_of(rect, |def| spans(view, def)).into_iter().for_each(|piece| self.judge_piece(judge, piece));
        } else if let Some(rect) = self.terrain.pop() {
            let chunk = ChunkPos::of(rect.min);
            match terrain_problems(view, chunk) {
                none if none.is_empty() => self.of_terrain.remove(&chunk),
                found => self.of_terrain.insert(chunk, found),
            };
        } else if let Some(unwalked) = &mut self.unwalked {
            match unwalked.pop() {
                Some((chunk, storey)) => drop(judge.rooms.areas_in(chunk, storey)),
                None => (self.of_rooms, self.unwalked) = (unreachable_rooms(judge), None),
            }
        } else {
            return false;
        }
        true
    }

    fn judge_piece<'a>(&mut self, judge: Judge<'a>, piece: Placed<'a>) {
        let mut refusals =
            if piece.def.is_placeholder { vec![missing_definition(judge.view, piece)] } else { judge.refusals(piece) };
        // One mistake is one problem, however many ways there are to mend it.
        refusals.dedup_by(|next, _| next.is_alternative);
        refusals.retain(|refusal| !piece.details().waived.iter().any(|waived| *waived == refusal.code().as_str()));
        if has_rule(judge.view, piece.def, |rule| *rule == Rule::Indoors) {
            self.indoor_chunks.extend(piece.covered().into_iter().map(ChunkPos::of));
        }
        self.of_pieces.set(piece, refusals);
    }
}

fn missing_definition(view: View, piece: Placed) -> Refusal {
    let (id, slot) = (piece.piece.def, piece.slot.kind().name());
    let (code, fault) = match view.catalog().piece(id) {
        Some(def) => (
            Code::WrongMount,
            format!("\"{id}\" now has a {} mount, but this one is on a {slot} slot", def.kind.name()),
        ),
        None => (Code::UnknownPiece, format!("No kit defines \"{id}\"")),
    };
    Refusal::of(piece, Reason::Worded(code, format!("{fault}; it is kept as a placeholder until that is mended")))
}

fn over_budget(view: View) -> Vec<Refusal> {
    let totals = view.settings().budget.iter().map(|(&resource, &budget)| (resource, view.total(resource), budget));
    let refusal = |(resource, total, budget)| Refusal {
        subject: resource,
        ..Refusal::saying(Code::OverBudget, format!("The level uses {total} {resource}, and its budget is {budget}"))
    };
    totals.filter(|(_, total, budget)| total > budget).map(refusal).collect()
}

fn terrain_problems(view: View, chunk: ChunkPos) -> Vec<Refusal> {
    let refusal = |(fault, cells): (crate::terrain::Fault, Vec<_>)| {
        let code = if fault.is_missing_pattern() { Code::MissingTile } else { Code::UnknownTerrain };
        Refusal::saying(code, fault.message(view.catalog())).at_cells(cells)
    };
    faults_in(view, chunk).into_iter().map(refusal).collect()
}

fn unreachable_rooms(judge: Judge) -> Vec<Refusal> {
    let rooms =
        judge.rooms.unreachable().into_iter().filter(|room| !judge.rooms.labels(room).any(|(_, label)| label.sealed));
    let refusal = |room: Arc<crate::rooms::Area>| {
        let name = judge.rooms.name(&room).map_or_else(|| format!("The room at {}", room.first), str::to_owned);
        let message = format!("{name} cannot be reached from a spawn point; give it a door or stairs");
        Refusal { storey: room.storey, ..Refusal::saying(Code::Unreachable, message) }.at_cells([room.first])
    };
    rooms.map(refusal).collect()
}

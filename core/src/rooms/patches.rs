//! The connected patches of floor in one chunk of one storey.

use crate::catalog::Role;
use crate::grid::{CHUNK_AREA, Cell, ChunkPos, Edge, Rect, Side};
use crate::level::{Part, PieceId, View};

const NO_FLOOR: u16 = u16::MAX;

pub(super) struct ChunkPatches {
    pub position: ChunkPos,
    pub patches: Vec<Patch>,
    /// The stairs and spawn points with a part in the chunk.
    pub landmarks: Vec<PieceId>,
    labels: Box<[u16; CHUNK_AREA]>,
}

pub(super) struct Patch {
    pub first: Cell,
    pub bounds: Rect,
    pub size: usize,
    pub walls: usize,
    pub gaps: Vec<(Cell, Side)>,
    pub doors: Vec<(Cell, Side)>,
    /// Floor cells of other chunks that it runs on into, grouped by chunk.
    pub continues_at: Vec<Cell>,
}

/// The floors, walls and doors of a chunk and the cells around it, read once.
struct Survey {
    around: Rect,
    cells: Vec<Contents>,
}

/// An edge belongs to the cell at its start, and is listed by axis.
#[derive(Clone, Copy, Default)]
struct Contents {
    floor: bool,
    wall: [bool; 2],
    door: [bool; 2],
}

impl Survey {
    fn take(view: View, chunk: ChunkPos, storey: i16, landmarks: &mut Vec<PieceId>) -> Self {
        let around = chunk.rect().grown(1);
        let mut cells = vec![Contents::default(); (around.size().x * around.size().z) as usize];
        for (other, share) in ChunkPos::split(around) {
            view.each_claim_in(share, storey, |cell, part, piece| {
                let contents = &mut cells[index_in(around, cell)];
                match (part, view.placed(piece).def.spec.role) {
                    (Part::Opening, _) | (Part::Cell, Some(Role::Floor)) => contents.floor = true,
                    (Part::Edge(axis), Some(Role::Wall)) => contents.wall[axis as usize] = true,
                    (Part::Edge(axis), Some(Role::Door)) => contents.door[axis as usize] = true,
                    (_, Some(Role::Stairs | Role::Spawn)) if other == chunk => landmarks.push(piece.id),
                    _ => {}
                }
            });
        }
        Self { around, cells }
    }

    fn at(&self, cell: Cell) -> Contents {
        self.cells[index_in(self.around, cell)]
    }
}

/// Row by row.
pub(super) fn index_in(rect: Rect, cell: Cell) -> usize {
    ((cell.z - rect.min.z) * rect.size().x + cell.x - rect.min.x) as usize
}

pub(super) fn has_role_on(view: View, edge: Edge, storey: i16, role: Role) -> bool {
    view.on_edge(edge, storey).any(|piece| piece.def.has_role(role))
}

impl ChunkPatches {
    pub fn find(view: View, position: ChunkPos, storey: i16) -> Self {
        let mut found = Self { position, patches: vec![], landmarks: vec![], labels: Box::new([NO_FLOOR; CHUNK_AREA]) };
        if !view.storeys(position).contains(&storey) {
            return found;
        }
        let survey = Survey::take(view, position, storey, &mut found.landmarks);
        found.landmarks.sort_unstable();
        found.landmarks.dedup();
        for cell in position.rect().cells() {
            if found.label_at(cell).is_none() && survey.at(cell).floor {
                found.flood(&survey, cell);
            }
        }
        found
    }

    fn flood(&mut self, survey: &Survey, first: Cell) {
        let label = self.patches.len() as u16;
        let bounds = Rect::of(first);
        let mut patch = Patch { first, bounds, size: 0, walls: 0, gaps: vec![], doors: vec![], continues_at: vec![] };
        self.labels[ChunkPos::index_of(first)] = label;
        let mut waiting = vec![first];
        while let Some(cell) = waiting.pop() {
            patch.size += 1;
            patch.bounds = patch.bounds.union(Rect::of(cell));
            for side in Side::ALL {
                let (next, edge) = (cell.step(side), Edge::of(cell, side));
                let is_door = survey.at(edge.start).door[edge.axis as usize];
                if is_door || survey.at(edge.start).wall[edge.axis as usize] {
                    patch.walls += 1;
                    patch.doors.extend(is_door.then_some((cell, side)));
                } else if self.label_at(next) == Some(label) {
                    continue;
                } else if !survey.at(next).floor {
                    patch.gaps.push((cell, side));
                } else if ChunkPos::of(next) == self.position {
                    self.labels[ChunkPos::index_of(next)] = label;
                    waiting.push(next);
                } else {
                    patch.continues_at.push(next);
                }
            }
        }
        patch.continues_at.sort_unstable_by_key(|&cell| ChunkPos::of(cell));
        self.patches.push(patch);
    }

    pub fn label_at(&self, cell: Cell) -> Option<u16> {
        Some(self.labels[ChunkPos::index_of(cell)])
            .filter(|&label| label != NO_FLOOR && ChunkPos::of(cell) == self.position)
    }

    pub fn cells_of(&self, label: u16) -> impl Iterator<Item = Cell> + '_ {
        self.patches[usize::from(label)].bounds.cells().filter(move |&cell| self.label_at(cell) == Some(label))
    }
}

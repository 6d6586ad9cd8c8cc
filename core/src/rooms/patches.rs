//! The connected patches of floor in one chunk of one storey.

use crate::catalog::Role;
use crate::grid::{CHUNK_AREA, Cell, ChunkPos, Edge, Rect, Side};
use crate::level::{Part, PieceId, View};

const NO_FLOOR: u16 = u16::MAX;

pub(super) struct ChunkPatches {
    pub position: ChunkPos,
    pub patches: Vec<Patch>,
    /// The chunk's stairs and spawn points.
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

fn is_floor(view: View, cell: Cell, storey: i16) -> bool {
    view.claims_on(cell, storey).any(|(part, piece)| match part {
        Part::Cell => view.placed(piece).def.has_role(Role::Floor),
        part => part == Part::Opening,
    })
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
        for cell in position.rect().cells() {
            if found.label_at(cell).is_none() && is_floor(view, cell, storey) {
                found.flood(view, cell, storey);
            }
        }
        let pieces = view.level().pieces_of_chunk(position, storey);
        let landmarks = pieces.filter(|piece| matches!(piece.def.spec.role, Some(Role::Stairs | Role::Spawn)));
        found.landmarks = landmarks.map(|piece| piece.id).collect();
        found
    }

    fn flood(&mut self, view: View, first: Cell, storey: i16) {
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
                let is_door = has_role_on(view, edge, storey, Role::Door);
                if is_door || has_role_on(view, edge, storey, Role::Wall) {
                    patch.walls += 1;
                    patch.doors.extend(is_door.then_some((cell, side)));
                } else if self.label_at(next) == Some(label) {
                    continue;
                } else if !is_floor(view, next, storey) {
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

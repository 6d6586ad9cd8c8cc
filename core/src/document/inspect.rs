//! What there is to know about a cell or a piece.

use serde::Serialize;
use ustr::Ustr;

use super::Document;
use crate::grid::{Cell, MountKind, Side, Slot};
use crate::level::{PieceId, Placed};
use crate::terrain::topmost_terrain;

/// The answer to an `Info` command.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CellInfo {
    pub terrain: Option<Ustr>,
    pub pieces: Vec<PieceInfo>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PieceInfo {
    pub id: PieceId,
    pub name: Option<String>,
    pub piece: Ustr,
    pub slot: Slot,
}

/// How a piece stands among the others. Each list is in order of id.
pub struct Relations<'a> {
    pub neighbours: Vec<Placed<'a>>,
    pub held_up_by: Vec<Placed<'a>>,
    pub holds_up: Vec<Placed<'a>>,
}

fn distinct<'a>(pieces: impl IntoIterator<Item = Placed<'a>>) -> Vec<Placed<'a>> {
    let mut pieces: Vec<_> = pieces.into_iter().collect();
    pieces.sort_unstable_by_key(|piece| piece.id);
    pieces.dedup_by_key(|piece| piece.id);
    pieces
}

impl Document {
    /// The terrain of a cell, and the pieces in it or on its border.
    pub fn cell_info(&self, cell: Cell, storey: i16) -> CellInfo {
        if !cell.is_in_range() {
            return CellInfo { terrain: None, pieces: Vec::new() };
        }
        let info = |piece: Placed| PieceInfo {
            id: piece.id,
            name: piece.name().map(str::to_owned),
            piece: piece.piece.def,
            slot: piece.slot,
        };
        let pieces = distinct(self.view().touching(cell, storey)).into_iter().map(info).collect();
        CellInfo { terrain: topmost_terrain(self.view(), cell), pieces }
    }

    pub fn relations<'a>(&'a self, piece: Placed<'a>) -> Relations<'a> {
        let (judge, covered) = (self.context().judge(), piece.covered());
        let beside = covered
            .iter()
            .filter(|_| piece.def.kind == MountKind::Cell)
            .flat_map(|cell| Side::ALL.map(|side| cell.step(side)));
        let beside = beside.flat_map(|cell| judge.view.in_cell(cell, piece.storey));
        let neighbours = covered.iter().flat_map(|&cell| judge.view.touching(cell, piece.storey)).chain(beside);
        Relations {
            neighbours: distinct(neighbours.filter(|other| other.id != piece.id)),
            held_up_by: distinct(judge.holders(piece)),
            holds_up: judge.held_by(piece),
        }
    }
}

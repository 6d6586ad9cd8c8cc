//! Finding the pieces that a piece is attached to, for each mount.

use smallvec::SmallVec;

use super::sockets;
use crate::catalog::{CornerHosts, Mount};
use crate::grid::{Axis, Cell, Edge, Side};
use crate::level::{Part, Placed, View};

pub type Hosts<'a> = SmallVec<Placed<'a>, 2>;

pub struct NoHost<'a> {
    /// Something in a host's place that the piece does not accept.
    pub wrong: Option<Placed<'a>>,
    /// The cells that lack a host, where only some do.
    pub cells: Vec<Cell>,
}

/// The piece's hosts, whether or not it needs any. Where several kinds would do, the one that it stands on wins.
pub fn hosts_of<'a>(view: View<'a>, piece: Placed<'a>) -> Result<Hosts<'a>, NoHost<'a>> {
    let mut search = Search { view, piece, wrong: None, bare_cells: Vec::new() };
    let hosts = match &piece.def.spec.mount {
        Mount::Cell(mount) if mount.attach_all => search.for_each_cell(),
        Mount::Cell(_) => search.for_cells(&piece.covered()),
        Mount::Edge(_) => {
            let walls = piece.walls();
            search.for_walls(&walls[..1], [walls[0].start, walls[walls.len() - 1].end()])
        }
        Mount::Corner(_) if piece.def.is_junction() => {
            let walls = piece.walls();
            search.for_walls(&walls, walls.iter().flat_map(|arm| [arm.start, arm.end()]))
        }
        Mount::Corner(_) => search.for_post(),
        Mount::Face(_) => search.for_face(),
        Mount::Top(_) => {
            search.accepted(piece.slot.edge().into_iter().flat_map(|edge| view.on_edge(edge, piece.storey)))
        }
        Mount::Ridge(mount) => {
            let roofs = |edge: Edge| search.accepted(view.at(edge.start, piece.storey, Part::Top(edge.axis)));
            bridging(piece.anchor(), mount.within, roofs).unwrap_or_default()
        }
        Mount::Free(_) => search.accepted(sockets::joined_owner(view, piece)),
    };
    if hosts.is_empty() { Err(NoHost { wrong: search.wrong, cells: search.bare_cells }) } else { Ok(hosts) }
}

/// The pieces at both ends of a row or column of at most `within` cells that holds `cell`.
pub fn bridging<'a>(cell: Cell, within: i32, mut on_edge: impl FnMut(Edge) -> Hosts<'a>) -> Option<Hosts<'a>> {
    let mut nearest = |side: Side, limit: i32| {
        let found = (0..limit).map(|away| (away, on_edge(Edge::of(cell + side.offset().times(away), side))));
        found.into_iter().find(|(_, pieces)| !pieces.is_empty())
    };
    [Side::North, Side::West].into_iter().find_map(|side| {
        let (away, mut ends) = nearest(side, within)?;
        ends.extend(nearest(side.opposite(), within - away)?.1);
        Some(ends)
    })
}

struct Search<'a> {
    view: View<'a>,
    piece: Placed<'a>,
    wrong: Option<Placed<'a>>,
    bare_cells: Vec<Cell>,
}

impl<'a> Search<'a> {
    fn accepted(&mut self, candidates: impl IntoIterator<Item = Placed<'a>>) -> Hosts<'a> {
        let own = self.piece;
        self.accepted_if(candidates, |other| own.def.accepts(other.def))
    }

    fn accepted_if(
        &mut self,
        candidates: impl IntoIterator<Item = Placed<'a>>,
        suits: impl Fn(Placed) -> bool,
    ) -> Hosts<'a> {
        let mut hosts = Hosts::new();
        for other in candidates.into_iter().filter(|other| other.id != self.piece.id) {
            if suits(other) {
                hosts.push(other);
            } else if self.wrong.is_none_or(|wrong| other.id < wrong.id) {
                self.wrong = Some(other);
            }
        }
        hosts
    }

    fn for_cells(&mut self, cells: &[Cell]) -> Hosts<'a> {
        let (view, storey) = (self.view, self.piece.storey);
        let under = self.accepted(cells.iter().flat_map(|&cell| view.in_cell(cell, storey)));
        if !under.is_empty() {
            return under;
        }
        let beside = cells.iter().flat_map(|cell| Side::ALL.map(|side| cell.step(side)));
        self.accepted(beside.flat_map(|cell| view.in_cell(cell, storey)))
    }

    fn for_each_cell(&mut self) -> Hosts<'a> {
        let mut all = Hosts::new();
        for cell in self.piece.covered() {
            let hosts = self.for_cells(&[cell]);
            if hosts.is_empty() {
                self.bare_cells.push(cell);
            }
            all.extend(hosts);
        }
        if self.bare_cells.is_empty() { all } else { Hosts::new() }
    }

    fn for_walls(&mut self, first: &[Edge], ends: impl IntoIterator<Item = Cell>) -> Hosts<'a> {
        let (view, storey) = (self.view, self.piece.storey);
        let sides = first.iter().flat_map(|edge| edge.sides());
        let mut hosts = self.accepted(sides.flat_map(|(cell, _)| view.in_cell(cell, storey)));
        if hosts.is_empty() {
            let touching = ends.into_iter().flat_map(|end| Side::ALL.map(|direction| Edge::leaving(end, direction)));
            hosts = self.accepted(touching.flat_map(|edge| view.on_edge(edge, storey)));
        }
        if hosts.is_empty() {
            hosts = self.accepted(first.iter().flat_map(|&edge| view.on_edge(edge, storey - 1)));
        }
        hosts
    }

    fn for_post(&mut self) -> Hosts<'a> {
        let (view, piece) = (self.view, self.piece);
        let [mut along_x, along_z] = Axis::ALL.map(|axis| {
            let leaving = Edge { start: piece.anchor(), axis };
            self.accepted([leaving, leaving.shifted(-1)].into_iter().flat_map(|edge| view.on_edge(edge, piece.storey)))
        });
        if piece.def.corner_hosts != CornerHosts::AnyOne && (along_x.is_empty() || along_z.is_empty()) {
            return Hosts::new();
        }
        along_x.extend(along_z);
        along_x
    }

    fn for_face(&mut self) -> Hosts<'a> {
        let (view, piece, cell) = (self.view, self.piece, self.piece.anchor());
        let Some(side) = piece.slot.side() else { return Hosts::new() };
        let offers = |other: Placed| other.def.spec.faces && piece.def.accepts(other.def);
        let walls = self.accepted_if(view.on_edge(Edge::of(cell, side), piece.storey), offers);
        if !walls.is_empty() {
            return walls;
        }
        // A floor across the edge is no likely host, so it is not worth naming as the wrong one.
        let across = view.in_cell(cell.step(side), piece.storey).filter(|other| {
            !other.covers(cell) && !other.def.is_junction() && (other.def.is_object || other.def.spec.faces)
        });
        let wrong_wall = self.wrong.take();
        let hosts = self.accepted_if(across, offers);
        self.wrong = wrong_wall.or(self.wrong);
        hosts
    }
}

//! Cutting unit edges into junctions, walls and fillers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::site::{encloses, floor_in};
use super::style::{Parts, StylePart};
use super::work::placing;
use crate::catalog::Def;
use crate::grid::{Cell, Edge, MountKind, Side, Slot, Turn};
use crate::level::{Part, PieceId, Placed, View};
use crate::plan::Place;
use crate::rules::{Code, Refusal};

pub(super) struct Walling<'a> {
    view: View<'a>,
    parts: &'a Parts,
    lengths: Vec<Arc<Def>>,
    storey: i16,
    /// The edges that need a piece, with their host sides.
    bare: BTreeMap<Edge, Side>,
    /// Those that a new junction or door has.
    joined: BTreeSet<Edge>,
    /// The slots of the new junctions.
    anchors: BTreeSet<Cell>,
    dropped: BTreeSet<Edge>,
    pub taken: Vec<PieceId>,
}

impl<'a> Walling<'a> {
    pub fn new(view: View<'a>, parts: &'a Parts, storey: i16) -> Self {
        let (bare, joined, anchors, dropped, taken) = Default::default();
        Self { view, parts, lengths: parts.walls(view), storey, bare, joined, anchors, dropped, taken }
    }

    /// Leaves no wall or door on an edge. The rest of a longer piece is built again.
    pub fn open(&mut self, edge: Edge) {
        self.dropped.insert(edge);
        self.bare.remove(&edge);
        if let Some(piece) = self.standing(edge).filter(encloses) {
            self.take(piece);
        }
    }

    /// Clears an edge for a piece that the caller places, and counts it as walled.
    pub fn reserve(&mut self, edge: Edge) {
        self.open(edge);
        self.joined.insert(edge);
    }

    /// Asks for a wall on a side of a cell, unless something stands there.
    pub fn close(&mut self, cell: Cell, side: Side) {
        if self.standing(Edge::of(cell, side)).is_none() {
            self.bare.insert(Edge::of(cell, side), side);
        }
    }

    /// The pieces to place, and the refusal of a stretch that nothing fits.
    pub fn cut(&mut self) -> (Vec<Place>, Option<Refusal>) {
        let corners: BTreeSet<Cell> =
            self.bare.keys().chain(&self.dropped).flat_map(|edge| [edge.start, edge.end()]).collect();
        let (mut places, mut posts) = (Vec::new(), Vec::new());
        for corner in corners {
            let mut arms: Vec<Edge> = Side::ALL.map(|way| Edge::leaving(corner, way)).into();
            arms.retain(|&edge| self.is_walled(edge));
            if arms.iter().all(|arm| arm.axis == arms[0].axis) {
                // A post goes with the corner that it marked.
                let posts = self.view.at(corner, self.storey, Part::Corner).filter(|it| !it.def.is_junction());
                let was_opened = Side::ALL.iter().any(|&way| self.dropped.contains(&Edge::leaving(corner, way)));
                self.taken.extend(posts.filter(|post| was_opened && post.def.needs_host).map(|post| post.id));
                continue;
            }
            let has_post = self.view.at(corner, self.storey, Part::Corner).any(|it| !self.taken.contains(&it.id));
            let post = self.parts.get(StylePart::Post).filter(|_| arms.len() == 2);
            let is_cramped = post.is_some() && !Side::ALL.into_iter().all(|way| self.leaves_a_doorway(corner, way));
            match (if is_cramped { None } else { self.junction(corner, &arms) }, post) {
                (Some(place), _) => places.push(place),
                (None, Some(post)) if !has_post => {
                    posts.push(placing(post, Slot::Corner(corner.x, corner.z), self.storey, Turn::NONE));
                }
                _ => {}
            }
        }
        let unfilled = self.straights(&mut places);
        places.extend(posts);
        (places, unfilled)
    }

    fn standing(&self, edge: Edge) -> Option<Placed<'a>> {
        let pieces = self.view.on_edge(edge, self.storey).filter(|piece| !self.taken.contains(&piece.id));
        pieces.min_by_key(|piece| (piece.lift.abs(), piece.id))
    }

    fn is_walled(&self, edge: Edge) -> bool {
        self.bare.contains_key(&edge)
            || self.joined.contains(&edge)
            || self.standing(edge).is_some_and(|it| encloses(&it))
    }

    /// Whether the wall that leaves a corner, if there is one, is long enough for a door between two junctions.
    fn leaves_a_doorway(&self, corner: Cell, way: Side) -> bool {
        let runs_on = |along: i32| {
            let at = corner + way.offset().times(along);
            let ways = [way, way.turned(Turn::QUARTER), way.turned(Turn::QUARTER).opposite()];
            ways.map(|way| self.is_walled(Edge::leaving(at, way))) == [true, false, false]
        };
        !self.is_walled(Edge::leaving(corner, way)) || runs_on(1) && runs_on(2)
    }

    fn take(&mut self, piece: Placed) {
        self.taken.push(piece.id);
        for edge in piece.walls().into_iter().filter(|edge| !self.dropped.contains(edge)) {
            self.bare.insert(edge, self.host_side(piece, edge));
        }
    }

    fn host_side(&self, piece: Placed, edge: Edge) -> Side {
        let side_where = |test: &dyn Fn(Cell) -> bool| edge.sides().into_iter().find(|&(cell, _)| test(cell));
        let inside = side_where(&|cell| piece.covers(cell))
            .or_else(|| side_where(&|cell| floor_in(self.view, cell, self.storey).is_some()));
        piece.slot.side().or(inside.map(|(_, side)| side)).unwrap_or(edge.axis.low_side())
    }

    /// Whether a piece is the style's own and holds nothing of the designer's, so that it may be cut again.
    fn is_plain(&self, piece: Placed) -> bool {
        let junctions = [StylePart::Corner, StylePart::Tee].into_iter().filter_map(|part| self.parts.get(part));
        !piece.has_details()
            && piece.lift == 0
            && self.lengths.iter().chain(junctions).any(|def| def.id == piece.def.id)
    }

    fn junction(&mut self, corner: Cell, arms: &[Edge]) -> Option<Place> {
        let lined = self.parts.get(StylePart::Corner).filter(|def| def.kind == MountKind::Cell);
        let def = self.parts.get([StylePart::Corner, StylePart::Tee, StylePart::Crossing][arms.len() - 2]).or(lined)?;
        let is_cell = def.kind == MountKind::Cell;
        let anchors = corner.around_corner().cells().filter(|&cell| is_cell || cell == corner);
        let edges = |anchor: Cell, turn: Turn| {
            def.layout(turn, false).walls.iter().map(move |wall| Edge { start: wall.start + anchor, ..*wall })
        };
        let is_free = |edge: Edge, anchor: Cell| {
            let plain = || self.standing(edge).filter(|&piece| self.is_plain(piece));
            // Another corner's junction keeps its arm.
            let recut = || plain().filter(|piece| !piece.def.is_junction() || !is_cell && piece.anchor() == corner);
            let host = self.bare.get(&edge).copied().or_else(|| Some(self.host_side(recut()?, edge)));
            arms.contains(&edge) && host.is_some_and(|side| !is_cell || edge.host(side) == anchor)
        };
        let has_room = |anchor: Cell| {
            let part = if is_cell { Part::Cell } else { Part::Corner };
            let mut there = self.view.at(anchor, self.storey, part).filter(|it| !self.taken.contains(&it.id));
            !self.anchors.contains(&anchor)
                && !there.any(|other| other.def.competes_with(def) && (is_cell || !self.is_plain(other)))
        };
        let (anchor, turn) = anchors
            .flat_map(|anchor| Turn::ALL.map(|turn| (anchor, turn)))
            .find(|&(anchor, turn)| edges(anchor, turn).all(|edge| is_free(edge, anchor)) && has_room(anchor))?;
        for edge in edges(anchor, turn) {
            if let Some(piece) = self.standing(edge) {
                self.take(piece);
            }
        }
        for edge in edges(anchor, turn) {
            self.bare.remove(&edge);
            self.joined.insert(edge);
        }
        self.anchors.insert(anchor);
        Some(placing(def, Slot::at(def.kind, anchor, Side::North, self.view.grid()), self.storey, turn))
    }

    fn straights(&self, places: &mut Vec<Place>) -> Option<Refusal> {
        let (mut done, mut unfilled) = (BTreeSet::new(), Vec::new());
        for (&first, &side) in &self.bare {
            if done.contains(&first) {
                continue;
            }
            let runs_on = |along: i32| {
                let edge = first.shifted(along);
                let across = Edge { axis: edge.axis.other(), ..edge };
                self.bare.get(&edge) == Some(&side) && !self.is_walled(across) && !self.is_walled(across.shifted(-1))
            };
            let cell = first.host(side);
            match self.lengths.iter().find(|def| (1..def.spec.mount.span()).all(runs_on)) {
                Some(def) => {
                    done.extend((0..def.spec.mount.span()).map(|along| first.shifted(along)));
                    places.push(placing(def, Slot::Edge(cell.x, cell.z, side), self.storey, Turn::NONE));
                }
                None => unfilled.push(cell),
            }
        }
        let message = "No wall of the style is short enough to close this; choose a short wall, or another size";
        let refusal = Refusal { storey: self.storey, ..Refusal::saying(Code::TooShort, message) };
        (!unfilled.is_empty()).then(|| refusal.at_cells(unfilled))
    }
}

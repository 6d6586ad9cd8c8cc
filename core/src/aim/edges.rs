//! Aiming at edges, tops and faces. Each nearby run of edges is scored, and the lowest score wins.

use glam::{Vec2, Vec3Swizzles};

use super::{Aimer, STICKINESS, Surface};
use crate::catalog::Role;
use crate::grid::{Axis, Cell, Edge, MountKind, Side, Slot};
use crate::level::{Part, Placed, View};
use crate::ray::Ray;

/// Scores are in cells of distance from the cursor.
const CONTINUES_RUN: f32 = 0.15;
const TOUCHES_A_WALL: f32 = 0.05;
const PARTLY_TAKEN: f32 = 0.3;
const NO_WALL_UNDER_IT: f32 = 0.6;

fn distance_to_run(point: Vec2, first: Edge, length: i32) -> f32 {
    let (start, end) = (first.start.corner(), first.shifted(length).start.corner());
    // A little for being off the middle, so that of two overlapping runs the better centred wins.
    point.distance(point.clamp(start, end)) + 0.1 * point.distance(start.midpoint(end))
}

/// The unit edge of a wall that is nearest to a point.
fn nearest_wall_edge(wall: Placed, point: Vec2) -> Option<Edge> {
    wall.walls().into_iter().min_by(|&a, &b| distance_to_run(point, a, 1).total_cmp(&distance_to_run(point, b, 1)))
}

/// The side on which the cell that holds `point` has `edge`.
fn side_seen_from(edge: Edge, point: Vec2) -> Side {
    let low = edge.axis.low_side();
    if (point - edge.middle()).dot(low.offset().corner()) <= 0.0 { low } else { low.opposite() }
}

/// Pieces in one slot come in no fixed order, so the lowest id decides.
fn side_among<'a>(pieces: impl Iterator<Item = Placed<'a>>) -> Option<Side> {
    pieces.filter_map(|piece| Some((piece.id, piece.slot.side()?))).min_by_key(|&(id, _)| id).map(|(_, side)| side)
}

pub(super) fn aim_run(aimer: &Aimer, view: View, piece: Placed, surface: Surface) -> Slot {
    let (point, length, storey) = (view.grid().to_cells(surface.point), piece.def.spec.mount.span(), piece.storey);
    let is_top = piece.def.kind == MountKind::Top;
    let peers = |edge: Edge| {
        let part = if is_top { Part::Top(edge.axis) } else { Part::Edge(edge.axis) };
        view.at(edge.start, storey, part).filter(|other| other.id != piece.id)
    };
    let is_kin = |other: &Placed| other.def.family == piece.def.family;
    let last = aimer.last.filter(|last| last.kind() == piece.def.kind);
    let score = |first: Edge| {
        let (before, after) = (first.shifted(-1), first.shifted(length));
        let touching =
            [first.start, after.start].into_iter().flat_map(|end| Side::ALL.map(|way| Edge::leaving(end, way)));
        let adjustments = [
            (last.and_then(Slot::edge) == Some(first), -STICKINESS * 2.0),
            (peers(before).chain(peers(after)).any(|other| is_kin(&other)), -CONTINUES_RUN),
            (length > 1 && touching.flat_map(peers).next().is_some(), -TOUCHES_A_WALL),
            (length > 1 && (0..length).any(|along| peers(first.shifted(along)).next().is_some()), PARTLY_TAKEN),
            (is_top && view.on_edge(first, storey).next().is_none(), NO_WALL_UNDER_IT),
        ];
        distance_to_run(point, first, length)
            + adjustments.iter().filter(|(applies, _)| *applies).map(|(_, by)| by).sum::<f32>()
    };

    let wall = surface.piece.filter(|wall| wall.storey == storey);
    let aimed_edge = wall
        .and_then(|wall| nearest_wall_edge(wall, point))
        .filter(|edge| aimer.axis_lock.is_none_or(|axis| axis == edge.axis));
    let nearby = Side::ALL
        .map(|side| Edge::of(Cell::containing(point), side))
        .into_iter()
        .filter(|edge| aimed_edge.is_none() && aimer.axis_lock.is_none_or(|axis| axis == edge.axis));
    let runs = aimed_edge.into_iter().chain(nearby).flat_map(|edge| (0..length).map(move |back| edge.shifted(-back)));
    let held = last
        .and_then(Slot::edge)
        .filter(|&last| aimed_edge.is_none() || view.on_edge(last, storey).next().is_some())
        .filter(|last| aimer.axis_lock.is_none_or(|axis| axis == last.axis));
    let best = runs.chain(held).map(|first| (score(first), first)).min_by(|a, b| a.0.total_cmp(&b.0));
    let first = best.map_or(Edge { start: Cell::containing(point), axis: Axis::X }, |(_, first)| first);

    let is_floored = |cell| {
        view.in_cell(cell, storey).any(|other| {
            other.def.has_role(Role::Floor) || (!piece.def.spec.snaps_with.is_empty() && piece.def.accepts(other.def))
        })
    };
    let floored = match first.sides().map(|(cell, side)| is_floored(cell).then_some(side)) {
        [Some(side), None] | [None, Some(side)] => Some(side),
        _ => None,
    };
    let of_run = || {
        let is_in_line = |other: &Placed| other.slot.side().is_some_and(|side| side.axis() == first.axis);
        [-1, length]
            .into_iter()
            .find_map(|along| side_among(peers(first.shifted(along)).filter(is_kin).filter(is_in_line)))
    };
    let of_wall = || side_among(view.on_edge(first, storey).filter(|_| is_top));
    let is_on_the_line = (point - first.middle()).dot(first.axis.other().step().corner()).abs() <= STICKINESS * 2.0;
    let as_before = last.filter(|last| is_on_the_line && last.edge() == Some(first)).and_then(Slot::side);
    let side = floored.or_else(of_run).or_else(of_wall).or(as_before).unwrap_or(side_seen_from(first, point));
    Slot::at(piece.def.kind, first.host(side), side, view.grid())
}

pub(super) fn aim_face(aimer: &Aimer, view: View, ray: Ray, piece: Placed, surface: Surface) -> (Cell, Side) {
    let point = view.grid().to_cells(surface.point);
    let provider = surface.piece.filter(|other| other.storey == piece.storey);
    let last = aimer.last.filter(|last| last.kind() == MountKind::Face);
    if let Some(edge) = provider.and_then(|wall| nearest_wall_edge(wall, point)) {
        let held = last.and_then(Slot::edge).filter(|&last| view.on_edge(last, piece.storey).next().is_some());
        let edge = held
            .filter(|&held| distance_to_run(point, held, 1) <= distance_to_run(point, edge, 1) + STICKINESS)
            .unwrap_or(edge);
        // The side that the camera sees, which bumps in the model do not change.
        let side = side_seen_from(edge, edge.middle() - ray.direction.xz());
        return (edge.host(side), side);
    }
    if let Some(block) = provider.filter(|block| block.def.kind == MountKind::Cell && surface.normal.y.abs() < 0.7) {
        let outward = Side::toward(surface.normal.xz());
        let outside = block.layout().footprint.border(outward).map(|cell| (cell + block.anchor()).step(outward));
        let distance = |cell: &Cell| {
            let is_held = last == Some(Slot::Face(cell.x, cell.z, outward.opposite()));
            cell.centre().distance(point) - if is_held { STICKINESS } else { 0.0 }
        };
        if let Some(cell) = outside.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            return (cell, outward.opposite());
        }
    }
    let cell = super::steady_cell(point, last.map(|last| last.cell(view.grid())));
    let score = |side: Side| {
        let edge = Edge::of(cell, side);
        let bare = if view.on_edge(edge, piece.storey).next().is_none() { NO_WALL_UNDER_IT } else { 0.0 };
        let held = if last == Some(Slot::Face(cell.x, cell.z, side)) { STICKINESS * 2.0 } else { 0.0 };
        distance_to_run(point, edge, 1) + bare - held
    };
    (cell, Side::ALL.into_iter().min_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or(Side::North))
}

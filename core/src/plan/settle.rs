//! Settling how high a grid piece stands: its datum, and its lift in a roof course.

use crate::catalog::{CellMount, Def, Role};
use crate::grid::{Cell, MountKind, Side, Slot};
use crate::level::{Part, Placed, View};
use crate::rules::Judge;
use crate::terrain::{CORNERS, corner_heights};

/// The datum that a piece takes where it is. With nothing to stand on, it keeps `previous`, or takes the ground's.
#[inline(always)]
pub(super) fn datum<'a>(judge: Judge<'a>, piece: Placed<'a>, previous: Option<f32>) -> f32 {
    if piece.def.kind == MountKind::Free || judge.view.own_grid(&piece).is_some() {
        return 0.0;
    }
    let datum = datum_from_pieces(judge, piece).or(previous).unwrap_or_else(|| {
        ground_datum(judge.view, piece) - if piece.storey < 0 { cellar_drop(piece.def) } else { 0.0 }
    });
    // Sums of surfaces would otherwise be saved with their rounding errors.
    if datum == 0.0 { 0.0 } else { (datum * 1e4).round() / 1e4 + 0.0 }
}

#[inline(always)]
pub(super) fn datum_from_pieces<'a>(judge: Judge<'a>, piece: Placed<'a>) -> Option<f32> {
    let (view, storey, covered) = (judge.view, piece.storey, piece.covered());
    let is_other = |other: &Placed| other.id != piece.id;
    let highest = |pieces: &mut dyn Iterator<Item = Placed<'a>>| {
        let stands_on = |other: Placed| {
            let is_under = if piece.def.kind == MountKind::Cell {
                covered.iter().any(|&cell| other.covers(cell))
            } else {
                piece.def.kind != MountKind::Face
            };
            is_under && other.storey == storey && other.def.kind == MountKind::Cell
        };
        pieces.map(|other| other.datum + if stands_on(other) { other.def.spec.surface } else { 0.0 }).reduce(f32::max)
    };
    // A floor or foundation under the piece carries it, whether or not a rule asks for one.
    let carries = |other: &Placed| is_platform(other) && is_other(other) && other.def.stacking() < piece.def.stacking();
    let mut holders = judge.footing(piece);
    if !piece.def.kind.has_side() || piece.def.kind == MountKind::Edge {
        for &cell in &covered {
            for under in view.in_cell(cell, storey) {
                if carries(&under) {
                    holders.push(under);
                }
            }
        }
    }
    (!holders.is_empty())
        .then(|| highest(&mut holders.iter().copied()))
        .flatten()
        .or_else(|| piece.def.has_role(Role::Floor).then(|| datum_of_floor_beside(view, piece, &covered))?)
        .or_else(|| top_of_floor_around_stairwell(view, piece, &covered))
        .or_else(|| {
            // An upper storey or cellar shares the datum of the building that it is part of.
            let (toward_ground, around) = (storey - storey.signum(), piece.extent());
            let nearest = around.intersections().cells().filter(|_| storey != 0);
            let pieces = nearest.flat_map(|cell| view.claims_on(cell, toward_ground)).map(|(_, other)| other);
            let pieces = pieces.map(|other| view.placed(other)).filter(|it| is_other(it) && it.slot.point().is_none());
            if storey < 0 {
                return pieces.map(|other| other.datum).reduce(f32::min).map(|above| above - cellar_drop(piece.def));
            }
            // A floor gives the datum that its walls have, so the middle of a room agrees with its sides.
            pieces
                .map(|other| other.datum + if is_platform(&other) { other.def.spec.surface } else { 0.0 })
                .reduce(f32::max)
        })
}

/// How much lower a cellar's floor lies, so that the walls on it end under the floor above and not in it.
pub(super) fn cellar_drop(def: &Def) -> f32 {
    if def.has_role(Role::Floor) { def.spec.surface } else { 0.0 }
}

#[inline(always)]
fn datum_of_floor_beside(view: View, piece: Placed, covered: &[Cell]) -> Option<f32> {
    let mut highest: Option<f32> = None;
    for &cell in covered {
        view.each_claim_beside(
            cell,
            piece.storey,
            #[inline(always)]
            |part, other| {
                // Most neighbours share a datum or a definition, so this spares looking their definitions up.
                let is_higher = part == Part::Cell && highest.is_none_or(|datum| other.datum > datum);
                let is_floor = || other.def == piece.piece.def || view.placed(other).def.has_role(Role::Floor);
                if is_higher && other.id != piece.id && is_floor() {
                    highest = Some(other.datum);
                }
            },
        );
    }
    highest
}

/// A roof over a stairwell lies level with the rest, which stands on the floor.
fn top_of_floor_around_stairwell(view: View, piece: Placed, covered: &[Cell]) -> Option<f32> {
    roof_mount(piece.def)?;
    let is_open = |cell: &&Cell| view.at(**cell, piece.storey, Part::Opening).next().is_some();
    let around = covered.iter().filter(is_open).flat_map(|&cell| Side::ALL.map(|side| cell.step(side)));
    let floors = around.flat_map(|cell| view.in_cell(cell, piece.storey)).filter(is_platform);
    floors.map(|floor| floor.datum + floor.def.spec.surface).reduce(f32::max)
}

fn is_platform(piece: &Placed) -> bool {
    piece.def.kind == MountKind::Cell
        && (piece.def.has_role(Role::Floor) || (piece.def.spec.surface > 0.0 && !piece.def.is_object))
}

/// The highest ground corner under a piece, or 0.
pub(super) fn ground_datum(view: View, piece: Placed) -> f32 {
    let is_under = |corner: Cell| match piece.slot {
        Slot::Edge(..) => piece.span_edges().any(|edge| corner == edge.start || corner == edge.end()),
        Slot::Corner(..) => corner == piece.anchor(),
        _ => true,
    };
    let highest = |cells: &mut dyn Iterator<Item = Cell>| {
        let ground = cells.filter_map(|cell| Some((cell, corner_heights(view.ground(cell)?, view.grid()))));
        let corners = ground.flat_map(|(cell, heights)| CORNERS.map(|corner| cell + corner).into_iter().zip(heights));
        corners.filter(|&(corner, _)| is_under(corner)).map(|(_, height)| height).reduce(f32::max)
    };
    highest(&mut piece.covered().into_iter())
        .or_else(|| highest(&mut piece.span_edges().flat_map(|edge| edge.sides().map(|(cell, _)| cell))))
        .unwrap_or(0.0)
}

/// The lift that puts a cell piece on top of the roof course outside it, or in line with the one beside it.
#[inline(always)]
pub(super) fn course_lift(view: View, piece: Placed) -> i16 {
    roof_mount(piece.def).map_or(0, |mount| lift_in_roof(view, piece, mount))
}

#[inline(always)]
pub(super) fn roof_mount(def: &Def) -> Option<&CellMount> {
    def.cell_mount().filter(|mount| mount.rise > 0 || mount.layer == "roof")
}

fn lift_in_roof(view: View, piece: Placed, mount: &CellMount) -> i16 {
    let uphill = |piece: Placed| Side::North.turned(piece.turn());
    let courses = |side: Side| {
        let beside = piece.layout().footprint.border(side).map(move |cell| (cell + piece.anchor()).step(side));
        beside.flat_map(move |cell| view.in_cell(cell, piece.storey)).filter_map(move |other| {
            let rise = other.def.cell_mount().filter(|other| other.layer == mount.layer)?.rise;
            (other.id != piece.id).then_some((uphill(other), other.lift, rise))
        })
    };
    // A cap has no slope of its own, so any course that climbs toward it counts.
    let downhill = Side::ALL.into_iter().filter(|side| mount.rise == 0 || side.opposite() == uphill(piece));
    let below =
        downhill.flat_map(|side| courses(side).filter(move |&(climbs, _, rise)| rise > 0 && climbs == side.opposite()));
    below.map(|(_, lift, rise)| lift.saturating_add(rise).min(crate::level::MAX_LIFT)).max().unwrap_or_else(|| {
        let sideways = Side::ALL.into_iter().filter(|side| mount.rise == 0 || side.axis() != uphill(piece).axis());
        let in_line = sideways
            .flat_map(courses)
            .filter(|&(climbs, _, rise)| if mount.rise == 0 { rise == 0 } else { rise > 0 && climbs == uphill(piece) });
        in_line.map(|(_, lift, _)| lift).max().unwrap_or(0)
    })
}

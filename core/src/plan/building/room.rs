//! A room over a rectangle, and a storey over a building: floor first, then the walls around it.

use std::sync::Arc;

use super::site::{Site, floor_in, is_opening, outline};
use super::style::{Parts, Scope, StylePart};
use super::walls::Walling;
use super::work::{Work, refuse};
use super::{AddStorey, Join, Room};
use crate::catalog::Def;
use crate::grid::{Cell, Edge, Rect, Shape, Side, Slot, Span, Turn};
use crate::level::{Draft, MAX_STOREY, Piece, Placed};
use crate::plan::place::Template;
use crate::plan::settle::cellar_drop;
use crate::plan::{Context, Started, Verdicts, refusal};
use crate::rules::{Code, Refusal};
use crate::terrain::corner_heights;

pub fn room(context: Context, room: &Room, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    (verdicts.verb, verdicts.subject) = (("Build", "placed"), "Room".into());
    let (rect, storey, rooms) =
        (Rect::between(room.from, room.to), checked_storey(room.storey)?, context.judge().rooms);
    let span = Span { shape: Shape::Rect, from: rect.min, via: &[], to: rect.max };
    let (cells, parts) = (context.cells(span)?, room.style.parts(context, None, Scope::Rooms)?);
    parts.require(StylePart::Wall)?;
    let (view, merges) = (context.level.view(), room.join == Join::Merge);
    let mut walling = Walling::new(view, &parts, storey);
    if merges {
        let walls = view.within_where(rect, |_, piece| piece.storey == storey).into_iter().flat_map(|it| it.walls());
        walls.filter(|edge| edge.sides().iter().all(|&(cell, _)| rect.contains(cell))).for_each(|it| walling.open(it));
    }
    for (cell, side) in span.edges(None, 1) {
        let beyond = merges.then(|| rooms.area_at(cell.step(side), storey)).flatten();
        if beyond.is_some_and(|area| area.is_room() || area.is_almost_room()) {
            walling.open(Edge::of(cell, side));
        } else {
            walling.close(cell, side);
        }
    }
    let floors = floors(context, &parts, cells, move |cell| rect.contains(cell), storey, room.force);
    let walls = walls(&mut walling, room.force);
    let check = Work::take(context, &walling.taken, room.force, draft);
    let mut work = floors.then(walls).then(check);
    work.once(|_, _, verdicts| {
        if verdicts.accepted == 0 && verdicts.refused.is_empty() {
            refuse(Refusal::saying(Code::Occupied, "This room is built already"), verdicts);
        }
    });
    work.start()
}

pub fn add_storey(context: Context, command: &AddStorey, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    (verdicts.verb, verdicts.subject) = (("Add", "placed"), "Storey".into());
    let (view, force) = (context.level.view(), command.force);
    let site = Site::at(context, command.at, command.storey)?;
    let (storey, parts) =
        (checked_storey(site.storey + 1)?, command.style.parts(context, site.wall(view), Scope::Rooms)?);
    parts.require(StylePart::Wall)?;
    let roofing = site.roofing(view);
    let mut walling = Walling::new(view, &parts, storey);
    walling.taken.extend(roofing.iter().map(|piece| piece.id));
    outline(&site.cells).for_each(|(cell, side)| walling.close(cell, side));
    let walls = walls(&mut walling, force);
    let check = Work::take(context, &walling.taken, force, draft);
    let raised = roofing.iter().filter_map(|old| {
        let mut piece = old.piece.clone();
        piece.storey += 1;
        Some((old.slot, Template::like(view.catalog().piece(piece.def)?.clone(), piece, force)))
    });
    let mut roof = Work::default();
    roof.each(raised.collect(), |(slot, template), context, draft, verdicts| {
        template.place(context, slot, draft, verdicts);
    });
    let cells = site.cells.iter().copied().collect();
    let floors = floors(context, &parts, cells, move |cell| site.cells.contains(&cell), storey, force);
    floors.then(walls).then(roof).then(check).start()
}

fn checked_storey(storey: i16) -> Result<i16, Box<Refusal>> {
    let is_in_range = (-MAX_STOREY..=MAX_STOREY).contains(&storey);
    is_in_range.then_some(storey).ok_or_else(|| refusal(Code::BadValue, "A storey must be -1000 to 1000"))
}

fn walls(walling: &mut Walling, force: bool) -> Work {
    let ((places, mut unfilled), mut work) = (walling.cut(), Work::default());
    work.place_all(places, force);
    work.once(move |_, _, verdicts| unfilled.take().into_iter().for_each(|refusal| refuse(refusal, verdicts)));
    work
}

/// Lays the largest floor that fits on each of the cells that has none.
fn floors(
    context: Context,
    parts: &Parts,
    cells: Vec<Cell>,
    contains: impl Fn(Cell) -> bool + Send + 'static,
    storey: i16,
    force: bool,
) -> Work {
    // One floor serves the whole storey, since a mixture would not be level.
    let is_carried = |def: &&Arc<Def>| {
        cells.iter().all(|cell| {
            let piece = Piece::new(def.id, Slot::Cell(cell.x, cell.z), storey);
            let refusals = context.judge().refusals(Placed { piece: &piece, def, grid: context.level.grid() });
            refusals.iter().all(|refusal| !matches!(refusal.code(), Code::NoSpan | Code::NoSupport))
        })
    };
    let main =
        parts.get(StylePart::UpperFloor).filter(|_| storey > 0).filter(is_carried).or(parts.get(StylePart::Floor));
    let sizes: Vec<Arc<Def>> = main.into_iter().chain(parts.get(StylePart::SmallFloor)).cloned().collect();
    let drop = main.filter(|_| storey < 0).map_or(0.0, |def| cellar_drop(def));
    let (datum, mut work) = (datum(context, &cells, storey, drop), Work::default());
    work.each(cells, move |cell, context, draft, verdicts| {
        let view = draft.over(context.level);
        let is_bare =
            |cell| contains(cell) && floor_in(view, cell, storey).is_none() && !is_opening(view, cell, storey);
        if sizes.is_empty() || !is_bare(cell) {
            return;
        }
        let fits = |def: &&Arc<Def>| def.layout(Turn::NONE, false).footprint.cells.iter().all(|&at| is_bare(cell + at));
        let Some(def) = sizes.iter().find(fits) else {
            let message = "No floor of the style is small enough for this; choose a small floor, or another size";
            return refuse(Refusal { storey, ..Refusal::saying(Code::TooShort, message) }.at_cells([cell]), verdicts);
        };
        let piece = Piece::new(def.id, Slot::Cell(cell.x, cell.z), storey);
        let template = Template::like(def.clone(), piece.clone(), force).standing_at(datum);
        template.place_instead(context, piece, None, draft, verdicts);
    });
    work
}

/// Where the first floor stands if nothing holds it: level with a floor that the room adjoins, or else on the highest
/// ground under the room, less `drop`.
fn datum(context: Context, cells: &[Cell], storey: i16, drop: f32) -> Option<f32> {
    let view = context.level.view();
    let rim = Rect::around(cells.iter().copied())?;
    let rim = Span { shape: Shape::Rect, from: rim.min, via: &[], to: rim.max }.edges(None, 1);
    let beside = rim.iter().filter_map(|&(cell, side): &(Cell, Side)| floor_in(view, cell.step(side), storey));
    let ground = cells.iter().filter_map(|&cell| view.ground(cell)).flat_map(|it| corner_heights(it, view.grid()));
    beside.map(|floor| floor.datum).reduce(f32::max).or_else(|| Some(ground.reduce(f32::max)? - drop))
}

//! A roof on a building: a course piece for each cell of its shape, then its crests and gables.

use rustc_hash::FxHashSet;

use super::gables::Gables;
use super::profile::Profile;
use super::roof_shape::{RoofShape, WingEnd};
use super::site::Site;
use super::style::StylePart::{self, *};
use super::style::{Parts, Scope};
use super::work::{Work, placing};
use super::{Roof, RoofKind};
use crate::catalog::Def;
use crate::grid::{Cell, Edge, Grid, MountKind, Side, Slot, Turn};
use crate::level::{Draft, Placed};
use crate::plan::{Context, Place, Started, Verdicts};
use crate::rules::Refusal;

struct Roofer<'a> {
    site: &'a Site,
    parts: &'a Parts,
    grid: &'a Grid,
    kind: RoofKind,
    shape: RoofShape,
    /// In steps.
    rise: i16,
    /// The cell sides that are gable ends.
    verges: FxHashSet<(Cell, Side)>,
}

pub fn roof(context: Context, roof: &Roof, draft: &mut Draft, verdicts: &mut Verdicts) -> Started {
    (verdicts.verb, verdicts.subject) = (("Build", "placed"), "Roof".into());
    let (view, site) = (context.level.view(), Site::at(context, roof.at, roof.storey)?);
    let (parts, grid) = (roof.style.parts(context, site.wall(view), Scope::RoomsAndRoof)?, view.grid());
    let main = parts.require(if roof.kind == RoofKind::Flat { Flat } else { Slope })?;
    let places = if roof.kind == RoofKind::Flat {
        site.cells.iter().map(|&cell| course(&site, main, grid, cell, Turn::NONE)).collect()
    } else {
        let gabled = if roof.across { WingEnd::Long } else { WingEnd::Short };
        let shape = RoofShape::new(&site, (roof.kind == RoofKind::Gable).then_some(gabled));
        let verges = shape.gables.iter().flat_map(|&run| (0..run.length).map(move |at| (run.cell(at), run.side)));
        let (verges, rise) = (verges.collect(), main.cell_mount().map_or(0, |mount| mount.rise));
        let roofer = Roofer { site: &site, parts: &parts, grid, kind: roof.kind, shape, rise, verges };
        let mut places = site.cells.iter().map(|&cell| roofer.course(cell)).collect::<Result<Vec<_>, _>>()?;
        places.sort_by_key(|place| place.lift);
        places.extend(roofer.crests());
        let gables = Gables::new(view, &parts, main, site.storey + 1);
        roofer.shape.gables.iter().for_each(|&run| gables.close(run, &roofer.shape, &mut places));
        places
    };
    // Chimneys and dormers stay.
    let is_replaced = |piece: &Placed| {
        piece.def.kind != MountKind::Cell || piece.def.competes_with(main) || {
            parts.get(Slope).is_some_and(|slope| piece.def.competes_with(slope))
        }
    };
    let taken: Vec<_> = site.roofing(view).into_iter().filter(is_replaced).map(|piece| piece.id).collect();
    let (check, mut work) = (Work::take(context, &taken, roof.force, draft), Work::default());
    work.place_all(places, roof.force);
    work.then(check).start()
}

fn course(site: &Site, def: &Def, grid: &Grid, cell: Cell, turn: Turn) -> Place {
    let storey = site.storey + i16::from(!Profile { def, grid }.is_raised());
    placing(def, Slot::Cell(cell.x, cell.z), storey, turn)
}

/// The turn at which the most of four corners or sides, listed clockwise, are as wanted.
fn best_turn(modelled: [bool; 4], wanted: [bool; 4]) -> Turn {
    let misses = |turn: &Turn| (0..4).filter(|at| modelled[(at + turn.index()) % 4] != wanted[*at]).count();
    Turn::ALL.into_iter().min_by_key(misses).unwrap_or_default()
}

impl Roofer<'_> {
    fn first_of(&self, choices: &[StylePart]) -> Result<&Def, Box<Refusal>> {
        let found = choices.iter().find_map(|&part| self.parts.get(part));
        Ok(found.map_or_else(|| self.parts.require(choices[0]), Ok)?)
    }

    fn course(&self, cell: Cell) -> Result<Place, Box<Refusal>> {
        let count = |four: [bool; 4]| four.iter().filter(|&&is_so| is_so).count();
        let high = self.shape.high_corners(cell);
        let (def, turn) = match count(high) {
            0 => {
                let falls = self.shape.falls(self.site, cell);
                let caps = if self.kind == RoofKind::Hip { [HipCap, Cap] } else { [Cap, HipCap] };
                let def = match count(falls) {
                    4 => self.first_of(&[Peak, CapEnd, caps[0], caps[1], Flat])?,
                    2 if falls[0] == falls[2] => self.first_of(&[caps[0], caps[1], Flat])?,
                    3 if !self.cap_end_continues(caps[0]) => self.first_of(&[caps[0], CapEnd, caps[1], Flat])?,
                    2 | 3 => self.first_of(&[CapEnd, caps[0], caps[1], Flat])?,
                    _ => self.first_of(&[caps[0], caps[1], Flat])?,
                };
                (def, best_turn(Profile { def, grid: self.grid }.falls(), falls))
            }
            1 => (self.first_of(&[Hip])?, best_turn([true, false, false, false], high)),
            2 if high[0] != high[2] => {
                let turn = best_turn([true, true, false, false], high);
                let verge = [(Side::West, LeftVerge), (Side::East, RightVerge)]
                    .into_iter()
                    .find(|(side, _)| self.verges.contains(&(cell, side.turned(turn))));
                (self.first_of(&[verge.map_or(Slope, |(_, part)| part), Slope])?, turn)
            }
            _ => (self.first_of(&[Valley])?, best_turn([true, true, false, true], high)),
        };
        let lift = self.shape.course(cell).saturating_mul(self.rise);
        Ok(Place { lift: Some(lift), ..course(self.site, def, self.grid, cell, turn) })
    }

    /// A kit's cap end may be made for hip roofs only, and stand out of a gable roof's row of caps.
    fn cap_end_continues(&self, cap: StylePart) -> bool {
        let top = |part| Some(Profile { def: self.parts.get(part)?, grid: self.grid }.top(0.0, 0.0));
        let is_level = |(cap, end): (f32, f32)| (cap - end).abs() < self.grid.cell().min_element() * 0.05;
        self.kind == RoofKind::Hip || top(cap).zip(top(CapEnd)).is_some_and(is_level)
    }

    /// Along each level edge that two courses climb to.
    fn crests(&self) -> impl Iterator<Item = Place> + '_ {
        let sides = self.site.cells.iter().flat_map(|&cell| [(cell, Side::North), (cell, Side::West)]);
        sides.filter_map(|(cell, side)| {
            let (def, edge) = (self.parts.get(Crest)?, Edge::of(cell, side));
            let outside = self.shape.height(edge.start).min(self.shape.height(edge.end())) - 1;
            let climbs =
                |&(cell, _): &(Cell, Side)| self.site.cells.contains(&cell) && self.shape.course(cell) == outside;
            let at = course(self.site, self.parts.get(Slope)?, self.grid, cell, Turn::NONE);
            let (slot, lift) = (Slot::Edge(cell.x, cell.z, side), Some(outside.saturating_mul(self.rise)));
            edge.sides().iter().all(climbs).then(|| Place { lift, ..placing(def, slot, at.storey, Turn::NONE) })
        })
    }
}

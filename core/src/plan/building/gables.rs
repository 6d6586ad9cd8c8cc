//! Closing a roof's end: the widest whole gable at the top, rakes beside it, and panels under both.

use super::profile::Profile;
use super::roof_shape::{RoofShape, Run};
use super::style::{Parts, StylePart};
use super::work::placing;
use crate::catalog::Def;
use crate::grid::{Side, Slot, Turn};
use crate::level::{Piece, Placed, View};
use crate::plan::Place;

pub(super) struct Gables<'a> {
    parts: &'a Parts,
    slope: Profile<'a>,
    storey: i16,
    /// The style's gable, and the other widths of its family.
    whole: Vec<&'a Def>,
}

impl<'a> Gables<'a> {
    pub fn new(view: View<'a>, parts: &'a Parts, slope: &'a Def, storey: i16) -> Self {
        let slope = Profile { def: slope, grid: view.grid() };
        let whole = parts.get(StylePart::Gable).into_iter().flat_map(|gable| {
            let kin = view.catalog().pieces().iter().filter(move |def| {
                def.family == gable.family
                    && def.kind == gable.kind
                    && Profile { def, ..slope }.is_gable_for(slope.rise())
            });
            kin.chain([gable]).map(AsRef::as_ref)
        });
        Self { parts, slope, storey, whole: whole.collect() }
    }

    pub fn close(&self, run: Run, shape: &RoofShape, places: &mut Vec<Place>) {
        let height = |along: i32| shape.height(run.edge(along).start);
        let rise = self.slope.def.cell_mount().map_or(0, |mount| mount.rise);
        let at = |def: &Def, along: i32, course: i16| {
            let slot = Slot::Edge(run.cell(along).x, run.cell(along).z, run.side);
            Place { lift: Some(course.saturating_mul(rise)), ..placing(def, slot, self.storey, Turn::NONE) }
        };
        let centred = |def: &'a Def| {
            let span = def.spec.mount.span();
            let start = (run.length - span) / 2;
            let is_under_it = |step: i32| i32::from(height(start + step) - height(start)) == step.min(span - step);
            (span <= run.length && span % 2 == run.length % 2 && (0..=span).all(is_under_it))
                .then_some((def, start..start + span))
        };
        let whole = self.whole.iter().filter_map(|&def| centred(def)).max_by_key(|(_, range)| range.len());
        for along in 0..run.length {
            let (low, high) = (height(along), height(along + 1));
            let over = whole.as_ref().filter(|(_, range)| range.contains(&along));
            let courses = over.map_or(low.min(high), |(_, range)| height(range.start));
            if let Some(panel) = self.parts.get(StylePart::GablePanel) {
                places.extend((0..courses).map(|course| at(panel, along, course)));
            }
            match (over, self.parts.get(StylePart::GableRake)) {
                (Some((def, range)), _) if range.start == along => places.push(at(def, along, courses)),
                (None, Some(def)) if low != high => {
                    let (rake, place) = (Profile { def, ..self.slope }, at(def, along, courses));
                    let piece = Piece::new(def.id, place.at, self.storey);
                    let facing = Placed { piece: &piece, def, grid: rake.grid }.slot_yaw();
                    let right = Side::East.turned(Turn::from_degrees(facing)).offset();
                    let climbs_right = (right == run.side.axis().step()) == (high > low);
                    places
                        .push(Place { flip_x: climbs_right != (rake.top_along(0.3) > rake.top_along(-0.3)), ..place });
                }
                _ => {}
            }
        }
    }
}

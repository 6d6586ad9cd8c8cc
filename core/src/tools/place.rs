//! Placing pieces: one with a click, many with a drag.

use ustr::Ustr;

use super::stroke::{floor_point, floored_cell};
use super::{Adjustment, Brush, Event, Handling, Intent, Situation, Stroke, Tool};
use crate::catalog::Def;
use crate::grid::{Cell, MountKind, Shape, Slot};
use crate::level::View;
use crate::plan::building::{Flood, Scatter, Spread, variant_at};
use crate::plan::{Command, Fill, Place};

pub struct PlaceTool {
    piece: Option<Ustr>,
    pub handling: Handling,
    /// The piece in hand and its variants, each with its weight.
    pub mix: Vec<(f32, Ustr)>,
    /// A click fills the area around it.
    pub flood: bool,
    /// Pieces are strewn by `spread`.
    pub scatter: bool,
    pub spread: Spread,
    /// The piece as it was aimed when the drag began: it keeps that facing.
    drag: Option<(Place, Stroke)>,
}

impl Default for PlaceTool {
    fn default() -> Self {
        let spread = Spread { radius: 2, spacing: 1.0, scale: (0.8, 1.2), ..Spread::default() };
        let handling = Handling::default();
        Self { piece: None, handling, mix: Vec::new(), flood: false, scatter: false, spread, drag: None }
    }
}

impl PlaceTool {
    pub fn piece(&self) -> Option<Ustr> {
        self.piece
    }

    pub(super) fn choose(&mut self, piece: Option<Ustr>) {
        if piece != self.piece {
            let handling = &mut self.handling;
            (handling.yaw, handling.flip_x, handling.flip_y, handling.scale) = (0.0, false, false, 1.0);
            (handling.tilt, handling.aimer.axis_lock) = Default::default();
            (self.mix, self.scatter) = (piece.map(|piece| (1.0, piece)).into_iter().collect(), false);
        }
        (self.piece, self.drag) = (piece, None);
    }

    fn aimed(&mut self, situation: Situation, def: &Def) -> Option<(Place, Stroke)> {
        let Situation { view, ray, storey, .. } = situation;
        let aim = self.handling.aim(view, ray, def, storey, None)?;
        let handling = &self.handling;
        let place = Place {
            storey,
            lift: aim.lift,
            yaw: handling.yaw_for(def.kind),
            flip_x: handling.flip_x,
            flip_y: handling.flip_y,
            scale: handling.scale_for(def.kind),
            tilt: handling.tilt_for(view),
            ..Place::new(def.id, aim.slot)
        };
        let encloses = def.kind.has_side()
            && matches!(situation.brush.with_keys(situation.keys), Brush::Rectangle | Brush::Outline);
        if self.flood || self.scatter && def.kind == MountKind::Free {
            let point = floor_point(situation)?;
            return Some((place, Stroke::begin(situation, view.grid().cell_at(point), point)));
        }
        let cell = if encloses {
            floored_cell(view, view.grid().to_cells(aim.point), storey)
        } else {
            aim.slot.cell(view.grid())
        };
        Some((place, Stroke::begin(situation, cell, aim.point)))
    }

    fn command(&self, view: View, def: &Def, place: &Place, stroke: &Stroke) -> Command {
        let (pieces, spread) = (self.mix.clone(), self.scatter.then_some(self.spread));
        if self.flood {
            return Command::Flood(Flood { pieces, at: stroke.from, spread, ..Flood::default() }.held_as(place));
        }
        let Fill { shape, from, to, via, side, .. } = match command_for(def, place, stroke) {
            Command::Fill(fill) if self.scatter || pieces.len() > 1 => fill,
            Command::Place(_) if self.scatter && !def.kind.has_side() => {
                place.over(Shape::Line, stroke.from, stroke.to)
            }
            Command::Place(place) => {
                let piece = variant_at(view, &pieces, place.at, place.storey).unwrap_or(place.piece);
                return Command::Place(Place { piece, ..place });
            }
            command => return command,
        };
        Command::Scatter(Scatter { pieces, shape, from, to, via, side, spread, ..Scatter::default() }.held_as(place))
    }
}

impl Tool for PlaceTool {
    fn handle(&mut self, event: Event, situation: Situation) -> Intent {
        let Some(def) = self.piece.and_then(|id| situation.view.catalog().piece(id)) else { return Intent::Nothing };
        // A press during a drag means that its release was lost.
        self.drag.take_if(|_| event == Event::Press);
        let was_dragging = self.drag.is_some();
        let Some((mut place, mut stroke)) = self.drag.take().or_else(|| self.aimed(situation, def)) else {
            return Intent::Nothing;
        };
        if was_dragging {
            // A free piece is slid into place, not painted.
            if def.kind != MountKind::Free || stroke.brush != Brush::Single || self.scatter {
                stroke.follow(situation);
                if def.kind.has_side() && matches!(stroke.brush, Brush::Rectangle | Brush::Outline) {
                    stroke.keep_on_floor(situation);
                }
            } else if let Some((aimed, _)) = self.aimed(situation, def) {
                place = aimed;
            }
        }
        (place.force, place.tilt) = (situation.keys.force, self.handling.tilt_for(situation.view));
        let command = self.command(situation.view, def, &place, &stroke);
        match event {
            Event::Release if was_dragging => return Intent::Commit(command),
            Event::Press => self.drag = Some((place, stroke)),
            _ => self.drag = was_dragging.then_some((place, stroke)),
        }
        Intent::Preview(command)
    }

    fn cancel(&mut self) -> bool {
        self.drag.take().is_some()
    }

    fn hint(&self, view: View) -> &'static str {
        match (self.piece.and_then(|id| view.catalog().piece(id)).map(|def| def.kind), &self.drag) {
            (None, _) => "Choose a piece in the catalog, or Ctrl+click one in the level",
            (_, Some(_)) => "Release to place · Esc cancels",
            _ if self.flood => "Click to fill the area up to its walls · G ends flooding",
            _ if self.scatter => "Drag to scatter · [ and ] size the brush · Ctrl+Shift+drag rectangle",
            (Some(MountKind::Edge | MountKind::Top), _) => {
                "Click or drag to place · Ctrl+Shift+drag encloses · R other axis · Shift+R turn about"
            }
            (Some(MountKind::Face), _) => "Click a wall to place · drag along it for more · V flip",
            (Some(MountKind::Free), _) => "Click any surface to place · R rotate · V flip",
            _ if view.frame().is_some() => {
                "Click to place or replace · R rotate · C tilt · Shift+drag line · Ctrl+Shift+drag rectangle"
            }
            _ => "Click to place · R rotate · Shift+drag line · Ctrl+Shift+drag rectangle",
        }
    }

    fn stroke(&self) -> Option<&Stroke> {
        self.drag.as_ref().map(|(_, stroke)| stroke)
    }

    fn adjust(&mut self, adjustment: Adjustment, view: View) {
        let Some(def) = self.piece.and_then(|id| view.catalog().piece(id)) else { return };
        self.handling.adjust(adjustment, def.kind);
        if let Some((place, _)) = &mut self.drag {
            (place.yaw, place.flip_x, place.flip_y) =
                (self.handling.yaw_for(def.kind), self.handling.flip_x, self.handling.flip_y);
        }
    }
}

fn command_for(def: &Def, place: &Place, stroke: &Stroke) -> Command {
    let (shape, from, length) = (stroke.shape(), stroke.from, def.spec.mount.span());
    // Lengths are rounded up to whole pieces, so that a run never ends in a gap.
    let whole =
        |from: i32, to: i32| from + ((to - from).abs() / length * length + length - 1) * if to < from { -1 } else { 1 };
    let (from, to) = match (place.at, stroke.brush) {
        (Slot::Edge(..) | Slot::Face(..) | Slot::Top(..), Brush::Rectangle | Brush::Outline) => {
            (from, Cell::new(whole(from.x, stroke.to.x), whole(from.z, stroke.to.z)))
        }
        (Slot::Edge(.., side) | Slot::Face(.., side) | Slot::Top(.., side), _) => {
            let (step, dragged) = (side.axis().step(), side.axis().of(stroke.to - from));
            if (0..length).contains(&dragged) {
                return Command::Place(place.clone());
            }
            let start = if dragged < 0 { length - 1 } else { 0 };
            (from + step.times(start), from + step.times(whole(start, dragged)))
        }
        _ if stroke.is_dot() => return Command::Place(place.clone()),
        _ => return Command::Fill(Fill { via: stroke.via.clone(), ..place.over(shape, from, stroke.to) }),
    };
    Command::Fill(place.over(shape, from, to))
}

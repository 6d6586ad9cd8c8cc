//! Moving a piece: one click lifts a ghost while the piece stays, and the next puts it down.

use super::{Adjustment, Event, Handling, Intent, Situation, Tool};
use crate::level::{PieceId, Placed, View};
use crate::plan::{Command, Move};

#[derive(Default)]
pub(super) struct MoveTool {
    pub handling: Handling,
    lifted: Option<Lifted>,
}

#[derive(Clone, Copy)]
struct Lifted {
    id: PieceId,
    /// How far the piece was below the current storey, so that changing storey takes it along.
    storeys_below: i16,
}

impl MoveTool {
    pub fn lifted(&self) -> Option<PieceId> {
        self.lifted.map(|lifted| lifted.id)
    }
}

/// Whether its lift comes from the roof course that it is put in.
fn follows_course(piece: Placed) -> bool {
    piece.def.cell_mount().is_some_and(|mount| mount.rise > 0)
}

impl Tool for MoveTool {
    fn handle(&mut self, event: Event, situation: Situation) -> Intent {
        let Situation { view, keys, storey, .. } = situation;
        let Some((lifted, piece)) = self.lifted.and_then(|lifted| Some((lifted, view.piece(lifted.id)?))) else {
            self.lifted = None;
            let Some(piece) = situation.piece_under_cursor() else { return Intent::Nothing };
            if event != Event::Press {
                return Intent::Hover(piece.id);
            }
            self.lifted = Some(Lifted { id: piece.id, storeys_below: storey - piece.storey });
            self.handling.copy(&piece);
            self.handling.lift = if follows_course(piece) { 0 } else { piece.lift };
            return self.handle(Event::Move, situation);
        };
        let Situation { view, ray, .. } = situation.framed(view.framed(view.own_grid(&piece)));
        let (kind, storey) = (piece.def.kind, storey - lifted.storeys_below);
        let Some(aim) = self.handling.aim(view, ray, piece.def, storey, Some(piece.id)) else { return Intent::Nothing };
        let command = Move {
            storey: Some(storey),
            lift: aim.lift.or((!follows_course(piece)).then_some(0)),
            yaw: Some(self.handling.yaw_for(kind)),
            flip_x: Some(self.handling.flip_x),
            flip_y: Some(self.handling.flip_y),
            scale: self.handling.scale_for(kind),
            tilt: view.frame().map(|_| self.handling.tilt),
            carry: keys.shift,
            force: keys.force,
            ..Move::new(piece.id, aim.slot)
        };
        Intent::of(Command::Move(command), event, Event::Press)
    }

    fn cancel(&mut self) -> bool {
        self.lifted.take().is_some()
    }

    fn hint(&self, _: View) -> &'static str {
        match self.lifted {
            Some(_) => "Second click: put it down · Shift carries what it holds up · R rotate · Esc cancels",
            None => "First click: pick a piece up",
        }
    }

    fn adjust(&mut self, adjustment: Adjustment, view: View) {
        if let Some(piece) = self.lifted().and_then(|id| view.piece(id)) {
            self.handling.adjust(adjustment, piece.def.kind);
        }
    }
}

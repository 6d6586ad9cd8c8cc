//! Turning a command into a plan: a draft of its changes, with a verdict for each piece or cell.
//!
//! Planning never touches the level. A large plan is worked out in slices, so it can be shown while it grows and
//! dropped at any point.
//!
//! In a `document` that holds a walled floor of 3 by 2 cells:
//!
#![doc = include_str!("../example_hut.md")]
//! use gridwright_core::grid::{Cell, Shape, Slot};
//! use gridwright_core::plan::{Command, Place, Plan};
//!
//! let row = Place::new("floor", Slot::Cell(0, 0)).over(Shape::Line, Cell::new(0, 0), Cell::new(4, 0));
//! let plan = Plan::complete(document.context(), Command::Fill(row));
//! assert_eq!(plan.verdicts().summary(), "Floor: placed 2 of 5");
//! assert_eq!(document.level().piece_count(), 16);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod building;
mod command;
mod context;
mod cover_job;
mod edit;
mod fill;
mod fixes;
mod group;
mod heights;
mod layers;
mod motion;
mod moving;
mod paint;
mod piece_layers;
mod place;
mod remove;
mod sculpt;
mod settle;
mod stamp;
mod sweep;
mod terrain_commands;
mod tilt;
mod verdicts;
mod waiting;
mod wording;

use std::time::Instant;

pub use command::{Clear, Command, Configure, Edit, Fill, Info, Move, NameRoom, Place, Remove};
pub use context::Context;
pub use fixes::{Fix, fixes_for};
pub use group::{
    Delete, EditMany, Paste, Reshape, Shared, Targets, Transform, capture, capture_blueprint, pieces_of, turned_size,
};
pub use piece_layers::PieceLayer;
pub use terrain_commands::{EditLayer, Erase, Paint, Rim, Sculpt, SculptOp, Stamp};
pub use tilt::TiltPieces;
use verdicts::lets_through;
pub use verdicts::{Refused, Verdicts};
pub use wording::grouped;
use wording::{check_movable, holds_up, piece_holds_up, refusal, unknown};

use crate::level::{Draft, Level, View};
use crate::progress::Stage;
use crate::rules::Refusal;

/// The part of a command that is still to be judged.
trait Job: Send {
    /// Judges the next piece, cell or chunk, and says whether there was one.
    fn step(&mut self, context: Context, draft: &mut Draft, verdicts: &mut Verdicts) -> bool;

    fn remaining(&self) -> usize;

    fn steps_between_clock_reads(&self) -> usize {
        64
    }
}

/// How a command starts: refused whole, done, or with more to do.
type Started = Result<Option<Box<dyn Job>>, Box<Refusal>>;

/// A command, worked out against a level as far as it has got.
pub struct Plan {
    command: Command,
    layer: Option<ustr::Ustr>,
    draft: Draft,
    verdicts: Verdicts,
    job: Option<Box<dyn Job>>,
}

impl Plan {
    /// Starts planning. `Info`, `Undo` and `Redo` plan nothing: the document answers them.
    pub fn start(context: Context, mut command: Command) -> Self {
        let named = command.layer_mut().and_then(|layer| *layer);
        let layer = named.and_then(|name| Some(context.level.view().piece_layer(&name)?.id));
        let context = Context { layer, ..context };
        let (mut draft, mut verdicts) = (Draft::default(), Verdicts::default());
        let (d, v) = (&mut draft, &mut verdicts);
        let started = match &command {
            _ if let (Some(name), None) = (named, layer) => Err(piece_layers::no_such_layer(&name)),
            Command::Place(place) => place::start(context, place, d, v),
            Command::Fill(fill) => fill::start(context, fill, d, v),
            Command::Move(moving) => moving::start(context, moving, d, v),
            Command::Remove(remove) => remove::start_one(context, remove, d, v),
            Command::Clear(clear) => remove::start_many(context, clear, d, v),
            Command::Edit(edit) => edit::edit_piece(context, edit, d, v),
            Command::Transform(command) => group::transform(context, command, d, v),
            Command::Reshape(command) => group::reshape(context, command, d, v),
            Command::Tilt(command) => tilt::start(context, command, d, v),
            Command::Paste(command) => group::paste(context, command, d, v),
            Command::Delete(command) => group::delete(context, command, d, v),
            Command::EditMany(command) => group::edit_many(context, command, d, v),
            Command::PieceLayer(command) => piece_layers::edit(context, command, d, v),
            Command::Room(command) => building::room(context, command, d, v),
            Command::AddStorey(command) => building::add_storey(context, command, d, v),
            Command::Roof(command) => building::roof(context, command, d, v),
            Command::Flood(command) => building::flood(context, command, d, v),
            Command::Scatter(command) => building::scatter(context, command, d, v),
            Command::ReplaceAll(command) => building::replace_all(context, command, d, v),
            Command::Paint(paint) => paint::start_paint(context, paint, v),
            Command::Erase(erase) => paint::start_erase(context, erase, v),
            Command::Sculpt(sculpt) => sculpt::start(context, sculpt, d, v),
            Command::Stamp(stamp) => stamp::start(context, stamp, v),
            Command::Layer(layer) => layers::edit(context, layer, d, v),
            Command::NameRoom(name) => edit::name_room(context, name, d, v),
            Command::Configure(configure) => edit::configure(context, configure, d, v),
            Command::Info(_) | Command::Undo | Command::Redo => Ok(None),
        };
        let mut plan = Self { command, layer, draft, verdicts, job: None };
        match started {
            Ok(None) => plan.finish(context),
            Ok(job) => plan.job = job,
            Err(refusal) => plan.refuse_whole(*refusal),
        }
        plan
    }

    fn finish(&mut self, context: Context) {
        self.job = None;
        if let Err(refusal) = piece_layers::check_locks(context.level, &self.draft) {
            self.refuse_whole(*refusal);
        }
    }

    fn refuse_whole(&mut self, refusal: Refusal) {
        (self.draft, self.verdicts.accepted, self.verdicts.forced) = Default::default();
        self.verdicts.refused.insert(0, Refused { piece: None, refusals: vec![refusal] });
    }

    pub fn complete(context: Context, command: Command) -> Self {
        let mut plan = Self::start(context, command);
        plan.resume(context, None);
        plan
    }

    /// Goes on until the plan is complete or `deadline` passes. The level must be the one it started on.
    pub fn resume(&mut self, context: Context, deadline: Option<Instant>) {
        let context = Context { layer: self.layer, ..context };
        let stage = Stage::of_pieces("Judging pieces", if self.is_complete() { 0 } else { self.steps().1 });
        while let Some(job) = &mut self.job {
            if !(0..job.steps_between_clock_reads()).all(|_| job.step(context, &mut self.draft, &mut self.verdicts)) {
                self.finish(context);
            } else if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return;
            }
            stage.reach(self.steps().0);
        }
    }

    pub fn is_complete(&self) -> bool {
        self.job.is_none()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let (judged, total) = self.steps();
        if self.is_complete() { 1.0 } else { judged as f32 / total.max(1) as f32 }
    }

    /// How many are judged, and how many there are.
    fn steps(&self) -> (usize, usize) {
        let judged = self.verdicts.accepted + self.verdicts.refused.len();
        (judged, judged + self.job.as_ref().map_or(0, |job| job.remaining()))
    }

    pub fn command(&self) -> &Command {
        &self.command
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// The level as it would be.
    pub fn view<'a>(&'a self, level: &'a Level) -> View<'a> {
        self.draft.over(level)
    }

    pub fn verdicts(&self) -> &Verdicts {
        &self.verdicts
    }

    pub(crate) fn into_parts(self) -> (Draft, Verdicts) {
        (self.draft, self.verdicts)
    }
}

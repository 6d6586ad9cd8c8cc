//! Turning a command into a plan: a draft of its changes, with a verdict for each piece or cell.
//!
//! Planning never touches the level. A large plan is worked out in slices, so it can be shown while it grows and
//! dropped at any point.

pub mod building;
mod command;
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
mod waiting;

use std::time::Instant;

pub use command::{Clear, Command, Configure, Edit, Fill, Info, Move, NameRoom, Place, Remove};
pub use fixes::{Fix, fixes_for};
pub use group::{
    Delete, EditMany, Paste, Reshape, Shared, Targets, Transform, capture, capture_blueprint, pieces_of, turned_size,
};
pub use piece_layers::PieceLayer;
pub use terrain_commands::{EditLayer, Erase, Paint, Rim, Sculpt, SculptOp, Stamp};
pub use tilt::TiltPieces;

use crate::catalog::nearest_word;
use crate::grid::{Cell, Span};
use crate::level::{Draft, Level, Piece, Placed, View};
use crate::rooms::{RoomCache, Rooms};
use crate::rules::{Code, CustomRules, Judge, Reason, Refusal, name_list};

/// What planning reads.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub level: &'a Level,
    pub rooms: &'a RoomCache,
    pub custom: &'a CustomRules,
    /// The piece layer that the command being planned names.
    pub(crate) layer: Option<ustr::Ustr>,
}

impl<'a> Context<'a> {
    /// Judges the level as it is.
    pub fn judge(self) -> Judge<'a> {
        Judge { view: self.level.view(), rooms: Rooms::new(self.level.view(), self.rooms), custom: self.custom }
    }

    /// Judges the level with a draft over it. Rooms stay those of the level.
    fn judge_over(self, draft: &'a Draft) -> Judge<'a> {
        Judge { view: draft.over(self.level), ..self.judge() }
    }

    fn target(self, target: &str) -> Result<Placed<'a>, Box<Refusal>> {
        let missing = || refusal(Code::UnknownTarget, format!("No piece has the name or id \"{target}\""));
        self.level.view().target(target).ok_or_else(missing)
    }

    /// Refuses a span that is past the limits, before anything walks it.
    fn check_size(self, span: Span) -> Result<(), Box<Refusal>> {
        let limit = self.level.catalog().project.cell_limit;
        match span.cell_count() {
            Some(count) if count <= limit => Ok(()),
            Some(count) => Err(refusal(
                Code::TooLarge,
                format!("That is {count} cells, and one edit may cover {limit}; do it in parts"),
            )),
            None => Err(refusal(Code::TooLarge, "That is more than 1,000,000 cells from the origin")),
        }
    }

    fn cells(self, span: Span) -> Result<Vec<Cell>, Box<Refusal>> {
        self.check_size(span).map(|()| span.cells())
    }
}

/// One piece or cell that was refused, or that only `force` let through.
#[derive(Clone, Debug, PartialEq)]
pub struct Refused {
    /// As it would have stood.
    pub piece: Option<Piece>,
    pub refusals: Vec<Refusal>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdicts {
    /// What is being done: "Place" and "placed".
    pub verb: (&'static str, &'static str),
    /// What it is done to.
    pub subject: String,
    pub accepted: usize,
    pub refused: Vec<Refused>,
    /// These count as accepted too.
    pub forced: Vec<Refused>,
}

impl Verdicts {
    /// "Place Wall".
    pub fn label(&self) -> String {
        format!("{} {}", self.verb.0, self.subject).trim_end().to_owned()
    }

    /// "Wall: placed 14 of 16".
    pub fn summary(&self) -> String {
        let (done, subject, accepted) = (self.verb.1, &self.subject, self.accepted);
        let count = match (accepted, self.refused.len()) {
            (1, 0) => String::new(),
            (_, 0) => format!(" {accepted}"),
            (_, refused) => format!(" {accepted} of {}", accepted + refused),
        };
        format!("{subject}: {done}{count}{}", if self.forced.is_empty() { "" } else { ", by force" })
    }

    pub fn refusals(&self) -> impl Iterator<Item = &Refusal> {
        self.refused.iter().flat_map(|refused| &refused.refusals)
    }

    /// Records one verdict, and says whether the edit may go ahead.
    fn admit(&mut self, piece: Option<&Piece>, refusals: Vec<Refusal>, force: bool) -> bool {
        let passes = lets_through(&refusals, force);
        self.accepted += usize::from(passes);
        if !refusals.is_empty() {
            if passes { &mut self.forced } else { &mut self.refused }.push(Refused { piece: piece.cloned(), refusals });
        }
        passes
    }
}

fn lets_through(refusals: &[Refusal], force: bool) -> bool {
    refusals.iter().all(|refusal| force && refusal.code().can_be_forced())
}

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
        while let Some(job) = &mut self.job {
            if !(0..job.steps_between_clock_reads()).all(|_| job.step(context, &mut self.draft, &mut self.verdicts)) {
                self.finish(context);
            } else if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return;
            }
        }
    }

    pub fn is_complete(&self) -> bool {
        self.job.is_none()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let judged = self.verdicts.accepted + self.verdicts.refused.len();
        self.job.as_ref().map_or(1.0, |job| judged as f32 / (judged + job.remaining()).max(1) as f32)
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

fn refusal(code: Code, message: impl Into<String>) -> Box<Refusal> {
    Box::new(Refusal::saying(code, message))
}

fn unknown<'a>(code: Code, kind: &str, id: &str, known: impl IntoIterator<Item = &'a str>) -> Box<Refusal> {
    let hint = nearest_word(id, known).map(|meant| format!("; did you mean \"{meant}\"?")).unwrap_or_default();
    refusal(code, format!("No kit defines a {kind} \"{id}\"{hint}"))
}

/// The reason for refusing an edit to `subject` that strands pieces.
fn holds_up(subject: &str, stranded: &[Placed], advice: &str) -> Refusal {
    let message = format!("{subject} holds up {}; {advice}", name_list(stranded.iter().copied()));
    Refusal::because(Reason::Worded(Code::HasDependants, message)).blaming(stranded.iter().map(|piece| piece.id))
}

/// The same, pointing at the piece.
fn piece_holds_up(piece: Placed, stranded: &[Placed], advice: &str) -> Refusal {
    Refusal { slot: Some(piece.slot), storey: piece.storey, ..holds_up(&piece.title(), stranded, advice) }
}

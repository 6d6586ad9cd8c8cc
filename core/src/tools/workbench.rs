//! The tools together, with the one preview that they share.

use std::time::{Duration, Instant};

use ustr::Ustr;

use super::building::RoomTool;
use super::demolish::DemolishTool;
use super::moving::MoveTool;
use super::{
    Adjustment, Brush, Event, Handling, InfoTool, Intent, Marquee, MeasureTool, PlaceTool, Pointer, SelectTool,
    Situation, Stroke, TerrainTool, Tool,
};
use crate::document::{Document, HEAVY, Preview, Report};
use crate::level::{MAX_STOREY, PieceId, View};
use crate::plan::{Command, Plan};

/// The longest that one call plans for.
const PLANNING_SLICE: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    #[default]
    Place,
    Terrain,
    Sculpt,
    Room,
    Move,
    Demolish,
    Info,
    Select,
    Measure,
}

impl Mode {
    /// Whether the terrain tool is at work.
    pub fn is_terrain(self) -> bool {
        matches!(self, Self::Terrain | Self::Sculpt)
    }
}

/// What is left to do of a gesture that has ended, for another thread.
pub enum Heavy {
    /// To commit, as on a [fork](Document::fork).
    Edit(Box<Preview>),
    Select(Marquee),
}

#[derive(Default)]
pub struct Workbench {
    pub brush: Brush,
    pub place: PlaceTool,
    pub terrain: TerrainTool,
    pub room: RoomTool,
    pub info: InfoTool,
    pub select: SelectTool,
    pub measure: MeasureTool,
    /// Whether a gesture that comes to [`HEAVY`] work is left to [`Workbench::take_heavy`], and not carried out.
    pub leaves_heavy: bool,
    heavy: Option<Heavy>,
    moving: MoveTool,
    demolish: DemolishTool,
    mode: Mode,
    /// Where leaving a mode that builds nothing leads.
    building_mode: Mode,
    storey: i16,
    /// The piece layer that was last chosen.
    pub(super) layer: Option<Ustr>,
    hovered: Option<PieceId>,
    preview: Option<Preview>,
    /// The gesture has ended, and the preview commits as soon as it is complete.
    committing: bool,
    /// The first command previewed after a commit. Its refusal is kept quiet: what was just placed is in its way.
    after_commit: Option<Command>,
    /// A heavy edit has been left to the caller, so the next command becomes `after_commit`.
    has_left_edit: bool,
    version: u64,
}

impl Workbench {
    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.cancel();
        self.mode = mode;
        self.terrain.sculpting = mode == Mode::Sculpt;
        if !matches!(mode, Mode::Move | Mode::Demolish | Mode::Info | Mode::Select | Mode::Measure) {
            self.building_mode = mode;
        }
    }

    /// The mode that is on, or that leaving the current one leads back to.
    pub fn building_mode(&self) -> Mode {
        self.building_mode
    }

    /// Enters a mode, or leaves it if it is on.
    pub fn toggle_mode(&mut self, mode: Mode) {
        self.set_mode(if mode == self.mode { self.building_mode } else { mode });
    }

    /// Choosing a shape ends flooding, which has none.
    pub fn choose_brush(&mut self, brush: Brush) {
        (self.brush, self.place.flood, self.terrain.flood) = (brush, false, false);
    }

    pub fn choose_piece(&mut self, piece: Ustr) {
        self.set_mode(Mode::Place);
        self.place.choose(Some(piece));
    }

    /// Pieces above it are hidden and cannot be picked.
    pub fn storey(&self) -> i16 {
        self.storey
    }

    pub fn set_storey(&mut self, storey: i16) {
        if self.stroke().is_some() {
            self.cancel();
        }
        self.storey = storey.clamp(-MAX_STOREY, MAX_STOREY);
    }

    fn tool(&self) -> &dyn Tool {
        match self.mode {
            Mode::Place => &self.place,
            Mode::Terrain | Mode::Sculpt => &self.terrain,
            Mode::Room => &self.room,
            Mode::Move => &self.moving,
            Mode::Demolish => &self.demolish,
            Mode::Info => &self.info,
            Mode::Select => &self.select,
            Mode::Measure => &self.measure,
        }
    }

    fn tool_mut(&mut self) -> &mut dyn Tool {
        match self.mode {
            Mode::Place => &mut self.place,
            Mode::Terrain | Mode::Sculpt => &mut self.terrain,
            Mode::Room => &mut self.room,
            Mode::Move => &mut self.moving,
            Mode::Demolish => &mut self.demolish,
            Mode::Info => &mut self.info,
            Mode::Select => &mut self.select,
            Mode::Measure => &mut self.measure,
        }
    }

    /// Brings the selection up to date with edits, undos and redos that were made without the tools.
    pub fn follow(&mut self, document: &Document) {
        self.select.follow(document, self.mode == Mode::Select);
    }

    /// Feeds the current tool one event, and reports the edit if that made one. `Event::Move` with an unmoved pointer
    /// is cheap, and brings the preview up to date with the level and the tool's settings.
    pub fn handle(&mut self, document: &mut Document, event: Event, pointer: Pointer) -> Option<Report> {
        self.follow(document);
        if self.committing {
            // No new gesture starts until the last one is in the level.
            return self.resume(document);
        }
        let situation = Situation {
            view: document.view(),
            ray: pointer.ray,
            keys: pointer.keys,
            brush: self.brush,
            storey: self.storey,
        };
        if event == Event::Press && pointer.keys.ctrl && !pointer.keys.shift && self.mode != Mode::Select {
            self.pick(situation);
            return None;
        }
        // The move tool frames itself, because its piece and layer change within one event.
        let framed = if self.mode == Mode::Move { situation } else { situation.framed(self.framed(situation.view)) };
        let (hovered, command, commits) = match self.tool_mut().handle(event, framed) {
            Intent::Nothing => (None, None, false),
            Intent::Hover(piece) => (Some(piece), None, false),
            Intent::Preview(command) => (None, Some(command), false),
            Intent::Commit(command) => (None, Some(command), true),
        };
        match self.select.released.take() {
            Some(marquee) if self.leaves_heavy && marquee.weight(document.level()) >= HEAVY => {
                self.heavy = Some(Heavy::Select(marquee));
            }
            Some(marquee) => self.select.set_selection(marquee.selection(document.level())),
            None => {}
        }
        let command = command.map(|command| self.addressed(situation.view, command));
        let is_new = command.as_ref() != self.preview.as_ref().map(|preview| preview.plan().command());
        self.version += u64::from(is_new || hovered != self.hovered);
        (self.hovered, self.committing) = (hovered, commits);
        // The view rises to a new roof, which brings another of its cells under the cursor.
        if let (Some(Command::Roof(built)), Some(Command::Roof(next))) = (&mut self.after_commit, &command)
            && situation.piece_under_cursor().is_some_and(|piece| piece.storey == self.storey)
        {
            built.at = next.at;
        }
        if std::mem::take(&mut self.has_left_edit) {
            self.after_commit = command.clone();
        }
        if event == Event::Press || self.after_commit != command {
            self.version += u64::from(self.after_commit.take().is_some());
        }
        if is_new {
            self.preview = command.map(|command| document.preview(command, Some(Instant::now())));
        }
        let report = self.resume(document);
        if let Some(report) = &report {
            self.handle(document, Event::Move, pointer);
            self.after_commit =
                self.preview.as_ref().filter(|_| report.changed).map(|preview| preview.plan().command().clone());
        }
        report
    }

    /// Goes on with a large plan, and commits it if its gesture has ended. Call it while [`Workbench::is_busy`].
    pub fn resume(&mut self, document: &mut Document) -> Option<Report> {
        let preview = self.preview.as_mut()?;
        self.version += u64::from(!preview.is_final_for(document));
        document.advance(preview, Some(Instant::now() + PLANNING_SLICE));
        if !(self.committing && preview.plan().is_complete()) {
            return None;
        }
        let preview = self.preview.take()?;
        (self.committing, self.version) = (false, self.version + 1);
        if preview.plan().verdicts().accepted > 0 {
            self.moving.cancel();
        }
        if self.leaves_heavy && document.weight_of_commit(&preview) >= HEAVY {
            (self.heavy, self.has_left_edit) = (Some(Heavy::Edit(preview.into())), true);
            return None;
        }
        let report = document.commit(preview);
        self.follow(document);
        Some(report)
    }

    /// See [`Workbench::leaves_heavy`].
    pub fn take_heavy(&mut self) -> Option<Heavy> {
        self.heavy.take()
    }

    /// Takes the piece or terrain under the cursor in hand.
    fn pick(&mut self, situation: Situation) {
        if self.mode.is_terrain() {
            self.terrain.pick(situation);
        } else if let Some(piece) = situation.piece_under_cursor().filter(|piece| !piece.def.is_placeholder) {
            self.choose_piece(piece.def.id);
            self.place.handling.copy(&piece);
            self.layer = situation.view.own_grid(&piece).map(|_| piece.layer()).or(self.layer);
        }
    }

    /// The pointer has left the viewport, with no button down.
    pub fn leave(&mut self) {
        if !self.committing && (self.preview.is_some() || self.hovered.is_some()) {
            (self.preview, self.hovered, self.version) = (None, None, self.version + 1);
        }
    }

    /// Drops the gesture in progress, and says whether there was one.
    pub fn cancel(&mut self) -> bool {
        let was_active = self.tool_mut().cancel() | std::mem::take(&mut self.committing);
        self.leave();
        was_active
    }

    /// The button's release will never be seen, as when the window loses focus.
    pub fn end_drag(&mut self) {
        let needs_no_button = self.mode == Mode::Move || self.select.held().is_some() || self.select.is_picking_link();
        if !needs_no_button && !self.committing {
            self.cancel();
        }
    }

    /// Backs out one step: of a gesture, then of a mode, then of the piece in hand.
    pub fn escape(&mut self) {
        match (self.cancel(), self.mode) {
            (true, _) => {}
            (false, Mode::Select) if self.select.clear() => {}
            (false, Mode::Place) => self.place.choose(None),
            (false, mode) if mode == self.building_mode => self.set_mode(Mode::Place),
            (false, _) => self.set_mode(self.building_mode),
        }
    }

    pub fn adjust(&mut self, adjustment: Adjustment, view: View) {
        self.tool_mut().adjust(adjustment, view);
    }

    /// The definition of the piece that is being placed or moved, and how it is held.
    pub fn in_hand(&mut self, view: View) -> Option<(Ustr, &mut Handling)> {
        match self.mode {
            Mode::Place => Some((self.place.piece()?, &mut self.place.handling)),
            Mode::Move => Some((view.piece(self.moving.lifted()?)?.piece.def, &mut self.moving.handling)),
            _ => None,
        }
    }

    /// What the next click would commit.
    pub fn plan(&self) -> Option<&Plan> {
        let plan = self.preview.as_ref()?.plan();
        // A roof would replace itself, and its ghost would hide it.
        let repeats_nothing = plan.verdicts().accepted > 0 && !matches!(plan.command(), Command::Roof(_));
        (self.after_commit.is_none() || repeats_nothing).then_some(plan)
    }

    /// Changes whenever the plan or the hovered piece does.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn is_busy(&self) -> bool {
        self.preview.as_ref().is_some_and(|preview| !preview.plan().is_complete())
    }

    pub fn hovered(&self) -> Option<PieceId> {
        self.hovered
    }

    pub fn lifted(&self) -> Option<PieceId> {
        self.moving.lifted()
    }

    pub fn stroke(&self) -> Option<&Stroke> {
        self.tool().stroke()
    }

    pub fn hint(&self, view: View) -> &'static str {
        self.tool().hint(self.framed(view))
    }
}

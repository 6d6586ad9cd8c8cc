//! Plans that have not been committed, and making them on another thread.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use super::{Document, HEAVY};
use crate::level::Level;
use crate::plan::{Command, Context, Plan};
use crate::progress;
use crate::rooms::RoomCache;
use crate::rules::CustomRules;

/// How often a plan on another thread asks whether it is still wanted.
const BETWEEN_ASKING: Duration = Duration::from_millis(20);

/// A plan, and the revision that it is good for.
pub struct Preview {
    pub(super) plan: Plan,
    revision: u64,
    start: Start,
}

enum Start {
    Done,
    /// A drag makes many previews, and only one at a time gets a thread.
    Queued,
    Elsewhere(Receiver<Plan>),
}

impl Preview {
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Whether committing it now would take no more planning.
    pub fn is_final_for(&self, document: &Document) -> bool {
        self.revision == document.revision && self.plan.is_complete()
    }
}

/// A document as it was at one moment, which any thread can plan on. While it lasts, an edit copies the level.
pub struct Planner {
    level: Arc<Level>,
    rooms: Arc<RoomCache>,
    custom: CustomRules,
    revision: u64,
}

impl Planner {
    pub fn context(&self) -> Context<'_> {
        Context { level: &self.level, rooms: &self.rooms, custom: &self.custom, layer: None }
    }

    /// Plans to the end, or until it is [cancelled](crate::progress).
    pub fn preview(self, command: Command) -> Preview {
        let context = self.context();
        let mut plan = Plan::start(context, command);
        while !plan.is_complete() && !progress::is_cancelled() {
            plan.resume(context, Some(Instant::now() + BETWEEN_ASKING));
        }
        Preview { plan, revision: self.revision, start: Start::Done }
    }
}

impl Document {
    pub fn planner(&self) -> Planner {
        let (level, rooms, custom) = (self.level.clone(), self.rooms.clone(), self.custom.clone());
        Planner { level, rooms, custom, revision: self.revision }
    }

    /// Starts to plan a command, working until `deadline` or, without one, to the end.
    pub fn preview(&self, command: Command, deadline: Option<Instant>) -> Preview {
        // A fill starts at once whatever its size, and its ghost grows as it goes.
        let is_slow = deadline.is_some() && !matches!(command, Command::Fill(_)) && self.weight_of(&command) >= HEAVY;
        let (plan, start) = match is_slow {
            true => (Plan::waiting(command), Start::Queued),
            false => (Plan::start(self.context(), command), Start::Done),
        };
        let mut preview = Preview { plan, revision: self.revision, start };
        self.advance(&mut preview, deadline);
        preview
    }

    /// Goes on with a preview, or plans it again if the document has moved on.
    pub fn advance(&self, preview: &mut Preview, deadline: Option<Instant>) {
        let is_waiting = !matches!(preview.start, Start::Done);
        if preview.revision != self.revision || is_waiting && deadline.is_none() {
            *preview = self.preview(preview.plan.command().clone(), deadline);
        } else if let Some(deadline) = deadline.filter(|_| is_waiting) {
            self.wait_for_start(preview, deadline);
        } else {
            preview.plan.resume(self.context(), deadline);
        }
    }

    fn wait_for_start(&self, preview: &mut Preview, deadline: Instant) {
        if matches!(preview.start, Start::Queued) && Arc::strong_count(&self.planning_thread) == 1 {
            let ((sender, receiver), taken) = (channel(), self.planning_thread.clone());
            let (planner, command) = (self.planner(), preview.plan.command().clone());
            std::thread::spawn(move || {
                let plan = Plan::start(planner.context(), command);
                drop((planner, taken));
                _ = sender.send(plan);
            });
            preview.start = Start::Elsewhere(receiver);
        }
        let Start::Elsewhere(receiver) = &preview.start else { return };
        preview.plan = match receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(plan) => plan,
            Err(RecvTimeoutError::Timeout) => return,
            Err(RecvTimeoutError::Disconnected) => Plan::start(self.context(), preview.plan.command().clone()),
        };
        preview.start = Start::Done;
    }
}

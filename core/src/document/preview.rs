//! Plans that have not been committed, and making them on another thread.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Document;
use crate::level::Level;
use crate::plan::{Command, Context, Plan};
use crate::rooms::RoomCache;
use crate::rules::CustomRules;

/// How often a plan on another thread asks whether it is still wanted.
const BETWEEN_ASKING: Duration = Duration::from_millis(20);

/// A plan, and the revision that it is good for.
pub struct Preview {
    pub(super) plan: Plan,
    revision: u64,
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

    /// Plans to the end, unless `goes_on`, which is told the share that is done, says to stop.
    pub fn preview(self, command: Command, mut goes_on: impl FnMut(f32) -> bool) -> Preview {
        let context = self.context();
        let mut plan = Plan::start(context, command);
        while !plan.is_complete() && goes_on(plan.progress()) {
            plan.resume(context, Some(Instant::now() + BETWEEN_ASKING));
        }
        Preview { plan, revision: self.revision }
    }
}

impl Document {
    pub fn planner(&self) -> Planner {
        let (level, rooms, custom) = (self.level.clone(), self.rooms.clone(), self.custom.clone());
        Planner { level, rooms, custom, revision: self.revision }
    }

    /// Starts to plan a command, working until `deadline` or, without one, to the end.
    pub fn preview(&self, command: Command, deadline: Option<Instant>) -> Preview {
        let mut preview = Preview { plan: Plan::start(self.context(), command), revision: self.revision };
        self.advance(&mut preview, deadline);
        preview
    }

    /// Goes on with a preview, or plans it again if the document has moved on.
    pub fn advance(&self, preview: &mut Preview, deadline: Option<Instant>) {
        if preview.revision != self.revision {
            *preview =
                Preview { plan: Plan::start(self.context(), preview.plan.command().clone()), revision: self.revision };
        }
        preview.plan.resume(self.context(), deadline);
    }
}

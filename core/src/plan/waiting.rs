//! A plan whose start is being worked out on another thread.

use super::{Command, Context, Job, Plan, Verdicts};
use crate::level::Draft;

struct Waiting;

impl Job for Waiting {
    fn step(&mut self, _: Context, _: &mut Draft, _: &mut Verdicts) -> bool {
        unreachable!("a waiting plan is replaced, and never resumed")
    }

    fn remaining(&self) -> usize {
        1
    }
}

impl Plan {
    /// Empty, and never complete.
    pub(crate) fn waiting(command: Command) -> Self {
        let verdicts = Verdicts { verb: ("Plan", "planned"), subject: "Pieces".into(), ..Verdicts::default() };
        Self { command, layer: None, draft: Draft::default(), verdicts, job: Some(Box::new(Waiting)) }
    }
}

//! A job put together from stages, each a list of small steps.

use std::collections::VecDeque;

use crate::catalog::Def;
use crate::grid::{Region, Slot, Turn};
use crate::level::{Draft, PieceId};
use crate::plan::place::Template;
use crate::plan::{Context, Job, Place, Refused, Started, Verdicts, holds_up};
use crate::rules::{Reason, Refusal};

#[derive(Default)]
pub(super) struct Work(VecDeque<Box<dyn Job>>);

struct Stage<I, F>(I, F);

impl Work {
    pub fn each<T: Send + 'static>(
        &mut self,
        items: Vec<T>,
        step: impl FnMut(T, Context, &mut Draft, &mut Verdicts) + Send + 'static,
    ) {
        self.0.push_back(Box::new(Stage(items.into_iter(), step)));
    }

    pub fn once(&mut self, mut step: impl FnMut(Context, &mut Draft, &mut Verdicts) + Send + 'static) {
        self.each(vec![()], move |(), context, draft, verdicts| step(context, draft, verdicts));
    }

    pub fn place_all(&mut self, places: Vec<Place>, force: bool) {
        self.each(places, move |place, context, draft, verdicts| {
            put(context, Place { force, ..place }, draft, verdicts)
        });
    }

    /// Takes pieces out of the draft now. The stage that it returns refuses the whole command if, once the rest is
    /// built, that has stranded something or broken a ban on demolishing.
    pub fn take(context: Context, pieces: &[PieceId], force: bool, draft: &mut Draft) -> Self {
        let (mut vacated, mut refusals, mut check) = (Region::default(), Vec::new(), Self::default());
        for piece in pieces.iter().filter_map(|&id| context.level.view().piece(id)) {
            vacated.add_rect(piece.extent());
            draft.remove(context.level, piece.id);
            let ban = crate::catalog::Forbid::Demolish;
            refusals.extend(piece.def.forbids(ban).then(|| Refusal::of(piece, Reason::NotAllowed(ban))));
        }
        if pieces.is_empty() {
            return check;
        }
        check.once(move |context, draft, verdicts| {
            let mut stranded = context.judge_over(draft).stranded(&vacated);
            stranded.retain(|piece| !draft.holds(piece.id));
            if !stranded.is_empty() {
                refusals.push(holds_up("What this would remove", &stranded, "demolish that first"));
            }
            let refusals = std::mem::take(&mut refusals);
            if !refusals.is_empty() {
                let list = if force { &mut verdicts.forced } else { &mut verdicts.refused };
                list.insert(0, Refused { piece: None, refusals });
            }
            // What was taken must not be lost for the sake of something that was then refused.
            if !verdicts.refused.is_empty() {
                (*draft, verdicts.accepted) = (Draft::default(), 0);
            } else {
                verdicts.accepted = verdicts.accepted.max(1);
            }
        });
        check
    }

    pub fn then(mut self, next: Self) -> Self {
        self.0.extend(next.0);
        self
    }

    pub fn start(self) -> Started {
        Ok(Some(Box::new(self)))
    }
}

impl Job for Work {
    fn step(&mut self, context: Context, draft: &mut Draft, verdicts: &mut Verdicts) -> bool {
        let Some(stage) = self.0.front_mut() else { return false };
        if !stage.step(context, draft, verdicts) {
            self.0.pop_front();
        }
        true
    }

    fn remaining(&self) -> usize {
        self.0.iter().map(|stage| stage.remaining()).sum()
    }
}

impl<I, F> Job for Stage<I, F>
where
    I: ExactSizeIterator + Send,
    F: FnMut(I::Item, Context, &mut Draft, &mut Verdicts) + Send,
{
    fn step(&mut self, context: Context, draft: &mut Draft, verdicts: &mut Verdicts) -> bool {
        self.0.next().map(|item| self.1(item, context, draft, verdicts)).is_some()
    }

    fn remaining(&self) -> usize {
        self.0.len()
    }
}

/// With a lift of 0, so that it takes none from the courses beside it.
pub(super) fn placing(def: &Def, slot: Slot, storey: i16, turn: Turn) -> Place {
    Place { storey, yaw: turn.degrees(), lift: Some(0), ..Place::new(def.id, slot) }
}

fn put(context: Context, place: Place, draft: &mut Draft, verdicts: &mut Verdicts) {
    match Template::of(context, &place) {
        Ok(template) => template.place(context, place.at, draft, verdicts),
        Err(refusal) => refuse(*refusal, verdicts),
    }
}

pub(super) fn refuse(refusal: Refusal, verdicts: &mut Verdicts) {
    verdicts.refused.push(Refused { piece: None, refusals: vec![refusal] });
}

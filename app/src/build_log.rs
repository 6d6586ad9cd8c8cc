//! What was done and what was refused, newest last.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use gridwright_core::document::Report;
use gridwright_core::grid::{Cell, Grid};

const CAPACITY: usize = 2000;
const NOTICE_TIME: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Done,
    Note,
    /// Refused, wholly or in part.
    Refused,
    Error,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub tone: Tone,
    pub text: String,
    /// A cell and storey to fly to.
    pub place: Option<(Cell, i16)>,
    pub time: Instant,
}

impl Entry {
    /// How much longer it stays over the level as a notice.
    pub fn time_left(&self) -> Option<Duration> {
        (NOTICE_TIME * if self.tone == Tone::Error { 3 } else { 1 }).checked_sub(self.time.elapsed())
    }
}

#[derive(Default)]
pub struct BuildLog {
    entries: VecDeque<Entry>,
    /// The entry that is also shown over the level for a while.
    notice: Option<Entry>,
    is_notice_in_passing: bool,
}

impl BuildLog {
    pub fn entries(&self) -> &VecDeque<Entry> {
        &self.entries
    }

    pub fn notice(&self) -> Option<&Entry> {
        self.notice.as_ref()
    }

    pub fn note(&mut self, text: String) {
        self.push(Tone::Note, text, None);
    }

    /// A note that is also shown over the level.
    pub fn announce(&mut self, text: String) {
        self.note(text);
        self.show_last();
    }

    /// Announces what may only be the echo of the designer's own step, unless the notice of that step is still up.
    pub fn mention(&mut self, text: String) {
        self.note(text);
        if self.is_notice_in_passing || self.notice.as_ref().and_then(Entry::time_left).is_none() {
            self.show_last();
            self.is_notice_in_passing = true;
        }
    }

    pub fn error(&mut self, text: String) {
        self.push(Tone::Error, text, None);
        self.show_last();
    }

    pub fn report(&mut self, report: &Report, grid: &Grid) {
        let verdicts = &report.verdicts;
        let Some(refusal) = verdicts.refusals().next() else {
            if report.changed {
                self.push(Tone::Done, verdicts.summary(), report.place);
            }
            return;
        };
        let cell = refusal.cells.first().copied().or(refusal.slot.map(|slot| slot.cell(grid)));
        let text =
            if verdicts.accepted == 0 { refusal.to_string() } else { format!("{}. {refusal}", verdicts.summary()) };
        self.push(Tone::Refused, text, cell.map(|cell| (cell, refusal.storey)).or(report.place));
        if verdicts.accepted > 0 || cell.is_none() {
            self.show_last();
        }
    }

    fn show_last(&mut self) {
        (self.notice, self.is_notice_in_passing) = (self.entries.back().cloned(), false);
    }

    fn push(&mut self, tone: Tone, text: String, place: Option<(Cell, i16)>) {
        if self.entries.len() == CAPACITY {
            self.entries.pop_front();
        }
        self.entries.push_back(Entry { tone, text, place, time: Instant::now() });
    }
}

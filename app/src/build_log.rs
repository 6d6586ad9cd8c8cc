//! What was done and what was refused, newest last.

use std::collections::VecDeque;
use std::time::Instant;

use gridwright_core::document::Report;
use gridwright_core::grid::{Cell, Grid};

const CAPACITY: usize = 2000;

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

#[derive(Default)]
pub struct BuildLog {
    entries: VecDeque<Entry>,
    /// The entry that is also shown over the level for a while.
    notice: Option<Entry>,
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
        self.notice = self.entries.back().cloned();
    }

    pub fn error(&mut self, text: String) {
        self.push(Tone::Error, text, None);
        self.notice = self.entries.back().cloned();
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
            self.notice = self.entries.back().cloned();
        }
    }

    fn push(&mut self, tone: Tone, text: String, place: Option<(Cell, i16)>) {
        if self.entries.len() == CAPACITY {
            self.entries.pop_front();
        }
        self.entries.push_back(Entry { tone, text, place, time: Instant::now() });
    }
}

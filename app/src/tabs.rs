//! Several levels in one window. The current one lives in the editor's own fields; the others are parked here.

use std::path::Path;

use gridwright_core::tools::Workbench;

use crate::arrangement::Request;
use crate::editor::Editor;
use crate::flat_map;
use crate::job::{self, drop_elsewhere};
use crate::open_level::OpenLevel;
use crate::preferences::Outlook;

struct Parked {
    level: OpenLevel,
    workbench: Workbench,
    outlook: Option<Outlook>,
}

#[derive(Default)]
pub struct Tabs {
    /// In the order of the strip, without the current level.
    parked: Vec<Parked>,
    /// The current level's place in the strip.
    current: usize,
}

impl Editor {
    /// Every open level, in the order of the strip.
    pub fn levels(&self) -> impl Iterator<Item = &OpenLevel> {
        let parked = self.tabs.parked.iter().map(|parked| &parked.level);
        parked.clone().take(self.tabs.current).chain([&self.level]).chain(parked.skip(self.tabs.current))
    }

    pub fn current_tab(&self) -> usize {
        self.tabs.current
    }

    pub fn tab_of(&self, path: &Path) -> Option<usize> {
        self.levels().position(|level| level.path() == Some(path))
    }

    /// Shows a level in a new tab, or goes to the tab that has its file. An untouched sample or blank gives way to it.
    pub fn show_level(&mut self, level: OpenLevel) {
        job::finish(self);
        if let Some(tab) = level.path().and_then(|path| self.tab_of(path)) {
            return self.switch_tab(tab);
        }
        self.look_for_kit_edits();
        self.record_edits();
        let left = self.swap_in(Parked { level, workbench: Workbench::default(), outlook: None });
        if left.level.path().is_some() || left.level.is_unsaved() {
            self.tabs.parked.insert(self.tabs.current, left);
            self.tabs.current += 1;
        }
        self.start_on_level();
    }

    pub fn switch_tab(&mut self, tab: usize) {
        job::finish(self);
        let current = self.tabs.current;
        if tab != current && tab <= self.tabs.parked.len() {
            let next = self.tabs.parked.remove(tab - usize::from(tab > current));
            let left = self.swap_in(next);
            self.tabs.parked.insert(current - usize::from(tab < current), left);
            self.tabs.current = tab;
        }
    }

    /// Drops the current level, saved or not. The last one leaves a blank level: see [`OpenLevel::sibling`].
    pub(crate) fn drop_tab(&mut self) {
        self.level.discard_journal();
        if self.tabs.parked.is_empty() {
            let blank = Parked { level: self.level.sibling(), workbench: Workbench::default(), outlook: None };
            drop_elsewhere(self.swap_in(blank).level.document);
            return self.start_on_level();
        }
        self.tabs.current = self.tabs.current.min(self.tabs.parked.len() - 1);
        let next = self.tabs.parked.remove(self.tabs.current);
        drop_elsewhere(self.swap_in(next).level.document);
    }

    pub(crate) fn start_on_level(&mut self) {
        self.levels_shown += 1;
        self.environment.state.iter().for_each(|state| self.level.journal_in(state));
        if let Err(error) = self.level.watch(self.egui.clone()) {
            self.log.error(format!("Changes on disk will not be noticed: {error}"));
        }
        if self.level.document.view().is_flat() {
            flat_map::start(self);
        }
        if let Some(path) = self.level.path() {
            self.preferences.remember(path);
            self.preferences.outlooks.get(path).cloned().into_iter().for_each(|outlook| outlook.restore(self));
        }
        self.log.note(format!("Opened {}", self.level.title()));
    }

    /// Passes every tab's latest edits to its journal.
    pub(crate) fn record_edits(&mut self) {
        let parked = self.tabs.parked.iter_mut().map(|parked| &mut parked.level);
        parked.chain([&mut self.level]).for_each(|level| level.record_edits_or_tell(&mut self.log));
    }

    /// A sample's kits are in a temporary folder, so a change to them is unsaved work too.
    pub(crate) fn look_for_kit_edits(&self) {
        self.levels().filter_map(|level| level.scratch.as_ref()).for_each(|scratch| scratch.look_for_edits());
    }

    fn swap_in(&mut self, mut other: Parked) -> Parked {
        self.workbench.cancel();
        self.remember_outlook();
        let outlook = Outlook::of(self);
        self.levels_shown += 1;
        std::mem::swap(&mut self.level, &mut other.level);
        std::mem::swap(&mut self.workbench, &mut other.workbench);
        self.arrangement.requests = vec![Request::Reset];
        self.room_storey = Default::default();
        self.viewport.reset(self.level.document.level());
        if let Some(theirs) = other.outlook.replace(outlook) {
            theirs.restore(self);
        }
        other
    }
}

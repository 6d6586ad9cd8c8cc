//! Several levels in one window. The current one lives in the editor's own fields; the others are parked here.

use std::path::Path;

use egui::{Button, RichText, ScrollArea, Ui};
use gridwright_core::tools::Workbench;

use crate::editor::Editor;
use crate::edits::drop_elsewhere;
use crate::files::{self, OpenLevel};
use crate::theme::Palette;
use crate::viewport::Outlook;
use crate::widgets::{icon_button, labelled};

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

    /// In no fixed order.
    pub(crate) fn levels_mut(&mut self) -> impl Iterator<Item = &mut OpenLevel> {
        self.tabs.parked.iter_mut().map(|parked| &mut parked.level).chain([&mut self.level])
    }

    pub fn current_tab(&self) -> usize {
        self.tabs.current
    }

    pub fn tab_of(&self, path: &Path) -> Option<usize> {
        self.levels().position(|level| level.path() == Some(path))
    }

    /// Shows a level in a new tab, or goes to the tab that has its file. An untouched sample or blank gives way to it.
    pub fn show_level(&mut self, level: OpenLevel) {
        files::job::finish(self);
        if let Some(tab) = level.path().and_then(|path| self.tab_of(path)) {
            return self.switch_tab(tab);
        }
        files::look_for_kit_edits(self);
        self.record_edits();
        let left = self.swap_in(Parked { level, workbench: Workbench::default(), outlook: None });
        if left.level.path().is_some() || left.level.is_unsaved() {
            self.tabs.parked.insert(self.tabs.current, left);
            self.tabs.current += 1;
        }
        self.start_on_level();
    }

    pub fn switch_tab(&mut self, tab: usize) {
        files::job::finish(self);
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

    fn swap_in(&mut self, mut other: Parked) -> Parked {
        self.workbench.cancel();
        self.remember_outlook();
        let outlook = Outlook::of(self);
        self.levels_shown += 1;
        std::mem::swap(&mut self.level, &mut other.level);
        std::mem::swap(&mut self.workbench, &mut other.workbench);
        self.panels.reset();
        self.arrangement.requests.clear();
        self.room_storey = Default::default();
        self.viewport.reset(self.level.document.level());
        if let Some(theirs) = other.outlook.replace(outlook) {
            theirs.restore(self);
        }
        other
    }
}

pub fn show_strip(editor: &mut Editor, ui: &mut Ui) {
    let (palette, current, mut chosen) = (Palette::of(ui), editor.tabs.current, None);
    ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (tab, level) in editor.levels().enumerate() {
                let (title, is_modified) = (level.title(), level.is_unsaved());
                let fill = if tab == current { palette.raised } else { egui::Color32::TRANSPARENT };
                egui::Frame::new().fill(fill).corner_radius(crate::theme::RADIUS).show(ui, |ui| {
                    let name = RichText::new(&title).color(if tab == current { palette.strong } else { palette.faint });
                    let mark = RichText::new(if is_modified { "• unsaved" } else { "" }).color(palette.warning).small();
                    let response = ui.add(Button::new((name, mark)).frame_when_inactive(false));
                    let place = level.path().map_or("Not saved yet".to_owned(), |path| path.display().to_string());
                    let response = labelled(response, egui::Role::Tab, &title).on_hover_text(place);
                    let closes =
                        icon_button(ui, "close", &format!("Close {title}")).clicked() || response.middle_clicked();
                    chosen = chosen.or((closes || response.clicked()).then_some((tab, closes)));
                });
                ui.add_space(4.0);
            }
        });
    });
    if let Some((tab, closes)) = chosen {
        editor.switch_tab(tab);
        if closes {
            files::close(editor);
        }
    }
}

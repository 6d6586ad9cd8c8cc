//! The order of a frame, and where each panel goes.

use std::time::{Duration, Instant};

use egui::{CentralPanel, Panel, Ui, ViewportCommand};

use crate::actions::shortcuts;
use crate::editor::Editor;
use crate::theme::{self, Palette};
use crate::{export, files, job, keys, kits, panels, room_storey, team, viewport};

/// How long a frame may spend on bringing the problem list up to date.
const CHECKING_SLICE: Duration = Duration::from_millis(6);

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame_began = Instant::now();
        theme::apply(ui.ctx(), &self.preferences);
        fit_on_screen(ui.ctx());
        files::follow_disk(self);
        shortcuts::handle(self);

        let palette = Palette::of(ui);
        Panel::top("menus")
            .frame(palette.bar_frame())
            .show_separator_line(false)
            .show(ui, |ui| panels::menus::show(self, ui));
        Panel::top("toolbar").frame(palette.bar_frame()).show(ui, |ui| panels::toolbar::show(self, ui));
        Panel::bottom("status").frame(palette.bar_frame()).show(ui, |ui| panels::status::show(self, ui));
        panels::answer_requests(self);
        let layout = self.preferences.layout;
        let side = |panel: Panel, size| panel.frame(palette.panel_frame()).resizable(true).default_size(size);
        let catalog = side(Panel::left("catalog"), layout.catalog)
            .size_range(200.0..=520.0)
            .show(ui, |ui| panels::show_supplies(self, ui));
        let sidebar = side(Panel::right("inspector"), layout.sidebar)
            .size_range(220.0..=480.0)
            .show(ui, |ui| panels::show_sidebar(self, ui));
        let reports = side(Panel::bottom("reports"), layout.reports)
            .size_range(40.0..=420.0)
            .show(ui, |ui| panels::show_reports(self, ui));
        self.panels.sizes =
            [catalog.response.rect.width(), sidebar.response.rect.width(), reports.response.rect.height()];
        Panel::top("levels")
            .frame(palette.bar_frame())
            .show_separator_line(false)
            .show(ui, |ui| panels::tab_strip::show(self, ui));
        team::show_banners(self, ui);
        team::show_conflicts(self, ui);
        CentralPanel::no_frame().show(ui, |ui| viewport::show(self, ui));

        room_storey::follow_building(self);
        panels::answer_requests(self);
        panels::show_windows(self);
        self.keyboard = keys::Keyboard::of(&self.egui);
        kits::show(self);
        export::show(self);
        files::show_dialog(self);
        self.end_frame();
    }

    fn on_exit(&mut self) {
        self.record_edits();
        job::wait_for_cancelled_saves(self);
        self.remember_outlook();
        let (layout, window) = (&mut self.preferences.layout, self.egui.input(|input| input.viewport().clone()));
        [layout.catalog, layout.sidebar, layout.reports] = self.panels.sizes;
        layout.maximized = window.maximized == Some(true);
        if !layout.maximized {
            layout.window = (self.egui.content_rect().size() * self.egui.zoom_factor()).into();
        }
        if let Err(error) = self.preferences.save_if_changed(self.environment.config.as_deref()) {
            eprintln!("gridwright: {error:#}");
        }
    }
}

/// A window that opens about as tall as the screen would have its status line pushed off by its title bar.
fn fit_on_screen(egui: &egui::Context) {
    const TITLE_BAR: f32 = 48.0;
    let screen = egui.input(|input| input.viewport().monitor_size).filter(|_| egui.cumulative_frame_nr() == 1);
    if screen.is_some_and(|screen| egui.content_rect().height() + TITLE_BAR > screen.y) {
        egui.send_viewport_cmd(ViewportCommand::Maximized(true));
    }
}

impl Editor {
    fn end_frame(&mut self) {
        self.record_edits();
        // A fork shares the problems until one side changes them.
        if !self.level.document.problems().is_current() && !self.is_working() {
            // Judging would wait for the models.
            if !self.viewport.awaits_models(self.level.document.level()) {
                self.level.document.update_problems(Some(Instant::now() + CHECKING_SLICE));
            }
            self.egui.request_repaint();
        }
        if self.is_comparison_behind() {
            self.egui.request_repaint();
        }
        let saved = self.preferences.save_if_changed(self.environment.config.as_deref());
        self.report_error(saved);
        let title = format!("{}{} – Gridwright", self.level.title(), if self.level.is_unsaved() { " •" } else { "" });
        if self.panels.window_title != title {
            self.egui.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.panels.window_title = title;
        }
    }

    fn is_comparison_behind(&self) -> bool {
        self.level.comparison.as_ref().is_some_and(|comparison| comparison.is_behind())
    }

    /// Whether background work is still changing what the window shows.
    pub fn is_busy(&self) -> bool {
        self.is_working()
            || self.exports.is_busy()
            || self.is_comparison_behind()
            || panels::is_listing_problems(self)
            || self.workbench.is_busy()
            || !self.viewport.is_current()
            || !self.level.document.problems().is_current()
    }
}

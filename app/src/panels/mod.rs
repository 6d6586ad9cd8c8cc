//! The panels around the viewport, and the windows that open over it.

mod blueprints;
pub mod building;
pub mod catalog;
mod fields;
mod help;
mod history;
mod inspector;
mod layers;
mod limits;
mod log;
pub mod menus;
mod outline;
mod palette;
mod problems;
mod rooms;
mod selection;
mod settings;
mod statistics;
pub mod status;
pub mod terrain;
mod tiles;
pub mod toolbar;
mod welcome;

use egui::{Id, Modal, Panel, ScrollArea, Ui};
use gridwright_core::level::View;
use gridwright_core::tools::Mode;
use gridwright_core::ustr::Ustr;

use crate::editor::Editor;
use crate::widgets::{closes, grouped, tab};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SidebarTab {
    #[default]
    Layers,
    Outline,
    Level,
    Rooms,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReportTab {
    Problems,
    #[default]
    Log,
    History,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Window {
    Welcome,
    Settings,
    Keys,
    Palette,
    Blueprint,
    Statistics,
}

/// What the panels remember between frames.
#[derive(Default)]
pub struct Panels {
    pub sidebar: SidebarTab,
    pub reports: ReportTab,
    pub window_title: String,
    /// Of the catalog, the sidebar and the reports, as last laid out.
    pub sizes: [f32; 3],
    /// Whether a text field had the keyboard when the last frame ended.
    pub was_typing: bool,
    /// The same for a menu or list being open.
    pub had_popup: bool,
    window: Option<Window>,
    pub building: building::BuildingPanel,
    pub catalog: catalog::CatalogPanel,
    pub terrain: terrain::TerrainPanel,
    common: selection::Common,
    outline: outline::OutlinePanel,
    blueprint_name: String,
    problems: problems::ProblemsPanel,
    palette: palette::CommandPalette,
    settings: settings::SettingsWindow,
}

impl Panels {
    pub fn new(welcome: bool) -> Self {
        Self { window: welcome.then_some(Window::Welcome), ..Self::default() }
    }

    /// Forgets what belonged to the last level.
    pub fn reset(&mut self) {
        *self = Self { sidebar: self.sidebar, reports: self.reports, sizes: self.sizes, ..Self::default() };
    }

    pub fn open(&mut self, window: Window) {
        (self.window, self.palette, self.settings) = (Some(window), Default::default(), Default::default());
    }
}

/// The catalog or the terrain tools. Modes that need neither leave it as it was.
pub fn show_supplies(editor: &mut Editor, ui: &mut Ui) {
    match editor.workbench.building_mode() {
        _ if editor.workbench.mode() == Mode::Select => catalog::show(editor, ui),
        Mode::Room => building::show(editor, ui),
        mode if mode.is_terrain() => terrain::show(editor, ui),
        _ => catalog::show(editor, ui),
    }
}

pub fn show_sidebar(editor: &mut Editor, ui: &mut Ui) {
    let margin = egui::Margin { top: 6, ..egui::Margin::ZERO };
    Panel::bottom("level tabs")
        .frame(egui::Frame::new().inner_margin(margin))
        .resizable(true)
        .default_size(210.0)
        .min_size(36.0)
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 6.0);
                tab(ui, &mut editor.panels.sidebar, SidebarTab::Layers, "Layers");
                tab(ui, &mut editor.panels.sidebar, SidebarTab::Outline, "Outline");
                tab(ui, &mut editor.panels.sidebar, SidebarTab::Rooms, "Rooms");
                tab(ui, &mut editor.panels.sidebar, SidebarTab::Level, "Limits");
            });
            match editor.panels.sidebar {
                SidebarTab::Level => {
                    _ = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| limits::show(editor, ui))
                }
                SidebarTab::Layers => layers::show(editor, ui),
                SidebarTab::Outline => outline::show(editor, ui),
                SidebarTab::Rooms => rooms::show(editor, ui),
            }
        });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| inspector::show(editor, ui));
}

pub fn show_reports(editor: &mut Editor, ui: &mut Ui) {
    let count = editor.level.faults.len() + editor.level.document.problems().len();
    ui.horizontal(|ui| {
        let label = if count == 0 { "Problems".to_owned() } else { format!("Problems ({})", grouped(count)) };
        tab(ui, &mut editor.panels.reports, ReportTab::Problems, &label);
        tab(ui, &mut editor.panels.reports, ReportTab::Log, "Build log");
        tab(ui, &mut editor.panels.reports, ReportTab::History, "History");
        if editor.panels.reports == ReportTab::Problems {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| problems::show_filters(editor, ui));
        }
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    editor.viewport.spotlight.take_if(|_| editor.panels.reports != ReportTab::Problems);
    match editor.panels.reports {
        ReportTab::Problems => problems::show(editor, ui),
        ReportTab::Log => log::show(editor, ui),
        ReportTab::History => history::show(editor, ui),
    }
}

pub fn show_windows(editor: &mut Editor) {
    terrain::show_windows(editor);
    building::show_windows(editor);
    let egui = editor.egui.clone();
    if let Some(window) = editor.panels.window {
        let modal = Modal::new(Id::unique(window)).frame(egui::Frame::window(&egui.global_style()));
        let at_top = Modal::default_area(Id::unique(window)).anchor(egui::Align2::CENTER_TOP, [0.0, 90.0]);
        let modal = if window == Window::Palette { modal.area(at_top) } else { modal }.show(&egui, |ui| match window {
            Window::Welcome => welcome::show(editor, ui),
            Window::Settings => settings::show(editor, ui),
            Window::Keys => help::show(editor, ui),
            Window::Blueprint => blueprints::show_naming(editor, ui),
            Window::Statistics => statistics::show(editor, ui),
            Window::Palette => palette::show(editor, ui),
        });
        if closes(&modal) {
            editor.panels.window.take_if(|open| *open == window);
        }
    }
    (editor.panels.was_typing, editor.panels.had_popup) = (egui.text_edit_focused(), egui.any_popup_open());
}

/// A heading with a button that closes the window.
fn window_heading(ui: &mut Ui, title: &str) {
    ui.horizontal(|ui| {
        ui.heading(title);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if crate::widgets::icon_button(ui, "close", "Close").clicked() {
                ui.close();
            }
        });
    });
}

/// A definition's name, or the id of one that is missing.
fn name_of(view: View, def: Ustr) -> Ustr {
    view.catalog().piece(def).map_or(def, |def| def.name)
}

/// One line of a list, with a coloured icon.
fn list_row(ui: &mut Ui, selected: bool, icon: (&str, egui::Color32), text: &str, place: &str) -> egui::Response {
    let row = egui::Button::selectable(selected, (crate::widgets::icon(icon.0, 14.0).tint(icon.1), text));
    let row = row
        .right_text(egui::RichText::new(place).weak().small())
        .truncate()
        .min_size(egui::vec2(ui.available_width(), 0.0));
    crate::widgets::labelled(ui.add(row), egui::Role::Button, text)
}

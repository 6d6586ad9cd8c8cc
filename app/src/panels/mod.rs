//! The panels around the viewport, and the windows that open over it.

mod blueprints;
mod building;
mod catalog;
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
pub mod tab_strip;
mod terrain;
mod tiles;
pub mod toolbar;
mod welcome;

use egui::{Align2, Color32, Id, Modal, Panel, ScrollArea, Ui};
use gridwright_core::level::View;
use gridwright_core::tools::Mode;
use gridwright_core::ustr::Ustr;

pub use self::problems::is_listing_problems;
use crate::arrangement::{ReportTab, Request, SidebarTab, Window};
use crate::editor::Editor;
use crate::phrases::grouped;
use crate::widgets::{closes, tab};

/// What the panels remember between frames.
#[derive(Default)]
pub struct Panels {
    pub window_title: String,
    /// Of the catalog, the sidebar and the reports, as last laid out.
    pub sizes: [f32; 3],
    window: Option<Window>,
    building: building::BuildingPanel,
    catalog: catalog::CatalogPanel,
    terrain: terrain::TerrainPanel,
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
}

pub fn answer_requests(editor: &mut Editor) {
    for request in std::mem::take(&mut editor.arrangement.requests) {
        let panels = &mut editor.panels;
        match request {
            Request::Reset => *panels = Panels { sizes: panels.sizes, ..Panels::default() },
            Request::Open(window) => {
                (panels.window, panels.palette, panels.settings) =
                    (Some(window), Default::default(), Default::default());
            }
            Request::OpenReplaceAll(piece) => building::open_replace_all(editor, piece),
            Request::OpenSetEditor => terrain::open_set_editor(editor),
            Request::ShowCategory(category) => panels.catalog.show_category(category),
            Request::ShowTileSet(set) => panels.terrain.show_tile_set(set),
        }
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
            crate::widgets::unclip_scroll_bar(ui);
            ui.horizontal(|ui| {
                (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 6.0);
                tab(ui, &mut editor.arrangement.sidebar, SidebarTab::Layers, "Layers");
                tab(ui, &mut editor.arrangement.sidebar, SidebarTab::Outline, "Outline");
                tab(ui, &mut editor.arrangement.sidebar, SidebarTab::Rooms, "Rooms");
                tab(ui, &mut editor.arrangement.sidebar, SidebarTab::Limits, "Limits");
            });
            match editor.arrangement.sidebar {
                SidebarTab::Limits => {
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
        tab(ui, &mut editor.arrangement.reports, ReportTab::Problems, &label);
        tab(ui, &mut editor.arrangement.reports, ReportTab::Log, "Build log");
        tab(ui, &mut editor.arrangement.reports, ReportTab::History, "History");
        if editor.arrangement.reports == ReportTab::Problems {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| problems::show_filters(editor, ui));
        }
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    editor.viewport.spotlight.take_if(|_| editor.arrangement.reports != ReportTab::Problems);
    match editor.arrangement.reports {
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
        let area = Modal::default_area(Id::unique(window));
        let modal = match window {
            Window::Palette => modal.area(area.anchor(Align2::CENTER_TOP, [0.0, 90.0])),
            // Beside the sample, which is the first thing to see.
            Window::Welcome => {
                modal.area(area.anchor(Align2::LEFT_CENTER, [24.0, 0.0])).backdrop_color(Color32::from_black_alpha(40))
            }
            _ => modal,
        };
        let modal = modal.show(&egui, |ui| match window {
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

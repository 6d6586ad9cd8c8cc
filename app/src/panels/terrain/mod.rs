//! The left panel in terrain and sculpt mode, and the tile set editor.

mod adding;
mod art;
mod brush;
mod cursor;
mod layers;
mod set_editor;
mod sheet;
mod stamps;
mod swatches;

use egui::{Panel, ScrollArea, Ui};
use gridwright_core::tools::{Mode, Purpose};
use gridwright_core::ustr::Ustr;

pub use set_editor::open as open_set_editor;

use crate::editor::Editor;

#[derive(Default)]
pub struct TerrainPanel {
    adding: Option<adding::NewTerrain>,
    art: art::Art,
    stamps: stamps::StampPicker,
    set_editor: Option<set_editor::SetEditor>,
    renaming: Option<Ustr>,
    /// The current layer as last seen. The list scrolls to another.
    layer: Option<Ustr>,
}

impl TerrainPanel {
    pub fn show_tile_set(&mut self, set: Ustr) {
        self.stamps.set = Some(set);
    }
}

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    // Otherwise the panel shrinks to its contents, and the level jumps sideways.
    ui.set_min_width(ui.available_width());
    if editor.workbench.mode() == Mode::Sculpt {
        return brush::show_sculpting(editor, ui);
    }
    brush::show_painting(editor, ui);
    let frame = egui::Frame::new().inner_margin(egui::Margin { top: 4, ..egui::Margin::ZERO });
    Panel::bottom("terrain layers").frame(frame).resizable(true).default_size(150.0).size_range(64.0..=360.0).show(
        ui,
        |ui| {
            crate::widgets::unclip_scroll_bar(ui);
            layers::show(editor, ui);
        },
    );
    let (view, purpose) = (editor.level.document.view(), editor.workbench.terrain.purpose);
    let has_only_tiles = view.is_flat() && view.catalog().terrains().is_empty();
    if purpose == Purpose::Stamp || (has_only_tiles && purpose != Purpose::Paint) {
        stamps::show(editor, ui);
    } else {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| swatches::show(editor, ui));
    }
}

pub fn show_windows(editor: &mut Editor) {
    cursor::show(editor);
    set_editor::show(editor);
    editor.panels.terrain.art.end_frame(editor.level.project.catalog());
}

/// A section's title, with buttons at its right.
fn heading(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.label(crate::widgets::section_text(title));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), buttons);
    });
}

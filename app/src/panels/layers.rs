//! The layers of pieces.

use egui::{Align, Button, Layout, RadioButton, ScrollArea, Ui};
use gridwright_core::level::{Layer, default_layer};
use gridwright_core::plan::{Command, EditMany, PieceLayer};
use gridwright_core::tools::Combine;
use gridwright_core::ustr::ustr;

use crate::editor::Editor;
use crate::phrases::grouped;
use crate::selecting;
use crate::widgets::{committed_text, icon_button, named};

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    let layers = editor.level.document.view().piece_layers();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 3.0);
        for layer in &layers {
            ui.push_id(layer.id, |ui| ui.horizontal(|ui| row(editor, ui, layer)));
        }
        ui.spacing_mut().button_padding.x = 8.0;
        if ui.button("New layer").clicked() {
            let new = (1..).map(|number| Layer::new(ustr(&format!("layer_{number}"))));
            let is_free =
                |new: &Layer| layers.iter().all(|it| it.id != new.id && it.display_name() != new.display_name());
            let id = new.into_iter().find(is_free).map(|layer| layer.id).unwrap_or_default();
            editor.run(Command::PieceLayer(PieceLayer { id, ..PieceLayer::default() }));
        }
    });
}

fn row(editor: &mut Editor, ui: &mut Ui, layer: &Layer) {
    let (name, unchanged) = (layer.display_name(), PieceLayer { id: layer.id, ..PieceLayer::default() });
    let mut edit = unchanged.clone();
    let (is_active, label) =
        (editor.workbench.active_layer(editor.level.document.view()) == layer.id, format!("Build on {name}"));
    if named(ui.add_enabled(!layer.hidden, RadioButton::new(is_active, "")), &label).on_hover_text(label).clicked() {
        editor.workbench.choose_layer(layer.id);
    }
    let (eye, verb) = if layer.hidden { ("eye-off", "Show") } else { ("eye", "Hide") };
    edit.hidden = icon_button(ui, eye, &format!("{verb} {name}")).clicked().then_some(!layer.hidden);
    let (lock, verb) = if layer.locked { ("lock", "Unlock") } else { ("unlock", "Lock") };
    edit.locked = ui
        .scope(|ui| {
            ui.multiply_opacity(if layer.locked { 1.0 } else { 0.5 });
            icon_button(ui, lock, &format!("{verb} {name}")).clicked().then_some(!layer.locked)
        })
        .inner;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_enabled_ui(layer.id != default_layer() && !layer.locked && layer.grid.is_none(), |ui| {
            edit.remove = icon_button(ui, "close", &format!("Remove {name}, and keep its pieces")).clicked();
        });
        ui.add_enabled_ui(selecting::has_selection(editor), |ui| {
            if icon_button(ui, "layer-in", &format!("Move the selection to {name}")).clicked() {
                let (targets, layer) = (editor.workbench.select.selection().targets(), Some(layer.id));
                editor.run(Command::EditMany(EditMany { targets, layer, ..EditMany::default() }));
            }
        });
        let count = editor.viewport.census().totals().by_layer.get(&layer.id).copied().unwrap_or(0);
        let button = Button::new(egui::RichText::new(grouped(count)).small()).frame_when_inactive(false);
        let (label, is_open) = (format!("Select the pieces of {name}"), count > 0 && !layer.hidden && !layer.locked);
        if named(ui.add_enabled(is_open, button.min_size([34.0, 0.0].into())), &label).on_hover_text(label).clicked() {
            let pieces = editor.viewport.census().pieces(editor.level.document.level(), |_, id| id == layer.id);
            let ids: Vec<_> = pieces.map(|piece| piece.id).collect();
            selecting::select(editor, ids, Combine::Replace);
        }
        edit.name = committed_text(ui, (), &format!("Name of {name}"), &name);
    });
    if edit != unchanged {
        editor.run(Command::PieceLayer(edit));
    }
}

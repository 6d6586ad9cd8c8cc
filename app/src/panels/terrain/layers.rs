//! The list of terrain layers, highest first.

use egui::{Button, ScrollArea, Ui, vec2};
use gridwright_core::level::{Layer, ground_layer};
use gridwright_core::plan::{Command, EditLayer};
use gridwright_core::ustr::Ustr;

use super::heading;
use crate::actions::add_terrain_layer;
use crate::editor::Editor;
use crate::widgets::{committed_text, icon_button, select_text};

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    let (view, current) = (editor.level.document.view(), editor.workbench.terrain.layer);
    let (mut layers, mut edit) = (view.layers(), None);
    if !layers.iter().any(|layer| layer.id == current) {
        // A layer that a definition names is in the level only once it is painted. Any other has been removed.
        let (terrains, sets) = (view.catalog().terrains().iter(), view.catalog().tile_sets().iter());
        if terrains.map(|it| it.layer).chain(sets.map(|it| it.spec.layer)).any(|layer| layer == Some(current)) {
            layers.push(Layer::new(current));
        } else {
            editor.workbench.terrain.layer = view.base_layer();
        }
    }
    let position = layers.iter().position(|layer| layer.id == current).unwrap_or(0);
    let is_removable = if view.is_flat() { layers.len() > 1 } else { current != ground_layer() };
    let change = |id: Ustr| EditLayer { id, ..EditLayer::default() };
    // Taken a frame after the click that asked for it, which would otherwise take the focus away again.
    let renames = editor.panels.terrain.renaming.take();
    heading(ui, "Layers", |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let mut button =
            |is_enabled, icon, label| ui.add_enabled_ui(is_enabled, |ui| icon_button(ui, icon, label)).inner.clicked();
        if button(is_removable, "close", "Remove layer") {
            edit = Some(EditLayer { remove: true, ..change(current) });
        }
        if button(position > 0, "down", "Move layer down") {
            edit = Some(EditLayer { position: Some(position - 1), ..change(current) });
        }
        if button(position + 1 < layers.len(), "up", "Move layer up") {
            edit = Some(EditLayer { position: Some(position + 1), ..change(current) });
        }
        if button(true, "edit", "Rename layer") {
            editor.panels.terrain.renaming = Some(current);
        }
        if button(true, "plus", "Add layer") {
            add_terrain_layer(editor);
        }
    });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
        for layer in layers.iter().rev() {
            let shown = ui.horizontal(|ui| row(editor, ui, layer, renames));
            if layer.id == current && editor.panels.terrain.layer.replace(current) != Some(current) {
                shown.response.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
            }
            edit = shown.inner.or(edit.take());
        }
    });
    if let Some(edit) = edit {
        editor.run(Command::Layer(edit));
    }
}

fn row(editor: &mut Editor, ui: &mut Ui, layer: &Layer, renames: Option<Ustr>) -> Option<EditLayer> {
    let (name, unchanged) = (layer.display_name(), EditLayer { id: layer.id, ..EditLayer::default() });
    let mut edit = unchanged.clone();
    let (icon, verb) = if layer.hidden { ("eye-off", "Show") } else { ("eye", "Hide") };
    edit.hidden = icon_button(ui, icon, &format!("{verb} {name}")).clicked().then_some(!layer.hidden);
    let (icon, verb) = if layer.locked { ("lock", "Unlock") } else { ("unlock", "Lock") };
    edit.locked = icon_button(ui, icon, &format!("{verb} {name}")).clicked().then_some(!layer.locked);
    let renaming = &mut editor.panels.terrain.renaming;
    // The id that `committed_text` gives its field.
    let field = ui.scope_id().with(("Layer name", layer.id));
    if renames == Some(layer.id) {
        select_text(ui.ctx(), field, 0..name.chars().count());
    }
    if ui.memory(|memory| memory.has_focus(field) || memory.data.get_temp::<String>(field).is_some()) {
        edit.name = committed_text(ui, layer.id, "Layer name", &name);
    } else {
        let text = if layer.hidden { egui::RichText::new(&name).weak() } else { egui::RichText::new(&name) };
        let button = Button::selectable(editor.workbench.terrain.layer == layer.id, text).right_text("").truncate();
        let response = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
        if response.double_clicked() {
            *renaming = Some(layer.id);
        } else if response.clicked() {
            editor.workbench.terrain.layer = layer.id;
        }
    }
    (edit != unchanged).then_some(edit)
}

//! Editors for a piece's typed fields.

use egui::{ComboBox, Ui};
use gridwright_core::catalog::{FieldSpec, FieldValue};
use gridwright_core::level::{Placed, View};

use crate::widgets::{committed_number, committed_text, icon_button, named, property, section_title};

/// Returns the field that the designer changed, with its new value.
pub(super) fn show(ui: &mut Ui, view: View, piece: Placed) -> Option<(String, FieldValue)> {
    if !piece.def.spec.fields.is_empty() {
        section_title(ui, "Fields");
    }
    let mut changed = None;
    for (name, field) in &piece.def.spec.fields {
        let value = piece
            .details()
            .fields
            .get(name)
            .filter(|value| field.accepts(value))
            .cloned()
            .unwrap_or_else(|| field.default_value());
        let new = property(ui, name, |ui| edit(ui, view, name, field, value));
        changed = changed.or(new.map(|new| (name.clone(), new)));
    }
    changed
}

fn edit(ui: &mut Ui, view: View, label: &str, field: &FieldSpec, value: FieldValue) -> Option<FieldValue> {
    match (field, value) {
        (FieldSpec::Choice(options), FieldValue::Text(mut chosen)) => {
            let list = ComboBox::from_id_salt(label).selected_text(&chosen).show_ui(ui, |ui| {
                options.iter().fold(false, |changed, option| {
                    changed | ui.selectable_value(&mut chosen, option.clone(), option).changed()
                })
            });
            named(list.response, label);
            list.inner?.then_some(FieldValue::Text(chosen))
        }
        (FieldSpec::List(item), FieldValue::List(items)) => {
            ui.vertical(|ui| edit_list(ui, view, label, item, items)).inner
        }
        (_, FieldValue::Bool(mut on)) => {
            named(ui.checkbox(&mut on, ""), label).changed().then_some(FieldValue::Bool(on))
        }
        (_, FieldValue::Int(number)) => committed_number(ui, label, number, |drag| drag).map(FieldValue::Int),
        (_, FieldValue::Float(number)) => {
            committed_number(ui, label, number, |drag| drag.speed(0.05)).map(FieldValue::Float)
        }
        (_, FieldValue::Text(text)) => committed_text(ui, (), label, &text).map(FieldValue::Text),
        (_, FieldValue::Color(color)) => {
            let [red, green, blue, _] = color.0;
            egui::color_picker::show_color(ui, egui::Color32::from_rgb(red, green, blue), egui::vec2(18.0, 18.0));
            committed_text(ui, (), label, &color.to_string())?.parse().ok().map(FieldValue::Color)
        }
        (_, FieldValue::Link(id)) => {
            let name = view.target(&id).and_then(|target| target.piece.name()).unwrap_or(&id);
            committed_text(ui, (), label, name).map(FieldValue::Link)
        }
        (_, FieldValue::List(_)) => None,
    }
}

fn edit_list(ui: &mut Ui, view: View, label: &str, item: &FieldSpec, before: Vec<FieldValue>) -> Option<FieldValue> {
    let mut items = Vec::new();
    for (index, value) in before.iter().enumerate() {
        let label = format!("{label} {}", index + 1);
        ui.horizontal(|ui| {
            let is_removed = icon_button(ui, "close", &format!("Remove {label}")).clicked();
            let value = edit(ui, view, &label, item, value.clone()).unwrap_or_else(|| value.clone());
            items.extend((!is_removed).then_some(value));
        });
    }
    items.extend(icon_button(ui, "plus", &format!("Add to {label}")).clicked().then(|| item.default_value()));
    (items != before).then_some(FieldValue::List(items))
}

//! Editors for a piece's typed fields.

use std::collections::BTreeMap;

use egui::{ComboBox, Ui};
use gridwright_core::catalog::{FieldSpec, FieldValue};
use gridwright_core::level::{PieceId, Placed, View};
use gridwright_core::tools::LINK_TO_PICK;

use crate::widgets::{committed_number, committed_text, icon_button, named, property, section_title};

/// A field of one piece, or of several.
pub(super) struct SharedField {
    name: String,
    spec: FieldSpec,
    /// That of the piece with the lowest id.
    value: (PieceId, FieldValue),
    is_mixed: bool,
}

/// Every field that any of the pieces has. Of two with one name and different types, one is listed.
pub(super) fn shared<'a>(pieces: impl IntoIterator<Item = Placed<'a>>) -> Vec<SharedField> {
    let mut fields = BTreeMap::<&str, SharedField>::new();
    for piece in pieces {
        for (name, spec) in &piece.def.spec.fields {
            let value = piece.details().fields.get(name).filter(|value| spec.accepts(value)).cloned();
            let value = (piece.id, value.unwrap_or_else(|| spec.default_value()));
            let first =
                || SharedField { name: name.clone(), spec: spec.clone(), value: value.clone(), is_mixed: false };
            let field = fields.entry(name).or_insert_with(first);
            if field.spec.accepts(&value.1) {
                field.is_mixed |= field.value.1 != value.1;
                if value.0 < field.value.0 {
                    field.value = value;
                }
            }
        }
    }
    fields.into_values().collect()
}

/// Returns the field that the designer changed, with its new value.
pub(super) fn show(ui: &mut Ui, view: View, fields: &[SharedField]) -> Option<(String, FieldValue)> {
    if !fields.is_empty() {
        section_title(ui, "Fields");
    }
    let mut changed = None;
    for SharedField { name, spec, value: (_, value), is_mixed } in fields {
        let new = property(ui, name, |ui| {
            let mixed = is_mixed.then(|| named(ui.small_button("mixed"), &format!("Give all this {name}")));
            let unifies =
                mixed.is_some_and(|it| it.on_hover_text("The pieces differ. Give them all this value").clicked());
            edit(ui, view, name, spec, value.clone()).or_else(|| unifies.then(|| value.clone()))
        });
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
        (_, FieldValue::Text(text)) => {
            ui.horizontal(|ui| committed_text(ui, (), label, &text)).inner.map(FieldValue::Text)
        }
        (_, FieldValue::Color(color)) => {
            let [red, green, blue, _] = color.0;
            let row = ui.horizontal(|ui| {
                egui::color_picker::show_color(ui, egui::Color32::from_rgb(red, green, blue), egui::vec2(18.0, 18.0));
                committed_text(ui, (), label, &color.to_string())
            });
            row.inner?.parse().ok().map(FieldValue::Color)
        }
        (_, FieldValue::Link(id)) => {
            let name = view.target(&id).and_then(|target| target.piece.name()).unwrap_or(&id);
            let row = ui.horizontal(|ui| {
                let picks = icon_button(ui, "link", &format!("Pick {label} in the level")).clicked();
                (picks, committed_text(ui, (), label, name))
            });
            let (picks, typed) = row.inner;
            if !id.is_empty() && view.target(&id).is_none() {
                ui.colored_label(ui.visuals().error_fg_color, "That piece is gone");
            }
            typed.or(picks.then(|| LINK_TO_PICK.to_owned())).map(FieldValue::Link)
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

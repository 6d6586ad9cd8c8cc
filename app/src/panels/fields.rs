//! Editors for a piece's typed fields.

use egui::{ComboBox, Ui};
use gridwright_core::catalog::{FieldSpec, FieldValue, name_from_id, own_field};
use gridwright_core::level::View;
use gridwright_core::tools::{LINK_TO_PICK, SharedField};

use crate::widgets::{
    committed_number, committed_text, focus_next_frame, icon_button, is_entered, named, property, section_title,
};

/// What the designer did to one field: a new value, or none to take it away.
pub(super) type FieldEdit = (String, Option<FieldValue>);

/// With `is_open`, fields that no definition lists can be added and taken away.
pub(super) fn show(ui: &mut Ui, view: View, fields: &[SharedField], is_open: bool) -> Option<FieldEdit> {
    if !fields.is_empty() {
        section_title(ui, "Fields");
    }
    let mut changed = None;
    for SharedField { name, spec, value: (_, value), is_mixed, is_listed } in fields {
        let is_own = name.starts_with(own_field::PREFIX) && !name[1..].starts_with(own_field::PREFIX);
        let label = if is_own { name_from_id(&name[1..]) } else { name.clone() };
        let new = property(ui, &label, |ui| {
            let removes =
                is_open && !is_listed && !is_own && icon_button(ui, "close", &format!("Remove {label}")).clicked();
            let mixed = is_mixed.then(|| named(ui.small_button("mixed"), &format!("Give all this {label}")));
            let unifies =
                mixed.is_some_and(|it| it.on_hover_text("The pieces differ. Give them all this value").clicked());
            let new = edit(ui, view, &label, spec, value.clone()).or_else(|| unifies.then(|| value.clone()));
            (removes || new.is_some()).then_some(new)
        });
        changed = changed.or(new.map(|new| (name.clone(), new)));
    }
    let added = is_open.then(|| new_field(ui, fields)).flatten();
    changed.or(added)
}

/// A name, and a menu of types that adds the field.
fn new_field(ui: &mut Ui, fields: &[SharedField]) -> Option<FieldEdit> {
    let kinds = [
        ("Text", FieldSpec::Text(String::new())),
        ("Whole number", FieldSpec::Int(0)),
        ("Number", FieldSpec::Float(0.0)),
        ("Yes or no", FieldSpec::Bool(false)),
        ("Colour", FieldSpec::Color(Default::default())),
        ("Link", FieldSpec::Link),
    ];
    let (id, mut chosen) = (ui.scope_id().with("new property"), None);
    let mut typed = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_default();
    ui.horizontal(|ui| {
        let field = egui::TextEdit::singleline(&mut typed).hint_text("New property");
        let field = named(ui.add(field.desired_width(ui.available_width() - 76.0)), "New property");
        let is_usable = !typed.trim().is_empty() && fields.iter().all(|field| field.name != typed.trim());
        let is_entered = is_usable && is_entered(&field);
        chosen = is_entered.then(|| kinds[0].1.default_value());
        let menu = ui.add_enabled_ui(is_usable, |ui| {
            ui.menu_button("Add as…", |ui| {
                for (label, spec) in &kinds {
                    chosen = ui.button(*label).clicked().then(|| spec.default_value()).or(chosen.take());
                }
            })
        });
        menu.inner.response.on_disabled_hover_text("Type a name that is not taken");
    });
    let name = typed.trim().to_owned();
    ui.data_mut(|data| data.insert_temp(id, if chosen.is_some() { String::new() } else { typed }));
    if chosen.is_some() {
        // Its value is typed next, and those keys would otherwise be taken for commands.
        focus_next_frame(ui.ctx(), &name);
    }
    chosen.map(|value| (name, Some(value)))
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

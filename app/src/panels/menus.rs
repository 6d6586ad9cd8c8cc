//! The menu bar, made from the actions.

use egui::{Button, MenuBar, Ui};
use gridwright_core::document::Direction;

use crate::actions::{self, Action, Menu};
use crate::editor::Editor;
use crate::widgets::{icon, labelled};
use crate::{files, starter};

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().item_spacing.x = 0.0;
        for menu in [Menu::File, Menu::Edit, Menu::Selection, Menu::View, Menu::Level, Menu::Help] {
            ui.menu_button(format!("{menu:?}"), |ui| show_menu(editor, ui, menu));
        }
    });
}

fn show_menu(editor: &mut Editor, ui: &mut Ui, menu: Menu) {
    ui.set_min_width(240.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    let mut items: Vec<&Action> =
        actions::all().filter(|action| action.menu.is_some_and(|(of, _)| of == menu)).collect();
    items.sort_by_key(|action| (action.menu.map(|(_, section)| section), action.bar.map(|(_, place)| place)));
    for (index, section) in items.chunk_by(|a, b| a.menu == b.menu).enumerate() {
        if index > 0 {
            ui.separator();
        }
        section.iter().for_each(|action| item(editor, ui, action));
        if (menu, index) == (Menu::View, 1) {
            ui.menu_button((tick(false), "Bookmarks"), |ui| show_menu(editor, ui, Menu::Bookmarks));
        }
        if (menu, index) == (Menu::File, 1) {
            ui.menu_button((tick(false), "Export"), |ui| show_menu(editor, ui, Menu::Export));
        }
        if (menu, index) == (Menu::File, 0) {
            ui.add_enabled_ui(!editor.preferences.recent.is_empty(), |ui| {
                ui.menu_button((tick(false), "Open recent"), |ui| recent(editor, ui))
            });
            ui.menu_button((tick(false), "Open sample"), |ui| samples(editor, ui));
        }
    }
}

/// Takes up its room even when it is off, so that the labels line up.
fn tick(is_on: bool) -> egui::Atom<'static> {
    use egui::AtomExt;
    if is_on { icon("check", 14.0).into() } else { egui::Atom::default().atom_size(egui::vec2(14.0, 14.0)) }
}

fn item(editor: &mut Editor, ui: &mut Ui, action: &Action) {
    let step = match action.id {
        "edit.undo" => editor.level.document.next_step(Direction::Undo),
        "edit.redo" => editor.level.document.next_step(Direction::Redo),
        _ => None,
    };
    let label = step.map_or(action.label.to_owned(), |step| format!("{} {step}", action.label));
    let button = Button::new((tick(action.checked.is_some_and(|checked| checked(editor))), label.as_str()))
        .image_tint_follows_text_color(true);
    let response =
        ui.add_enabled((action.enabled)(editor), button.shortcut_text(action.binding().caption(&editor.preferences)));
    if labelled(response, egui::Role::MenuItem, &label).clicked() {
        action.run_if_enabled(editor);
    }
}

fn recent(editor: &mut Editor, ui: &mut Ui) {
    for path in editor.preferences.recent.clone() {
        if ui.add(Button::new(path.display().to_string()).wrap_mode(egui::TextWrapMode::Extend)).clicked() {
            files::open_path(editor, path);
        }
    }
}

fn samples(editor: &mut Editor, ui: &mut Ui) {
    for name in starter::sample_names() {
        if ui.button(gridwright_core::catalog::name_from_id(name)).clicked() {
            files::open_sample(editor, name);
        }
    }
}

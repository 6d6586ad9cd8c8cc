//! The controls above the tiles: search, category, tags and tabs.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Align, Button, ComboBox, Layout, PopupCloseBehavior, Role, ScrollArea, Slider, Ui};

use super::{Among, CatalogPanel};
use crate::editor::Editor;
use crate::kits::shelf::TILE_SIZES;
use crate::kits::{self, search};
use crate::widgets::{self, icon, icon_button, labelled, named, search_field, tab};

/// Says whether Enter was pressed in the search field.
pub(super) fn show(editor: &mut Editor, ui: &mut Ui) -> bool {
    let from_the_right = |ui: &mut Ui, contents: &mut dyn FnMut(&mut Ui)| {
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents));
    };
    let mut is_entered = false;
    from_the_right(ui, &mut |ui| {
        if icon_button(ui, "plus", "Add a kit").clicked() {
            kits::ask_for_folder(editor);
        }
        let search = search_field(ui, &mut editor.panels.catalog.filter.search, "Search pieces", f32::INFINITY);
        is_entered = widgets::is_entered(&search);
    });
    let panel = &mut editor.panels.catalog;
    from_the_right(ui, &mut |ui| {
        let button =
            Button::image(icon("settings", 15.0)).image_tint_follows_text_color(true).frame_when_inactive(false);
        let (menu, _) = staying_open(button).ui(ui, |ui| {
            ui.weak("Thumbnail size");
            named(
                ui.add(Slider::new(&mut editor.kits.shelf.tile_size, TILE_SIZES).show_value(false)),
                "Size in pixels",
            );
        });
        labelled(menu, Role::Button, "Thumbnail size").on_hover_text("Thumbnail size");
        if panel.filter.among == Among::Blueprints {
            ui.disable();
        }
        panel.tag_list(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| panel.category_list(ui));
    });
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 5.0);
        let tabs = [
            (Among::All, "All"),
            (Among::Favourites, "Favourites"),
            (Among::Recent, "Recent"),
            (Among::Blueprints, "Blueprints"),
        ];
        tabs.into_iter().for_each(|(among, label)| tab(ui, &mut panel.filter.among, among, label));
    });
    is_entered
}

impl CatalogPanel {
    fn category_list(&mut self, ui: &mut Ui) {
        let category = &mut self.filter.category;
        let selected = if category.is_empty() { "All categories" } else { search::leaf(category) };
        let list = ComboBox::from_id_salt("category").width(ui.available_width()).height(420.0).truncate();
        let list = list.selected_text(selected).show_ui(ui, |ui| {
            ui.selectable_value(category, String::new(), "All categories");
            for path in &self.categories {
                let text = format!("{}{}", "     ".repeat(path.len() - 1), path[path.len() - 1]);
                ui.selectable_value(category, path.join("/"), text);
            }
        });
        named(list.response, "Category");
    }

    fn tag_list(&mut self, ui: &mut Ui) {
        let chosen = &mut self.filter.tags;
        let title = if chosen.is_empty() { "Tags".into() } else { format!("Tags ({})", chosen.len()) };
        staying_open(Button::new(title).selected(!chosen.is_empty())).ui(ui, |ui| {
            if self.tags.is_empty() {
                ui.weak("These pieces have no tags.");
            }
            ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
                for (&tag, count) in &self.tags {
                    if ui.checkbox(&mut chosen.contains(&tag), format!("{tag} ({count})")).clicked()
                        && !chosen.remove(&tag)
                    {
                        chosen.insert(tag);
                    }
                }
            });
        });
    }
}

fn staying_open(button: Button) -> MenuButton {
    MenuButton::from_button(button).config(MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside))
}

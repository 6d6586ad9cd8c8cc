//! The settings of a tile set, its terrains, and the selected tile.

use egui::{Button, ComboBox, DragValue, RichText, Ui, vec2};
use gridwright_core::catalog::{Catalog, Matching, Template, TileKey, name_from_id};
use gridwright_core::model::MAX_IMAGE_SIDE;
use gridwright_core::ustr::{Ustr, ustr};

use super::SetDraft;
use super::marking::ink_color;
use crate::widgets::{icon_button, is_entered, named, property, search_field, section_title};

const MOST_TERRAINS: usize = 254;

pub(super) fn show(draft: &mut SetDraft, ui: &mut Ui, catalog: &Catalog) {
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    let spec = &mut draft.spec;
    if let Some((width, height)) = spec.tile_size.as_mut() {
        let pixels = |ui: &mut Ui, value: &mut u32, least: u32, label: &str| {
            named(ui.add(DragValue::new(value).range(least..=MAX_IMAGE_SIDE).speed(0.2)), label).on_hover_text(label);
        };
        property(ui, "Tile size", |ui| {
            pixels(ui, width, 1, "Tile width");
            pixels(ui, height, 1, "Tile height");
        });
        property(ui, "Margin, gap", |ui| {
            pixels(ui, &mut spec.margin, 0, "Margin");
            pixels(ui, &mut spec.spacing, 0, "Gap between tiles");
        });
    }
    property(ui, "Match by", |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for (matching, name) in Matching::ALL.into_iter().zip(["Sides", "Corners", "Both"]) {
            ui.selectable_value(&mut spec.matching, matching, name);
        }
    });
    property(ui, "Tiles may", |ui| {
        ui.checkbox(&mut spec.turn, "Turn");
        ui.checkbox(&mut spec.flip, "Flip");
    });
    section_title(ui, "Mark with");
    show_terrains(draft, ui, catalog);
    if draft.spec.image.is_some() {
        section_title(ui, "Templates");
        ui.horizontal_wrapped(|ui| Template::ALL.into_iter().for_each(|template| template_button(draft, ui, template)));
    }
    if let Some(key) = draft.selected.filter(|&key| draft.set.has(key)) {
        section_title(ui, &format!("Tile {key}"));
        show_tile(draft, ui, key);
    }
}

fn show_terrains(draft: &mut SetDraft, ui: &mut Ui, catalog: &Catalog) {
    let row = |ui: &mut Ui, is_chosen: bool, text: &str, width: f32| {
        ui.add(Button::selectable(is_chosen, text).right_text("").truncate().min_size(vec2(width, 0.0))).clicked()
    };
    if row(ui, draft.ink.is_none(), "Nothing: only select", ui.available_width()) {
        draft.ink = None;
    }
    for (number, id) in (1..=u8::MAX).zip(draft.spec.terrains.clone()) {
        let name = catalog.terrain(id).map_or_else(|| name_from_id(&id), |spec| spec.display_name());
        ui.horizontal(|ui| {
            let (dot, _) = ui.allocate_exact_size(vec2(14.0, 14.0), egui::Sense::hover());
            ui.painter().rect_filled(dot, 3.0, ink_color(number));
            if row(ui, draft.ink == Some(number), &name, ui.available_width() - 38.0) {
                draft.ink = Some(number);
            }
            if icon_button(ui, "close", &format!("Take {name} out of the set")).clicked() {
                draft.spec.remove_terrain(number);
                draft.ink = None;
            }
        });
    }
    ui.horizontal(|ui| {
        let known = ComboBox::from_id_salt("add terrain").width(104.0).selected_text("Add terrain").show_ui(ui, |ui| {
            for spec in catalog.terrains() {
                if !draft.spec.terrains.contains(&spec.id) && ui.selectable_label(false, spec.display_name()).clicked()
                {
                    add_terrain(draft, spec.id);
                }
            }
        });
        named(known.response, "Add terrain");
        let field = search_field(ui, &mut draft.new_terrain, "or name a new one", ui.available_width() - 4.0);
        let id = draft.new_terrain.trim().to_lowercase().replace(' ', "_");
        if is_entered(&field) && !id.is_empty() {
            add_terrain(draft, ustr(&id));
            draft.new_terrain.clear();
        }
    });
}

fn add_terrain(draft: &mut SetDraft, id: Ustr) {
    let terrains = &mut draft.spec.terrains;
    if !terrains.contains(&id) && terrains.len() < MOST_TERRAINS {
        terrains.push(id);
    }
    draft.ink = terrains.iter().position(|&other| other == id).map(|index| index as u8 + 1);
}

fn template_button(draft: &mut SetDraft, ui: &mut Ui, template: Template) {
    let first = if let Some(TileKey::At(column, row)) = draft.selected { (column, row) } else { (0, 0) };
    let (size, sheet) = (template.size(), draft.set.sheet_size().unwrap_or_default());
    let fits = first.0.saturating_add(size.0) <= sheet.0 && first.1.saturating_add(size.1) <= sheet.1;
    let area = format!("{} × {} tiles from ({}, {})", size.0, size.1, first.0, first.1);
    let response = ui.add_enabled(fits, Button::new(RichText::new(template.label())).min_size(vec2(116.0, 0.0)));
    let response = response.on_hover_text(format!("Marks {area} with the chosen terrain, on the first one"));
    if response.on_disabled_hover_text(format!("It needs {area}; select its top left tile")).clicked() {
        if draft.spec.terrains.is_empty() {
            draft.spec.terrains.push(draft.spec.id);
        }
        let inside = draft.ink.unwrap_or(draft.spec.terrains.len() as u8);
        template.apply(&mut draft.spec, first, inside, u8::from(inside > 1));
    }
}

fn show_tile(draft: &mut SetDraft, ui: &mut Ui, key: TileKey) {
    draft.edit_tile(key, |tile| {
        property(ui, "Weight", |ui| {
            let weight = DragValue::new(&mut tile.weight).range(0.0..=1e6).speed(0.02);
            named(ui.add(weight), "Weight").on_hover_text("How often it is chosen among tiles with the same marks");
            ui.checkbox(&mut tile.locked, "Locked").on_hover_text("Once stamped, it cannot be painted over");
        });
        if matches!(key, TileKey::At(..)) {
            let mut span = tile.span.unwrap_or((1, 1));
            property(ui, "Span", |ui| {
                named(ui.add(DragValue::new(&mut span.0).range(1..=64).speed(0.05)), "Columns spanned");
                named(ui.add(DragValue::new(&mut span.1).range(1..=64).speed(0.05)), "Rows spanned");
            });
            if span != tile.span.unwrap_or((1, 1)) {
                tile.span = Some(span).filter(|&span| span != (1, 1));
            }
        }
        if ui.add_enabled(tile.pattern.is_some(), Button::new("Clear its marks")).clicked() {
            tile.pattern = None;
        }
    });
}

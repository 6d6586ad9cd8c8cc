//! The catalog's blueprints, and the window that names a new one.

use std::sync::Arc;

use egui::{ScrollArea, Ui};
use gridwright_core::catalog::BlueprintSpec;
use gridwright_core::tools::Mode;

use super::tiles::{picture_tile, tile_grid};
use crate::actions;
use crate::editor::Editor;
use crate::phrases::counted;
use crate::selecting::blueprints;
use crate::theme::Palette;
use crate::widgets::{is_entered, primary_button, search_field};

pub(super) fn show_tiles(editor: &mut Editor, ui: &mut Ui, search: &str) {
    let (catalog, search) = (editor.level.project.catalog().clone(), search.trim().to_lowercase());
    let shown: Vec<_> =
        catalog.blueprints().iter().filter(|it| it.display_name().to_lowercase().contains(&search)).collect();
    if catalog.blueprints().is_empty() {
        let key = actions::by_id("selection.blueprint").map(|action| action.binding().caption(&editor.preferences));
        ui.weak(format!("Select some pieces and press {} to keep them here.", key.unwrap_or_default()));
    } else if shown.is_empty() {
        ui.weak("No blueprint matches.");
    }
    let (columns, side, height) = tile_grid(ui, editor.kits.shelf.tile_size * 1.3);
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, height, shown.len().div_ceil(columns), |ui, rows| {
        for row in shown.chunks(columns).take(rows.end).skip(rows.start) {
            ui.horizontal(|ui| row.iter().for_each(|blueprint| tile(editor, ui, blueprint, side)));
        }
    });
}

fn tile(editor: &mut Editor, ui: &mut Ui, blueprint: &Arc<BlueprintSpec>, side: f32) {
    let is_held = editor.workbench.select.held().is_some_and(|paste| paste.blueprint == Some(blueprint.id));
    let picture =
        editor.thumbnails.of_blueprint(blueprint, editor.level.project.catalog(), &mut editor.graphics, ui.ctx());
    let response = picture_tile(ui, side, &blueprint.display_name(), picture, is_held);
    response.context_menu(|ui| {
        if ui.button("Delete the blueprint's file").clicked() {
            let id = blueprint.id;
            crate::prompts::confirm(editor, format!("Delete the blueprint {id}?"), "Delete the file", move |editor| {
                let deleted = blueprints::delete(editor, id);
                editor.report_error(deleted);
            });
        }
    });
    let (size, pieces) = (blueprint.group.size, counted(blueprint.group.pieces.len(), "piece"));
    if response.on_hover_text(format!("{} · {} × {} · {pieces}", blueprint.id, size.x, size.z)).clicked() {
        editor.workbench.set_mode(Mode::Select);
        editor.workbench.select.hold_blueprint(blueprint.id);
    }
}

pub(super) fn show_naming(editor: &mut Editor, ui: &mut Ui) {
    ui.set_width(340.0);
    super::window_heading(ui, "Save as blueprint");
    let select = &editor.workbench.select;
    let terrain = if select.with_terrain { " and their terrain" } else { "" };
    ui.weak(format!("{}{terrain}, to stamp in any level of this project.", counted(select.selection().len(), "piece")));
    let field = search_field(ui, &mut editor.panels.blueprint_name, "Blueprint name", f32::INFINITY);
    let is_entered = is_entered(&field);
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    let name = editor.panels.blueprint_name.clone();
    let id = crate::phrases::id_for(&name);
    if blueprints::exists(editor, &id) {
        ui.colored_label(Palette::of(ui).warning, "This replaces the blueprint of that name.");
    }
    let is_clicked = ui.add_enabled_ui(!id.is_empty(), |ui| primary_button(ui, "Save blueprint").clicked()).inner;
    if (is_clicked || is_entered) && !id.is_empty() {
        let saved = blueprints::save(editor, &name);
        editor.report_error(saved);
        editor.panels.blueprint_name.clear();
        editor.panels.catalog.show_blueprints();
        ui.close();
    }
}

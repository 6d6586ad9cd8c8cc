//! The palette: every terrain as it looks.

use egui::{Color32, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};
use gridwright_core::catalog::{Catalog, Orientation, Pattern, TerrainSpec};
use gridwright_core::tools::{Mode, Purpose};

use super::art::{Art, color32};
use super::{adding, heading, open_set_editor};
use crate::editor::Editor;
use crate::panels::tiles::{caption, tile_grid};
use crate::theme::{Palette, RADIUS};
use crate::widgets::{focus_next_frame, icon, icon_button};

const WIDTH: f32 = 58.0;

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    heading(ui, "Terrains", |ui| {
        if icon_button(ui, "edit", "Edit tile sets").clicked() {
            open_set_editor(editor);
        }
        // A map can hold only tiles.
        if !editor.level.document.view().is_flat() && icon_button(ui, "plus", "Add a terrain").clicked() {
            let (form, terrains) = (&mut editor.panels.terrain.adding, editor.level.project.catalog().terrains().len());
            *form = form.is_none().then(|| adding::NewTerrain::after(terrains));
            if form.is_some() {
                focus_next_frame(ui.ctx(), adding::NAME_FIELD);
            }
        }
    });
    let catalog = editor.level.project.catalog().clone();
    if catalog.terrains().is_empty() && editor.level.document.view().is_flat() {
        ui.weak("This map's tile sets have no Wang sets to paint with. Choose Stamp to lay their tiles.");
    } else if catalog.terrains().is_empty() && editor.workbench.terrain.terrain.is_none() {
        ui.weak("This project has no terrains yet. Name one, and choose its colour.");
        editor.panels.terrain.adding.get_or_insert_with(|| adding::NewTerrain::after(0));
    }
    adding::show(editor, ui);
    let (columns, side, _) = tile_grid(ui, WIDTH);
    for row in catalog.terrains().chunks(columns) {
        ui.horizontal(|ui| row.iter().for_each(|spec| swatch(editor, ui, &catalog, spec, side)));
    }
}

fn swatch(editor: &mut Editor, ui: &mut Ui, catalog: &Catalog, spec: &TerrainSpec, side: f32) {
    let (palette, tool, name) = (Palette::of(ui), &editor.workbench.terrain, spec.display_name());
    let is_chosen = tool.terrain == Some(spec.id) && tool.purpose == Purpose::Paint;
    let (rect, response) = ui.allocate_exact_size(vec2(side, side + 14.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &name));
    if ui.is_rect_visible(rect) {
        let rest = if response.hovered() { palette.hovered } else { palette.raised };
        let border = if is_chosen || response.has_focus() { palette.accent } else { Color32::TRANSPARENT };
        ui.painter().rect(
            rect,
            RADIUS,
            if is_chosen { palette.accent_wash } else { rest },
            (1.5, border),
            StrokeKind::Inside,
        );
        let picture = Rect::from_min_size(rect.min, vec2(side, side)).shrink(5.0);
        draw_terrain(&mut editor.panels.terrain.art, ui, picture, catalog, spec);
        if spec.locked {
            icon("lock", 14.0).paint_at(ui, Rect::from_min_size(picture.min + vec2(2.0, 2.0), vec2(14.0, 14.0)));
        }
        let caption = caption(ui, &name, 11.0, side - 4.0, 1);
        ui.painter().galley(pos2(rect.center().x, picture.bottom() + 2.0), caption, palette.text);
    }
    if response.on_hover_text(if spec.locked { format!("{name} (locked)") } else { name }).clicked() {
        editor.workbench.set_mode(Mode::Terrain);
        let tool = &mut editor.workbench.terrain;
        // A layer that came with the last terrain goes with it.
        let was_given = tool.terrain.and_then(|id| catalog.terrain(id)?.layer) == Some(tool.layer);
        tool.layer = spec.layer.unwrap_or(if was_given { gridwright_core::level::ground_layer() } else { tool.layer });
        tool.size = tool.size.max(gridwright_core::terrain::smallest_brush(editor.level.document.view(), spec.id));
        tool.choose_terrain(spec.id);
    }
}

/// Its texture, or the tile that it has when it is all around, over its colour.
pub(super) fn draw_terrain(art: &mut Art, ui: &Ui, rect: Rect, catalog: &Catalog, spec: &TerrainSpec) {
    let tiled = catalog.tile_sets().iter().find_map(|set| {
        let number = set.spec.terrains.iter().position(|&id| catalog.terrain_id(id) == spec.id)? as u8 + 1;
        let (_, variants) = set.table.nearest(Pattern([number; 9]).reduced(set.spec.matching))?;
        Some((set, variants.iter().max_by(|a, b| a.1.total_cmp(&b.1))?.0))
    });
    let under = tiled.and_then(|(set, _)| catalog.terrain(set.spec.under?));
    ui.painter().rect_filled(rect, 2.0, color32(under.map_or(spec.color, |under| under.color)));
    if let Some((set, tile)) = tiled {
        art.tile(ui, rect, set, tile.key, tile.orientation, catalog.project.grid().cell());
    } else if let Some(image) = catalog.texture(spec.id).and_then(|file| file.asset()) {
        art.image(ui, rect, &image, Orientation::UPRIGHT);
    }
}

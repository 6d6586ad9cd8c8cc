//! Choosing what to stamp, and showing it as it is held.

use egui::{ComboBox, Rect, ScrollArea, Sense, StrokeKind, Ui, vec2};
use gridwright_core::catalog::{Catalog, Tile, TileKey};
use gridwright_core::grid::{self, Cell};
use gridwright_core::terrain::Block;
use gridwright_core::tools::Adjustment;
use gridwright_core::ustr::Ustr;

use super::sheet::Sheet;
use super::swatches::draw_terrain;
use super::{heading, open_set_editor};
use crate::editor::Editor;
use crate::theme::Palette;
use crate::widgets::{icon_button, named};

const HELD_SIDE: f32 = 56.0;
/// A block with more cells than this is too small to see, and only its size is given.
const MOST_DRAWN: usize = 1024;

#[derive(Default)]
pub(super) struct StampPicker {
    pub set: Option<Ustr>,
}

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    let catalog = editor.level.project.catalog().clone();
    heading(ui, "Tiles", |ui| {
        if icon_button(ui, "edit", "Edit tile sets").clicked() {
            open_set_editor(editor);
        }
    });
    show_held(editor, ui, &catalog);
    let (panel, tool) = (&mut editor.panels.terrain, &mut editor.workbench.terrain);
    let Some(set) = panel.stamps.set.and_then(|id| catalog.tile_set(id)).or(catalog.tile_sets().first()) else {
        ui.weak("This project has no tile sets yet. Make one from an image with the pencil above.");
        return;
    };
    let sets = ComboBox::from_id_salt("stamp set").width(ui.available_width()).selected_text(set.spec.display_name());
    let sets = sets.show_ui(ui, |ui| {
        for other in catalog.tile_sets().iter().filter(|other| other.spec.tiles_of.is_none()) {
            ui.selectable_value(&mut panel.stamps.set, Some(other.spec.id), other.spec.display_name());
        }
    });
    named(sets.response, "Tile set");
    // A map's blocks are taken from whole rows of a sheet, so all its columns should be in view.
    let is_flat = editor.level.document.view().is_flat();
    let side = (ui.available_width() / set.sheet_size().map_or(4.0, |size| size.0.into()))
        .floor()
        .clamp(if is_flat { 15.0 } else { 24.0 }, 64.0);
    ScrollArea::both().id_salt(set.spec.id).auto_shrink(false).show(ui, |ui| {
        let sheet = Sheet::show(ui, &mut panel.art, set, side, catalog.project.grid().cell());
        if let Some((first, (last, _))) = sheet.pressed.zip(sheet.dragged_over()) {
            tool.layer = set.spec.layer.unwrap_or(tool.layer);
            tool.choose_block(match (first, last) {
                (TileKey::At(x, z), TileKey::At(to_x, to_z)) => {
                    let ends = [(x, z), (to_x, to_z)].map(|(x, z)| Cell::new(x.into(), z.into()));
                    Block::from_sheet(set, grid::Rect::between(ends[0], ends[1]))
                }
                _ => Block::of(Tile::new(set.spec.id, last)),
            });
        }
        let held = tool.block.0.iter().filter_map(|cell| cell.tile).filter(|tile| tile.set == set.spec.id);
        let held: rustc_hash::FxHashSet<TileKey> = held.map(|tile| tile.key).collect();
        for (_, rect) in sheet.tiles.iter().filter(|(key, _)| held.contains(key)) {
            let accent = Palette::of(ui).accent;
            ui.painter().rect(*rect, 0.0, accent.gamma_multiply(0.25), (1.5, accent), StrokeKind::Inside);
        }
    });
}

fn show_held(editor: &mut Editor, ui: &mut Ui, catalog: &Catalog) {
    let block = editor.workbench.terrain.block.turned(editor.workbench.terrain.orientation);
    ui.horizontal(|ui| {
        let (frame, _) = ui.allocate_exact_size(vec2(HELD_SIDE, HELD_SIDE), Sense::hover());
        ui.painter().rect_filled(frame, 3.0, Palette::of(ui).well);
        let Some(size) = block.bounds().map(grid::Rect::size) else {
            ui.add(
                egui::Label::new(
                    egui::RichText::new("Click a tile or drag over several, or capture a block with Pick.").weak(),
                )
                .wrap(),
            );
            return;
        };
        let side = HELD_SIDE / size.x.max(size.z) as f32;
        for cell in block.0.iter().filter(|_| block.0.len() <= MOST_DRAWN) {
            let at = (cell.at.centre() - size.corner() / 2.0) * side;
            let (rect, art) = (
                Rect::from_center_size(frame.center() + vec2(at.x, at.y), vec2(side, side)),
                &mut editor.panels.terrain.art,
            );
            if let Some(spec) = cell.terrain.and_then(|id| catalog.terrain(id)) {
                draw_terrain(art, ui, rect, catalog, spec);
            }
            if let Some((tile, set)) = cell.tile.and_then(|tile| Some((tile, catalog.tile_set(tile.set)?))) {
                art.tile(ui, rect, set, tile.key, tile.orientation, catalog.project.grid().cell());
            }
        }
        ui.vertical(|ui| {
            ui.label(format!("{} × {}", size.x, size.z));
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                for (text, adjustment) in
                    [("Turn", Adjustment::Rotate), ("Flip X", Adjustment::FlipX), ("Flip Y", Adjustment::FlipY)]
                {
                    if ui.button(text).clicked() {
                        editor.workbench.adjust(adjustment, editor.level.document.view());
                    }
                }
            });
        });
    });
}

//! One piece's tile, with its star, menu and tooltip.

use std::sync::Arc;

use egui::{Rect, Role, Sense, Ui, vec2};
use gridwright_core::catalog::Def;
use gridwright_core::ustr::Ustr;

use crate::editor::Editor;
use crate::kits;
use crate::panels::building::open_replace_all;
use crate::panels::tiles::picture_tile;
use crate::theme::Palette;
use crate::widgets::{icon, labelled};

pub(super) fn tile(editor: &mut Editor, ui: &mut Ui, def: &Arc<Def>, side: f32) {
    let (palette, is_chosen) = (Palette::of(ui), editor.workbench.place.piece() == Some(def.id));
    let texture = editor.thumbnails.get(def, &mut editor.graphics, ui.ctx());
    let response = picture_tile(ui, side, &def.name, texture, is_chosen);
    let rect = response.rect;
    let is_favourite = editor.kits.shelf.picks.favourites.contains(&def.id);
    let verb = if is_favourite { "Remove from favourites" } else { "Add to favourites" };
    let mut toggles = false;
    if is_favourite || response.contains_pointer() || is_chosen {
        let corner = Rect::from_min_size(rect.right_top() + vec2(-20.0, 2.0), vec2(18.0, 18.0));
        let star = ui.interact(corner, response.id.with("star"), Sense::click());
        let color = if is_favourite {
            palette.warning
        } else if star.hovered() {
            palette.strong
        } else {
            palette.faint
        };
        icon("star", 14.0).tint(color).paint_at(ui, corner.shrink(2.0));
        toggles = labelled(star, Role::Button, &format!("{verb}: {}", def.name)).on_hover_text(verb).clicked();
    }
    response.context_menu(|ui| {
        toggles |= ui.button(verb).clicked();
        if ui.button("Edit definition…").clicked() {
            kits::edit(editor, vec![def.id]);
        }
        if ui.button("Replace all of these…").clicked() {
            open_replace_all(editor, Some(def.id));
        }
        let shown = &editor.panels.catalog.shown;
        if shown.len() > 1 && ui.button(format!("Edit all {} shown…", shown.len())).clicked() {
            let others = shown.iter().map(|other| other.id).filter(|&other| other != def.id);
            kits::edit(editor, std::iter::once(def.id).chain(others).collect());
        }
    });
    if toggles {
        editor.kits.shelf.picks.toggle_favourite(def.id);
    }
    let response = response.on_hover_ui(|ui| {
        ui.strong(def.name.as_str());
        ui.weak(format!("{} · {} mount", def.id, def.kind.name()));
        if !def.spec.tags.is_empty() {
            ui.weak(format!("Tags: {}", def.spec.tags.iter().map(Ustr::as_str).collect::<Vec<_>>().join(", ")));
        }
        if !def.spec.description.is_empty() {
            ui.label(&def.spec.description);
        }
    });
    if response.clicked() {
        editor.workbench.choose_piece(def.id);
    }
}

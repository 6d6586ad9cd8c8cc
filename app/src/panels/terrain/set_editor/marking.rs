//! Painting patterns onto tiles, and showing those that are missing.

use egui::{Color32, Rect, RichText, Role, ScrollArea, Sense, Slider, StrokeKind, Ui, Vec2, vec2};
use gridwright_core::catalog::{Catalog, Matching, Pattern};

use super::SetDraft;
use crate::panels::terrain::art::Art;
use crate::panels::terrain::sheet::Sheet;
use crate::phrases::counted;
use crate::theme::Palette;
use crate::widgets::{labelled, named};

const MOST_MISSING_SHOWN: usize = 256;

/// Hues a golden angle apart stay distinct however many there are.
pub(super) fn ink_color(number: u8) -> Color32 {
    egui::ecolor::Hsva::new((f32::from(number) * 0.382 + 0.57).fract(), 0.9, 0.9, 1.0).into()
}

pub(super) fn show(draft: &mut SetDraft, ui: &mut Ui, art: &mut Art, catalog: &Catalog) {
    ui.horizontal(|ui| {
        ui.weak(match draft.ink {
            Some(_) => "Drag over sides and corners to mark them. The right button clears.",
            None => "Click a tile to select it, or choose a terrain to mark with.",
        });
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            named(ui.add(Slider::new(&mut draft.zoom, 0.5..=3.0).show_value(false)), "Zoom").on_hover_text("Zoom");
        });
    });
    if draft.spec.image.is_some() && draft.set.sheet_size().is_none_or(|(columns, rows)| columns.min(rows) == 0) {
        let fault = draft.set.image_files().flat_map(|file| file.faults()).next().cloned();
        ui.colored_label(
            Palette::of(ui).warning,
            fault.unwrap_or("No whole tile fits in the image; check the tile size".into()),
        );
    }
    let (columns, rows) = draft.set.sheet_size().unwrap_or((6, 3));
    let fitting = (ui.available_size() / vec2(columns.max(1).into(), rows.max(1).into())).min_elem();
    let side = (fitting.clamp(36.0, 96.0) * draft.zoom).floor();
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let sheet = Sheet::show(ui, art, &draft.set, side, catalog.project.grid().cell());
        let matching = draft.spec.matching;
        if let Some(((key, rect), pointer)) = sheet.dragged_over().zip(sheet.pointer) {
            draft.selected = Some(key);
            let clears = ui.input(|input| input.pointer.secondary_down() || input.pointer.secondary_released());
            if let Some(ink) = draft.ink {
                draft.edit_tile(key, |tile| {
                    let mut pattern = tile.pattern.unwrap_or_default();
                    pattern.0[place_at((pointer - rect.min) / rect.size(), matching)] = if clears { 0 } else { ink };
                    tile.pattern = Some(pattern).filter(|pattern| pattern.values(matching).any(|value| value != 0));
                });
                ui.ctx().request_repaint();
            }
        }
        for &(key, rect) in &sheet.tiles {
            if let Some(pattern) = draft.set.listed(key).and_then(|tile| tile.pattern) {
                draw_marks(ui, rect, pattern, matching, 0.16);
            }
            if draft.selected == Some(key) {
                ui.painter().rect_stroke(rect, 0.0, (2.0, Palette::of(ui).accent), StrokeKind::Inside);
            }
        }
    });
}

/// The nearest place that the set matches by. `share` runs from 0 to 1 across the tile.
fn place_at(share: Vec2, matching: Matching) -> usize {
    let distance =
        |place: &usize| (vec2((place % 3) as f32, (place / 3) as f32) / 3.0 + Vec2::splat(1.0 / 6.0) - share).length();
    (0..9).filter(|&place| matching.uses(place)).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
}

/// `size` is a mark's share of the tile's side.
fn draw_marks(ui: &Ui, rect: Rect, pattern: Pattern, matching: Matching, size: f32) {
    for place in (0..9).filter(|&place| matching.uses(place) && pattern.0[place] != 0) {
        let offset = (vec2((place % 3) as f32, (place / 3) as f32) - Vec2::splat(1.0)) / 3.0;
        let mark = Rect::from_center_size(rect.center() + offset * rect.size(), rect.size() * size);
        ui.painter().rect(
            mark,
            1.5,
            ink_color(pattern.0[place]),
            (1.0, Color32::from_black_alpha(170)),
            StrokeKind::Outside,
        );
    }
}

pub(super) fn show_missing(draft: &SetDraft, ui: &mut Ui) {
    let (palette, spec) = (Palette::of(ui), &draft.set.spec);
    ui.label(match draft.missing.len() {
        _ if draft.set.table.is_empty() => RichText::new("No tile is marked, so this set is only for stamping.").weak(),
        0 => RichText::new("No pattern is missing.").color(palette.good),
        count => RichText::new(format!("{} missing. The nearest tile stands in.", counted(count, "pattern")))
            .color(palette.warning),
    });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
        ui.horizontal_wrapped(|ui| {
            for &pattern in draft.missing.iter().take(MOST_MISSING_SHOWN).filter(|_| !draft.set.table.is_empty()) {
                let (rect, response) = ui.allocate_exact_size(vec2(30.0, 30.0), Sense::hover());
                ui.painter().rect_filled(rect, 2.0, palette.raised);
                draw_marks(ui, rect, pattern, spec.matching, 0.27);
                let words = spec.describe(pattern);
                labelled(response, Role::Image, &format!("Missing: {words}")).on_hover_text(words);
            }
        });
    });
}

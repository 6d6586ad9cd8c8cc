//! Grids of pictures with captions, for pieces, blueprints and terrains.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Color32, FontId, Galley, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use crate::theme::{Palette, RADIUS};

const CAPTION: f32 = 30.0;
const SPACING: f32 = 5.0;

/// Spaces tiles out to fill the width: how many columns, and each tile's width and height.
pub(super) fn tile_grid(ui: &mut Ui, least_side: f32) -> (usize, f32, f32) {
    ui.spacing_mut().item_spacing = vec2(SPACING, SPACING);
    let columns = (((ui.available_width() + SPACING) / (least_side + SPACING)) as usize).max(1);
    let side = ((ui.available_width() + SPACING) / columns as f32 - SPACING).floor();
    (columns, side, side - 8.0 + CAPTION)
}

/// A name, centred on its origin. One that is too long loses its middle, since a kit's names differ most at their ends.
pub(super) fn caption(ui: &Ui, name: &str, size: f32, width: f32, rows: usize) -> Arc<Galley> {
    let lay_out = |text: String| {
        let mut job = LayoutJob::simple(text, FontId::proportional(size), Palette::of(ui).text, width);
        (job.wrap.max_rows, job.halign) = (rows, egui::Align::Center);
        ui.painter().layout_job(job)
    };
    let whole = lay_out(name.to_owned());
    if !whole.elided {
        return whole;
    }
    let letters: Vec<char> = name.chars().collect();
    let keeping = |count: usize| {
        let (head, tail) = (&letters[..count / 2], &letters[letters.len() - (count - count / 2)..]);
        lay_out(format!("{}…{}", String::from_iter(head).trim_end(), String::from_iter(tail)))
    };
    // No more can fit than did before the cut.
    let most = whole.rows.iter().map(|row| row.glyphs.len()).sum::<usize>().min(letters.len());
    (1..=most).rev().map(keeping).find(|galley| !galley.elided).unwrap_or(whole)
}

pub(super) fn picture_tile(
    ui: &mut Ui,
    side: f32,
    name: &str,
    texture: Option<egui::TextureId>,
    is_chosen: bool,
) -> egui::Response {
    let palette = Palette::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(side, side - 8.0 + CAPTION), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, name));
    let fill = if is_chosen {
        palette.accent_wash
    } else if response.hovered() {
        palette.hovered
    } else {
        palette.raised
    };
    let border = if is_chosen || response.has_focus() { (1.5, palette.accent) } else { (0.0, Color32::TRANSPARENT) };
    ui.painter().rect(rect, RADIUS, fill, border, StrokeKind::Inside);
    let picture = Rect::from_min_size(rect.min + vec2(7.0, 5.0), vec2(side - 14.0, side - 14.0));
    if let Some(texture) = texture {
        ui.painter().image(texture, picture, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    }
    let caption = caption(ui, name, 11.5, side - 6.0, 2);
    ui.painter().galley(
        pos2(rect.center().x, (picture.bottom() + rect.bottom() - caption.size().y) / 2.0),
        caption,
        palette.text,
    );
    response
}

#[cfg(test)]
mod tests {
    #[test]
    fn long_names_keep_the_ends_that_tell_them_apart() {
        egui_kittest::Harness::new_ui(|ui| {
            for (rows, end) in [(2, "glass"), (2, "round"), (1, "left"), (1, "é")] {
                let shown = super::caption(ui, &format!("Wall wood window shutters wide {end}"), 11.5, 70.0, rows);
                let text = shown.text();
                assert!(!shown.elided && text.starts_with('W') && text.contains('…') && text.ends_with(end), "{text}");
            }
            assert_eq!(super::caption(ui, "Wall wood", 11.5, 70.0, 2).text(), "Wall wood");
        })
        .run();
    }
}

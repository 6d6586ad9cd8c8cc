//! Grids of pictures with captions, for pieces, blueprints and terrains.

use egui::{Color32, FontId, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};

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
    let mut caption =
        egui::text::LayoutJob::simple(name.to_owned(), FontId::proportional(11.5), palette.text, side - 6.0);
    (caption.wrap.max_rows, caption.halign) = (2, egui::Align::Center);
    let caption = ui.painter().layout_job(caption);
    ui.painter().galley(
        pos2(rect.center().x, (picture.bottom() + rect.bottom() - caption.size().y) / 2.0),
        caption,
        palette.text,
    );
    response
}

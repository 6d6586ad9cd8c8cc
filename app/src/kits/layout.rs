//! What the kit windows share in how they look.

use egui::{Ui, Vec2, vec2};

/// As large as is useful, with the editor still showing around it.
pub fn large_window(egui: &egui::Context) -> Vec2 {
    (egui.content_rect().size() - vec2(72.0, 64.0)).clamp(vec2(640.0, 360.0), vec2(1180.0, 800.0))
}

/// A column of exactly this size, laid out from the top.
pub fn column(ui: &mut Ui, size: Vec2, contents: impl FnOnce(&mut Ui)) {
    let (_, rect) = ui.allocate_space(size);
    let mut inner =
        ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(egui::Layout::top_down(egui::Align::Min)));
    inner.shrink_clip_rect(rect.expand(2.0));
    contents(&mut inner);
}

/// A fault's cause, made to stand alone.
pub fn sentence(cause: &str) -> String {
    let mut letters = cause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

//! The page of keys and mouse gestures.

use egui::{ScrollArea, Ui};

use crate::editor::Editor;
use crate::widgets::ledger_line;
use crate::{actions, keys};

const MOUSE: [(&str, &str); 13] = [
    ("Orbit", "Middle drag, Alt+drag"),
    ("Pan", "Shift+middle, Space+drag"),
    ("Zoom to the cursor", "Wheel, pinch"),
    ("Fly", "Right button, W A S D Q E"),
    ("Storey up and down", "Ctrl+wheel"),
    ("Draw a line", "Shift+drag"),
    ("Draw a rectangle", "Ctrl+Shift+drag"),
    ("Add to the selection", "Shift+click or drag"),
    ("Take from the selection", "Ctrl+click or drag"),
    ("Select what is connected", "Double-click"),
    ("Pick what is there", "Ctrl+click"),
    ("Demolish with dependants", "Shift+click"),
    ("Move with dependants", "Shift+second click"),
];

pub(super) fn show(editor: &Editor, ui: &mut Ui) {
    let room = ui.ctx().content_rect().size();
    ui.set_width((room.x - 120.0).min(1000.0));
    super::window_heading(ui, "Keys and mouse");
    ui.weak("Keys can be changed under Edit, Settings.");
    let bound = actions::all()
        .map(|action| (action.label.trim_end_matches('…'), action.binding().caption(&editor.preferences)));
    let rows: Vec<_> = MOUSE
        .map(|(what, how)| (what, keys::as_on_this_keyboard(how)))
        .into_iter()
        .chain(bound.filter(|(_, key)| !key.is_empty()))
        .collect();
    let count = (ui.available_width() / 320.0) as usize;
    ScrollArea::vertical().max_height(room.y - 160.0).min_scrolled_height(room.y - 160.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(24.0, 3.0);
        ui.columns(count.max(1), |columns| {
            for (ui, rows) in columns.iter_mut().zip(rows.chunks(rows.len().div_ceil(count.max(1)))) {
                for (what, how) in rows {
                    ledger_line(ui, what, how.clone());
                }
            }
        });
    });
}

//! The page of keys and mouse gestures.

use egui::{Grid, ScrollArea, Ui};

use crate::editor::Editor;
use crate::widgets::section_title;
use crate::{actions, keys};

const MOUSE: [(&str, &str); 10] = [
    ("Orbit", "Middle drag, Alt+drag"),
    ("Pan", "Shift+middle, Space+drag"),
    ("Zoom to the cursor", "Wheel, pinch"),
    ("Fly", "Right button, W A S D Q E"),
    ("Storey up and down", "Ctrl+wheel"),
    ("Draw a line", "Shift+drag"),
    ("Draw a rectangle", "Ctrl+Shift+drag"),
    ("Pick what is there", "Ctrl+click"),
    ("Demolish with dependants", "Shift+click"),
    ("Move with dependants", "Shift+second click"),
];

pub(super) fn show(editor: &Editor, ui: &mut Ui) {
    ui.set_width(860.0);
    super::window_heading(ui, "Keys and mouse");
    let bound = actions::all()
        .map(|action| (action.label.trim_end_matches('…'), keys::caption_of(action, &editor.preferences)));
    let rows: Vec<_> = MOUSE
        .map(|(what, how)| (what, how.to_owned()))
        .into_iter()
        .chain(bound.filter(|(_, key)| !key.is_empty()))
        .collect();
    ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 160.0).show(ui, |ui| {
        ui.columns(3, |columns| {
            for (index, (ui, rows)) in columns.iter_mut().zip(rows.chunks(rows.len().div_ceil(3))).enumerate() {
                Grid::new(index).min_row_height(16.0).spacing([12.0, 4.0]).show(ui, |ui| {
                    for (what, how) in rows {
                        ui.weak(*what);
                        ui.strong(how);
                        ui.end_row();
                    }
                });
            }
        });
    });
    section_title(ui, "Change keys under Edit, Settings");
}

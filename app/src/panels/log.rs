//! The build log. A click on a line goes there.

use egui::{ScrollArea, Ui};

use super::list_row;
use crate::build_log::Tone;
use crate::editor::Editor;
use crate::theme::Palette;
use crate::viewport::fly_to_cell;

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    let (entries, palette, mut destination) = (editor.log.entries(), Palette::of(ui), None);
    let list = ScrollArea::vertical().id_salt("log").auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true);
    list.show_rows(ui, ui.spacing().interact_size.y, entries.len(), |ui, rows| {
        for entry in entries.range(rows) {
            let icon = match entry.tone {
                Tone::Done => ("check", palette.good),
                Tone::Note => ("info", palette.faint),
                Tone::Refused => ("warning", palette.warning),
                Tone::Error => ("warning", palette.error),
            };
            let place = entry.place.map(|(cell, storey)| format!("{cell}  storey {storey}")).unwrap_or_default();
            if list_row(ui, false, icon, &entry.text, &place).on_hover_text(&entry.text).clicked() {
                destination = entry.place;
            }
        }
    });
    if let Some((cell, storey)) = destination {
        fly_to_cell(editor, cell, storey);
    }
}

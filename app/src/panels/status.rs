//! The status line: what the next click does, and where the cursor is.

use egui::{Label, Sides, Ui};

use crate::editor::Editor;
use crate::keys::as_on_this_keyboard;
use crate::phrases::{counted, grouped};
use crate::viewport::cursor_cell;

pub fn show(editor: &Editor, ui: &mut Ui) {
    let document = &editor.level.document;
    let hint = match editor.viewport.is_flying() {
        true => "W A S D to fly · Q down · E up · Shift faster",
        false => editor.workbench.hint(document.view()),
    };
    Sides::new().shrink_left().show(
        ui,
        |ui| ui.add(Label::new(as_on_this_keyboard(hint)).truncate()),
        |ui| {
            ui.spacing_mut().item_spacing.x = 18.0;
            ui.weak(counted(document.level().piece_count(), "piece"));
            if crate::selecting::has_selection(editor) {
                ui.label(format!("{} selected", grouped(editor.workbench.select.selection().len())));
            }
            let view = document.view();
            if !view.settings().piece_layers.is_empty()
                && let Some(layer) = view.piece_layer(&editor.workbench.active_layer(view))
            {
                ui.weak(format!("on {}", layer.display_name()));
            }
            ui.weak(format!("storey {}", editor.workbench.storey()));
            if let Some(cell) = cursor_cell(editor) {
                ui.weak(format!("x {}   z {}", cell.x, cell.z));
            }
        },
    );
}

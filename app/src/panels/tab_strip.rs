//! A tab for each open level.

use egui::{Button, RichText, ScrollArea, Ui};

use crate::editor::Editor;
use crate::files;
use crate::theme::Palette;
use crate::widgets::{icon_button, labelled};

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    let (palette, current, mut chosen) = (Palette::of(ui), editor.current_tab(), None);
    ScrollArea::horizontal().auto_shrink([false, true]).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (tab, level) in editor.levels().enumerate() {
                let (title, is_modified) = (level.title(), level.is_unsaved());
                let fill = if tab == current { palette.raised } else { egui::Color32::TRANSPARENT };
                egui::Frame::new().fill(fill).corner_radius(crate::theme::RADIUS).show(ui, |ui| {
                    let name = RichText::new(&title).color(if tab == current { palette.strong } else { palette.faint });
                    let mark = RichText::new(if is_modified { "• unsaved" } else { "" }).color(palette.warning).small();
                    let response = ui.add(Button::new((name, mark)).frame_when_inactive(false));
                    let place = level.path().map_or("Not saved yet".to_owned(), |path| path.display().to_string());
                    let response = labelled(response, egui::Role::Tab, &title).on_hover_text(place);
                    let closes =
                        icon_button(ui, "close", &format!("Close {title}")).clicked() || response.middle_clicked();
                    chosen = chosen.or((closes || response.clicked()).then_some((tab, closes)));
                });
                ui.add_space(4.0);
            }
        });
    });
    if let Some((tab, closes)) = chosen {
        editor.switch_tab(tab);
        if closes {
            files::close(editor);
        }
    }
}

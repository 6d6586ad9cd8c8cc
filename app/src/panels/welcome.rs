//! The welcome screen: samples, a new project, and recent files.

use egui::{Button, RichText, Ui, vec2};
use gridwright_core::catalog::name_from_id;
use gridwright_core::store::level_name;

use crate::editor::Editor;
use crate::theme::{GAP, Palette};
use crate::widgets::{icon, labelled, section_title};
use crate::{files, starter};

const RECENT_SHOWN: usize = 6;

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    ui.set_width(580.0);
    ui.horizontal(|ui| {
        ui.add(
            egui::Image::new(egui::include_image!("../../../icons/gridwright.svg")).fit_to_exact_size(vec2(48.0, 48.0)),
        );
        ui.vertical(|ui| {
            super::window_heading(ui, "Gridwright");
            ui.weak(concat!("Modular levels that know how they fit together. Version ", env!("CARGO_PKG_VERSION")));
        });
    });
    ui.add_space(GAP);
    ui.columns_const(|[start, recent]| {
        section_title(start, "Start");
        for name in starter::sample_names() {
            if choice(start, "place", &format!("{} sample", name_from_id(name)), "") {
                files::open_sample(editor, name);
            }
        }
        if choice(start, "plus", "New project…", "starter kit") {
            files::new_project(editor);
        }
        if choice(start, "plus", "New empty project…", "your own kit") {
            files::new_empty_project(editor);
        }
        if choice(start, "folder", "Open…", "") {
            files::open(editor);
        }
        section_title(recent, "Recent");
        if editor.preferences.recent.is_empty() {
            recent.weak("Levels that you open or save will be listed here.");
        }
        for path in editor.preferences.recent.clone().into_iter().take(RECENT_SHOWN) {
            let project =
                path.ancestors().nth(2).and_then(|folder| folder.file_name()).unwrap_or_default().to_string_lossy();
            if choice(recent, "file", &level_name(&path), &project) {
                files::open_path(editor, path.clone());
            }
        }
    });
    ui.add_space(GAP);
    ui.weak("Middle drag orbits, Shift+middle pans and the wheel zooms. F1 lists every key.");
}

/// Closes the window when it is chosen.
fn choice(ui: &mut Ui, symbol: &str, label: &str, detail: &str) -> bool {
    let button = Button::new((icon(symbol, 18.0).tint(Palette::of(ui).accent), label))
        .right_text(RichText::new(detail).weak())
        .truncate();
    let is_chosen = labelled(ui.add_sized([ui.available_width(), 34.0], button), egui::Role::Button, label).clicked();
    if is_chosen {
        ui.close();
    }
    is_chosen
}

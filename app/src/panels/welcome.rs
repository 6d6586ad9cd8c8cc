//! The welcome screen: samples, a new project, and recent files.

use egui::{Button, RichText, ScrollArea, Ui, vec2};
use gridwright_core::catalog::name_from_id;
use gridwright_core::file::has_suffix;
use gridwright_core::store::{MOD_SUFFIX, level_name};

use crate::actions::{self, Action, Menu, shortcuts};
use crate::editor::Editor;
use crate::theme::{GAP, Palette};
use crate::widgets::{icon, labelled, section_title};
use crate::{files, starter};

const RECENT_SHOWN: usize = 5;

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    ui.set_width(300.0);
    ui.horizontal(|ui| {
        ui.add(
            egui::Image::new(egui::include_image!("../../../icons/gridwright.svg")).fit_to_exact_size(vec2(48.0, 48.0)),
        );
        ui.vertical(|ui| {
            super::window_heading(ui, "Gridwright");
            ui.weak(concat!("Version ", env!("CARGO_PKG_VERSION")));
        });
    });
    ui.label("Modular levels that know how they fit together.");
    ui.add_space(GAP);
    ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 220.0).show(ui, |ui| {
        section_title(ui, "Start");
        for name in starter::sample_names() {
            if choice(ui, "place", &format!("{} sample", name_from_id(name)), "") {
                files::open_sample(editor, name);
            }
        }
        if choice(ui, "plus", "New project…", "starter kit") {
            files::new_project(editor);
        }
        if choice(ui, "plus", "New empty project…", "your own kit") {
            files::new_empty_project(editor);
        }
        if choice(ui, "folder", "Open…", "") {
            files::open(editor);
        }
        if !editor.preferences.recent.is_empty() {
            section_title(ui, "Recent");
        }
        for path in editor.preferences.recent.clone().into_iter().take(RECENT_SHOWN) {
            let project =
                path.ancestors().nth(2).and_then(|folder| folder.file_name()).unwrap_or_default().to_string_lossy();
            let kind = if has_suffix(&path, MOD_SUFFIX) { " (mod)" } else { "" };
            if choice(ui, "file", &format!("{}{kind}", level_name(&path)), &project) {
                files::open_path(editor, path.clone());
            }
        }
    });
    ui.add_space(GAP);
    ui.weak("Middle drag orbits, Shift+middle pans and the wheel zooms. F1 lists every key.");
    let is_pressed = |action: &&Action| {
        matches!(action.menu, Some((Menu::File | Menu::Help, _))) && shortcuts::was_pressed(editor, action.id)
    };
    if let Some(action) = actions::all().find(is_pressed) {
        ui.close();
        action.run_if_enabled(editor);
    }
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

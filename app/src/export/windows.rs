//! The progress of an export, and the options.

use egui::{Align2, Ui, Window, vec2};
use gridwright_core::exchange::{Axes, Format, Meshes};

use super::settings;
use crate::editor::Editor;
use crate::widgets::{progress_bar, section_title};

pub(super) fn show_progress(editor: &mut Editor) {
    let Some(job) = &editor.exports.running else { return };
    crate::job::repaint_soon(editor);
    let mut is_cancelled = false;
    let corner = editor.viewport.rect.right_bottom() - vec2(12.0, 12.0);
    let window = Window::new("Export progress").title_bar(false).resizable(false);
    window.pivot(Align2::RIGHT_BOTTOM).fixed_pos(corner).show(&editor.egui, |ui| {
        ui.set_width(280.0);
        ui.label(&job.title);
        progress_bar(ui, &job.progress);
        is_cancelled = ui.button("Cancel export").clicked();
    });
    if is_cancelled {
        editor.exports.cancel();
    }
}

pub(super) fn show_options(editor: &mut Editor) {
    if !editor.exports.shows_options {
        return;
    }
    let before = settings::of(editor).options;
    let (mut options, centre) = (before, editor.viewport.rect.center());
    let window = Window::new("Export options").open(&mut editor.exports.shows_options).collapsible(false);
    window.resizable(false).pivot(Align2::CENTER_CENTER).default_pos(centre).show(&editor.egui, |ui| {
        ui.set_width(340.0);
        let axes = [
            (Axes::Godot, "Godot and Bevy: right-handed, Y up, metres"),
            (Axes::Unity, "Unity: left-handed, Y up, metres"),
            (Axes::Unreal, "Unreal: left-handed, Z up, centimetres"),
        ];
        choice(ui, "Axes in JSON and RON", &mut options.axes, &axes);
        let meshes = [
            (Meshes::Nodes, "A node for each piece"),
            (Meshes::Instanced, "GPU instancing"),
            (Meshes::Merged, "Merged by chunk"),
        ];
        choice(ui, "Meshes in glTF", &mut options.meshes, &meshes);
        let terrain = [(false, "3D meshes"), (true, "TileMapLayer nodes, for image tiles")];
        choice(ui, "Terrain in Godot", &mut options.tile_maps, &terrain);
        ui.add_space(6.0);
        ui.weak("The targets in gridwright.ron have options of their own.");
    });
    if options != before {
        let level = editor.level.path().map(ToOwned::to_owned);
        settings::change(editor, |settings| {
            settings.options = options;
            // This level's next repeat follows the change; other levels keep what they were exported with.
            if let Some((path, own)) = level.and_then(|level| settings.last.get_mut(&level)) {
                *own = Format::of(path).map_or(*own, |format| format.own_options(options));
            }
        });
    }
}

fn choice<T: Copy + PartialEq>(ui: &mut Ui, title: &str, current: &mut T, choices: &[(T, &str)]) {
    section_title(ui, title);
    for &(value, label) in choices {
        ui.radio_value(current, value, label);
    }
}

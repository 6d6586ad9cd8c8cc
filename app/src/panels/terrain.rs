//! The terrain palette.

use egui::{Button, Color32, Ui};
use gridwright_core::tools::Mode;

use crate::editor::Editor;
use crate::widgets::{icon, section_title};

#[derive(Default)]
pub struct TerrainPanel {}

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    section_title(ui, "Terrain");
    let catalog = editor.level.project.catalog().clone();
    let swatches = catalog.terrains().iter().map(|spec| {
        let [red, green, blue, _] = spec.color.0;
        (Some(spec.id), icon("rectangle", 18.0).tint(Color32::from_rgb(red, green, blue)), spec.display_name())
    });
    for (terrain, swatch, name) in swatches.chain([(None, icon("erase", 18.0), "Erase".to_owned())]) {
        let button = Button::selectable(editor.workbench.terrain.terrain == terrain, (swatch, name)).right_text("");
        if ui.add_sized([ui.available_width(), 28.0], button).clicked() {
            editor.workbench.set_mode(Mode::Terrain);
            editor.workbench.terrain.terrain = terrain;
        }
    }
}

pub fn show_windows(_editor: &mut Editor) {}

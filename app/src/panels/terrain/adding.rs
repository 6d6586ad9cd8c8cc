//! Adding a terrain of one colour to the project.

use anyhow::{Result, ensure};
use egui::{Align, Layout, TextEdit, Ui, vec2};
use gridwright_core::catalog::{Definition, TerrainSpec};
use gridwright_core::kit::source::KitSource;
use gridwright_core::model::Color;
use gridwright_core::ustr::Ustr;

use crate::editor::Editor;
use crate::phrases::id_for;
use crate::widgets::{is_entered, named, primary_button, take_focus_if_asked};

pub(super) const NAME_FIELD: &str = "Terrain name";
const FILE: &str = "terrains.ron";
/// Grass, earth, sand, water and stone.
const COLORS: [[u8; 3]; 5] = [[106, 154, 75], [140, 104, 72], [218, 196, 140], [78, 136, 184], [140, 140, 140]];

pub(super) struct NewTerrain {
    name: String,
    rgb: [u8; 3],
}

impl NewTerrain {
    /// For a project that has so many terrains already.
    pub fn after(terrains: usize) -> Self {
        Self { name: String::new(), rgb: COLORS[terrains % COLORS.len()] }
    }
}

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    let Some(mut new) = editor.panels.terrain.adding.take() else { return };
    let row = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let is_confirmed = ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
        let is_clicked = primary_button(ui, "Add").clicked();
        named(ui.color_edit_button_srgb(&mut new.rgb), "Terrain colour");
        let field = TextEdit::singleline(&mut new.name).hint_text("Name").desired_width(f32::INFINITY);
        let field = named(ui.add(field), NAME_FIELD);
        take_focus_if_asked(&field, NAME_FIELD);
        is_clicked || is_entered(&field)
    });
    match is_confirmed.inner.then(|| add(editor, &new)) {
        Some(Ok(())) => return,
        Some(failed) => editor.report_error(failed),
        None => {}
    }
    editor.panels.terrain.adding = Some(new);
}

fn add(editor: &mut Editor, new: &NewTerrain) -> Result<()> {
    let (project, name, [red, green, blue]) = (&editor.level.project, new.name.trim(), new.rgb);
    let id = Ustr::from(&id_for(name));
    ensure!(!id.is_empty(), "A terrain's name needs a letter or a digit");
    ensure!(project.catalog().terrain(id).is_none(), "There is a terrain \"{id}\" already; choose another name");
    let mut source = KitSource::open(&project.own_kits()?.join(FILE))?;
    let spec = TerrainSpec { name: Some(name.to_owned()), color: Color::rgb(red, green, blue), ..TerrainSpec::new(id) };
    source.append(&[Definition::Terrain(Box::new(spec))])?;
    source.save()?;
    editor.level.request_reload();
    editor.workbench.terrain.choose_terrain(id);
    editor.log.announce(format!("Added the terrain {name} to {FILE}"));
    Ok(())
}

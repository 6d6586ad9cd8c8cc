//! The tile set editor. It changes a copy of one definition, and writes that into its kit file on Save.

mod draft;
mod form;
mod history;
mod marking;

use std::path::PathBuf;

use egui::{ComboBox, Panel, RichText, ScrollArea, Ui, vec2};
use gridwright_core::document::Direction;
use gridwright_core::file::has_suffix;
use gridwright_core::store::Project;

use crate::actions::shortcuts;
use crate::editor::Editor;
use crate::theme::Palette;
use crate::widgets::{icon_button, modal, named, primary_button};
use draft::SetDraft;

pub(super) struct SetEditor {
    draft: Option<SetDraft>,
    /// The images in the project's kits, from any of which a set can be made.
    images: Vec<PathBuf>,
    /// Why the last Save or Close did nothing.
    objection: Option<String>,
}

/// Opens it on the set that is in hand.
pub fn open(editor: &mut Editor) {
    let (project, panel, terrain) =
        (&editor.level.project, &mut editor.panels.terrain, editor.workbench.terrain.terrain);
    let sets = project.catalog().tile_sets();
    let of_terrain = sets.iter().find(|set| terrain.is_some_and(|id| set.spec.terrains.contains(&id)));
    let of_stamp = panel.stamps.set.and_then(|id| project.catalog().tile_set(id));
    let is_stamping = editor.workbench.terrain.purpose == gridwright_core::tools::Purpose::Stamp;
    let set = of_terrain.filter(|_| !is_stamping).or(of_stamp).or(sets.first());
    let draft = set.and_then(|set| SetDraft::of(project, set));
    panel.set_editor.get_or_insert_with(|| SetEditor { draft, images: Vec::new(), objection: None });
}

fn images_in(project: &Project) -> Vec<PathBuf> {
    let folders = project.catalog().project.kits.iter().map(|folder| project.root().join(folder));
    let files = folders.flat_map(|folder| walkdir::WalkDir::new(folder).sort_by_file_name()).flatten();
    let is_image = |path: &PathBuf| [".png", ".jpg", ".jpeg"].iter().any(|suffix| has_suffix(path, suffix));
    files.map(walkdir::DirEntry::into_path).filter(is_image).collect()
}

pub(super) fn show(editor: &mut Editor) {
    let Some(mut state) = editor.panels.terrain.set_editor.take() else { return };
    let egui = editor.egui.clone();
    // Modal, so that no tab is closed or switched under marks that are not saved.
    let closes = modal(&egui, "tile sets", |ui| {
        let size = vec2(900.0, 560.0).min(egui.content_rect().size() - vec2(60.0, 80.0));
        ui.set_min_size(size);
        ui.set_max_size(size);
        crate::panels::window_heading(ui, "Tile sets");
        state.show_bar(editor, ui);
        ui.separator();
        let Some(draft) = &mut state.draft else {
            ui.weak(match editor.level.project.map() {
                Some(_) => "A map's own tile sets are edited in its own program. New from image adds one of yours.",
                None => {
                    "There are no tile sets yet. Put a sheet of tiles in a kit's folder, and choose New from image."
                }
            });
            return;
        };
        let (catalog, frame) = (editor.level.project.catalog(), egui::Frame::new().inner_margin(6));
        Panel::left("set form").frame(frame).resizable(false).exact_size(264.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| form::show(draft, ui, catalog));
        });
        draft.refresh(catalog);
        Panel::bottom("missing patterns")
            .frame(frame)
            .resizable(false)
            .exact_size(96.0)
            .show(ui, |ui| marking::show_missing(draft, ui));
        egui::CentralPanel::no_frame().show(ui, |ui| {
            frame.show(ui, |ui| marking::show(draft, ui, &mut editor.panels.terrain.art, catalog));
        });
    });
    let is_quitting = egui.input(|input| input.viewport().close_requested());
    let is_open = !closes && !is_quitting;
    if !is_open && state.is_modified() {
        egui.send_viewport_cmd(egui::ViewportCommand::CancelClose);
        state.objection = Some("Save or revert the changes first".into());
    }
    editor.panels.terrain.set_editor = (is_open || state.is_modified()).then_some(state);
}

fn undo_and_redo(draft: &mut SetDraft, editor: &Editor, ui: &mut Ui) {
    // A drag over the sheet, or a number being typed, is one step.
    if !ui.input(|input| input.pointer.any_down()) && !editor.keyboard.was_typing {
        draft.history.record(&draft.spec);
    }
    for (direction, icon, label, action) in [
        (Direction::Undo, "undo", "Undo in the tile set", "edit.undo"),
        (Direction::Redo, "redo", "Redo in the tile set", "edit.redo"),
    ] {
        let button = ui.add_enabled_ui(draft.history.neighbour(direction).is_some(), |ui| icon_button(ui, icon, label));
        if button.inner.clicked() || shortcuts::was_pressed(editor, action) {
            draft.step(direction);
        }
    }
}

impl SetEditor {
    fn is_modified(&self) -> bool {
        self.draft.as_ref().is_some_and(SetDraft::is_modified)
    }

    fn show_bar(&mut self, editor: &Editor, ui: &mut Ui) {
        let (project, is_modified) = (&editor.level.project, self.is_modified());
        self.objection.take_if(|_| !is_modified);
        let mut reverts = false;
        ui.horizontal(|ui| {
            ui.add_enabled_ui(!is_modified, |ui| self.show_choices(project, ui));
            let Some(draft) = &mut self.draft else { return };
            undo_and_redo(draft, editor, ui);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if ui.add_enabled_ui(is_modified, |ui| primary_button(ui, "Save tile set")).inner.clicked() {
                    self.objection =
                        draft.save(project.catalog()).err().map(|it| it.relative_to(project.root()).to_string());
                    editor.level.request_reload();
                }
                reverts = ui.add_enabled(is_modified, egui::Button::new("Revert")).clicked();
                let file = draft.path.strip_prefix(project.root()).unwrap_or(&draft.path).display().to_string();
                let note = self.objection.as_ref().map(|text| RichText::new(text).color(Palette::of(ui).error));
                ui.add(egui::Label::new(note.unwrap_or(RichText::new(file).weak())).truncate());
            });
        });
        if let Some(draft) = self.draft.take_if(|_| reverts) {
            let catalog = project.catalog();
            self.draft = catalog
                .tile_set(draft.spec.id)
                .or(catalog.tile_sets().first())
                .and_then(|set| SetDraft::of(project, set));
        }
    }

    fn show_choices(&mut self, project: &Project, ui: &mut Ui) {
        let current = self.draft.as_ref().map_or("No tile set".into(), |draft| draft.spec.display_name());
        let sets = ComboBox::from_id_salt("edited set").width(160.0).selected_text(current).show_ui(ui, |ui| {
            for set in project.catalog().tile_sets() {
                let is_current = self.draft.as_ref().is_some_and(|draft| draft.spec.id == set.spec.id);
                if ui.selectable_label(is_current, set.spec.display_name()).clicked() {
                    self.draft = SetDraft::of(project, set);
                }
            }
        });
        named(sets.response, "Tile set to edit");
        let new = ComboBox::from_id_salt("new set").selected_text("New from image").show_ui(ui, |ui| {
            if self.images.is_empty() {
                ui.weak("No kit holds a PNG or JPEG file");
            }
            for image in &self.images {
                if ui
                    .selectable_label(false, image.strip_prefix(project.root()).unwrap_or(image).display().to_string())
                    .clicked()
                {
                    self.draft = Some(SetDraft::from_image(project.catalog(), image));
                }
            }
        });
        if named(new.response, "New from image").clicked() {
            self.images = images_in(project);
        }
    }
}

//! The definition editor: a list of pieces, a form, and a live preview.
//!
//! The form shows the first selected piece. What changes in it is carried to the others, and nothing else of theirs.

mod controls;
mod edits;
mod form;

use std::sync::Arc;

use egui::{Align, Button, Checkbox, Label, Layout, RichText, ScrollArea, Ui, vec2};
use gridwright_core::catalog::{Def, PieceSpec};
use gridwright_core::kit::{carry_change, differing_fields};
use gridwright_core::store::Project;
use gridwright_core::ustr::Ustr;

use self::controls::Typed;
use self::edits::Edits;
use self::form::{Form, Page};
use super::layout::{column, large_window};
use super::search;
use crate::editor::Editor;
use crate::phrases::counted;
use crate::theme::{GAP, Palette};
use crate::widgets::{modal, named, primary_button, search_field, tab};

pub struct DefinitionEditor {
    edits: Edits,
    search: String,
    listed: Vec<Arc<Def>>,
    /// Each with its definition when it was selected, from which the form's changes are counted.
    selected: Vec<(Arc<Def>, PieceSpec)>,
    /// The fields in which the selected pieces differ.
    differing: Vec<String>,
    shown: Option<Arc<Def>>,
    page: Page,
    typed: Typed,
    error: Option<String>,
    scrolls_to_selection: bool,
    asks_to_discard: bool,
}

impl DefinitionEditor {
    pub fn new(project: Project, pieces: Vec<Ustr>) -> Self {
        let catalog = project.catalog().clone();
        let mut window = Self {
            edits: Edits::new(project),
            search: String::new(),
            listed: catalog.pieces().to_vec(),
            selected: Vec::new(),
            differing: Vec::new(),
            shown: None,
            page: Page::default(),
            typed: Typed::default(),
            error: None,
            scrolls_to_selection: true,
            asks_to_discard: false,
        };
        window.select(pieces.into_iter().filter_map(|id| catalog.piece(id).cloned()).collect());
        window
    }

    fn select(&mut self, pieces: Vec<Arc<Def>>) {
        self.selected = pieces.into_iter().map(|def| (def.clone(), self.edits.spec(&def).clone())).collect();
        self.differing = differing_fields(&self.selected.iter().map(|(_, spec)| spec).collect::<Vec<_>>());
        self.differing.retain(|field| !["id", "name", "aliases"].contains(&field.as_str()));
        self.shown = self.selected.first().map(|(def, _)| self.edits.previewed(def, None).unwrap_or(def.clone()));
        self.typed = Typed::default();
    }

    fn selection(&self) -> Vec<Arc<Def>> {
        self.selected.iter().map(|(def, _)| def.clone()).collect()
    }

    /// `None` once it has closed.
    pub fn show(mut self, editor: &mut Editor) -> Option<Self> {
        let (egui, mut is_done) = (editor.egui.clone(), false);
        let is_dismissed = modal(&egui, "definitions", |ui| {
            let size = large_window(ui.ctx());
            ui.set_width(size.x);
            ui.heading("Definitions");
            let (height, list, preview) = (size.y - 64.0, (size.x * 0.2).round(), (size.x * 0.36).round());
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0 * GAP;
                let widths = [list, size.x - list - preview - 4.0 * GAP, preview];
                for (index, width) in widths.into_iter().enumerate() {
                    column(ui, vec2(width, height), |ui| {
                        ui.reset_style();
                        match (index, &self.shown) {
                            (0, _) => self.list(ui),
                            (1, _) => self.form(ui),
                            (_, Some(def)) => {
                                let grid = self.edits.project.catalog().project.grid();
                                editor.kits.preview.show(ui, &mut editor.graphics, def, &grid);
                            }
                            (_, None) => {}
                        }
                    });
                }
            });
            ui.add_space(GAP / 2.0);
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| is_done = self.buttons(editor, ui));
        });
        let holds_quit = self.edits.count() > 0 && egui.input(|input| input.viewport().close_requested());
        if holds_quit {
            egui.send_viewport_cmd(egui::ViewportCommand::CancelClose);
        }
        self.asks_to_discard |= is_dismissed || holds_quit;
        let is_done = is_done || self.asks_to_discard && self.edits.count() == 0;
        (!is_done).then_some(self)
    }

    fn list(&mut self, ui: &mut Ui) {
        if search_field(ui, &mut self.search, "Search definitions", f32::INFINITY).changed() {
            self.listed = search::ranked(self.edits.project.catalog().pieces(), &self.search);
        }
        if ui.add_enabled(!self.listed.is_empty(), Button::new(format!("Select these {}", self.listed.len()))).clicked()
        {
            self.select(self.listed.clone());
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let (height, mut area) =
            (ui.spacing().interact_size.y, ScrollArea::vertical().id_salt("pieces").auto_shrink(false));
        if std::mem::take(&mut self.scrolls_to_selection) {
            let first =
                self.listed.iter().position(|def| self.selected.first().is_some_and(|(first, _)| first.id == def.id));
            area = area.vertical_scroll_offset(first.unwrap_or(0).saturating_sub(4) as f32 * height);
        }
        area.show_rows(ui, height, self.listed.len(), |ui, rows| {
            for index in rows {
                let def = self.listed[index].clone();
                ui.horizontal(|ui| self.list_row(ui, def));
            }
        });
    }

    fn list_row(&mut self, ui: &mut Ui, def: Arc<Def>) {
        let is_selected = self.selected.iter().any(|(other, _)| other.id == def.id);
        let ticked =
            named(ui.add(Checkbox::without_text(&mut { is_selected })), &format!("Select {}", def.id)).clicked();
        let mark = if self.edits.is_changed(def.id) { "•" } else { "" };
        let row = Button::selectable(is_selected, def.name.as_str()).right_text(mark).truncate();
        let clicked =
            named(ui.add(row.min_size(vec2(ui.available_width(), 0.0))), &format!("Edit {}", def.id)).clicked();
        if ticked || clicked && ui.input(|input| input.modifiers.command) {
            let others = self.selection().into_iter().filter(|other| other.id != def.id);
            self.select(others.chain((!is_selected).then(|| def.clone())).collect());
        } else if clicked {
            self.select(vec![def]);
        }
    }

    fn form(&mut self, ui: &mut Ui) {
        let Some((first, baseline)) = self.selected.first() else {
            ui.weak("Select a piece, or tick several to change them together.");
            return;
        };
        let (title, detail) = match self.selected.len() {
            1 => {
                let file =
                    self.edits.file_of(first.id).and_then(|file| file.strip_prefix(self.edits.project.root()).ok());
                (first.name.to_string(), file.map(|file| file.display().to_string()).unwrap_or_default())
            }
            count if self.differing.is_empty() => (counted(count, "piece"), "A change goes to all of them".into()),
            count => (
                counted(count, "piece"),
                format!("Showing {}; they differ in {}", first.name, self.differing.join(", ")),
            ),
        };
        ui.add(Label::new(RichText::new(title).strong()).truncate());
        ui.add(Label::new(RichText::new(detail).weak().small()).truncate());
        ui.horizontal(|ui| {
            let pages = [
                (Page::Shape, "Shape"),
                (Page::Behaviour, "Behaviour"),
                (Page::Catalog, "Catalog"),
                (Page::Game, "Game"),
            ];
            pages.into_iter().for_each(|(page, label)| tab(ui, &mut self.page, page, label));
        });
        ui.add_space(GAP / 2.0);
        let mut spec = self.edits.spec(first).clone();
        let single = self.shown.as_deref().filter(|_| self.selected.len() == 1);
        ScrollArea::vertical().id_salt(("form", self.page as u8)).auto_shrink(false).show(ui, |ui| {
            Form { spec: &mut spec, typed: &mut self.typed, single }.show(ui, self.page);
        });
        if spec != *self.edits.spec(first) {
            (self.error, self.asks_to_discard) = (None, false);
            for (def, own) in &self.selected {
                match carry_change(baseline, &spec, own) {
                    Ok(changed) => self.edits.set(def, changed),
                    Err(cause) => self.error = Some(cause),
                }
            }
            self.shown = self.edits.previewed(first, self.shown.as_deref()).or(self.shown.take());
        }
    }

    /// Says whether the window is done with.
    fn buttons(&mut self, editor: &mut Editor, ui: &mut Ui) -> bool {
        let (palette, fault, count) =
            (Palette::of(ui), self.typed.fault().or_else(|| self.edits.fault()), self.edits.count());
        if ui.add_enabled_ui(count > 0 && fault.is_none(), |ui| primary_button(ui, "Save")).inner.clicked() {
            match self.edits.save() {
                Ok(()) => {
                    editor.log.announce(format!("Saved {}", counted(count, "definition")));
                    editor.level.request_reload();
                    return true;
                }
                Err(error) => self.error = Some(error.relative_to(self.edits.project.root()).to_string()),
            }
        }
        let is_closed = ui.button(if count == 0 { "Close" } else { "Discard" }).clicked();
        let is_changed = self.selected.iter().any(|(def, _)| self.edits.is_changed(def.id));
        if ui.add_enabled(is_changed, Button::new("Revert selected")).clicked() {
            self.selected.iter().for_each(|(def, _)| self.edits.set(def, def.spec.clone()));
            self.select(self.selection());
        }
        let (text, color) = match fault.or(self.error.clone()) {
            Some(fault) => (fault, palette.error),
            None if self.asks_to_discard => ("Save or discard the changes to close.".into(), palette.warning),
            None if count > 0 => (format!("{} changed", counted(count, "definition")), palette.text),
            None => ("Saving rewrites only the fields that you change. Comments stay.".into(), palette.faint),
        };
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            ui.add(Label::new(RichText::new(text).color(color)).truncate())
        });
        is_closed
    }
}

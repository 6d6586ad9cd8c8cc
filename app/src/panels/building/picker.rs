//! A drop-down list of pieces, with their thumbnails and a search field.

use std::sync::Arc;

use egui::{Button, ComboBox, Image, PopupCloseBehavior, Response, RichText, Role, ScrollArea, Ui, vec2};
use gridwright_core::catalog::Def;
use gridwright_core::ustr::Ustr;

use crate::editor::Editor;
use crate::kits::search;
use crate::widgets::{is_entered, labelled, named, search_field};

const ROW: f32 = 34.0;

#[derive(Clone, Copy)]
pub(super) enum Picked {
    Piece(Ustr),
    Guess,
    Nothing,
}

pub(super) struct Picker<'a> {
    pub label: &'a str,
    pub shown: RichText,
    /// The choices above the pieces, with their labels.
    pub entries: &'a [(&'a str, Picked)],
    pub offers: &'a dyn Fn(&Def) -> bool,
}

impl Picker<'_> {
    pub fn show(self, editor: &mut Editor, ui: &mut Ui) -> Option<Picked> {
        let list = ComboBox::from_id_salt(self.label).width(ui.available_width()).height(400.0).truncate();
        let list = list.selected_text(self.shown.clone()).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let list = list.show_ui(ui, |ui| {
            let picked = self.list(editor, ui);
            if picked.is_some() {
                ui.close();
            }
            picked
        });
        if named(list.response, self.label).clicked() {
            editor.panels.building.search.clear();
        }
        list.inner.flatten()
    }

    fn list(&self, editor: &mut Editor, ui: &mut Ui) -> Option<Picked> {
        ui.set_width(230.0);
        let field = search_field(ui, &mut editor.panels.building.search, "Find a piece", f32::INFINITY);
        let is_entered = is_entered(&field);
        if !is_entered {
            field.request_focus();
        }
        let pieces = editor.level.project.catalog().pieces().iter().filter(|def| (self.offers)(def));
        let pieces = search::ranked(pieces, &editor.panels.building.search);
        let mut picked = pieces.first().filter(|_| is_entered).map(|def| Picked::Piece(def.id));
        for &(label, entry) in self.entries {
            if ui.selectable_label(false, label).clicked() {
                picked = Some(entry);
            }
        }
        if pieces.is_empty() {
            ui.weak("No piece fits here.");
        }
        let area = ScrollArea::vertical().max_height(290.0).min_scrolled_height(290.0);
        area.show_rows(ui, ROW, pieces.len(), |ui, rows| {
            for def in &pieces[rows] {
                if row(editor, ui, def).clicked() {
                    picked = Some(Picked::Piece(def.id));
                }
            }
        });
        picked
    }
}

pub(super) fn thumbnail(editor: &mut Editor, ui: &Ui, def: &Arc<Def>, side: f32) -> Option<Image<'static>> {
    editor.thumbnails.get(def, &mut editor.graphics, ui.ctx()).map(|texture| Image::new((texture, vec2(side, side))))
}

fn row(editor: &mut Editor, ui: &mut Ui, def: &Arc<Def>) -> Response {
    let button = Button::opt_image_and_text(thumbnail(editor, ui, def, ROW - 6.0), Some(def.name.as_str().into()));
    let button = button.right_text("").frame_when_inactive(false).truncate().min_size(vec2(ui.available_width(), ROW));
    labelled(ui.add(button), Role::Button, &def.name).on_hover_text(&def.spec.category)
}

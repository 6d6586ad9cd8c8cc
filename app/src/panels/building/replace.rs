//! The window that replaces every piece of one definition with another.

use std::time::{Duration, Instant};

use egui::{ProgressBar, Ui};
use gridwright_core::catalog::Def;
use gridwright_core::document::Preview;
use gridwright_core::plan::Command;
use gridwright_core::plan::building::ReplaceAll;
use gridwright_core::ustr::{Ustr, UstrSet};

use super::picker::{Picked, Picker};
use crate::editor::Editor;
use crate::panels::window_heading;
use crate::phrases::{counted, grouped};
use crate::theme::Palette;
use crate::widgets::{modal, primary_button, property};

const PLANNING_SLICE: Duration = Duration::from_millis(12);

pub(super) struct ReplaceWindow {
    piece: Option<Ustr>,
    with: Option<Ustr>,
    is_for_one_storey: bool,
    in_level: UstrSet,
    preview: Option<Preview>,
}

pub fn open_replace_all(editor: &mut Editor, piece: Option<Ustr>) {
    editor.workbench.cancel();
    let level = editor.level.document.level();
    let used = editor.viewport.census().totals().by_definition.keys();
    let in_level = used.filter_map(|&id| level.catalog().piece(id)).map(|def| def.id).collect();
    let window = ReplaceWindow { piece, with: None, is_for_one_storey: false, in_level, preview: None };
    editor.panels.building.replacing = Some(window);
}

pub(super) fn show(editor: &mut Editor) {
    let Some(mut window) = editor.panels.building.replacing.take() else { return };
    let egui = editor.egui.clone();
    let closes = modal(&egui, "replace all", |ui| {
        ui.set_width(340.0);
        window_heading(ui, "Replace all");
        window.choices(editor, ui);
        ui.add_space(4.0);
        window.verdict(editor, ui);
    });
    editor.panels.building.replacing = (!closes).then_some(window);
}

fn choose(editor: &mut Editor, ui: &mut Ui, label: &str, piece: &mut Option<Ustr>, offers: &dyn Fn(&Def) -> bool) {
    let def = piece.and_then(|id| editor.level.project.catalog().piece(id));
    let shown = def.map_or("Choose a piece", |def| def.name.as_str()).into();
    let picker = Picker { label: &format!("{label} piece"), shown, entries: &[], offers };
    if let Some(Picked::Piece(id)) = property(ui, label, |ui| picker.show(editor, ui)) {
        *piece = Some(id);
    }
}

impl ReplaceWindow {
    fn choices(&mut self, editor: &mut Editor, ui: &mut Ui) {
        choose(editor, ui, "Old", &mut self.piece, &|def| self.in_level.contains(&def.id));
        let old = self.piece.and_then(|id| editor.level.project.catalog().piece(id)).cloned();
        let offers = |def: &Def| old.as_ref().is_none_or(|old| old.kind == def.kind && old.id != def.id);
        choose(editor, ui, "New", &mut self.with, &offers);
        ui.checkbox(&mut self.is_for_one_storey, format!("Only on storey {}", editor.workbench.storey()));
    }

    fn verdict(&mut self, editor: &mut Editor, ui: &mut Ui) {
        let Some((piece, with)) = self.piece.zip(self.with) else {
            ui.weak("Each piece keeps its place, its name and the fields that the new one has.");
            return;
        };
        let storey = self.is_for_one_storey.then(|| editor.workbench.storey());
        let (command, document) =
            (Command::ReplaceAll(ReplaceAll { piece, with, storey, force: false }), &editor.level.document);
        self.preview.take_if(|preview| *preview.plan().command() != command);
        let preview = self.preview.get_or_insert_with(|| document.preview(command, Some(Instant::now())));
        document.advance(preview, Some(Instant::now() + PLANNING_SLICE));
        let (plan, verdicts) = (preview.plan(), preview.plan().verdicts());
        if !plan.is_complete() {
            ui.add(ProgressBar::new(plan.progress()).desired_height(6.0));
            return ui.ctx().request_repaint();
        }
        if let Some(refusal) = verdicts.refusals().next() {
            let count =
                (verdicts.refused.len() > 1).then(|| format!("{} would stay. ", grouped(verdicts.refused.len())));
            ui.colored_label(Palette::of(ui).warning, format!("{}{refusal}", count.unwrap_or_default()));
        }
        if verdicts.accepted > 0
            && primary_button(ui, &format!("Replace {}", counted(verdicts.accepted, "piece"))).clicked()
            && let Some(preview) = self.preview.take()
        {
            editor.commit(preview, |_| {});
            ui.close();
        }
    }
}

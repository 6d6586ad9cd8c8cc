//! The strips over the viewport: what happened to the file, whose level this is, and what it is compared with.

use std::fmt::Display;
use std::path::Path;

use egui::{Align, Color32, Label, Layout, Panel, RichText, Ui};

use super::compare::compare_with_path;
use super::compare_with_base;
use crate::editor::Editor;
use crate::phrases::{counted, grouped};
use crate::theme::{ADDED, CHANGED, MOVED, Palette, REMOVED};
use crate::widgets::primary_button;
use crate::{files, viewport};

pub(crate) fn show_banners(editor: &mut Editor, ui: &mut Ui) {
    let (palette, path) = (Palette::of(ui), editor.level.path().map(Path::to_owned));
    let warning = |text: &str| RichText::new(text).color(palette.warning);
    if editor.is_working() {
        // The file may be changing because it is being saved.
    } else if editor.level.is_deleted() {
        banner(ui, "file", warning("This level's file was deleted."), |ui| {
            if primary_button(ui, "Save it again").clicked() {
                files::save(editor);
            }
        });
    } else if let Some(path) = path.filter(|_| editor.level.document.is_modified() && editor.level.changed_on_disk()) {
        let what = if editor.level.has_new_base() { "The mod's base" } else { "The file" };
        banner(ui, "file", warning(&format!("{what} changed on disk, and you have unsaved edits.")), |ui| {
            if primary_button(ui, "Merge changes").clicked() {
                files::merge_from_disk(editor);
            }
            if ui.button("Compare").clicked() {
                let compared = compare_with_path(editor, &path);
                editor.report_error(compared);
            }
            if ui.button("Reload…").clicked() {
                files::ask_to_reload(editor);
            }
        });
    }
    if editor.level.comparison.is_some() {
        show_legend(editor, ui);
    } else if let Some(base) = editor.level.mod_base().and_then(Path::file_name) {
        let text = format!("A mod of {}, which is read-only. Only your changes are saved.", base.display());
        banner(ui, "mod", text.into(), |ui| {
            if ui.button("Show changes").clicked() {
                compare_with_base(editor);
            }
        });
    }
}

/// `controls` are added from the right, and the text takes the room that is left.
pub(super) fn headed(ui: &mut Ui, text: RichText, controls: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            controls(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
        });
    });
}

fn banner(ui: &mut Ui, id: &'static str, text: RichText, controls: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(Palette::of(ui).panel).inner_margin(egui::Margin::symmetric(8, 4));
    Panel::top(id).frame(frame).show(ui, |ui| headed(ui, text, controls));
}

fn show_legend(editor: &mut Editor, ui: &mut Ui) {
    let Some(comparison) = &mut editor.level.comparison else { return };
    let (diff, mut steps, mut stops) = (&comparison.diff, false, false);
    let kinds = [
        (&diff.added, "added", ADDED),
        (&diff.removed, "removed", REMOVED),
        (&diff.moved, "moved", MOVED),
        (&diff.changed, "changed", CHANGED),
    ];
    let places = kinds.iter().map(|(pieces, ..)| pieces.len()).sum::<usize>() + diff.terrain.len();
    let mut parts: Vec<_> =
        kinds.iter().map(|(list, kind, rgb)| (list.len(), format!("{} {kind}", grouped(list.len())), *rgb)).collect();
    parts.push((diff.terrain.len(), counted(diff.terrain_cells(), "cell"), CHANGED));
    parts.push((diff.settings.len(), counted(diff.settings.len(), "setting"), CHANGED));
    parts.retain(|(count, ..)| *count > 0);
    banner(ui, "comparison", format!("Compared with {}", comparison.title).into(), |ui| {
        stops = ui.button("Done").on_hover_text("Stop comparing").clicked();
        steps =
            ui.add_enabled(places > 0, egui::Button::new("Next")).on_hover_text("Go to the next difference").clicked();
        if parts.is_empty() {
            ui.weak("No differences");
        }
        for (_, text, [r, g, b]) in parts.into_iter().rev() {
            ui.label(text);
            let (swatch, _) = ui.allocate_exact_size(egui::vec2(8.0, 8.0), egui::Sense::hover());
            ui.painter().rect_filled(swatch.translate(egui::vec2(2.0, 0.0)), 2, Color32::from_rgb(r, g, b));
        }
    });
    if steps {
        let (grid, index) = (editor.level.document.level().grid(), comparison.next % places);
        let pieces = kinds.iter().flat_map(|&(pieces, kind, _)| pieces.iter().map(move |it| (it, kind)));
        let pieces = pieces.map(|(it, kind)| (it.slot.cell(grid), it.storey, kind, it as &dyn Display));
        let place =
            pieces.chain(diff.terrain.iter().map(|run| (run.cell, 0, "changed", run as &dyn Display))).nth(index);
        comparison.next = index + 1;
        if let Some((cell, storey, kind, what)) = place {
            editor.log.announce(format!("{} of {places}: {kind} {what}", index + 1));
            viewport::fly_to_cell(editor, cell, storey);
        }
    } else if stops {
        editor.level.stop_comparing(|_| true);
    }
}

//! The list of what merges have left, each settled with a click.

use std::ops::Range;

use egui::{Panel, RichText, Role, ScrollArea, Ui};
use gridwright_core::patch::{Side, settle};

use super::banners::headed;
use crate::editor::Editor;
use crate::phrases::counted;
use crate::theme::Palette;
use crate::viewport;
use crate::widgets::{icon_button, labelled};

const ROWS_SHOWN: usize = 4;

pub(crate) fn show_conflicts(editor: &mut Editor, ui: &mut Ui) {
    let (level, palette) = (editor.level.document.level(), Palette::of(ui));
    let conflicts = level.conflicts();
    let Some(first) = conflicts.first() else { return };
    let (mut chosen, mut visited) = (None, None);
    let mut choices = |ui: &mut Ui, sides: &[String; 2], which: Range<usize>, scope: &str| {
        for side in [Side::Theirs, Side::Ours] {
            let (name, all) = (&sides[side as usize], if which.len() > 1 { " in all" } else { "" });
            if labelled(ui.button(format!("Keep {name}{all}")), Role::Button, &format!("Keep {name} in {scope}"))
                .clicked()
            {
                chosen = Some((which.clone(), side, name.clone()));
            }
        }
    };
    let (row, gap) = (ui.spacing().interact_size.y, ui.spacing().item_spacing.y);
    let frame = palette.panel_frame();
    let height = (conflicts.len().min(ROWS_SHOWN) + 1) as f32 * (row + gap) + frame.total_margin().sum().y;
    Panel::bottom("conflicts").frame(frame).resizable(false).exact_size(height).show(ui, |ui| {
        headed(
            ui,
            RichText::new(format!("{} to settle", counted(conflicts.len(), "conflict"))).color(palette.warning),
            |ui| {
                if conflicts.len() > 1 && conflicts.iter().all(|conflict| conflict.sides == first.sides) {
                    choices(ui, &first.sides, 0..conflicts.len(), "all");
                }
            },
        );
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(row).show_rows(
            ui,
            row,
            conflicts.len(),
            |ui, shown| {
                for index in shown {
                    let (conflict, scope) = (&conflicts[index], format!("conflict {}", index + 1));
                    headed(ui, RichText::new(&conflict.message), |ui| {
                        choices(ui, &conflict.sides, index..index + 1, &scope);
                        if let Some(place) = conflict.changes.place(level.grid())
                            && icon_button(ui, "frame", &format!("Go to {scope}")).clicked()
                        {
                            visited = Some(place);
                        }
                    });
                }
            },
        );
    });
    if let Some((which, side, name)) = chosen {
        editor.workbench.cancel();
        let settled = counted(which.len(), "conflict");
        let patch = settle(editor.level.document.level(), which, side);
        editor.level.document.apply(format!("Settle {settled}"), patch);
        editor.log.note(format!("Kept {name} in {settled}"));
        editor.egui.request_repaint();
    } else if let Some((cell, storey)) = visited {
        viewport::fly_to_cell(editor, cell, storey);
    }
}

//! Every step of the history. A click goes back or forward to one.

use egui::{ScrollArea, Ui};
use gridwright_core::document::{Direction, Document};
use gridwright_core::plan::Command;

use super::list_row;
use crate::editor::Editor;
use crate::job::Task;
use crate::theme::Palette;

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    let (labels, done) = (editor.level.document.history(), editor.level.document.steps_done());
    let (palette, mut chosen) = (Palette::of(ui), None);
    let area = ScrollArea::vertical().id_salt("history").auto_shrink(false).stick_to_bottom(true);
    area.show_rows(ui, ui.spacing().interact_size.y, labels.len() + 1, |ui, rows| {
        for step in rows {
            let label = format!("{step}. {}", step.checked_sub(1).map_or("As opened", |index| labels[index]));
            let (icon, note) =
                if step <= done { (("check", palette.good), "") } else { (("undo", palette.faint), "undone") };
            if list_row(ui, step == done, icon, &label, note).clicked() {
                chosen = Some(step);
            }
        }
    });
    let Some(step) = chosen.filter(|&step| step != done) else { return };
    editor.workbench.cancel();
    let (direction, command) =
        if step < done { (Direction::Undo, Command::Undo) } else { (Direction::Redo, Command::Redo) };
    let steps = step.abs_diff(done);
    let go = move |document: &mut Document| (0..steps).for_each(|_| _ = document.run(command.clone()));
    editor.edit(Task::Working, editor.level.document.weight_of_steps(direction, steps), go, move |editor, ()| {
        editor.log.note(format!("Went to step {step} of the history"));
    });
}

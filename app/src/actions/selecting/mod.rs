//! What actions and panels do to the selection.

pub mod blueprints;
pub mod clipboard;

use std::sync::Arc;

use gridwright_core::level::PieceId;
use gridwright_core::plan::{Command, Transform};
use gridwright_core::tools::{Adjustment, Combine, Mode, Query};

use crate::editor::Editor;
use crate::files::job::{self, Size, Task};
use crate::{actions, keys};

/// Whether there is a selection to act on, and no ghost in the way.
pub fn has_selection(editor: &Editor) -> bool {
    let select = &editor.workbench.select;
    editor.workbench.mode() == Mode::Select && !select.selection().is_empty() && !select.is_carrying()
}

pub fn is_forcing(editor: &Editor) -> bool {
    keys::is_held(editor, &actions::FORCE)
}

/// Runs a command with the selection following it.
pub fn run(editor: &mut Editor, command: Command) {
    run_then(editor, command, |_| {});
}

/// A large command is planned on another thread. `accepted` is called if none of it is refused.
pub fn run_then(editor: &mut Editor, command: Command, accepted: impl FnOnce(&mut Editor) + 'static) {
    job::finish(editor);
    editor.workbench.end_drag();
    editor.workbench.follow(&editor.level.document);
    let (planner, size) = (editor.level.document.planner(), Size::of_edit(editor.level.document.weight_of(&command)));
    let wanted = Arc::new(());
    let still_wanted = Arc::downgrade(&wanted);
    let plan = move || Ok(planner.preview(command, || still_wanted.strong_count() > 0));
    let ran = job::run(editor, Task::Working, size, plan, move |editor, preview| {
        drop(wanted);
        let report = editor.commit(preview);
        editor.workbench.follow(&editor.level.document);
        if report.verdicts.refused.is_empty() {
            accepted(editor);
        }
        Ok(())
    });
    editor.report_error(ran);
}

pub fn transform(editor: &mut Editor, transform: Transform) {
    let shows_all = transform.storeys != 0;
    run_then(editor, Command::Transform(Transform { force: is_forcing(editor), ..transform }), move |editor| {
        if shows_all {
            reveal(editor);
        }
    });
}

/// Turns, flips or lifts the selection, or else what is in hand.
pub fn adjust(editor: &mut Editor, adjustment: Adjustment) {
    if has_selection(editor) {
        transform(editor, editor.workbench.select.adjusted(editor.level.document.view(), adjustment));
    } else {
        editor.workbench.adjust(adjustment, editor.level.document.view());
    }
}

pub fn expand(editor: &mut Editor, query: Query) {
    let (storey, hovered) = (editor.workbench.storey(), editor.workbench.hovered());
    editor.workbench.set_mode(Mode::Select);
    let (before, planner) = (editor.workbench.select.selection().clone(), editor.level.document.planner());
    let find = move || {
        let found = before.expanded(planner.context(), query, storey, hovered);
        // Whatever is done with it next needs both.
        (_, _) = (found.summary(planner.context().level.view()), found.targets());
        Ok(found)
    };
    let size = Size::of_level(editor.level.document.level());
    let expanded = job::run(editor, Task::Selecting, size, find, move |editor, found| {
        editor.workbench.select.set_selection(found);
        if query != Query::Storey {
            reveal(editor);
        }
        Ok(())
    });
    editor.report_error(expanded);
}

pub fn select(editor: &mut Editor, ids: impl IntoIterator<Item = PieceId>, combine: Combine) {
    editor.workbench.set_mode(Mode::Select);
    editor.workbench.select.select(editor.level.document.view(), ids, combine);
    reveal(editor);
}

/// Shows all storeys if part of the selection is on a hidden one.
pub fn reveal(editor: &mut Editor) {
    let (_, highest) = editor.workbench.select.selection().summary(editor.level.document.view()).storeys;
    editor.viewport.cutaway &= highest <= editor.workbench.storey();
}

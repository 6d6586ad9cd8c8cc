//! What actions and panels do to the selection.

pub mod blueprints;
pub mod clipboard;

use gridwright_core::level::PieceId;
use gridwright_core::plan::{Command, Context, Transform};
use gridwright_core::tools::{Adjustment, Combine, Mode, Query, Selection};

use crate::editor::Editor;
use crate::job::{self, Size, Task};
use crate::keys;

/// Whether there is a selection to act on, and no ghost in the way.
pub fn has_selection(editor: &Editor) -> bool {
    let select = &editor.workbench.select;
    editor.workbench.mode() == Mode::Select && !select.selection().is_empty() && !select.is_carrying()
}

pub fn is_forcing(editor: &Editor) -> bool {
    keys::FORCE.is_held(editor)
}

pub fn transform(editor: &mut Editor, transform: Transform) {
    let shows_all = transform.storeys != 0;
    let command = Command::Transform(Transform { force: is_forcing(editor), ..transform });
    editor.run_then(command, move |editor| {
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

/// Selects what `search` finds, which takes another thread if the search is large.
pub(crate) fn find(
    editor: &mut Editor,
    size: Size,
    search: impl FnOnce(Context) -> Selection + Send + 'static,
    then: impl FnOnce(&mut Editor) + 'static,
) {
    editor.workbench.set_mode(Mode::Select);
    let planner = editor.level.document.planner();
    let work = move || {
        let found = search(planner.context());
        found.summary(planner.context().level.view());
        Ok(found)
    };
    let found = job::run(editor, Task::Selecting, size, work, move |editor, found| {
        editor.workbench.select.set_selection(found);
        then(editor);
        Ok(())
    });
    editor.report_error(found);
}

pub fn expand(editor: &mut Editor, query: Query) {
    let (storey, hovered) = (editor.workbench.storey(), editor.workbench.hovered());
    let (before, size) = (editor.workbench.select.selection().clone(), Size::of_level(editor.level.document.level()));
    let then: fn(&mut Editor) = if query == Query::Storey { |_| {} } else { reveal };
    find(editor, size, move |context| before.expanded(context, query, storey, hovered), then);
}

pub fn select(editor: &mut Editor, ids: impl IntoIterator<Item = PieceId>, combine: Combine) {
    let (before, ids) = (editor.workbench.select.selection().clone(), Vec::from_iter(ids));
    let size = Size::of_edit(ids.len() + if combine == Combine::Replace { 0 } else { before.len() });
    find(editor, size, move |context| before.combined(context.level.view(), ids, combine), reveal);
}

/// Shows all storeys if part of the selection is on a hidden one.
pub fn reveal(editor: &mut Editor) {
    let (_, highest) = editor.workbench.select.selection().summary(editor.level.document.view()).storeys;
    editor.viewport.cutaway &= highest <= editor.workbench.storey();
}

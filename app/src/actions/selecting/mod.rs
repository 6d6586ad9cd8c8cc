//! What actions and panels do to the selection.

pub mod blueprints;
pub mod clipboard;

use gridwright_core::level::PieceId;
use gridwright_core::plan::{Command, Transform};
use gridwright_core::tools::{Adjustment, Combine, Mode, Query};

use crate::editor::Editor;
use crate::{actions, keys};

/// Whether there is a selection to act on, and no ghost in the way.
pub fn has_selection(editor: &Editor) -> bool {
    let select = &editor.workbench.select;
    editor.workbench.mode() == Mode::Select && !select.selection().is_empty() && !select.is_carrying()
}

pub fn is_forcing(editor: &Editor) -> bool {
    keys::is_held(editor, &actions::FORCE)
}

/// Runs a command with the selection following it, and says whether it was accepted.
pub fn run(editor: &mut Editor, command: Command) -> bool {
    editor.workbench.follow(&editor.level.document);
    let report = editor.run(command);
    editor.workbench.follow(&editor.level.document);
    report.verdicts.refused.is_empty()
}

pub fn transform(editor: &mut Editor, transform: Transform) -> bool {
    run(editor, Command::Transform(Transform { force: is_forcing(editor), ..transform }))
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
    editor.workbench.select.expand(&editor.level.document, query, storey, hovered);
    if query != Query::Storey {
        reveal(editor);
    }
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

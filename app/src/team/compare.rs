//! Comparing the level with another version of it.

use std::path::Path;

use anyhow::Result;
use gridwright_core::level::Level;

use crate::editor::Editor;
use crate::job::{self, Size};
use crate::open_level::{Comparison, Format, LAST_SAVE};
use crate::prompts::{PathRequest, ask_for_path, home};

fn compare(
    editor: &mut Editor,
    title: String,
    size: Size,
    other: impl FnOnce(&Level) -> Result<Level> + Send + 'static,
) -> Result<()> {
    editor.workbench.cancel();
    editor.record_edits();
    let level = editor.level.document.snapshot();
    let size = size.max(Size::of_level(&level));
    let work = move || Ok(Comparison::new(title, other(&level)?, &level));
    job::run(editor, job::Task::Comparing, size, work, |editor, comparison| {
        editor.level.comparison = Some(comparison);
        Ok(())
    })
}

pub(crate) fn compare_with_last_save(editor: &mut Editor) {
    let (Some(file), format) = (editor.level.file.clone(), editor.level.format.clone()) else { return };
    let size = Size::of_bytes(file.text.len());
    let compared = compare(editor, LAST_SAVE.into(), size, move |level| {
        Ok(format.decode(&file.text, &file.path, level.catalog())?)
    });
    editor.report_error(compared);
}

pub(crate) fn compare_with_base(editor: &mut Editor) {
    let Format::Mod { base, .. } = editor.level.format.clone() else { return };
    let compared = compare(editor, "the shipped level".into(), Size::of_level(&base), move |_| Ok(Level::clone(&base)));
    editor.report_error(compared);
}

pub(crate) fn compare_with_file(editor: &mut Editor) {
    let start = editor.level.path().and_then(Path::parent).map_or_else(home, Path::to_owned);
    let request =
        PathRequest { title: "Compare with a level", verb: "Compare", kind: crate::files::LEVEL_OR_MAP, start };
    ask_for_path(editor, request, |editor, path| compare_with_path(editor, &path));
}

pub(super) fn compare_with_path(editor: &mut Editor, path: &Path) -> Result<()> {
    let (title, path) = (path.file_name().unwrap_or_default().to_string_lossy().into_owned(), path.to_owned());
    compare(editor, title, Size::of_path(&path), move |level| Ok(Format::read(&path, level.catalog())?.0))
}

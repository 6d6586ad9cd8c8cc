//! What is done when something else has written the level's file.

use anyhow::{Result, ensure};
use gridwright_core::document::Document;
use gridwright_core::level::Patch;
use gridwright_core::patch::{Side, Sides, merge};

use crate::editor::Editor;
use crate::job::{self, Size};
use crate::open_level::{Comparison, Format, Saved};
use crate::phrases::conflicts_left;
use crate::prompts::Question;

/// Takes the file in place of the level, edits and all.
pub(super) fn reload(editor: &mut Editor) {
    let Some(path) = editor.level.path().map(std::path::Path::to_owned) else { return };
    editor.workbench.cancel();
    let (catalog, size, changed) =
        (editor.level.project.catalog().clone(), Size::of_path(&path), editor.level.changed_file());
    let work = move || {
        let read = || -> Result<_> {
            let file = Saved::read(&path)?;
            let format = Format::of(&path, &file.text, &catalog)?;
            Ok((format.decode(&file.text, &path, &catalog)?, file, format))
        };
        read().map_err(|error| error.context("The level changed on disk and is shown as it was"))
    };
    let revision = editor.level.document.revision();
    let reloaded = job::run(editor, job::Task::Reloading, size, work, move |editor, (level, file, format)| {
        ensure!(editor.level.document.revision() == revision, "The level was edited meanwhile, so it was not reloaded");
        let left = conflicts_left(&level);
        editor.level.replace(level, file, format);
        editor.log.announce(format!("{changed} changed on disk, and was reloaded{left}"));
        Ok(())
    });
    editor.report_error(reloaded);
}

pub fn ask_to_reload(editor: &mut Editor) {
    let question =
        Question::new(format!("Reload {}?", editor.level.title()), "Your unsaved edits will be lost if you do.");
    editor.prompts.question = Some(question.answer("Merge instead", merge_from_disk).answer("Reload", reload));
}

/// Brings the file's changes into the level, as one undo step.
pub fn merge_from_disk(editor: &mut Editor) {
    let Some(base) = editor.level.file.clone() else { return };
    editor.workbench.cancel();
    let (format, ours) = (editor.level.format.clone(), editor.level.document.snapshot());
    let (size, revision) = (Size::of_level(&ours).max(Size::of_path(&base.path)), editor.level.document.revision());
    let work = move || {
        let file = Saved::read(&base.path)?;
        let new_format = Format::of(&file.path, &file.text, ours.catalog())?;
        let [base, theirs] = [(&format, &base), (&new_format, &file)]
            .map(|(format, file)| format.decode(&file.text, &file.path, ours.catalog()));
        let (base, theirs) = (base?, theirs?);
        let merged = merge(&base, &ours, &theirs, Sides { names: ["my edits", "the file"], winner: Side::Ours });
        Ok((Patch::between(&ours, &merged), Patch::between(&theirs, &merged), file, new_format))
    };
    let merged = job::run(editor, job::Task::Merging, size, work, move |editor, (step, since_file, file, format)| {
        ensure!(editor.level.document.revision() == revision, "The level was edited during the merge; merge again");
        let weight = step.changes.weight();
        let apply = move |document: &mut Document| document.apply("Merge".into(), step);
        editor.edit(job::Task::Merging, weight, apply, |editor, ()| note_merged(editor, since_file, file, format));
        Ok(())
    });
    editor.report_error(merged);
}

fn note_merged(editor: &mut Editor, since_file: Patch, file: Saved, format: Format) {
    let level = &mut editor.level;
    level.document.mark_unsaved();
    (level.file, level.format) = (Some(file), format);
    level.stop_comparing(Comparison::is_with_last_save);
    level.restart_journal(Some(since_file));
    editor.log.announce(format!("Merged the changes on disk{}", conflicts_left(level.document.level())));
}

//! New, open, save and close, with the questions that keep work from being lost.

mod open_level;
mod path_dialog;
mod question;
mod reload;
mod watch;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use egui::ViewportCommand;
use gridwright_core::store::{LEVEL_SUFFIX, PROJECT_FILE, Project, has_suffix};

pub use open_level::OpenLevel;
use path_dialog::PathDialog;
pub use path_dialog::{Dialogs, PathKind, PathRequest, ask_for_path};
use question::{Question, Step};

use crate::editor::Editor;
use crate::{kits, starter};

#[derive(Default)]
pub struct Files {
    path_dialog: Option<PathDialog>,
    question: Option<Question>,
    /// What was waiting for the level to be saved.
    after_save: Option<Step>,
    notice: Option<reload::PendingNotice>,
    may_close: bool,
}

pub(crate) fn follow_disk(editor: &mut Editor) {
    reload::poll(editor);
    if editor.egui.input(|input| input.viewport().close_requested())
        && !editor.files.may_close
        && editor.levels().any(|level| level.document.is_modified())
    {
        editor.egui.send_viewport_cmd(ViewportCommand::CancelClose);
        quit(editor);
    }
    if let Some(path) = editor.egui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
        if has_suffix(&path, LEVEL_SUFFIX) || path.ends_with(PROJECT_FILE) || path.join(PROJECT_FILE).is_file() {
            open_path(editor, path);
        } else {
            kits::dropped(editor, path);
        }
    }
}

pub(crate) fn show_dialog(editor: &mut Editor) {
    question::show(editor);
    path_dialog::show(editor);
    if editor.files.question.is_none() && editor.files.path_dialog.is_none() {
        editor.files.after_save = None;
    }
}

/// Does `step`, which drops the open level, once the designer has said what becomes of unsaved work.
fn leave_level(editor: &mut Editor, step: impl FnOnce(&mut Editor) + 'static) {
    editor.workbench.cancel();
    if !editor.level.document.is_modified() {
        return step(editor);
    }
    editor.files.after_save = Some(Box::new(step));
    let discard = |editor: &mut Editor| editor.files.after_save.take().into_iter().for_each(|step| step(editor));
    let title = format!("Save changes to {}?", editor.level.title());
    editor.files.question =
        Some(Question::new(title, "They will be lost if you do not.").answer("Save", save).answer("Discard", discard));
}

pub fn new_level(editor: &mut Editor) {
    editor.show_level(editor.level.sibling());
}

pub fn new_project(editor: &mut Editor) {
    let request =
        PathRequest { title: "New project", verb: "Create", kind: PathKind::NewFolder, start: home().join("my-game") };
    ask_for_path(editor, request, |editor, folder| {
        editor.show_level(OpenLevel::open(&starter::create_project(&folder)?)?);
        Ok(())
    });
}

pub fn open(editor: &mut Editor) {
    let start = if editor.level.is_scratch() { home() } else { editor.level.project.root().join("levels") };
    let request = PathRequest { title: "Open a level or project", verb: "Open", kind: PathKind::Open(&["ron"]), start };
    ask_for_path(editor, request, |editor, path| OpenLevel::open(&path).map(|level| editor.show_level(level)));
}

pub fn open_path(editor: &mut Editor, path: PathBuf) {
    let opened = OpenLevel::open(&path).map(|level| editor.show_level(level));
    editor.report_error(opened);
}

pub fn open_sample(editor: &mut Editor, name: &str) {
    let opened = OpenLevel::sample(name).map(|level| editor.show_level(level));
    editor.report_error(opened);
}

pub fn quit(editor: &mut Editor) {
    let unsaved = editor.levels().position(|level| level.document.is_modified());
    let Some(tab) = unsaved else {
        editor.files.may_close = true;
        return editor.egui.send_viewport_cmd(ViewportCommand::Close);
    };
    editor.switch_tab(tab);
    leave_level(editor, |editor| {
        editor.drop_tab();
        quit(editor);
    });
}

pub fn close(editor: &mut Editor) {
    leave_level(editor, Editor::drop_tab);
}

pub fn save(editor: &mut Editor) {
    let Some(path) = editor.level.path().map(Path::to_owned) else { return save_as(editor) };
    let overwrite = move |editor: &mut Editor| {
        let saved = write_level(editor, &path);
        editor.report_error(saved);
    };
    if editor.level.changed_on_disk() {
        let title = format!("{} has changed on disk", editor.level.title());
        let question = Question::new(
            title,
            "Something else wrote the file after you opened it. Saving over it would lose that work.",
        );
        editor.files.question = Some(question.answer("Save as…", save_as).answer("Overwrite", overwrite));
    } else {
        overwrite(editor);
    }
}

pub fn save_as(editor: &mut Editor) {
    if editor.level.is_scratch() {
        let request = PathRequest {
            title: "Save as a new project",
            verb: "Save",
            kind: PathKind::NewFolder,
            start: home().join("my-game"),
        };
        return ask_for_path(editor, request, |editor, folder| {
            let level = Project::create_empty(&folder)?;
            copy_project(editor.level.project.root(), &folder)?;
            write_level(editor, &level)
        });
    }
    let start = editor
        .level
        .path()
        .map_or_else(|| editor.level.project.root().join(format!("levels/untitled{LEVEL_SUFFIX}")), Path::to_owned);
    let request = PathRequest { title: "Save level as", verb: "Save", kind: PathKind::Save(&["level.ron"]), start };
    ask_for_path(editor, request, |editor, path| write_level(editor, &path));
}

/// Copies the project file and kits, but no level.
fn copy_project(from: &Path, to: &Path) -> Result<()> {
    for entry in
        walkdir::WalkDir::new(from).min_depth(1).into_iter().filter_entry(|entry| entry.path() != from.join("levels"))
    {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        ensure!(
            !copy.is_file() || entry.path() == from.join(PROJECT_FILE),
            "{} is there already; choose another folder",
            copy.display()
        );
        if entry.file_type().is_dir() {
            std::fs::create_dir_all(&copy)
        } else {
            std::fs::copy(entry.path(), &copy).map(drop)
        }
        .with_context(|| format!("{} cannot be written", copy.display()))?;
    }
    Ok(())
}

fn write_level(editor: &mut Editor, path: &Path) -> Result<()> {
    let existing = path.ancestors().find(|folder| folder.exists()).unwrap_or(path);
    let root = Project::find_root(existing).ok().with_context(|| {
        format!(
            "A level must be inside a project, to find its kits. Save it under {}",
            editor.level.project.root().display()
        )
    })?;
    let (other_project, is_new_file) = (
        (root != editor.level.project.root()).then(|| Project::open(&root)).transpose()?,
        editor.level.path() != Some(path),
    );
    let other_tab =
        path.canonicalize().ok().and_then(|path| editor.tab_of(&path)).filter(|&tab| tab != editor.current_tab());
    ensure!(other_tab.is_none(), "That level is open in another tab; close it first, or choose another name.");
    editor.level.save_to(path)?;
    if let Some(project) = other_project {
        editor.level.move_to(project);
    }
    if is_new_file {
        let watched = editor.level.watch(editor.egui.clone());
        editor.report_error(watched);
    }
    editor.preferences.remember(editor.level.path().unwrap_or(path));
    editor.log.announce(format!("Saved {}", path.strip_prefix(&root).unwrap_or(path).display()));
    crate::export::after_save(editor);
    editor.files.after_save.take().into_iter().for_each(|step| step(editor));
    Ok(())
}

pub fn home() -> PathBuf {
    std::env::home_dir().unwrap_or_default()
}

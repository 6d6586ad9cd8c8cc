//! Save and Save as.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridwright_core::store::{LEVEL_SUFFIX, PROJECT_FILE, Project};

use super::job::{self, Size};
use super::question::Question;
use super::{PathKind, PathRequest, ask_for_path, home, merge_from_disk, scratch};
use crate::editor::Editor;

pub fn save(editor: &mut Editor) {
    job::finish(editor);
    let Some(path) = editor.level.path().map(Path::to_owned) else { return save_as(editor) };
    let overwrite = move |editor: &mut Editor| {
        let saved = write_level(editor, path);
        editor.report_error(saved);
    };
    editor.level.overlook_touch();
    if editor.level.changed_on_disk() {
        let title = format!("{} has changed on disk", editor.level.title());
        let question = Question::new(
            title,
            "Something else wrote the file after you opened it. Merge to keep both that work and yours.",
        );
        // The merge is to be looked at before it is saved, so nothing waits for it.
        let merge = |editor: &mut Editor| {
            editor.files.after_save = None;
            merge_from_disk(editor);
        };
        editor.files.question =
            Some(question.answer("Merge", merge).answer("Save as…", save_as).answer("Overwrite", overwrite));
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
            write_level(editor, level)
        });
    }
    let start = editor
        .level
        .path()
        .map_or_else(|| editor.level.project.root().join(format!("levels/untitled{LEVEL_SUFFIX}")), Path::to_owned);
    let (title, kind) = match editor.level.mod_base() {
        Some(_) => ("Save mod as", PathKind::Save(&["mod.ron"])),
        None => ("Save level as", PathKind::Save(&["level.ron"])),
    };
    ask_for_path(editor, PathRequest { title, verb: "Save", kind, start }, write_level);
}

/// Copies the project file and kits, but no level.
fn copy_project(from: &Path, to: &Path) -> Result<()> {
    let is_wanted =
        |entry: &walkdir::DirEntry| ["levels", scratch::LOCK].iter().all(|name| entry.path() != from.join(name));
    for entry in walkdir::WalkDir::new(from).min_depth(1).into_iter().filter_entry(is_wanted) {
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

/// The folder of the project or mod that the level would belong to at `path`.
fn root_for(editor: &Editor, path: &Path) -> Result<PathBuf> {
    let own = editor.level.project.root();
    if editor.level.mod_base().is_some() {
        let stays =
            path.with_file_name(".").canonicalize().map_or(editor.level.path() == Some(path), |folder| folder == own);
        ensure!(stays, "A mod must be beside its kit. Save it in {}", own.display());
        return Ok(own.to_owned());
    }
    let existing = path.ancestors().find(|folder| folder.exists()).unwrap_or(path);
    let lost = || format!("A level must be inside a project, to find its kits. Save it under {}", own.display());
    Project::find_root(existing).ok().with_context(lost)
}

fn write_level(editor: &mut Editor, path: PathBuf) -> Result<()> {
    let root = root_for(editor, &path)?;
    let (other_project, is_new_file) = (
        (root != editor.level.project.root()).then(|| Project::open(&root)).transpose()?,
        editor.level.path() != Some(&path),
    );
    let other_tab =
        path.canonicalize().ok().and_then(|path| editor.tab_of(&path)).filter(|&tab| tab != editor.current_tab());
    ensure!(other_tab.is_none(), "That level is open in another tab; close it first, or choose another name.");
    editor.record_edits();
    let (size, revision) = (Size::of_level(editor.level.document.level()), editor.level.document.revision());
    let work = editor.level.save_work(&path);
    job::run(editor, "Saving", size, work, move |editor, file| {
        editor.level.note_saved(file, revision);
        if let Some(project) = other_project {
            editor.level.move_to(project);
        }
        if is_new_file {
            let watched = editor.level.watch(editor.egui.clone());
            editor.report_error(watched);
        }
        editor.preferences.remember(editor.level.path().unwrap_or(&path));
        editor.log.announce(format!("Saved {}", path.strip_prefix(&root).unwrap_or(&path).display()));
        crate::export::after_save(editor);
        editor.files.after_save.take().into_iter().for_each(|step| step(editor));
        Ok(())
    })
}

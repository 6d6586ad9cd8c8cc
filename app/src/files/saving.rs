//! Save and Save as.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridwright_core::file::canonical;
use gridwright_core::maps::MapFormat;
use gridwright_core::progress;
use gridwright_core::store::{LEVEL_SUFFIX, PROJECT_FILE, Project};

use super::{import_map, merge_from_disk};
use crate::editor::Editor;
use crate::job::{self, Size};
use crate::open_level::{LeftOut, scratch};
use crate::prompts::{PathKind, PathRequest, Question, ask_for_path, home};

const MOST_LISTED: usize = 8;

pub fn save(editor: &mut Editor) {
    job::finish(editor);
    let Some(path) = editor.level.path().map(Path::to_owned) else { return save_as(editor) };
    let overwrite = move |editor: &mut Editor| {
        let saved = write_level(editor, path);
        editor.report_error(saved);
    };
    editor.level.overlook_touch();
    if editor.level.changed_on_disk() {
        let title = format!("{} has changed on disk", editor.level.changed_file());
        let question = Question::new(
            title,
            "Something else wrote the file after you opened it. Merge to keep both that work and yours.",
        );
        // The merge is to be looked at before it is saved, so nothing waits for it.
        let merge = |editor: &mut Editor| {
            editor.files.after_save = None;
            merge_from_disk(editor);
        };
        // A base is never written.
        let anyway = if editor.level.has_new_base() { "Overwrite the mod" } else { "Overwrite" };
        editor.prompts.question =
            Some(question.answer("Merge", merge).answer("Save as…", save_as).answer(anyway, overwrite));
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
        return ask_for_path(editor, request, write_project);
    }
    let start = editor
        .level
        .path()
        .map_or_else(|| editor.level.project.root().join(format!("levels/untitled{LEVEL_SUFFIX}")), Path::to_owned);
    let (title, kind) = match editor.level.map_format() {
        Some(MapFormat::Tiled) => ("Save map as", PathKind::Save(&["tmx", "tmj", "json"])),
        Some(MapFormat::GridMap) => ("Save scene as", PathKind::Save(&["tscn"])),
        None if editor.level.mod_base().is_some() => ("Save mod as", PathKind::Save(&["mod.ron"])),
        None => ("Save level as", PathKind::Save(&["level.ron"])),
    };
    ask_for_path(editor, PathRequest { title, verb: "Save", kind, start }, write_level);
}

/// Makes a project with the project file and kits of another, but none of its levels.
fn copy_project(from: &Path, to: &Path) -> Result<()> {
    Project::create_empty(to)?;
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
            canonical(path.with_file_name(".")).map_or(editor.level.path() == Some(path), |folder| folder == own);
        ensure!(stays, "A mod must be beside its kit. Save it in {}", own.display());
        return Ok(own.to_owned());
    }
    let existing = path.ancestors().find(|folder| folder.exists()).unwrap_or(path);
    let lost = || format!("A level must be inside a project, to find its kits. Save it under {}", own.display());
    Project::find_root(existing).ok().with_context(lost)
}

/// Gives a sample a folder of its own.
fn write_project(editor: &mut Editor, folder: PathBuf) -> Result<()> {
    let (sample, path) = (editor.level.project.root().to_owned(), Project::first_level_in(&folder)?);
    write(editor, path, folder.clone(), move || {
        progress::begin_writing()?;
        copy_project(&sample, &folder)?;
        Ok(Some(Project::open(&folder)?))
    })
}

fn write_level(editor: &mut Editor, path: PathBuf) -> Result<()> {
    let is_map = editor.level.map_format().is_some();
    let root = if is_map { path.with_file_name("") } else { root_for(editor, &path)? };
    let other_project = (!is_map && root != editor.level.project.root()).then(|| Project::open(&root)).transpose()?;
    write(editor, path, root, || Ok(other_project))
}

/// `other_project` gives the project that the level moves to, if any, and is called just before the file is written.
fn write(
    editor: &mut Editor,
    path: PathBuf,
    root: PathBuf,
    other_project: impl FnOnce() -> Result<Option<Project>> + Send + 'static,
) -> Result<()> {
    let (is_map, is_new_file) = (editor.level.map_format().is_some(), editor.level.path() != Some(&path));
    let other_tab =
        canonical(&path).ok().and_then(|path| editor.tab_of(&path)).filter(|&tab| tab != editor.current_tab());
    ensure!(other_tab.is_none(), "That level is open in another tab; close it first, or choose another name.");
    editor.record_edits();
    let (size, revision) = (Size::of_level(editor.level.document.level()), editor.level.document.revision());
    let (encode, project, to) = (editor.level.encoding(&path), editor.level.project.clone(), path.clone());
    let work = move || {
        let (encoded, other_project) = (encode()?, other_project()?);
        let saved = encoded.write()?;
        let not_copied = |error| vec![format!("The map's kits were not all copied: {error:#}")];
        Ok((saved, other_project, crate::kits::carry_map_kits(&project, &to).unwrap_or_else(not_copied)))
    };
    job::run(editor, job::Task::Saving, size, work, move |editor, ((file, left_out), other_project, kit_notes)| {
        editor.level.note_saved(file, left_out.is_empty().then_some(revision));
        let other_project = if is_map && is_new_file { Some(Project::open(&path)?) } else { other_project };
        if let Some(project) = other_project {
            editor.level.move_to(project);
        }
        if is_new_file {
            let watched = editor.level.watch(editor.egui.clone());
            editor.report_error(watched);
        }
        editor.preferences.remember(editor.level.path().unwrap_or(&path));
        editor.log.announce(format!("Saved {}", path.strip_prefix(&root).unwrap_or(&path).display()));
        kit_notes.into_iter().for_each(|note| editor.log.announce(note));
        crate::export::after_save(editor);
        if left_out.is_empty() {
            editor.files.after_save.take().into_iter().for_each(|step| step(editor));
        } else {
            ask_about_the_rest(editor, &left_out, revision);
        }
        Ok(())
    })
}

/// The level stays unsaved until the designer gives up what its map cannot hold.
fn ask_about_the_rest(editor: &mut Editor, left_out: &LeftOut, revision: u64) {
    let program = editor.level.map_format().map_or("", MapFormat::program);
    let lines: Vec<_> = left_out.iter().take(MOST_LISTED).map(|thing| format!("• {thing}")).collect();
    left_out.iter().for_each(|thing| editor.log.note(format!("Left out: {thing}")));
    let more = if left_out.len() > MOST_LISTED { "\n• More are in the log" } else { "" };
    let detail = format!("The rest is saved. This is not:\n{}{more}", lines.join("\n"));
    let give_up = move |editor: &mut Editor| {
        editor.level.file.clone().into_iter().for_each(|file| editor.level.note_saved(file, Some(revision)));
        editor.files.after_save.take().into_iter().for_each(|step| step(editor));
    };
    let question = Question::new(format!("{program} cannot hold all of this level"), detail);
    editor.prompts.question =
        Some(question.answer("Keep it in a project…", import_map).answer("Leave it out", give_up));
}

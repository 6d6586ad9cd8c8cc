//! Exporting from the window.

mod job;
mod settings;
mod windows;

use std::collections::VecDeque;
use std::path::PathBuf;

use anyhow::Result;
use gridwright_core::exchange::{Destination, ExportOptions, Format, Source, destinations, ensure_replaceable};
use gridwright_core::store::{level_name, map_to_write_back};

use crate::editor::Editor;
use crate::prompts::{PathKind, PathRequest, ask_for_path, home};
use job::{Job, Subject, Task};
use settings::Settings;

#[derive(Default)]
pub struct Exports {
    /// Read when the first frame is shown.
    settings: Option<Settings>,
    running: Option<Job>,
    /// They run one at a time, so that an older export never lands on a newer one.
    waiting: VecDeque<Task>,
    shows_options: bool,
}

impl Exports {
    pub fn is_busy(&self) -> bool {
        self.running.is_some() || !self.waiting.is_empty()
    }

    fn cancel(&mut self) {
        self.waiting.clear();
        self.running.iter().for_each(|job| job.progress.cancel());
    }
}

/// Saving and then quitting must not leave the engine with yesterday's level.
impl Drop for Exports {
    fn drop(&mut self) {
        let jobs = self.running.take().into_iter().chain(self.waiting.drain(..).map(Job::start));
        jobs.filter_map(|job| job.finish().err()).for_each(|error| eprintln!("gridwright: {error:#}"));
    }
}

/// Asks where to export. `format` is that of a name without an extension.
pub fn ask(editor: &mut Editor, format: Format) {
    let extensions: &[&str] = match format {
        Format::Json | Format::Ron => &Format::EXTENSIONS,
        Format::Tiled => &["tmx", "tmj"],
        _ => &Format::EXTENSIONS[format as usize..][..1],
    };
    let last = last_export(editor).map(|(path, _)| path);
    let level = &editor.level;
    let folder =
        if level.is_scratch() || level.map_format().is_some() { home() } else { level.project.root().to_owned() };
    let name = level.path().map_or_else(|| level.title(), level_name);
    // A game wants a mod of its map back in its own format.
    let modded = level.project.map().filter(|_| level.mod_base().is_some()).and_then(|map| Format::of(map).ok());
    let mut start = last.unwrap_or_else(|| folder.join(format!("{name}.{}", modded.unwrap_or(format).extension())));
    if !Format::of(&start).is_ok_and(|last| extensions.contains(&last.extension())) {
        start.set_extension(format.extension());
    }
    let title = [
        "Export as .json, .ron, .glb, .tscn, .png, .tmx or .tmj",
        "Export as RON",
        "Export as glTF",
        "Export for Godot",
        "Export floor plans",
        "Export for Tiled",
        "Export for Tiled",
    ];
    let request =
        PathRequest { title: title[format as usize], verb: "Export", kind: PathKind::Save(extensions), start };
    ask_for_path(editor, request, |editor, path| {
        let mut options = Format::of(&path)?.own_options(settings::of(editor).options);
        if Source::in_project(&editor.level.document, &editor.level.project).goes_back_to(&path) {
            map_to_write_back(&editor.level.project, editor.level.document.level(), &path)?;
            options = ExportOptions::default();
        } else {
            ensure_replaceable(&path)?;
        }
        if let Some(level) =
            editor.level.path().map(ToOwned::to_owned).filter(|it| it.to_str().and(path.to_str()).is_some())
        {
            settings::change(editor, |settings| _ = settings.last.insert(level, (path.clone(), options)));
        }
        editor.level.last_export = Some(path.clone());
        enqueue(editor, Subject::current(&editor.level), vec![(path, options)]);
        Ok(())
    });
}

pub fn export_again(editor: &mut Editor) {
    match repeat(editor) {
        Ok(false) => ask(editor, Format::Json),
        repeated => editor.report_error(repeated.map(drop)),
    }
}

/// Every level's targets. A level that is open goes out as it is in the window.
pub fn export_project(editor: &mut Editor) {
    let listed = match destinations(&editor.level.project) {
        Ok(listed) => listed,
        Err(error) => return editor.report_error(Err(error.into())),
    };
    if listed.is_empty() {
        editor.log.error("The project has no saved level to export".into());
    }
    for exports in listed.chunk_by(|a, b| a.level == b.level) {
        let open = editor.levels().find(|level| level.path() == Some(&exports[0].level));
        let subject = open.map_or_else(|| Subject::saved(&editor.level.project, &exports[0].level), Subject::current);
        enqueue(editor, subject, exports.iter().map(|export| (export.path.clone(), export.options)).collect());
    }
}

pub fn is_on_save(editor: &Editor) -> bool {
    editor.exports.settings.as_ref().is_some_and(|settings| settings.on_save)
}

pub fn toggle_on_save(editor: &mut Editor) {
    settings::change(editor, |settings| settings.on_save ^= true);
}

pub fn open_options(editor: &mut Editor) {
    editor.exports.shows_options = true;
}

/// Called once in each frame.
pub fn show(editor: &mut Editor) {
    settings::of(editor);
    advance(editor);
    windows::show_progress(editor);
    windows::show_options(editor);
}

/// The current level has just been saved.
pub fn after_save(editor: &mut Editor) {
    if is_on_save(editor) {
        match repeat(editor) {
            Ok(false) => {
                editor.log.note("Export on save has nothing to repeat until this level is exported once".into())
            }
            repeated => editor.report_error(repeated.map(drop)),
        }
    }
}

/// Where the level was last exported by hand, and with which options.
fn last_export(editor: &mut Editor) -> Option<(PathBuf, ExportOptions)> {
    let (level, in_this_run) = (editor.level.path().map(ToOwned::to_owned), editor.level.last_export.clone());
    let settings = settings::of(editor);
    let unsaved =
        || in_this_run.and_then(|path| Some((path.clone(), Format::of(&path).ok()?.own_options(settings.options))));
    level.and_then(|level| settings.last.get(&level).cloned()).or_else(unsaved)
}

/// Starts the level's listed targets and its last export by hand, and says whether it has any.
fn repeat(editor: &mut Editor) -> Result<bool> {
    let listed = destinations(&editor.level.project)?.into_iter();
    let own = listed.filter(|export| editor.level.path() == Some(&export.level));
    let mut outputs: Vec<_> = own.map(|Destination { path, options, .. }| (path, options)).collect();
    let last = last_export(editor).filter(|last| outputs.iter().all(|listed| listed.0 != last.0));
    outputs.extend(last);
    let has_any = !outputs.is_empty();
    if has_any {
        enqueue(editor, Subject::current(&editor.level), outputs);
    }
    Ok(has_any)
}

fn enqueue(editor: &mut Editor, subject: Subject, outputs: Vec<(PathBuf, ExportOptions)>) {
    editor.exports.waiting.retain(|task| task.outputs != outputs);
    editor.exports.waiting.push_back(Task { subject, outputs });
    advance(editor);
}

/// Reports what has finished and starts what is next.
fn advance(editor: &mut Editor) {
    loop {
        let exports = &mut editor.exports;
        exports.running = exports.running.take().or_else(|| exports.waiting.pop_front().map(Job::start));
        let Some(job) = exports.running.take_if(|job| job.is_finished()) else { return };
        let was_cancelled = job.progress.is_cancelled();
        match job.finish() {
            Ok(report) => {
                report.notes.into_iter().for_each(|note| editor.log.note(note));
                editor.log.announce(report.summary);
            }
            Err(_) if was_cancelled => editor.log.announce("Cancelled the export".into()),
            Err(error) => editor.report_error(Err(error)),
        }
    }
}

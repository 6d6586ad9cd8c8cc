//! New, open, save and close, with the questions that keep work from being lost.

mod importing;
mod outside;
mod recovery;
mod reload;
mod saving;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use egui::ViewportCommand;
use gridwright_core::file::FileError;
use gridwright_core::file::has_suffix;
use gridwright_core::maps::MapFormat;
use gridwright_core::store::{LEVEL_SUFFIX, Mod, PROJECT_FILE, Project};
use gridwright_render::wgpu;

pub use importing::import_map;
pub use outside::{ask_to_reload, merge_from_disk};
use recovery::Offers;
pub use recovery::offer_recovery;
pub use saving::{save, save_as};

use crate::editor::Editor;
use crate::job::{self, Size};
use crate::open_level::OpenLevel;
use crate::prompts::{self, PathKind, PathRequest, Question, Step, ask_for_path, home};
use crate::{kits, starter};

pub(crate) const LEVEL_OR_MAP: PathKind = PathKind::Open(&["ron", "tmx", "tmj", "json", "tscn"]);

#[derive(Default)]
pub(crate) struct Files {
    pub(crate) offers: Offers,
    /// What was waiting for the level to be saved.
    after_save: Option<Step>,
    notice: Option<reload::PendingNotice>,
    is_level_file_unchecked: bool,
    may_close: bool,
    has_lost_device: Arc<AtomicBool>,
}

impl Files {
    pub(crate) fn new(state: Option<&Path>, device: &wgpu::Device) -> Self {
        let files = Self { offers: Offers::find(state), ..Self::default() };
        let has_lost_device = files.has_lost_device.clone();
        device.set_device_lost_callback(move |_, _| has_lost_device.store(true, Ordering::Relaxed));
        files
    }
}

pub(crate) fn follow_disk(editor: &mut Editor) {
    // No question can be drawn without a device, so the work is left in the journals.
    if editor.files.has_lost_device.swap(false, Ordering::Relaxed) {
        eprintln!("gridwright: the graphics device was lost. Start Gridwright again to recover your unsaved work.");
        editor.files.may_close = true;
        editor.egui.send_viewport_cmd(ViewportCommand::Close);
    }
    if editor.egui.input(|input| input.viewport().close_requested()) && !editor.files.may_close {
        editor.look_for_kit_edits();
        if editor.is_working() {
            editor.egui.send_viewport_cmd(ViewportCommand::CancelClose);
        } else if editor.levels().any(OpenLevel::is_unsaved) {
            editor.egui.send_viewport_cmd(ViewportCommand::CancelClose);
            quit(editor);
        }
    }
    if editor.is_working() {
        return;
    }
    reload::poll(editor);
    if let Some(path) = editor.egui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
        if has_suffix(&path, LEVEL_SUFFIX)
            || MapFormat::of(&path).is_some()
            || Mod::at(&path).is_some()
            || path.ends_with(PROJECT_FILE)
            || path.join(PROJECT_FILE).is_file()
        {
            open_path(editor, path);
        } else {
            kits::dropped(editor, path);
        }
    }
}

pub(crate) fn show_dialog(editor: &mut Editor) {
    prompts::show(editor);
    recovery::show(editor);
    job::show(editor);
    if !editor.prompts.is_asking() && !editor.is_working() {
        editor.files.after_save = None;
    }
}

/// Does `step`, which drops the open level, once the designer has said what becomes of unsaved work.
fn leave_level(editor: &mut Editor, step: impl FnOnce(&mut Editor) + 'static) {
    job::finish(editor);
    editor.workbench.cancel();
    editor.look_for_kit_edits();
    if !editor.level.is_unsaved() {
        return step(editor);
    }
    editor.files.after_save = Some(Box::new(step));
    let discard = |editor: &mut Editor| {
        // Another tab of the same sample still has its kits, and asks in its turn.
        editor.level.scratch.iter().filter(|it| Arc::strong_count(it) == 1).for_each(|it| it.mark_pristine());
        editor.files.after_save.take().into_iter().for_each(|step| step(editor));
    };
    let detail = if editor.level.scratch.as_ref().is_some_and(|scratch| scratch.is_edited()) {
        "They will be lost if you do not, and so will the changes to the sample's kits."
    } else {
        "They will be lost if you do not."
    };
    let title = format!("Save changes to {}?", editor.level.title());
    editor.prompts.question = Some(Question::new(title, detail).answer("Save", save).answer("Discard", discard));
}

pub fn new_level(editor: &mut Editor) {
    editor.show_level(editor.level.sibling());
}

pub fn new_project(editor: &mut Editor) {
    ask_to_create(editor, "New project", starter::create_project);
}

/// A project without the starter kit, so that it takes the grid of the first kit that is added.
pub fn new_empty_project(editor: &mut Editor) {
    ask_to_create(editor, "New empty project", Project::create_empty);
}

fn ask_to_create(editor: &mut Editor, title: &'static str, create: fn(&Path) -> Result<PathBuf, FileError>) {
    let request = PathRequest { title, verb: "Create", kind: PathKind::NewFolder, start: home().join("my-game") };
    ask_for_path(editor, request, move |editor, folder| {
        editor.show_level(OpenLevel::open(&create(&folder)?)?);
        Ok(())
    });
}

pub fn open(editor: &mut Editor) {
    let root = editor.level.project.root();
    let levels = Some(root.join("levels")).filter(|levels| levels.is_dir()).unwrap_or_else(|| root.to_owned());
    let start = if editor.level.is_scratch() { home() } else { levels };
    let request = PathRequest { title: "Open a level, project or map", verb: "Open", kind: LEVEL_OR_MAP, start };
    ask_for_path(editor, request, try_open);
}

pub(crate) fn try_open(editor: &mut Editor, path: PathBuf) -> Result<()> {
    job::run(
        editor,
        job::Task::Opening,
        Size::of_path(&path),
        move || OpenLevel::open(&path),
        |editor, level| {
            editor.show_level(level);
            Ok(())
        },
    )
}

pub fn open_path(editor: &mut Editor, path: PathBuf) {
    let opened = try_open(editor, path);
    editor.report_error(opened);
}

pub fn open_sample(editor: &mut Editor, name: &str) {
    let opened = OpenLevel::sample_in(editor.environment.state.as_deref(), name).map(|level| editor.show_level(level));
    editor.report_error(opened);
}

pub fn quit(editor: &mut Editor) {
    job::finish(editor);
    editor.look_for_kit_edits();
    let unsaved = editor.levels().position(OpenLevel::is_unsaved);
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

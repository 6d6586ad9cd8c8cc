//! Loading, saving, merging and large edits on another thread, while the window says so and takes no edits.

use std::path::Path;
use std::sync::mpsc::RecvTimeoutError;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use egui::{Align, Id, Key, Layout, Modal};
use gridwright_core::file::has_suffix;
use gridwright_core::level::Level;
use gridwright_core::maps::MapFormat;
use gridwright_core::store::MOD_SUFFIX;

use crate::editor::Editor;

/// About where the work stops fitting in a frame or two.
const LARGE_BYTES: usize = 1 << 20;
const WAIT_WITHOUT_DIALOG: Duration = Duration::from_millis(20);
const LARGE_EDIT: usize = 5000;
/// A small map can hold a large level.
const MAP_COMPRESSION: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Size {
    Small,
    Large,
}

impl Size {
    pub fn of_bytes(bytes: usize) -> Self {
        if bytes < LARGE_BYTES { Self::Small } else { Self::Large }
    }

    /// Of a level's file, or of the largest level in a project. A mod says nothing of the size of its base.
    pub fn of_path(path: &Path) -> Self {
        let folder = if path.is_dir() { path.join("levels") } else { path.to_owned() };
        let files = walkdir::WalkDir::new(folder).into_iter().flatten().filter_map(|entry| entry.metadata().ok());
        let bytes = files.map(|meta| meta.len() as usize).max().unwrap_or(0);
        let bytes = if MapFormat::of(path).is_some() { bytes * MAP_COMPRESSION } else { bytes };
        if has_suffix(path, MOD_SUFFIX) { Self::Large } else { Self::of_bytes(bytes) }
    }

    /// Of an edit to so many pieces.
    pub fn of_edit(pieces: usize) -> Self {
        if pieces < LARGE_EDIT { Self::Small } else { Self::Large }
    }

    pub fn of_level(level: &Level) -> Self {
        Self::of_bytes(level.piece_count() * 32 + level.terrain().chunks().count() * 4096)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Task {
    Opening,
    Reloading,
    Merging,
    Comparing,
    Selecting,
    Copying,
    Working,
    Saving,
    Importing,
    Recovering,
}

impl Task {
    /// Work that writes no file is cancelled by not waiting for it.
    fn can_be_dropped(self) -> bool {
        !matches!(self, Self::Saving | Self::Importing | Self::Recovering)
    }
}

type Finish = Box<dyn FnOnce(&mut Editor) -> Result<()>>;

pub(super) struct Job {
    task: Task,
    started: Instant,
    is_done: std::sync::mpsc::Receiver<()>,
    finish: Finish,
}

/// Gives what `work` makes to `then`. Small work is done at once and its error returned; a large one's is logged.
pub(crate) fn run<T: Send + 'static>(
    editor: &mut Editor,
    task: Task,
    size: Size,
    work: impl FnOnce() -> Result<T> + Send + 'static,
    then: impl FnOnce(&mut Editor, T) -> Result<()> + 'static,
) -> Result<()> {
    finish(editor);
    if size == Size::Small {
        return then(editor, work()?);
    }
    let (working, is_done) = std::sync::mpsc::channel();
    let thread: JoinHandle<Result<T>> = std::thread::spawn(move || {
        let _working = working;
        work()
    });
    let finish =
        Box::new(move |editor: &mut Editor| then(editor, thread.join().map_err(|_| anyhow!("{task:?} failed"))??));
    let is_quick =
        task.can_be_dropped() && is_done.recv_timeout(WAIT_WITHOUT_DIALOG) == Err(RecvTimeoutError::Disconnected);
    editor.files.job = Some(Job { task, started: Instant::now(), is_done, finish });
    if is_quick {
        self::finish(editor);
    }
    Ok(())
}

/// Waits for the job, if there is one. Keys pressed in the frame that began it can reach the editor before its dialog
/// does, and must not change the tab that its result is for.
pub(crate) fn finish(editor: &mut Editor) {
    if let Some(job) = editor.files.job.take() {
        let finished = (job.finish)(editor);
        editor.report_error(finished);
    }
}

pub(super) fn show(editor: &mut Editor) {
    let Some(job) = &editor.files.job else { return };
    editor.egui.request_repaint();
    if job.is_done.try_recv() == Err(std::sync::mpsc::TryRecvError::Disconnected) {
        return finish(editor);
    }
    let mut is_cancelled = false;
    let modal = Modal::new(Id::unique("job")).frame(egui::Frame::window(&editor.egui.global_style())).show(
        &editor.egui,
        |ui| {
            ui.set_width(280.0);
            ui.horizontal(|ui| {
                ui.spinner();
                ui.heading(format!("{:?}…", job.task));
                ui.weak(format!("{:.1} s", job.started.elapsed().as_secs_f32()));
                if job.task.can_be_dropped() {
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        is_cancelled = ui.button("Cancel").clicked()
                    });
                }
            });
        },
    );
    if job.task.can_be_dropped()
        && (is_cancelled || modal.is_top_modal && editor.egui.input(|it| it.key_pressed(Key::Escape)))
    {
        editor.files.job = None;
        editor.log.announce("Cancelled; the level is as it was".into());
    }
}

//! Loading, saving, merging and large edits on another thread, while the window says so and takes no edits.

mod size;

use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use egui::{Align, Button, Layout};
use gridwright_core::progress::Progress;
use gridwright_render::give_way_to_frames;
pub(crate) use size::Size;

use crate::editor::Editor;
use crate::widgets::{modal, progress_bar};

const WAIT_WITHOUT_DIALOG: Duration = Duration::from_millis(20);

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

type Finish = Box<dyn FnOnce(&mut Editor) -> Result<()>>;

pub(crate) struct Job {
    task: Task,
    started: Instant,
    progress: Progress,
    is_done: Receiver<()>,
    finish: Finish,
}

impl Editor {
    /// Whether a job is running: a large level is being read, written, searched or edited.
    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }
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
    let (progress, egui) = (Progress::default(), editor.egui.clone());
    let ((working, is_done), theirs) = (channel(), progress.clone());
    let thread = std::thread::spawn(move || {
        let made = in_own_pool(&theirs, work);
        drop(working);
        egui.request_repaint();
        made
    });
    let finish =
        Box::new(move |editor: &mut Editor| then(editor, thread.join().map_err(|_| anyhow!("{task:?} failed"))??));
    // A save waits for the disk, so it is seldom that quick.
    let is_quick =
        task != Task::Saving && is_done.recv_timeout(WAIT_WITHOUT_DIALOG) == Err(RecvTimeoutError::Disconnected);
    editor.job = Some(Job { task, started: Instant::now(), progress, is_done, finish });
    if is_quick {
        finish_one(editor);
    }
    Ok(())
}

/// Waits for the job, if there is one. Keys pressed in the frame that began it can reach the editor before its dialog
/// does, and must not change the tab that its result is for.
pub(crate) fn finish(editor: &mut Editor) {
    while editor.is_working() {
        finish_one(editor);
    }
}

/// That may begin another, which goes on with the same clock.
fn finish_one(editor: &mut Editor) {
    let Some(job) = editor.job.take() else { return };
    let finished = (job.finish)(editor);
    editor.report_error(finished);
    editor.job.iter_mut().for_each(|next| next.started = job.started);
}

pub(crate) fn show(editor: &mut Editor) {
    let Some(job) = &editor.job else { return };
    repaint_soon(editor);
    if job.is_done.try_recv() == Err(TryRecvError::Disconnected) {
        finish_one(editor);
        editor.egui.request_repaint();
    }
    let Some(job) = &editor.job else { return };
    let (mut is_cancelled, egui) = (false, &editor.egui);
    modal(egui, "job", |ui| {
        ui.set_width(280.0);
        ui.horizontal(|ui| {
            ui.heading(format!("{:?}…", job.task));
            ui.weak(format!("{:.1} s", job.started.elapsed().as_secs_f32()));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let cancel = ui.add_enabled(!job.progress.is_writing(), Button::new("Cancel"));
                is_cancelled = cancel.on_disabled_hover_text("The files are being written").clicked();
            });
        });
        progress_bar(ui, &job.progress);
        // A click beside the dialog closes others, but here it would only be impatience.
        is_cancelled |= ui.input(|input| input.key_pressed(egui::Key::Escape));
    });
    if is_cancelled && job.progress.cancel_unless_writing() {
        let left = match job.task {
            Task::Saving => "nothing was saved",
            Task::Reloading => "File > Reload kits reads the files again",
            _ => "the level is as it was",
        };
        let saving = editor.job.take().filter(|job| job.task == Task::Saving);
        editor.cancelled_saves.extend(saving.map(|job| job.is_done));
        editor.log.announce(format!("Cancelled; {left}"));
    }
}

/// Does `work` on every core. In the shared pool, a frame's own meshing would queue behind it.
pub(crate) fn in_own_pool<T: Send>(progress: &Progress, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    rayon::ThreadPoolBuilder::new().build()?.install(|| progress.watch(work))
}

/// Before the program ends, so that each removes the file that it had begun.
pub(crate) fn wait_for_cancelled_saves(editor: &mut Editor) {
    editor.cancelled_saves.drain(..).for_each(|is_done| _ = is_done.recv());
}

/// Asks for the next frame of a progress bar. Without a graphics card, each takes the cores from the work.
pub(crate) fn repaint_soon(editor: &Editor) {
    let milliseconds = if editor.graphics.renderer.gpu().is_software() { 400 } else { 50 };
    editor.egui.request_repaint_after(Duration::from_millis(milliseconds));
}

/// For work that the window goes on without.
pub(crate) fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    std::thread::spawn(move || {
        give_way_to_frames();
        work()
    })
}

/// Giving the memory of a million pieces back takes several frames.
pub(crate) fn drop_elsewhere(large: impl Send + 'static) {
    in_background(move || drop(large));
}

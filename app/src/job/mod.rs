//! Loading, saving, merging and large edits on another thread, while the window says so and takes no edits.

mod size;
mod ticket;

use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use egui::{Align, Button, Layout, ProgressBar};
pub(crate) use size::Size;
pub use ticket::Ticket;

use crate::editor::Editor;
use crate::widgets::modal;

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
    ticket: Ticket,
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
    work: impl FnOnce(Ticket) -> Result<T> + Send + 'static,
    then: impl FnOnce(&mut Editor, T) -> Result<()> + 'static,
) -> Result<()> {
    finish(editor);
    let ticket = Ticket::default();
    if size == Size::Small {
        return then(editor, work(ticket)?);
    }
    let ((working, is_done), theirs) = (channel(), ticket.clone());
    let thread: JoinHandle<Result<T>> = std::thread::spawn(move || {
        let _working = working;
        work(theirs)
    });
    let finish =
        Box::new(move |editor: &mut Editor| then(editor, thread.join().map_err(|_| anyhow!("{task:?} failed"))??));
    // A save waits for the disk, so it is seldom that quick.
    let is_quick =
        task != Task::Saving && is_done.recv_timeout(WAIT_WITHOUT_DIALOG) == Err(RecvTimeoutError::Disconnected);
    editor.job = Some(Job { task, started: Instant::now(), ticket, is_done, finish });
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
    editor.egui.request_repaint();
    if job.is_done.try_recv() == Err(TryRecvError::Disconnected) {
        finish_one(editor);
    }
    let Some(job) = &editor.job else { return };
    let (mut is_cancelled, egui) = (false, &editor.egui);
    modal(egui, "job", |ui| {
        ui.set_width(280.0);
        ui.horizontal(|ui| {
            ui.spinner();
            ui.heading(format!("{:?}…", job.task));
            ui.weak(format!("{:.1} s", job.started.elapsed().as_secs_f32()));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let cancel = ui.add_enabled(!job.ticket.is_writing(), Button::new("Cancel"));
                is_cancelled = cancel.on_disabled_hover_text("The files are being written").clicked();
            });
        });
        if let Some(progress) = job.ticket.progress() {
            ui.add(ProgressBar::new(progress).desired_height(6.0));
        }
        // A click beside the dialog closes others, but here it would only be impatience.
        is_cancelled |= ui.input(|input| input.key_pressed(egui::Key::Escape));
    });
    if is_cancelled && job.ticket.cancel() {
        let left = match job.task {
            Task::Saving => "nothing was saved",
            Task::Reloading => "File > Reload kits reads the files again",
            _ => "the level is as it was",
        };
        editor.job = None;
        editor.log.announce(format!("Cancelled; {left}"));
    }
}

/// For work that the window goes on without.
pub(crate) fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    std::thread::spawn(move || {
        gridwright_render::give_way_to_frames();
        work()
    })
}

/// Giving the memory of a million pieces back takes several frames.
pub(crate) fn drop_elsewhere(large: impl Send + 'static) {
    in_background(move || drop(large));
}

//! Adding a kit: the folder is read in the background, the designer reviews the guesses, and the files are copied.

mod review;
mod table;

use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::Duration;

use egui::{Align, Layout, ProgressBar, Ui};
use gridwright_core::catalog::name_from_id;
use gridwright_core::file::FileError;
use gridwright_core::kit::draft::Kind;
use gridwright_core::kit::import::{Imported, KitImport};
use gridwright_core::plan::building::{Style, StylePart};
use gridwright_core::progress::Progress;
use gridwright_core::tools::Mode;

use self::review::{Answer, Review};
use crate::arrangement::Request;
use crate::editor::Editor;
use crate::phrases::counted;
use crate::theme::GAP;
use crate::widgets::{modal, named};

pub struct AddKit {
    folder: PathBuf,
    /// The project that the kit is for.
    root: PathBuf,
    review: Option<Review>,
    work: Option<Work>,
}

struct Work {
    title: &'static str,
    progress: Progress,
    thread: JoinHandle<Result<Done, FileError>>,
}

enum Done {
    Surveyed(Box<KitImport>),
    Imported(Imported),
}

impl Work {
    fn start(title: &'static str, work: impl FnOnce() -> Result<Done, FileError> + Send + 'static) -> Self {
        let progress = Progress::default();
        let shared = progress.clone();
        Self { title, progress, thread: std::thread::spawn(move || shared.watch(work)) }
    }

    fn survey(editor: &Editor, folder: PathBuf, name: Option<String>) -> Self {
        let project = editor.level.project.clone();
        Self::start("Measuring models", move || {
            Ok(Done::Surveyed(Box::new(KitImport::survey(&project.reloaded(), &folder, name.as_deref())?)))
        })
    }

    /// Says whether it was cancelled.
    fn show(&self, ui: &mut Ui) -> bool {
        let (done, total) = self.progress.reached().map_or((0, 0), |reached| (reached.done, reached.total));
        ui.set_width(380.0);
        ui.heading(self.title);
        ui.weak(if total == 0 { "Looking through the folder…".into() } else { format!("{done} of {total}") });
        named(ui.add(ProgressBar::new(done as f32 / total.max(1) as f32).desired_height(8.0)), self.title);
        ui.add_space(GAP);
        ui.ctx().request_repaint_after(Duration::from_millis(40));
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| ui.button("Cancel").clicked()).inner
    }
}

impl AddKit {
    pub fn start(editor: &Editor, folder: PathBuf) -> Self {
        let work = Some(Work::survey(editor, folder.clone(), None));
        Self { folder, root: editor.level.project.root().to_owned(), review: None, work }
    }

    /// `None` once it has closed.
    pub fn show(mut self, editor: &mut Editor) -> Option<Self> {
        if let Some(work) = self.work.take_if(|work| work.thread.is_finished()) {
            let failed = |_| Err(FileError::new(&self.folder, "reading it failed unexpectedly"));
            match (work.thread.join().unwrap_or_else(failed), &mut self.review) {
                (Ok(Done::Imported(imported)), review) => {
                    review.iter().for_each(|review| finish(editor, &imported, &review.import));
                    return None;
                }
                (Ok(Done::Surveyed(import)), None) if import.candidates.is_empty() => {
                    editor.log.announce(format!("{} already has every model in that folder", import.name()));
                    return None;
                }
                (Ok(Done::Surveyed(import)), review) => self.review = Some(Review::new(*import, review.take())),
                (Err(error), Some(review)) => review.error = Some(error.to_string()),
                (Err(error), None) => editor.log.error(error.to_string()),
            }
        }
        let (egui, is_stale) = (editor.egui.clone(), self.root != editor.level.project.root());
        if let Some(work) = &self.work {
            let mut is_cancelled = is_stale;
            modal(&egui, "kit progress", |ui| is_cancelled |= work.show(ui));
            if is_cancelled {
                work.progress.cancel();
            }
            return (!is_cancelled).then_some(self);
        }
        let (review, mut answer) = (self.review.as_mut().filter(|_| !is_stale)?, None);
        let is_dismissed = modal(&egui, "kit review", |ui| answer = review.show(editor, ui));
        match answer {
            Some(Answer::Accept) => {
                let import = review.import.clone();
                self.work = Some(Work::start("Copying the kit", move || import.commit().map(Done::Imported)));
            }
            Some(Answer::Rename(name)) => self.work = Some(Work::survey(editor, self.folder.clone(), Some(name))),
            Some(Answer::Cancel) => return None,
            // A stray click or Esc does not throw corrections away.
            None if is_dismissed && !review.is_corrected => return None,
            None => return Some(self),
        }
        egui.request_repaint();
        Some(self)
    }
}

fn finish(editor: &mut Editor, imported: &Imported, import: &KitImport) {
    let name = import.name();
    for file in &imported.kept_files {
        editor.log.note(format!("{} differs from the folder's, and was kept", file.display()));
    }
    editor.log.announce(format!("Added {} to {name}", counted(imported.added.len(), "piece")));
    editor.arrangement.requests.push(Request::ShowCategory(name_from_id(name)));
    // Beside other kits, the room tool would go on guessing their walls. The plainest has the shortest name.
    let walls = import.candidates.iter().filter(|model| model.included && model.kind == Kind::Wall);
    if let Some(wall) = walls.map(|model| model.id).min_by_key(|id| id.len())
        && import.is_new_kit()
        && !import.project().catalog().pieces().is_empty()
    {
        editor.workbench.room.style = Style([(StylePart::Wall, wall)].into());
    }
    editor.workbench.set_mode(Mode::Place);
    editor.level.request_reload();
}

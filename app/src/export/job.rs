//! One level's exports, made off the window's thread from a copy of the level.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;

use anyhow::{Result, anyhow, bail};
use gridwright_core::document::Document;
use gridwright_core::exchange::{ExportOptions, Source, prepare};
use gridwright_core::level::Level;
use gridwright_core::progress::Progress;
use gridwright_core::store::{Project, load_level};

use crate::job::in_own_pool;
use crate::open_level::OpenLevel;
use crate::phrases::{contents_of, counted};

pub(super) struct Subject {
    project: Project,
    level: Origin,
}

enum Origin {
    Window(Arc<Level>),
    Disk(PathBuf),
    /// A mod that lies on an older base than the one on disk, whose changes it would take back.
    Outdated,
}

impl Subject {
    pub fn current(open: &OpenLevel) -> Self {
        let level = if open.has_new_base() { Origin::Outdated } else { Origin::Window(open.document.snapshot()) };
        Self { project: open.project.clone(), level }
    }

    pub fn saved(project: &Project, level: &Path) -> Self {
        Self { project: project.clone(), level: Origin::Disk(level.to_owned()) }
    }
}

pub(super) struct Task {
    pub subject: Subject,
    pub outputs: Vec<(PathBuf, ExportOptions)>,
}

pub(super) struct Report {
    pub summary: String,
    pub notes: BTreeSet<String>,
}

pub(super) struct Job {
    pub title: String,
    pub progress: Progress,
    thread: JoinHandle<Result<Report>>,
}

impl Job {
    pub fn start(task: Task) -> Self {
        let names: Vec<_> =
            task.outputs.iter().map(|(path, _)| path.file_name().unwrap_or_default().to_string_lossy()).collect();
        let (title, progress) = (format!("Exporting {}", names.join(", ")), Progress::default());
        let shared = progress.clone();
        let run = move || in_own_pool(&shared, || task.run());
        Self { title, progress, thread: std::thread::spawn(run) }
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn finish(self) -> Result<Report> {
        self.thread.join().map_err(|_| anyhow!("The export stopped unexpectedly"))?
    }
}

impl Task {
    fn run(self) -> Result<Report> {
        let Subject { project, level } = self.subject;
        if let Some(fault) = project.faults().first() {
            bail!("Nothing was exported, because a kit is broken: {}", fault.error.relative_to(project.root()));
        }
        let document = Document::new(match level {
            Origin::Window(level) => level,
            Origin::Outdated => {
                bail!("Nothing was exported, because the mod's base has changed on disk; merge that first")
            }
            Origin::Disk(path) => load_level(&path, project.catalog().clone())?.into(),
        });
        let (mut notes, mut paths) = (BTreeSet::new(), Vec::new());
        for (path, options) in &self.outputs {
            let bundle = prepare(Source::in_project(&document, &project), path, *options)?;
            bundle.write()?;
            let shown = path.strip_prefix(project.root()).unwrap_or(path).display().to_string();
            notes.extend(
                bundle.notes.iter().map(|note| format!("{}: {note}", path.file_name().unwrap_or_default().display())),
            );
            paths.push(shown);
        }
        notes.extend(project.model_faults().iter().map(|fault| fault.error.relative_to(project.root()).to_string()));
        let mut summary = format!("Exported {} to {}", contents_of(document.level()), paths.join(", "));
        if !notes.is_empty() {
            summary += &format!(", with {} in the log", counted(notes.len(), "note"));
        }
        Ok(Report { summary, notes })
    }
}

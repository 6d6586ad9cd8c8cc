//! The level in the window, with its project and its place on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use gridwright_core::catalog::FileStamp;
use gridwright_core::document::Document;
use gridwright_core::level::Level;
use gridwright_core::store::{KitFault, PROJECT_FILE, Project, level_name, load_level, save_level};
use tempfile::TempDir;

use super::watch::Watch;
use crate::starter;

pub struct OpenLevel {
    pub project: Project,
    pub document: Document,
    /// Everything known to be wrong with the project's files.
    pub faults: Vec<KitFault>,
    pub last_export: Option<PathBuf>,
    /// With the state of the file when it was last read or written. `None` until the level is first saved.
    file: Option<(PathBuf, FileStamp)>,
    untitled_name: String,
    /// A sample's project, which lasts only as long as it is open.
    scratch: Option<Arc<TempDir>>,
    pub(super) watch: Option<Watch>,
}

impl OpenLevel {
    /// Opens a level, or a project's main level.
    pub fn open(path: &Path) -> Result<Self> {
        let project = Project::open(path)?;
        if !(path.is_dir() || path.ends_with(PROJECT_FILE)) {
            return Self::load(project, path.canonicalize()?);
        }
        match project.levels().into_iter().min_by_key(|level| level_name(level) != "main") {
            Some(level) => Self::load(project, level),
            None => Ok(Self::untitled(project)),
        }
    }

    pub fn sample(name: &str) -> Result<Self> {
        let scratch = TempDir::with_prefix("gridwright-sample-")
            .context("there is no temporary folder to unpack the sample in")?;
        let opened = Self::open(&starter::create_sample(scratch.path(), name)?)?;
        Ok(Self { file: None, untitled_name: format!("{name} (sample)"), scratch: Some(Arc::new(scratch)), ..opened })
    }

    /// An empty level in the same project.
    pub fn sibling(&self) -> Self {
        Self { scratch: self.scratch.clone(), ..Self::untitled(self.project.clone()) }
    }

    fn untitled(project: Project) -> Self {
        Self {
            document: Document::new(Level::new(project.catalog().clone())),
            faults: project.faults().to_vec(),
            project,
            last_export: None,
            file: None,
            untitled_name: "untitled".into(),
            scratch: None,
            watch: None,
        }
    }

    fn load(project: Project, path: PathBuf) -> Result<Self> {
        let mut level = Self { file: Some((path.clone(), FileStamp::of(&path))), ..Self::untitled(project) };
        level.read_again()?;
        Ok(level)
    }

    /// Takes what is on disk in place of the document.
    pub(super) fn read_again(&mut self) -> Result<()> {
        let Some((path, stamp)) = &mut self.file else { return Ok(()) };
        let now = FileStamp::of(path);
        self.document = Document::new(load_level(path, self.project.catalog().clone())?);
        *stamp = now;
        Ok(())
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|(path, _)| path.as_path())
    }

    pub fn title(&self) -> String {
        self.path().map_or_else(|| self.untitled_name.clone(), level_name)
    }

    /// Whether its project is a sample's, which must be given a folder before anything can be saved.
    pub fn is_scratch(&self) -> bool {
        self.scratch.is_some()
    }

    /// Whether something else has written the level's file since it was read or saved here.
    pub fn changed_on_disk(&self) -> bool {
        self.file.as_ref().is_some_and(|(path, stamp)| !stamp.is_current() && path.exists())
    }

    /// `path` must be in this level's project.
    pub(super) fn save_to(&mut self, path: &Path) -> Result<()> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder).with_context(|| format!("{} cannot be made", folder.display()))?;
        }
        save_level(path, self.document.level())?;
        let path = path.canonicalize()?;
        self.file = Some((path.clone(), FileStamp::of(&path)));
        self.document.mark_saved();
        Ok(())
    }

    /// Makes the level part of another project, with its history.
    pub(super) fn move_to(&mut self, project: Project) {
        self.document.set_catalog(project.catalog().clone());
        (self.faults, self.project, self.scratch) = (project.faults().to_vec(), project, None);
    }

    /// Starts following the project's files, and reading its models in the background.
    pub fn watch(&mut self, egui: egui::Context) -> Result<()> {
        self.watch =
            Some(Watch::start(self.project.clone(), self.path().map(Path::to_owned), move || egui.request_repaint())?);
        Ok(())
    }

    /// Reads the project's files again without waiting to be told of a change.
    pub fn request_reload(&self) {
        self.watch.iter().for_each(Watch::poke);
    }
}

//! The level in the window, with its project and its place on disk.

mod comparison;
mod format;
mod journalling;
pub(crate) mod scratch;
pub(crate) mod watch;
mod writing;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use gridwright_core::catalog::FileStamp;
use gridwright_core::document::Document;
use gridwright_core::file::{FileError, canonical};
use gridwright_core::level::Level;
use gridwright_core::maps::MapFormat;
use gridwright_core::store::{KitFault, Mod, PROJECT_FILE, Project, level_name, read_level_text};

pub use self::comparison::Comparison;
pub(crate) use self::comparison::LAST_SAVE;
pub(crate) use self::format::Format;
use self::journalling::Journalling;
pub use self::journalling::recovery_folder;
use self::scratch::Scratch;
use self::watch::Watch;
pub use self::writing::{Encoded, LeftOut};
use crate::job::drop_elsewhere;
use crate::starter;

const UNTITLED: &str = "untitled";

pub struct OpenLevel {
    pub project: Project,
    pub document: Document,
    /// Everything known to be wrong with the project's files.
    pub faults: Vec<KitFault>,
    pub last_export: Option<PathBuf>,
    pub comparison: Option<Comparison>,
    /// `None` until the level is first saved.
    pub(crate) file: Option<Saved>,
    pub(crate) format: Format,
    untitled_name: String,
    /// A sample's project, which lasts only as long as it is open.
    pub(crate) scratch: Option<Arc<Scratch>>,
    pub(crate) watch: Option<Watch>,
    journalling: Journalling,
}

/// A file as it was when last read or written.
#[derive(Clone)]
pub struct Saved {
    pub(crate) path: PathBuf,
    pub(crate) stamp: FileStamp,
    /// The base of a merge with whatever is written there next. Text takes less memory than a level.
    pub(crate) text: Arc<String>,
}

impl Saved {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Ok(Self { stamp: FileStamp::of(path), text: read_level_text(path)?.into(), path: path.to_owned() })
    }
}

impl OpenLevel {
    /// Opens a level, a mod or a map, or a project's main level.
    pub fn open(path: &Path) -> Result<Self> {
        let project = Project::open(path)?;
        match Self::file_for(path, &project) {
            Some(file) => Self::load(project, &canonical(file)?),
            None => Ok(Self::untitled(project)),
        }
    }

    fn file_for(path: &Path, project: &Project) -> Option<PathBuf> {
        if !(path.is_dir() || path.ends_with(PROJECT_FILE)) {
            return Some(path.to_owned());
        }
        Mod::at(path).or_else(|| project.levels().into_iter().min_by_key(|level| level_name(level) != "main"))
    }

    pub fn sample(name: &str) -> Result<Self> {
        Self::sample_in(None, name)
    }

    /// `state` is [`Environment::state`](crate::editor::Environment::state).
    pub fn sample_in(state: Option<&Path>, name: &str) -> Result<Self> {
        Self::in_scratch(state, format!("{name} (sample)"), |folder| starter::create_sample(folder, name))
    }

    /// `create` makes a project in a temporary folder, and gives its level.
    fn in_scratch(
        state: Option<&Path>,
        untitled_name: String,
        create: impl FnOnce(&Path) -> Result<PathBuf, FileError>,
    ) -> Result<Self> {
        let scratch = Scratch::new(state).context("there is no temporary folder to unpack the sample in")?;
        let opened = Self::open(&create(&scratch.folder)?)?;
        scratch.mark_pristine();
        Ok(Self { file: None, untitled_name, scratch: Some(Arc::new(scratch)), ..opened })
    }

    /// An empty level in the same project. Beside a mod, that is the project of its base. A map has no project that a
    /// level could be saved in, so beside one it has the starter kit, as a sample does.
    pub fn sibling(&self) -> Self {
        let shipped = self.mod_base().and_then(|base| Project::open(base).ok());
        let project = shipped.unwrap_or_else(|| self.project.clone());
        if project.map().is_some()
            && let Ok(blank) = Self::in_scratch(self.journalling.state(), UNTITLED.into(), starter::create_project)
        {
            return blank;
        }
        Self { scratch: self.scratch.clone(), ..Self::untitled(project) }
    }

    pub(crate) fn untitled(project: Project) -> Self {
        Self {
            document: followed(Level::new(project.catalog().clone())),
            faults: project.faults().to_vec(),
            project,
            last_export: None,
            comparison: None,
            file: None,
            format: Format::Level,
            untitled_name: UNTITLED.into(),
            scratch: None,
            watch: None,
            journalling: Journalling::default(),
        }
    }

    fn load(project: Project, path: &Path) -> Result<Self> {
        let file = Saved::read(path)?;
        let format = Format::of(path, &file.text, project.catalog())?;
        let document = followed(format.decode(&file.text, path, project.catalog())?);
        Ok(Self { document, file: Some(file), format, ..Self::untitled(project) })
    }

    /// Takes what is on disk in place of the document.
    pub(crate) fn replace(&mut self, level: Level, file: Saved, format: Format) {
        drop_elsewhere(std::mem::replace(&mut self.format, format));
        drop_elsewhere(std::mem::replace(&mut self.document, followed(level)));
        self.file = Some(file);
        self.stop_comparing(|_| true);
        self.discard_journal();
    }

    pub(crate) fn stop_comparing(&mut self, is_over: impl FnOnce(&Comparison) -> bool) {
        self.comparison.take_if(|comparison| is_over(comparison)).into_iter().for_each(drop_elsewhere);
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    /// The shipped level, if this is a mod of one.
    pub fn mod_base(&self) -> Option<&Path> {
        if let Format::Mod { base_path, .. } = &self.format { Some(base_path) } else { None }
    }

    /// If its file is another editor's map.
    pub fn map_format(&self) -> Option<MapFormat> {
        if let Format::Map { path, .. } = &self.format { MapFormat::of(path) } else { None }
    }

    pub fn title(&self) -> String {
        self.path().map_or_else(|| self.untitled_name.clone(), |path| self.format.title(path))
    }

    /// Whether its project is a sample's, which must be given a folder before anything can be saved.
    pub fn is_scratch(&self) -> bool {
        self.scratch.is_some()
    }

    /// Whether closing it would lose anything: edits, a level whose file is gone, or changes to a sample's kits.
    pub fn is_unsaved(&self) -> bool {
        self.document.is_modified() || self.is_deleted() || self.scratch.as_ref().is_some_and(|it| it.is_edited())
    }

    pub fn is_deleted(&self) -> bool {
        self.path().is_some_and(|path| !path.exists())
    }

    /// Whether something else has written the level's file, or a mod's base, since it was read or saved here.
    pub fn changed_on_disk(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.path.exists() && (!file.stamp.is_current() || self.has_new_base()))
    }

    pub(crate) fn has_new_base(&self) -> bool {
        matches!(&self.format, Format::Mod { base_path, base_stamp, .. } if !base_stamp.is_current() && base_path.exists())
    }

    /// What [`OpenLevel::changed_on_disk`] is about.
    pub(crate) fn changed_file(&self) -> String {
        if self.has_new_base() { format!("The base of {}", self.title()) } else { self.title() }
    }

    /// Accepts a file that was written again with the same text, as a switch of branches can leave it.
    pub(crate) fn overlook_touch(&mut self) {
        if self.changed_on_disk()
            && let Some(file) = &mut self.file
            && file.path.metadata().is_ok_and(|meta| meta.len() == file.text.len() as u64)
            && let Some(same) = Saved::read(&file.path).ok().filter(|now| now.text == file.text)
        {
            *file = same;
        }
    }

    /// Makes the level part of another project, with its history.
    pub(crate) fn move_to(&mut self, project: Project) {
        self.document.set_catalog(project.catalog().clone());
        self.scratch.take().into_iter().for_each(|scratch| scratch.mark_pristine());
        (self.faults, self.project) = (project.faults().to_vec(), project);
    }

    /// Starts following the project's files, and reading its models in the background.
    pub fn watch(&mut self, egui: egui::Context) -> Result<()> {
        let files = self.path().into_iter().chain(self.mod_base()).map(Path::to_owned).collect();
        self.watch = Some(Watch::start(self.project.clone(), files, move || egui.request_repaint())?);
        Ok(())
    }

    /// Reads the project's files again without waiting to be told of a change.
    pub fn request_reload(&self) {
        self.watch.iter().for_each(Watch::poke);
    }
}

/// A document that keeps its edits for the journal.
fn followed(level: Level) -> Document {
    let mut document = Document::new(level);
    document.take_applied();
    document
}

//! Keeping a level's journal for as long as it is unsaved, and rebuilding a level from one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use gridwright_core::catalog::FileStamp;
use gridwright_core::document::HEAVY;
use gridwright_core::file::{FileError, has_suffix};
use gridwright_core::level::Patch;
use gridwright_core::patch::{Side, Sides, replay};
use gridwright_core::progress;
use gridwright_core::store::{Abandoned, Journal, MOD_SUFFIX, Origin, Project, fingerprint};

use super::scratch::Scratch;
use super::{OpenLevel, Saved};
use crate::build_log::BuildLog;

#[derive(Default)]
pub(crate) struct Journalling {
    /// The editor's state folder.
    state: Option<PathBuf>,
    journal: Option<Journal>,
    /// Whether its edits are to the file, and not to an empty level.
    needs_file: bool,
}

impl Journalling {
    pub fn state(&self) -> Option<&Path> {
        self.state.as_deref()
    }
}

/// Where journals are, in the editor's state folder.
pub fn recovery_folder(state: &Path) -> PathBuf {
    state.join("recovery")
}

impl OpenLevel {
    /// Without this, the level has no journal.
    pub fn journal_in(&mut self, state: &Path) {
        self.journalling.state = Some(state.to_owned());
    }

    /// Passes the latest edits to the journal and the comparison. Returns why the journal has begun to fail, if it has.
    pub fn record_edits(&mut self) -> Option<FileError> {
        let edits: Vec<_> = self.document.take_applied().into_iter().map(Arc::new).collect();
        self.comparison.iter_mut().for_each(|comparison| comparison.follow(&edits, self.document.level()));
        let has_file = self.path().is_some_and(Path::exists);
        match &self.journalling.journal {
            _ if !self.is_unsaved() && edits.iter().any(|edit| edit.changes.weight() >= HEAVY) => {
                self.discard_journal_soon()
            }
            _ if !self.is_unsaved() => self.discard_journal(),
            Some(journal) if has_file || !self.journalling.needs_file => {
                edits.into_iter().for_each(|edit| journal.append(edit));
            }
            None if has_file => self.start_journal(Some(edits)),
            _ => self.start_journal(None),
        }
        self.journalling.journal.as_ref()?.take_error()
    }

    pub(crate) fn record_edits_or_tell(&mut self, log: &mut BuildLog) {
        if let Some(error) = self.record_edits() {
            log.error(format!("Edits will not survive a crash until saved: {error}"));
        }
    }

    /// Starts from the difference between the file and the level or, without that, from the whole level.
    pub(crate) fn restart_journal(&mut self, since_file: Option<Patch>) {
        self.record_edits();
        self.start_journal(since_file.map(|patch| vec![patch.into()]));
    }

    fn start_journal(&mut self, since_file: Option<Vec<Arc<Patch>>>) {
        let Some(folder) = self.journalling.state().map(recovery_folder) else { return };
        let (level, file) = (self.document.level(), self.file.as_ref());
        let origin = Origin {
            title: self.title(),
            project: self.mod_base().or(self.project.map()).unwrap_or(self.project.root()).into(),
            file: file.map(|file| file.path.clone().into()),
            fingerprint: file.filter(|_| since_file.is_some()).map(|file| fingerprint(&file.text)),
            is_sample: self.is_scratch(),
        };
        self.scratch.iter().for_each(|scratch| scratch.keep());
        let journal = Journal::start(&folder, &origin, level.catalog().clone());
        match since_file {
            Some(edits) => edits.into_iter().for_each(|edit| journal.append(edit)),
            None => journal.append_whole(self.document.snapshot()),
        }
        self.journalling.needs_file = origin.fingerprint.is_some();
        if let Some(old) = self.journalling.journal.take() {
            journal.flush()();
            old.discard();
        }
        self.journalling.journal = Some(journal);
    }

    /// Gives a call that waits for the journal, and says whether every edit so far is on the disk.
    pub fn flush_journal(&mut self) -> impl FnOnce() -> bool + Send + use<> {
        self.record_edits();
        let (wait, is_saved) = (self.journalling.journal.as_ref().map(Journal::flush), !self.is_unsaved());
        move || wait.map_or(is_saved, |wait| wait())
    }

    pub(crate) fn discard_journal(&mut self) {
        self.journalling.journal.take().into_iter().for_each(Journal::discard);
    }

    pub(super) fn discard_journal_soon(&mut self) {
        self.journalling.journal.take().into_iter().for_each(Journal::discard_soon);
    }

    /// The level with a journal's edits as one undo step, merged if its file has changed since. The old journal is
    /// deleted once the new one holds them.
    pub fn recover(abandoned: &Abandoned, state: &Path) -> Result<Self> {
        let origin = &abandoned.origin;
        let mut open = Self::at_origin(origin).with_context(|| format!("{} cannot be recovered yet", origin.title))?;
        let (level, patch) = (open.document.level(), abandoned.patch(open.project.catalog())?);
        let now = open.file.as_ref().filter(|file| file.stamp.exists()).map(|file| fingerprint(&file.text));
        let known_problems = now.is_some_and(|now| origin.fingerprint != Some(now)).then_some(&[][..]);
        let merged =
            replay(level, &patch, known_problems, Sides { names: ["the file", "my edits"], winner: Side::Theirs });
        let patch = Patch::between(level, &merged);
        open.document.apply("Recover edits".into(), patch);
        progress::begin_writing()?;
        open.journal_in(state);
        if open.flush_journal()() {
            abandoned.discard();
        }
        Ok(open)
    }

    fn at_origin(origin: &Origin) -> Result<Self> {
        let path = origin.file.as_ref().map(PathBuf::from);
        if let Some(path) = &path {
            if path.exists() {
                return Self::open(path);
            }
            let is_whole = origin.fingerprint.is_none() || !has_suffix(path, MOD_SUFFIX);
            ensure!(is_whole, "{} is gone; put it or one of its backups there", path.display());
        }
        let project = Project::open(origin.project.as_ref())?;
        let scratch =
            origin.is_sample.then(|| Scratch::recovered(project.root().to_owned())).transpose()?.map(Arc::new);
        // A mod whose file is gone comes back as a whole level with no file.
        let path = path.filter(|path| !has_suffix(path, MOD_SUFFIX));
        let file = path.map(|path| Saved { stamp: FileStamp::of(&path), text: "[Version(1)]".to_owned().into(), path });
        Ok(Self { file, scratch, untitled_name: origin.title.clone(), ..Self::untitled(project) })
    }
}

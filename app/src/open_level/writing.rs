//! Saving a level in two steps, of which only the second touches the disk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridwright_core::catalog::FileStamp;
use gridwright_core::file::{canonical, make_folder, resolved};
use gridwright_core::maps::Written;
use gridwright_core::progress;
use gridwright_core::store::save_text;

use super::{Comparison, OpenLevel, Saved};
use crate::job::drop_elsewhere;

/// What a map could not hold.
pub type LeftOut = BTreeSet<String>;

/// A level's text, ready for its file.
pub struct Encoded {
    path: PathBuf,
    written: Written,
}

impl Encoded {
    /// Give what it returns to [`OpenLevel::note_saved`].
    pub fn write(self) -> Result<(Saved, LeftOut)> {
        let Written { text, left_out, .. } = self.written;
        if !self.path.with_file_name(".").is_dir() {
            progress::begin_writing()?;
            make_folder(&self.path.with_file_name(""))?;
        }
        save_text(&self.path, &text)?;
        let path = canonical(self.path)?;
        Ok((Saved { stamp: FileStamp::of(&path), text: text.into(), path }, left_out))
    }
}

impl OpenLevel {
    /// The slow part of saving, which any thread may do.
    pub fn encoding(&mut self, path: &Path) -> impl FnOnce() -> Result<Encoded> + Send + use<> {
        let (level, format, path) = (self.document.snapshot(), self.format.clone(), path.to_owned());
        let (stamp, flush) = (FileStamp::of(&path), self.flush_journal());
        move || {
            let folder = resolved(&path.with_file_name("."));
            let written = format.encode(&level, &folder.join(path.file_name().unwrap_or_default()))?;
            // A journal that lagged behind the file would take it back, if a kill came before it was deleted.
            flush();
            ensure!(stamp.is_current(), "{} changed while it was being saved, and was not replaced", path.display());
            Ok(Encoded { path, written })
        }
    }

    /// `revision` is the document's when the work of saving began, or `None` if the file does not hold all of that.
    pub fn note_saved(&mut self, file: Saved, revision: Option<u64>) {
        self.file.replace(file).into_iter().for_each(drop_elsewhere);
        self.stop_comparing(Comparison::is_with_last_save);
        if revision == Some(self.document.revision()) {
            self.document.mark_saved();
            self.discard_journal_soon();
        } else {
            self.document.mark_unsaved();
            self.restart_journal(None);
        }
    }
}

//! Comparing the level with another version of it.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::JoinHandle;

use anyhow::Result;
use gridwright_core::document::HEAVY;
use gridwright_core::level::{Changes, Level, Patch};
use gridwright_core::patch::Diff;

use crate::editor::Editor;
use crate::files::job::{self, Size};
use crate::files::{Format, PathRequest, ask_for_path, home};

pub(crate) const ADDED: [u8; 3] = [70, 215, 115];
pub(crate) const REMOVED: [u8; 3] = [255, 72, 64];
pub(crate) const MOVED: [u8; 3] = [70, 155, 255];
pub(crate) const CHANGED: [u8; 3] = [255, 205, 50];
const LAST_SAVE: &str = "the last save";

pub struct Comparison {
    pub diff: Diff,
    pub(crate) title: String,
    pub(crate) other: Level,
    /// From the other version to the level.
    pub(crate) changes: Arc<Changes>,
    unsummed: Vec<Arc<Patch>>,
    summing: Option<JoinHandle<(Diff, Changes)>>,
    /// Differs for each state of each comparison.
    pub(crate) version: u64,
    /// Which difference the camera goes to next.
    pub(super) next: usize,
}

fn next_version() -> u64 {
    static VERSIONS: AtomicU64 = AtomicU64::new(1);
    VERSIONS.fetch_add(1, Ordering::Relaxed)
}

impl Comparison {
    /// Adds edits to the differences, without walking either level again. Many are added up on another thread.
    pub(crate) fn follow(&mut self, edits: &[Arc<Patch>], level: &Level) {
        self.unsummed.extend_from_slice(edits);
        if let Some(Ok(summed)) = self.summing.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            self.show(summed);
        }
        if self.summing.is_some() || self.unsummed.is_empty() {
            return;
        }
        let (before, edits, grid) = (self.changes.clone(), std::mem::take(&mut self.unsummed), *level.grid());
        let all = edits.iter().map(|edit| &edit.changes).chain([&*before]);
        let size =
            Size::of_edit(all.map(|changes| changes.weight() + changes.terrain.iter().take(HEAVY).count()).sum());
        let sum = move || {
            let changes = Changes::sum([&*before].into_iter().chain(edits.iter().map(|edit| &edit.changes)));
            (Diff::of(&changes, &grid), changes)
        };
        match size {
            Size::Small => self.show(sum()),
            Size::Large => self.summing = Some(std::thread::spawn(sum)),
        }
    }

    fn show(&mut self, (diff, changes): (Diff, Changes)) {
        (self.diff, self.changes, self.version) = (diff, changes.into(), next_version());
    }

    pub(crate) fn is_behind(&self) -> bool {
        self.summing.is_some()
    }

    pub(crate) fn is_with_last_save(&self) -> bool {
        self.title == LAST_SAVE
    }
}

fn compare(
    editor: &mut Editor,
    title: String,
    size: Size,
    other: impl FnOnce(&Level) -> Result<Level> + Send + 'static,
) -> Result<()> {
    editor.workbench.cancel();
    editor.record_edits();
    let level = editor.level.document.snapshot();
    let size = size.max(Size::of_level(&level));
    let work = move |_| {
        let other = other(&level)?;
        let changes = Changes::between(&other, &level);
        Ok(Comparison {
            diff: Diff::of(&changes, level.grid()),
            title,
            other,
            changes: changes.into(),
            unsummed: Vec::new(),
            summing: None,
            version: next_version(),
            next: 0,
        })
    };
    job::run(editor, job::Task::Comparing, size, work, |editor, comparison| {
        editor.level.comparison = Some(comparison);
        Ok(())
    })
}

pub(crate) fn compare_with_last_save(editor: &mut Editor) {
    let (Some(file), format) = (editor.level.file.clone(), editor.level.format.clone()) else { return };
    let size = Size::of_bytes(file.text.len());
    let compared = compare(editor, LAST_SAVE.into(), size, move |level| {
        Ok(format.decode(&file.text, &file.path, level.catalog())?)
    });
    editor.report_error(compared);
}

pub(crate) fn compare_with_base(editor: &mut Editor) {
    let Format::Mod { base, .. } = editor.level.format.clone() else { return };
    let compared = compare(editor, "the shipped level".into(), Size::of_level(&base), move |_| Ok(Level::clone(&base)));
    editor.report_error(compared);
}

pub(crate) fn compare_with_file(editor: &mut Editor) {
    let start = editor.level.path().and_then(Path::parent).map_or_else(home, Path::to_owned);
    let request =
        PathRequest { title: "Compare with a level", verb: "Compare", kind: crate::files::LEVEL_OR_MAP, start };
    ask_for_path(editor, request, |editor, path| compare_with_path(editor, &path));
}

pub(super) fn compare_with_path(editor: &mut Editor, path: &Path) -> Result<()> {
    let (title, path) = (path.file_name().unwrap_or_default().to_string_lossy().into_owned(), path.to_owned());
    compare(editor, title, Size::of_path(&path), move |level| Ok(Format::read(&path, level.catalog())?.0))
}

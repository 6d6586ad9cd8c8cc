//! Slow work says how far it has come, and stops when it is cancelled.

use std::fs;

use gridwright_core::exchange::{Source, prepare};
use gridwright_core::level::Changes;
use gridwright_core::progress::{Progress, begin_writing};
use gridwright_core::store::{Project, backups_of, save_text};

use crate::fixture::{built, parsed, ron, saved};

const FIELD: &str = r#"Fill(piece: "floor", shape: Rect, from: (0, 0), to: (199, 199))"#;

/// The last stage of some work, if it got past its middle.
fn last_stage<T>(work: impl FnOnce() -> T) -> Option<&'static str> {
    let progress = Progress::default();
    progress.watch(work);
    progress.reached().filter(|reached| reached.share() > 0.5).map(|reached| reached.stage)
}

fn cancelled() -> Progress {
    let progress = Progress::default();
    assert!(progress.cancel_unless_writing());
    progress
}

#[test]
fn large_work_tells_its_stage_and_small_work_does_not() {
    let mut document = built(FIELD);
    let text = saved(&document);
    assert_eq!(last_stage(|| built(FIELD)), Some("Judging pieces"));
    assert_eq!(last_stage(|| saved(&document)), Some("Writing pieces"));
    assert_eq!(last_stage(|| parsed(&text)), Some("Indexing pieces"));
    assert_eq!(last_stage(|| Changes::between(document.level(), document.level())), Some("Comparing pieces"));
    assert_eq!(last_stage(|| document.check()), Some("Checking the level"));
    assert_eq!(last_stage(|| document.run(ron("Undo"))), Some("Removing pieces"));
    assert_eq!(last_stage(|| document.run(ron("Redo"))), Some("Adding pieces"));
    assert_eq!(last_stage(|| document.run(ron(r#"Place(piece: "barrel", at: Cell(0, 0))"#))), None);
}

#[test]
fn reading_and_planning_stop_when_cancelled() {
    let text = saved(&built(FIELD));
    assert_eq!(cancelled().watch(|| parsed(&text)).err().unwrap().cause, "the work was cancelled");
    assert!(!cancelled().watch(|| built("").planner().preview(ron(FIELD))).plan().is_complete());
    assert!(parsed(&text).is_ok(), "nothing watches this thread any more");
}

#[test]
fn a_save_either_is_cancelled_and_leaves_no_trace_or_cannot_be() {
    let folder = tempfile::tempdir().unwrap();
    let level = Project::create_empty(folder.path()).unwrap();
    let (before, large) = (fs::read(&level).unwrap(), "new ".repeat(3 << 20));
    assert!(cancelled().watch(|| save_text(&level, &large)).is_err());
    assert!(fs::read(&level).unwrap() == before && backups_of(&level).is_empty());
    assert_eq!(folder.path().join("levels").read_dir().unwrap().count(), 1);

    let progress = Progress::default();
    progress.watch(|| save_text(&level, &large)).unwrap();
    assert!(!progress.cancel_unless_writing() && fs::read_to_string(&level).unwrap() == large);
}

#[test]
fn an_export_is_written_whole_or_not_at_all() {
    let (folder, document) = (tempfile::tempdir().unwrap(), built(FIELD));
    let bundle = prepare(Source::new(&document), &folder.path().join("field.tscn"), Default::default()).unwrap();
    assert!(cancelled().watch(|| bundle.write()).is_err());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    let too_late = Progress::default();
    too_late.watch(begin_writing).unwrap();
    too_late.cancel();
    assert!(too_late.watch(|| bundle.write()).unwrap() > 1 && bundle.stale().is_empty());
}

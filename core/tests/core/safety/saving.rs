//! Saves, backups and journals on a real disk.

use std::fs;

use gridwright_core::level::Patch;
use gridwright_core::store::{Abandoned, BACKUPS_KEPT, Journal, Origin, Project, backups_of, save_text};

use super::{edited, yard};

pub(super) fn origin() -> Origin {
    Origin { title: "yard".into(), project: "game".into(), file: None, fingerprint: None, is_sample: false }
}

#[test]
fn backups_rotate_outside_the_levels_folder() {
    let folder = tempfile::tempdir().unwrap();
    let level = Project::create_empty(folder.path()).unwrap();
    (0..15).for_each(|number| save_text(&level, &number.to_string()).unwrap());
    let kept: Vec<usize> =
        backups_of(&level).iter().map(|path| fs::read_to_string(path).unwrap().parse().unwrap()).collect();
    assert_eq!(kept, Vec::from_iter(14 - BACKUPS_KEPT..14));
    assert_eq!(folder.path().join("levels").read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_save_keeps_permissions_and_refuses_a_read_only_file_or_folder() {
    use std::os::unix::fs::PermissionsExt;

    use gridwright_core::store::{level_text, save_level};
    let folder = tempfile::tempdir().unwrap();
    let level = Project::create_empty(folder.path()).unwrap();
    let set = |path: &std::path::Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    set(&level, 0o640);
    save_level(&level, &yard()).unwrap();
    assert_eq!(level.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    for path in [&level, level.parent().unwrap()] {
        set(path, 0o555);
        let error = save_text(&level, "lost").unwrap_err().to_string();
        set(path, 0o755);
        assert!(error.contains("main.level.ron") && error.contains("read-only"), "{error}");
        assert_eq!((fs::read_to_string(&level).unwrap(), backups_of(&level).len()), (level_text(&yard()), 1));
    }
}

#[test]
fn a_journal_is_offered_once_when_abandoned_and_ends_at_its_last_whole_edit() {
    let (folder, base) = (tempfile::tempdir().unwrap(), yard());
    let journal = Journal::start(folder.path(), &origin(), base.catalog().clone());
    let first = edited(&base, r#"Remove(target: "wall")"#);
    journal.append(Patch::between(&base, &first));
    journal.append(Patch::between(&first, &edited(&first, r#"Remove(target: "barrel")"#)));
    assert!(journal.flush()());
    assert!(Abandoned::all_in(folder.path()).is_empty(), "its editor is alive");
    drop(journal);
    let offered = Abandoned::all_in(folder.path());
    assert_eq!(
        (offered[0].patch(base.catalog()).unwrap().changes.removed.len(), Abandoned::all_in(folder.path()).len()),
        (2, 0)
    );
    drop(offered);

    let path = folder.path().read_dir().unwrap().next().unwrap().unwrap().path();
    let bytes = fs::read(&path).unwrap();
    let edits_within = |length| {
        fs::write(&path, &bytes[..length]).unwrap();
        Abandoned::all_in(folder.path()).first().map(|it| it.patch(base.catalog()).unwrap().changes.removed.len())
    };
    let mut counts: Vec<_> = (0..=bytes.len()).map(edits_within).collect();
    counts.dedup();
    assert_eq!(counts, [None, Some(0), Some(1), Some(2)]);
}

#[test]
fn a_journal_that_cannot_be_written_says_so_and_catches_up() {
    let (folder, base) = (tempfile::tempdir().unwrap(), yard());
    let blocked = folder.path().join("recovery");
    fs::write(&blocked, "").unwrap();
    let journal = Journal::start(&blocked, &origin(), base.catalog().clone());
    journal.append(Patch::between(&base, &edited(&base, r#"Remove(target: "wall")"#)));
    assert!(!journal.flush()() && !journal.flush()() && journal.take_error().is_some());
    fs::remove_file(&blocked).unwrap();
    drop(journal);
    assert_eq!(Abandoned::all_in(&blocked)[0].edit_count(), 1);
}

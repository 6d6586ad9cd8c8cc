//! Keeping what a save replaces.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::{LEVEL_SUFFIX, MOD_SUFFIX, Project};
use crate::file::{FileError, canonical, has_suffix, replace_by, write_beside};
use crate::maps::MapFormat;
use crate::progress;

/// For each file.
pub const BACKUPS_KEPT: usize = 10;
const OWN_FOLDER: &str = ".gridwright";
/// All but the kits beside a map, which are work and whose images the map may name.
const IGNORED: &str = "/*\n!/kits/\n";

/// Replaces a level, mod or map whole or not at all, and keeps the old file as a backup. A backup that cannot be made
/// does not stop the save, which matters more. It can be [cancelled](crate::progress) until the new text is on the disk.
pub fn save_text(path: &Path, text: &(impl AsRef<[u8]> + ?Sized)) -> Result<(), FileError> {
    let new = write_beside(path, text.as_ref())?;
    progress::begin_writing().map_err(|cancelled| FileError::new(path, cancelled))?;
    let backup = back_up(path);
    let written = replace_by(path, new);
    match (&written, backup) {
        (Err(_), Some(backup)) => _ = fs::remove_file(backup),
        _ => backups_of(path).iter().rev().skip(BACKUPS_KEPT).for_each(|old| _ = fs::remove_file(old)),
    }
    written
}

/// Oldest first.
pub fn backups_of(path: &Path) -> Vec<PathBuf> {
    let entries = folders(path).and_then(|(_, folder)| folder.read_dir().ok()).into_iter().flatten().flatten();
    let mut backups: Vec<_> = entries.map(|entry| entry.path()).filter(|path| number(path).is_some()).collect();
    backups.sort_by_key(|path| number(path));
    backups
}

fn number(backup: &Path) -> Option<u32> {
    backup.file_name()?.to_str()?.split_once('.')?.0.parse().ok()
}

/// Our own folder in the project, and the one in it for this file's backups.
fn folders(path: &Path) -> Option<(PathBuf, PathBuf)> {
    let path = canonical(path).ok()?;
    let root = if has_suffix(&path, MOD_SUFFIX) || MapFormat::of(&path).is_some() {
        path.parent()?.to_owned()
    } else {
        Project::find_root(&path).ok().filter(|_| has_suffix(&path, LEVEL_SUFFIX))?
    };
    let own = root.join(OWN_FOLDER);
    let backups = own.join("backups").join(path.strip_prefix(&root).ok()?);
    Some((own, backups))
}

fn back_up(path: &Path) -> Option<PathBuf> {
    let (own, folder) = folders(path)?;
    let next = backups_of(path).last().and_then(|last| number(last)).map_or(1, |last| last.saturating_add(1));
    let backup = folder.join(format!("{next:06}.{}", path.file_name()?.to_string_lossy()));
    let partial = folder.join("partial");
    let keep = || -> io::Result<()> {
        fs::create_dir_all(&folder)?;
        if !own.join(".gitignore").exists() {
            fs::write(own.join(".gitignore"), IGNORED)?;
        }
        // A copy, since a link would change with the file if a kill came before the save.
        fs::copy(path, &partial)?;
        fs::rename(&partial, &backup)
    };
    // On a full disk, half a backup would only take up room.
    keep().inspect_err(|_| _ = fs::remove_file(&partial)).ok().map(|()| backup)
}

//! Taking the kits that lie beside a map along when it is saved in another folder.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use gridwright_core::file::{make_folder, resolved, write_atomically};
use gridwright_core::store::Project;
use walkdir::WalkDir;

/// Copies the own kits of the map that `project` stands for to beside the map at `to`. Gives a line for each file that
/// stayed behind.
pub fn carry_map_kits(project: &Project, to: &Path) -> Result<Vec<String>> {
    let (old_folder, new_folder) = (project.root(), resolved(to).with_file_name(""));
    let own = project.map().and(project.catalog().project.kits.first()).map(|kits| old_folder.join(kits));
    let Some(own) = own.filter(|own| own.exists() && old_folder != new_folder) else { return Ok(Vec::new()) };
    let mut notes = Vec::new();
    // Listed first, since the new folder may lie among them.
    let entries: Vec<_> = WalkDir::new(&own).follow_root_links(false).sort_by_file_name().into_iter().collect();
    for entry in entries {
        let entry = entry?;
        if entry.path().is_dir() && !entry.path_is_symlink() {
            continue;
        }
        let (file, name) = (entry.path(), entry.path().strip_prefix(old_folder)?);
        // A downloaded map's links can lead to any file on the machine, and the copy may be shared.
        if !file.is_file() || !resolved(file).starts_with(&own) {
            notes.push(format!("{} is a link, and was not copied", name.display()));
            continue;
        }
        let bytes = fs::read(file).with_context(|| format!("{} cannot be read", file.display()))?;
        let copy = new_folder.join(name);
        if copy.symlink_metadata().is_err() {
            make_folder(&copy.with_file_name(""))?;
            write_atomically(&copy, &bytes)?;
        } else if fs::read(&copy).ok() != Some(bytes) {
            notes.push(format!("{} differs from the old folder's, and was kept", name.display()));
        }
    }
    Ok(notes)
}

//! Copying a kit's files into the project, and nowhere else.

use std::fs;
use std::path::{Component, Path};

use crate::file::FileError;

#[derive(Clone, Copy, PartialEq)]
pub enum Copied {
    New,
    Same,
    /// The project has another version, which stays.
    Differs,
}

/// Copies `source` to `relative` under `kit`. It overwrites nothing, and follows no link out of the kit.
pub fn copy_into(kit: &Path, relative: &Path, source: &Path) -> Result<Copied, FileError> {
    let target = kit.join(relative);
    let failed = |error: std::io::Error| FileError::new(source, format!("it cannot be copied into the kit: {error}"));
    if target.symlink_metadata().is_ok() {
        let is_same = fs::read(&target).ok() == Some(fs::read(source).map_err(failed)?);
        return Ok(if is_same { Copied::Same } else { Copied::Differs });
    }
    let is_plain = relative.components().all(|part| matches!(part, Component::Normal(_)));
    if !is_plain || target.ancestors().take_while(|folder| folder.starts_with(kit)).any(Path::is_symlink) {
        return Err(FileError::new(&target, "it is behind a link that may leave the kit; remove the link"));
    }
    fs::create_dir_all(target.parent().unwrap_or(kit)).map_err(failed)?;
    // Under a hidden name first, so that neither a watcher nor a second run meets half a file.
    let partial = target.with_file_name(format!(".partial-{}", std::process::id()));
    let write = || {
        let mut file = fs::File::create_new(&partial)?;
        std::io::copy(&mut fs::File::open(source)?, &mut file)?;
        fs::rename(&partial, &target)
    };
    write().inspect_err(|_| drop(fs::remove_file(&partial))).map_err(failed)?;
    Ok(Copied::New)
}

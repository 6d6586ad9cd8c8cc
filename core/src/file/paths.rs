//! Paths as files name each other.

use std::path::{Component, Path, PathBuf};

pub use crate::model::without_dots;

/// Absolute and with links followed. On Windows it has no `\\?\` prefix, which other programs cannot read.
pub fn canonical(path: impl AsRef<Path>) -> std::io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// Whether the file's name ends so, in any letter case.
pub fn has_suffix(path: &Path, lower_case_suffix: &str) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().ends_with(lower_case_suffix))
}

/// What a file in `folder` calls `target`, with forward slashes. Both paths are absolute and hold no `..`.
pub fn relative_path(folder: &Path, target: &Path) -> String {
    let shared = folder.components().zip(target.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return target.to_string_lossy().replace('\\', "/");
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts = up.chain(target.components().skip(shared)).map(|part| part.as_os_str().to_string_lossy());
    parts.collect::<Vec<_>>().join("/")
}

/// Absolute and without `.` or `..`, whether or not it exists. Links are followed as far as it does.
pub fn resolved(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = absolute.ancestors().find_map(|start| Some((start, canonical(start).ok()?)));
    real.map_or_else(
        || without_dots(&absolute),
        |(start, real)| without_dots(&real.join(absolute.iter().skip(start.iter().count()).collect::<PathBuf>())),
    )
}

//! Paths as files name each other.

use std::path::{Component, Path, PathBuf};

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
    let real = absolute.ancestors().find_map(|start| Some((start, start.canonicalize().ok()?)));
    let Some((start, mut resolved)) = real else { return absolute };
    for part in absolute.components().skip(start.components().count()) {
        match part {
            Component::ParentDir => _ = resolved.pop(),
            part => resolved.push(part),
        }
    }
    resolved
}

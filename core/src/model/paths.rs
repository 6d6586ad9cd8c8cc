//! The paths by which models name their files. Later modules reach this through `file`.

use std::path::{Component, Path, PathBuf};

/// Without `.` and `..`, by its spelling alone.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        let goes_up = part == Component::ParentDir && !plain.ends_with("..");
        if !(goes_up && (plain.pop() || plain.has_root())) {
            plain.push(part);
        }
    }
    plain
}

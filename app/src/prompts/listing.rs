//! What a folder offers to the path dialog.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use gridwright_core::file::has_suffix;

use super::PathKind;

/// Names, each with whether it is a folder: folders first.
pub(super) fn list(folder: &Path, kind: PathKind) -> Vec<(String, bool)> {
    let extensions = if let PathKind::Open(extensions) | PathKind::Save(extensions) = kind { extensions } else { &[] };
    let is_wanted =
        |path: &PathBuf| path.is_dir() || extensions.iter().any(|extension| has_suffix(path, &format!(".{extension}")));
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_wanted);
    let mut rows: Vec<_> =
        paths.filter_map(|path| Some((path.file_name()?.to_str()?.to_owned(), path.is_dir()))).collect();
    rows.retain(|(name, _)| !name.starts_with('.'));
    rows.sort_by_key(|(name, is_folder)| (!is_folder, name.to_lowercase()));
    rows.splice(..0, folder.parent().map(|_| ("..".to_owned(), true)));
    rows
}

/// As much of a name as all the rows that begin with `typed`, in any letter case, agree on.
pub(super) fn completion(rows: &[(String, bool)], typed: &str) -> Option<String> {
    let start = typed.to_lowercase();
    let matching: Vec<_> =
        rows.iter().filter(|(name, _)| name != ".." && name.to_lowercase().starts_with(&start)).collect();
    let ((first, is_folder), others) = matching.split_first()?;
    let shared_with = |other: &str| {
        first.chars().zip(other.chars()).take_while(|(a, b)| a.to_lowercase().eq(b.to_lowercase())).count()
    };
    let completed = match others.iter().map(|(other, _)| shared_with(other)).min() {
        Some(shared) => first.chars().take(shared).collect(),
        None if *is_folder => format!("{first}{MAIN_SEPARATOR}"),
        None => first.clone(),
    };
    (completed.chars().count() > typed.chars().count()).then_some(completed)
}

//! A project's export targets, spelled out level by level.

use std::path::{Component, Path, PathBuf};

use super::{ExportOptions, Format};
use crate::file::FileError;
use crate::store::{PROJECT_FILE, Project, level_name};

#[derive(Clone, Debug, PartialEq)]
pub struct Destination {
    pub level: PathBuf,
    pub path: PathBuf,
    pub options: ExportOptions,
}

/// Every export that the project lists, with those of one level together.
pub fn destinations(project: &Project) -> Result<Vec<Destination>, FileError> {
    let (root, mut all) = (project.root(), Vec::<Destination>::new());
    for target in &project.catalog().project.exports {
        let fault = |cause: String| {
            FileError::new(&root.join(PROJECT_FILE), format!("the export to \"{}\": {cause}", target.to))
        };
        let levels = match &target.level {
            Some(level) if !root.join(level).is_file() => return Err(fault(format!("there is no level {level}"))),
            Some(level) => vec![joined(root, level)],
            None => project.levels(),
        };
        for level in levels {
            let (path, options) = (joined(root, target.to.replace("{level}", &level_name(&level))), target.options());
            let format = Format::of(&path).map_err(|error| fault(error.cause))?;
            if format.own_options(options) != options {
                return Err(fault(format.misplaced_option(options)));
            }
            if all.iter().any(|earlier| earlier.path == path) {
                let advice = "put {level} in the path, or give each export a `level` and a path of its own";
                return Err(fault(format!("{} would be written twice; {advice}", path.display())));
            }
            all.push(Destination { level, path, options });
        }
    }
    all.sort_by(|a, b| a.level.cmp(&b.level));
    Ok(all)
}

/// `path` counted from `folder`, without its `.` and `..`.
pub(super) fn joined(folder: &Path, path: impl AsRef<Path>) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in folder.join(path).components() {
        if part != Component::ParentDir || !whole.pop() {
            whole.push(part);
        }
    }
    whole
}

/// The way from a folder to a file, with `/`. Both are absolute.
pub(super) fn relative(folder: &Path, file: &Path) -> String {
    let file = joined(folder, file);
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| "..".into());
    up.chain(file.iter().skip(shared).map(|part| part.to_string_lossy())).collect::<Vec<_>>().join("/")
}

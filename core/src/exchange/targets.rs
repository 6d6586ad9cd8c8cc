//! A project's export targets, spelled out level by level.

use std::path::PathBuf;

use super::{ExportOptions, Format};
use crate::file::{FileError, without_dots};
use crate::store::{PROJECT_FILE, Project, level_name};

/// One level's export to one file.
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
            Some(level) => vec![without_dots(&root.join(level))],
            None => project.levels(),
        };
        for level in levels {
            let (path, options) =
                (without_dots(&root.join(target.to.replace("{level}", &level_name(&level)))), target.options());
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

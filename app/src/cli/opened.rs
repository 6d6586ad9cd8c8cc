//! The level, mod or map that a command works on.

use std::path::Path;

use anyhow::{Result, ensure};
use gridwright_core::document::Document;
use gridwright_core::maps::Written;
use gridwright_core::store::{Project, save_text};

use super::Outcome;
use super::progress::{tell, warn};
use crate::open_level::Format;

pub(super) struct Opened {
    pub project: Project,
    pub document: Document,
    pub format: Format,
}

impl Opened {
    /// Refuses a project with a broken kit, whose pieces would be judged and placed wrongly.
    pub fn read(path: &Path) -> Result<Self> {
        let project = Project::open(path)?.sound()?;
        ensure!(!path.is_dir(), "{} is a folder; name a level in it, such as levels/main.level.ron", path.display());
        let (level, format) = Format::read(path, project.catalog())?;
        if !level.conflicts().is_empty() {
            warn(format_args!("{}{}", path.display(), crate::phrases::conflicts_left(&level)));
        }
        Ok(Self { project, document: Document::new(level), format })
    }

    pub fn warn_of_assets(&self) {
        self.project.model_faults().iter().for_each(|fault| warn(&fault.error));
    }
}

/// Objects if the file's format could not hold everything.
pub(super) fn save(path: &Path, written: &Written) -> Result<Outcome> {
    save_text(path, &written.text)?;
    written.left_out.iter().for_each(|thing| tell(format_args!("left out of {}: {thing}", path.display())));
    Ok(if written.left_out.is_empty() { Outcome::Success } else { Outcome::Objections })
}

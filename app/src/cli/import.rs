//! `gridwright import`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use gridwright_core::exchange::import;
use gridwright_core::maps::MapFormat;

use super::Outcome;
use super::opened::Opened;
use crate::phrases::counted;

/// Make a project of a Tiled map or of a Godot scene with GridMap nodes
///
/// The map and the files that it needs are copied in, and stay as they are. Exporting the level to the map's own
/// format writes it back with your edits.
#[derive(clap::Args)]
pub struct Import {
    /// A .tmx, .tmj, .json or .tscn
    map: PathBuf,
    /// The folder to make the project in
    #[arg(required_unless_present = "output")]
    dir: Option<PathBuf>,
    /// The same as DIR
    #[arg(short, long, value_name = "DIR", conflicts_with = "dir")]
    output: Option<PathBuf>,
}

impl Import {
    pub(super) fn run(self, out: &mut dyn Write) -> Result<Outcome> {
        let (map, folder) = (self.map.display(), self.dir.or(self.output).unwrap_or_default());
        ensure!(MapFormat::of(&self.map).is_some(), "{map}: it is not a map; give a .tmx, .tmj, .json or .tscn");
        let opened = Opened::read(&self.map)?;
        let made = import(&opened.project, opened.document.level(), &folder)?;
        let (level, files) = (made.level.display(), counted(made.files_copied, "file"));
        writeln!(out, "Made a project in {} with the level {level}, and copied {files} into it", folder.display())?;
        for file in made.skipped {
            writeln!(out, "  Note: {} was not copied: it is not an image, a model or part of a map", file.display())?;
        }
        opened.warn_of_assets();
        Ok(Outcome::Success)
    }
}

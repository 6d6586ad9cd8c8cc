//! `gridwright export`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridwright_core::exchange::{Axes, Destination, ExportOptions, Layout, Meshes, Source, destinations, prepare};
use gridwright_core::file::canonical;
use gridwright_core::store::{PROJECT_FILE, Project};

use super::Outcome;
use super::opened::Opened;
use crate::phrases::{contents_of, counted};

/// Write a level for an engine to load, or every export that a project lists
#[derive(clap::Args)]
pub struct Export {
    /// A level, a map, or a project's folder
    #[arg(value_name = "LEVEL|PROJECT", required_unless_present = "schema")]
    path: Option<PathBuf>,
    /// The file to write; its extension chooses the format: .json, .ron, .glb, .tscn, .png, .tmx or .tmj. A level
    /// that came from a map in that format is written back into it [default: the `exports` in gridwright.ron]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write nothing, and fail if any export is missing or stale
    #[arg(long)]
    check: bool,
    /// The axes and unit of a .json or .ron [default: godot]
    #[arg(long, requires = "output", ignore_case = true, value_name = "ENGINE")]
    axes: Option<Engine>,
    /// In a .glb, draw repeated models with EXT_mesh_gpu_instancing
    #[arg(long, requires = "output", conflicts_with = "merge")]
    instancing: bool,
    /// In a .glb, merge each chunk of each storey into one mesh
    #[arg(long, requires = "output")]
    merge: bool,
    /// In a .tscn, write image terrain as TileMapLayer nodes instead of meshes
    #[arg(long, requires = "output")]
    tile_maps: bool,
    /// Print the JSON Schema of the .json format
    #[arg(long, exclusive = true)]
    schema: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Engine {
    Godot,
    Bevy,
    Unity,
    Unreal,
}

impl Export {
    pub(super) fn run(self, out: &mut dyn Write) -> Result<Outcome> {
        let Some(path) = &self.path else {
            write!(out, "{}", Layout::json_schema())?;
            return Ok(Outcome::Success);
        };
        let wanted = match &self.output {
            Some(output) => vec![Destination { level: path.clone(), path: output.clone(), options: self.options() }],
            None => listed(path)?,
        };
        let mut outcome = Outcome::Success;
        for exports in wanted.chunk_by(|a, b| a.level == b.level) {
            let opened = Opened::read(&exports[0].level)?;
            let Opened { project, document, .. } = &opened;
            for Destination { path, options, .. } in exports {
                let bundle = prepare(Source::in_project(document, project), path, *options)?;
                if self.check {
                    let stale = bundle.stale();
                    stale.iter().try_for_each(|file| writeln!(out, "Stale: {}", file.display()))?;
                    if stale.is_empty() {
                        writeln!(out, "Up to date: {}", path.display())?;
                    } else {
                        outcome = Outcome::Objections;
                    }
                } else {
                    let (written, contents) = (bundle.write()?, contents_of(document.level()));
                    writeln!(out, "Exported {contents} to {} ({} changed)", path.display(), counted(written, "file"))?;
                    bundle.notes.iter().try_for_each(|note| writeln!(out, "  Note: {note}"))?;
                }
            }
            opened.warn_of_assets();
        }
        Ok(outcome)
    }

    fn options(&self) -> ExportOptions {
        let axes = match self.axes {
            None | Some(Engine::Godot | Engine::Bevy) => Axes::Godot,
            Some(Engine::Unity) => Axes::Unity,
            Some(Engine::Unreal) => Axes::Unreal,
        };
        let meshes = match (self.instancing, self.merge) {
            (true, _) => Meshes::Instanced,
            (_, true) => Meshes::Merged,
            _ => Meshes::Nodes,
        };
        ExportOptions { axes, meshes, tile_maps: self.tile_maps }
    }
}

/// The exports that the project lists: all of them, or those of one level.
fn listed(path: &Path) -> Result<Vec<Destination>> {
    let mut listed = destinations(&Project::open(path)?)?;
    if !(path.is_dir() || path.ends_with(PROJECT_FILE)) {
        let level = canonical(path)?;
        listed.retain(|export| export.level == level);
    }
    ensure!(
        !listed.is_empty(),
        "{}: no exports are listed for it. Give a level and -o FILE, or add to {PROJECT_FILE} a line such as \
         exports: [Export(to: \"export/{{level}}.glb\")]",
        path.display()
    );
    Ok(listed)
}

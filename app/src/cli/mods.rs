//! `gridwright mod`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridwright_core::file::make_folder;
use gridwright_core::file::read_text;
use gridwright_core::file::relative_path;
use gridwright_core::maps::MapFormat;
use gridwright_core::patch::{Stack, make_mod};
use gridwright_core::store::{MOD_SUFFIX, Mod, Project, load_level, save_level, save_text, write_back};

use super::Outcome;
use super::opened::save;
use crate::widgets::counted;

/// Make a mod of a level, or apply mods to one
///
/// A mod holds only its difference from the base. The kits folder beside it overrides the project's definitions.
#[derive(clap::Args)]
pub struct Mods {
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Save the difference between a shipped level and an edited copy
    Make {
        /// The shipped level or map
        base: PathBuf,
        /// The edited copy
        edited: PathBuf,
        /// The mod to write; the editor opens it if its name ends in .mod.ron
        #[arg(short, long, value_name = "MOD")]
        output: PathBuf,
    },
    /// Apply mods in order, to their base or a newer version of it; exit 1 if one does not fit or two collide
    Apply {
        /// The shipped level or map, which is never written
        base: PathBuf,
        /// Later ones win where two set the same value
        #[arg(required = true, value_name = "MOD")]
        mods: Vec<PathBuf>,
        /// The level to write; or, for a base from Tiled or Godot, the map
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Print the conflicts as JSON
        #[arg(long)]
        json: bool,
    },
}

impl Mods {
    pub(super) fn run(self, out: &mut dyn Write) -> Result<Outcome> {
        match self.task {
            Task::Make { base, edited, output } => make(&base, &edited, output, out),
            Task::Apply { base, mods, output, json } => {
                let project = open(&base, &mods, &output)?;
                mods.iter().try_for_each(|path| refuse_to_replace(path, &output))?;
                let base = load_level(&base, project.catalog().clone())?;
                let mut stack = Stack::on(&base);
                for path in &mods {
                    let name = path.to_string_lossy();
                    stack.push(
                        name.trim_end_matches(MOD_SUFFIX),
                        &Mod::parse(&read_text(path)?, path, project.catalog())?,
                    );
                }
                make_folder(&output.with_file_name(""))?;
                let saved = match MapFormat::of(&output) {
                    Some(_) => save(&output, &write_back(&project, &stack.level, &output)?)?,
                    None => save_level(&output, &stack.level).map(|()| Outcome::Success)?,
                };
                if json {
                    writeln!(out, "{}", serde_json::json!({ "conflicts": stack.misfits }))?;
                } else {
                    stack.misfits.iter().try_for_each(|misfit| writeln!(out, "{misfit}"))?;
                    let (mods, conflicts) = (counted(mods.len(), "mod"), counted(stack.misfits.len(), "conflict"));
                    writeln!(out, "Wrote {} with {mods} and {conflicts}", output.display())?;
                }
                Ok(if stack.misfits.is_empty() { saved } else { Outcome::Objections })
            }
        }
    }
}

fn make(base: &Path, edited: &Path, output: PathBuf, out: &mut dyn Write) -> Result<Outcome> {
    refuse_to_replace(edited, &output)?;
    let catalog = open(base, std::slice::from_ref(&output), &output)?.catalog().clone();
    let [old, new] = [base, edited].map(|path| load_level(path, catalog.clone()));
    let (old, new, folder) = (old?, new?, output.with_file_name("."));
    make_folder(&output.with_file_name(""))?;
    let made = make_mod(&old, &new, relative_path(&folder.canonicalize()?, &base.canonicalize()?));
    save_text(&output, &made.text(&catalog))?;
    let changes = &made.patch.changes;
    let (pieces, cells) =
        (counted(changes.by_id().len(), "piece"), counted(changes.terrain.iter().count(), "terrain cell"));
    writeln!(out, "Wrote {}, which touches {pieces} and {cells}", output.display())?;
    Ok(Outcome::Success)
}

fn open(base: &Path, mods: &[PathBuf], output: &Path) -> Result<Project> {
    refuse_to_replace(base, output)?;
    Ok(Project::open_modded(base, mods)?.sound()?)
}

fn refuse_to_replace(input: &Path, output: &Path) -> Result<()> {
    let is_same = output.canonicalize().is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output));
    ensure!(!is_same, "{} is an input, which is never written; give -o another file", output.display());
    Ok(())
}

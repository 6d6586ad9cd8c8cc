//! `gridwright mod`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use gridwright_core::exchange::Format;
use gridwright_core::file::{canonical, make_folder, read_text, relative_path};
use gridwright_core::maps::MapFormat;
use gridwright_core::patch::{Stack, make_mod};
use gridwright_core::store::{
    LEVEL_SUFFIX, MOD_SUFFIX, Mod, Project, level_name, load_level, save_level, save_text, write_back,
};

use super::Outcome;
use super::opened::save;
use super::progress::{tell, warn};
use crate::phrases::counted;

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
        /// Mods or their folders; later ones win where two set the same value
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
                let mods = mods.into_iter().map(|path| mod_for(&base, path)).collect::<Result<Vec<_>>>()?;
                apply(&base, &mods, &output, json, out)
            }
        }
    }
}

/// In a folder, its only mod or the one that is named after the base.
fn mod_for(base: &Path, path: PathBuf) -> Result<PathBuf> {
    if !path.is_dir() {
        return Ok(path);
    }
    let (mut mods, name) = (Mod::all_at(&path), level_name(base));
    if mods.len() > 1 {
        mods.retain(|file| level_name(file) == name);
    }
    let Some(file) = mods.pop() else { bail!("{} has no {name}{MOD_SUFFIX}; name the mod's file", path.display()) };
    Ok(file)
}

fn apply(base: &Path, mods: &[PathBuf], output: &Path, json: bool, out: &mut dyn Write) -> Result<Outcome> {
    ensure!(
        !matches!(Format::of(output), Ok(Format::Gltf | Format::Plan)),
        "{}: mods give a {LEVEL_SUFFIX} or a map; `gridwright export` converts that",
        output.display()
    );
    let project = open(base, mods, output)?;
    mods.iter().try_for_each(|path| refuse_to_replace(path, output))?;
    let level = load_level(base, project.catalog().clone())?;
    let mut stack = Stack::on(&level);
    for path in mods {
        let added = Mod::parse(&read_text(path)?, path, project.catalog())?;
        warn_of_another_base(&added, path, base);
        stack.push(path.to_string_lossy().trim_end_matches(MOD_SUFFIX), &added);
    }
    make_folder(&output.with_file_name(""))?;
    let saved = if MapFormat::of(output).is_some() {
        save(output, &write_back(&project, &stack.level, output)?)?
    } else {
        save_level(output, &stack.level)?;
        name_needed_kits(&project, mods, output);
        Outcome::Success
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

/// Painted cells may fit any map, so the lack of conflicts does not show that this is the right one.
fn warn_of_another_base(added: &Mod, path: &Path, base: &Path) {
    let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (meant, given) = (name_of(added.base.as_ref()), name_of(base));
    // A mod records where a link leads.
    if meant != given && !canonical(base).is_ok_and(|target| name_of(&target) == meant) {
        warn(format_args!("{} was made for {meant}, but is being applied to {given}", path.display()));
    }
}

/// A level holds no definitions, so it opens whole only in a project that has them.
fn name_needed_kits(project: &Project, mods: &[PathBuf], output: &Path) {
    let level = output.display();
    if let Some(map) = project.map() {
        tell(format_args!("note: {level} opens only in a project; `gridwright import` makes one of {}", map.display()));
    }
    let is_used = |kits: &PathBuf| kits.read_dir().is_ok_and(|mut entries| entries.next().is_some());
    for kits in mods.iter().map(|file| file.with_file_name("kits")).filter(is_used) {
        tell(format_args!(
            "note: {level} does not hold the definitions in {}; add them to its project's kits",
            kits.display()
        ));
    }
}

fn make(base: &Path, edited: &Path, output: PathBuf, out: &mut dyn Write) -> Result<Outcome> {
    refuse_to_replace(edited, &output)?;
    let catalog = open(base, std::slice::from_ref(&output), &output)?.catalog().clone();
    let [old, new] = [base, edited].map(|path| load_level(path, catalog.clone()));
    let (old, new, folder) = (old?, new?, output.with_file_name("."));
    make_folder(&output.with_file_name(""))?;
    let made = make_mod(&old, &new, relative_path(&canonical(folder)?, &canonical(base)?));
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
    let is_same = canonical(output).is_ok_and(|output| canonical(input).is_ok_and(|input| input == output));
    ensure!(!is_same, "{} is an input, which is never written; give -o another file", output.display());
    Ok(())
}

//! The command line.

mod apply;
mod check;
mod diff;
mod export;
mod kit;
mod merge;
mod mods;
mod render;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use clap::{Parser, Subcommand};
use gridwright_core::catalog::{Catalog, ProjectSpec};
use gridwright_core::document::Document;
use gridwright_core::file::read_text;
use gridwright_core::store::Project;

use crate::files::Format;
use crate::starter;

const AFTER_HELP: &str = "\
Exit status: 0 success; 1 a refusal, a problem or a conflict; 2 bad usage or a file that cannot be read.

Examples:
  gridwright new my-game && gridwright my-game
  gridwright kit add my-game ~/Downloads/castle-kit
  gridwright apply my-game/levels/main.level.ron build.ron
  gridwright export my-game/levels/main.level.ron -o main.json";

/// A level editor for modular, grid-based levels.
#[derive(Parser)]
#[command(name = "gridwright", version, after_help = AFTER_HELP, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A project folder, level or mod to open in the editor [default: a sample level]
    path: Option<PathBuf>,
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(Subcommand)]
enum Task {
    /// Make a project with the starter kit and levels/main.level.ron
    New {
        /// The folder to make it in
        dir: PathBuf,
        /// Leave out the starter kit, and use 1 m cells and storeys
        #[arg(long)]
        empty: bool,
        /// Start the level as a copy of a sample
        #[arg(long, conflicts_with = "empty", value_name = "NAME", value_parser = clap::builder::PossibleValuesParser::new(starter::sample_names()))]
        sample: Option<String>,
    },
    Kit(kit::Kit),
    Apply(apply::Apply),
    Check(check::Check),
    Render(render::Render),
    Export(export::Export),
    Diff(diff::Diff),
    Merge(merge::Merge),
    Mod(mods::Mods),
}

/// How a command that ran to its end came out.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Success,
    /// A refusal, a problem or a conflict.
    Objections,
    Unreadable,
}

pub fn main() -> ExitCode {
    let mut out = io::BufWriter::new(io::stdout());
    let outcome = run(Arguments::parse(), &mut out).and_then(|outcome| Ok(out.flush().map(|()| outcome)?));
    ExitCode::from(match outcome {
        Ok(outcome) => outcome as u8,
        Err(error) => {
            drop(out);
            if error.downcast_ref::<io::Error>().is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe) {
                eprintln!("gridwright: {error:#}");
            }
            Outcome::Unreadable as u8
        }
    })
}

fn run(arguments: Arguments, out: &mut dyn Write) -> Result<Outcome> {
    match arguments.task {
        None => crate::window::run(arguments.path.as_deref())?,
        Some(Task::New { dir, empty, sample }) => {
            let level = match sample {
                Some(name) => starter::create_sample(&dir, &name),
                None if empty => Project::create_empty(&dir),
                None => starter::create_project(&dir),
            }?;
            writeln!(out, "Made a project in {} with the level {}", dir.display(), level.display())?;
        }
        Some(Task::Kit(kit)) => return kit.run(out),
        Some(Task::Apply(apply)) => return apply.run(out),
        Some(Task::Check(check)) => return check.run(out),
        Some(Task::Render(render)) => return render.run(out),
        Some(Task::Export(export)) => return export.run(out),
        Some(Task::Diff(diff)) => return diff.run(out),
        Some(Task::Merge(merge)) => return merge.run(out),
        Some(Task::Mod(mods)) => return mods.run(out),
    }
    Ok(Outcome::Success)
}

/// Opens a level or a mod. Refuses a project with a broken kit, whose pieces would be judged and placed wrongly.
fn open_level(path: &Path) -> Result<(Project, Document)> {
    let project = Project::open(path)?;
    if let Some(fault) = project.faults().first() {
        return Err(fault.error.clone().into());
    }
    anyhow::ensure!(
        !path.is_dir(),
        "{} is a folder; name a level in it, such as levels/main.level.ron",
        path.display()
    );
    let level = Format::of(path, project.catalog())?.decode(&read_text(path)?, path, project.catalog())?;
    if !level.conflicts().is_empty() {
        eprintln!("gridwright: warning: {}{}", path.display(), crate::team::conflicts_left(&level));
    }
    Ok((project, Document::new(level)))
}

/// For levels outside any project. All their pieces are placeholders.
fn bare_catalog() -> Arc<Catalog> {
    Arc::new(Catalog::new(ProjectSpec::default(), Vec::new(), Vec::new()))
}

fn warn_of_models(project: &Project) {
    project.model_faults().iter().for_each(|fault| eprintln!("gridwright: warning: {}", fault.error));
}

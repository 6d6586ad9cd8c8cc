//! The command line.

mod apply;
mod check;
mod diff;
mod export;
mod import;
mod kit;
mod manual;
mod merge;
mod mods;
mod opened;
mod progress;
mod render;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use gridwright_core::store::Project;

use crate::starter;
use progress::during;

const AFTER_HELP: &str = "\
Exit status: 0 success; 1 a refusal, a problem or a conflict; 2 bad usage or a file that cannot be read.

Examples:
  gridwright new my-game && gridwright my-game
  gridwright kit add my-game ~/Downloads/castle-kit
  gridwright apply my-game/levels/main.level.ron build.ron
  gridwright export my-game/levels/main.level.ron -o main.json
  gridwright their-game/maps/town.tmx";

/// A level editor for modular, grid-based levels.
#[derive(Parser)]
#[command(name = "gridwright", version, after_help = AFTER_HELP, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A project folder, level, mod, Tiled map or Godot scene to open in the editor [default: a sample level]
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
    Import(import::Import),
    Kit(kit::Kit),
    Apply(apply::Apply),
    Check(check::Check),
    Render(render::Render),
    Export(export::Export),
    Diff(diff::Diff),
    Merge(merge::Merge),
    Mod(mods::Mods),
    /// Write the man pages and shell completions
    #[command(hide = true)]
    Manual {
        dir: PathBuf,
    },
}

/// How a command that ran to its end came out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Success,
    /// A refusal, a problem or a conflict.
    Objections,
    Unreadable,
}

pub fn main() -> ExitCode {
    let mut out = io::BufWriter::new(progress::Output);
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
        Some(Task::Manual { dir }) => manual::write(Arguments::command(), &dir)?,
        Some(Task::Import(import)) => return during("Importing", || import.run(out)),
        Some(Task::Kit(kit)) => return during("Reading models", || kit.run(out)),
        Some(Task::Apply(apply)) => return during("Applying the script", || apply.run(out)),
        Some(Task::Check(check)) => return during("Checking", || check.run(out)),
        Some(Task::Render(render)) => return during("Drawing", || render.run(out)),
        Some(Task::Export(export)) => return during("Exporting", || export.run(out)),
        Some(Task::Diff(diff)) => return during("Comparing", || diff.run(out)),
        Some(Task::Merge(merge)) => return during("Merging", || merge.run(out)),
        Some(Task::Mod(mods)) => return during("Working on the mod", || mods.run(out)),
    }
    Ok(Outcome::Success)
}

//! `gridwright merge`, and making it git's merge driver.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use gridwright_core::file::{read_text, write_atomically};
use gridwright_core::level::Level;
use gridwright_core::patch::{Sides, merge};
use gridwright_core::store::{Project, load_level, parse_level, save_level};

use super::Outcome;
use super::progress::warn;
use crate::phrases::counted;

const ATTRIBUTE: &str = "*.level.ron merge=gridwright";

/// Merge two versions of a level by piece, field and cell, and check the result; exit 1 on conflicts
///
/// The output is always a level that opens. It holds both sides of each conflict, and the editor settles them.
/// With --install, git merges levels this way from then on.
#[derive(clap::Args)]
#[command(
    override_usage = "gridwright merge <BASE> <OURS> <THEIRS> -o <FILE>\n       gridwright merge --install [FOLDER]"
)]
pub struct Merge {
    /// The version that both sides started from
    #[arg(required_unless_present = "install")]
    base: Option<PathBuf>,
    /// Our version
    #[arg(required_unless_present = "install")]
    ours: Option<PathBuf>,
    /// Their version
    #[arg(required_unless_present = "install")]
    theirs: Option<PathBuf>,
    /// Where to write the result
    #[arg(short, long, value_name = "FILE", required_unless_present = "install")]
    output: Option<PathBuf>,
    /// The level's own path, for finding its project when the versions are temporary files
    #[arg(long, value_name = "LEVEL")]
    path: Option<PathBuf>,
    /// Print the conflicts as JSON
    #[arg(long)]
    json: bool,
    /// Set this up as the merge driver for levels in the git repository that holds FOLDER
    #[arg(long, value_name = "FOLDER", num_args = 0..=1, default_missing_value = ".", exclusive = true)]
    install: Option<PathBuf>,
}

impl Merge {
    pub(super) fn run(self, out: &mut dyn Write) -> Result<Outcome> {
        let (Some(base), Some(ours), Some(theirs), Some(output)) = (&self.base, &self.ours, &self.theirs, &self.output)
        else {
            return install(&self.install.unwrap_or_default(), out);
        };
        let name = self.path.as_ref().unwrap_or(output);
        let root_of =
            |path: &PathBuf| std::path::absolute(path).ok()?.ancestors().find_map(|it| Project::find_root(it).ok());
        let catalog = match [name, ours, theirs, base].into_iter().find_map(root_of) {
            Some(root) => {
                let project = Project::open(&root)?;
                project.faults().iter().for_each(|fault| warn(&fault.error));
                project.catalog().clone()
            }
            None => {
                warn(format_args!(
                    "{} is in no project, so the result is not checked against its rules",
                    name.display()
                ));
                Arc::default()
            }
        };
        // Git gives an empty base for a level that both sides added.
        let base = match read_text(base)? {
            text if text.is_empty() => Level::new(catalog.clone()),
            text => parse_level(&text, base, catalog.clone())?,
        };
        let merged = merge(&base, &load_level(ours, catalog.clone())?, &load_level(theirs, catalog)?, Sides::PLAIN);
        save_level(output, &merged)?;
        let messages: Vec<_> = merged.conflicts().iter().map(|conflict| &conflict.message).collect();
        if self.json {
            let conflicts: Vec<_> = messages.iter().map(|message| serde_json::json!({ "message": message })).collect();
            writeln!(out, "{}", serde_json::json!({ "conflicts": conflicts }))?;
        } else if messages.is_empty() {
            writeln!(out, "Merged {} with no conflicts", name.display())?;
        } else {
            messages.iter().try_for_each(|message| writeln!(out, "conflict: {message}"))?;
            writeln!(out, "{}; open {} in Gridwright to settle", counted(messages.len(), "conflict"), name.display())?;
        }
        Ok(if messages.is_empty() { Outcome::Success } else { Outcome::Objections })
    }
}

fn install(folder: &Path, out: &mut dyn Write) -> Result<Outcome> {
    let git = |arguments: &[&str]| {
        let ran = Command::new("git").arg("-C").arg(folder).args(arguments).output().context("git cannot be run")?;
        ensure!(ran.status.success(), "{}: {}", folder.display(), String::from_utf8_lossy(&ran.stderr).trim());
        Ok(String::from_utf8_lossy(&ran.stdout).trim().to_owned())
    };
    let attributes = folder.join(git(&["rev-parse", "--show-cdup"])?).join(".gitattributes");
    let program = std::env::current_exe().context("this program cannot find its own path")?;
    let program = program.to_str().context("this program's path is not Unicode; move it to one that is")?;
    // Git replaces its % marks and gives the line to a shell. It quotes the level's path, %P, itself.
    let program = program.replace('\'', r"'\''").replace('%', "%%");
    git(&["config", "--local", "merge.gridwright.name", "Gridwright levels"])?;
    git(&["config", "--local", "merge.gridwright.driver", &format!("'{program}' merge %O %A %B -o %A --path=%P")])?;
    let text = if attributes.exists() { read_text(&attributes)? } else { String::new() };
    if !text.lines().any(|line| line.trim() == ATTRIBUTE) {
        let gap = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        write_atomically(&attributes, format!("{text}{gap}{ATTRIBUTE}\n").as_bytes())?;
    }
    writeln!(out, "Git now merges levels with Gridwright. Commit .gitattributes, and run this once in each clone.")?;
    Ok(Outcome::Success)
}

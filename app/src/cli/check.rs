//! `gridwright check`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridwright_core::document::Document;
use gridwright_core::file::{FileError, canonical};
use gridwright_core::rules::{Problem, Refusal};
use gridwright_core::store::{KitFault, Mod, PROJECT_FILE, Project};
use serde::Serialize;

use super::Outcome;
use crate::open_level::Format;

/// List every problem in a level, or in a project's kits and levels; exit 1 if there is any
#[derive(clap::Args)]
pub struct Check {
    /// A level, mod or map, or the folder of a project or mod
    #[arg(value_name = "LEVEL_OR_PROJECT")]
    path: PathBuf,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Finding {
    InFile {
        file: String,
        line: Option<usize>,
        code: &'static str,
        message: String,
    },
    InLevel {
        file: String,
        #[serde(flatten)]
        problem: Problem,
    },
}

/// "Cell(1, 2), storey 0: Bed needs a floor under all of it [no_support]".
pub(super) fn describe(refusal: &Refusal) -> String {
    let place = refusal.slot.map(|slot| slot.to_string()).or(refusal.cells.first().map(|cell| cell.to_string()));
    let place = place.map(|place| format!("{place}, storey {}: ", refusal.storey)).unwrap_or_default();
    format!("{place}{refusal} [{}]", refusal.code())
}

impl Check {
    pub(super) fn run(self, out: &mut dyn Write) -> Result<Outcome> {
        let project = Project::open(&self.path)?;
        let is_project = self.path.is_dir() || self.path.ends_with(PROJECT_FILE);
        let path = canonical(&self.path)?;
        let levels = if is_project { [project.levels(), Mod::all_at(&path)].concat() } else { vec![path] };
        let name = |path: &Path| path.strip_prefix(project.root()).unwrap_or(path).to_string_lossy().replace('\\', "/");
        let (mut faults, mut in_levels) = (gridwright_core::kit::faults(&project), Vec::new());
        for path in &levels {
            match Format::read(path, project.catalog()) {
                Ok((level, _)) => {
                    let unsettled = level.conflicts().iter().map(|conflict| FileError::new(path, &conflict.message));
                    faults.extend(unsettled.map(|error| KitFault { code: "conflict", error }));
                    let problems = Document::new(level).check().into_iter();
                    in_levels.extend(problems.map(|problem| Finding::InLevel { file: name(path), problem }));
                }
                Err(error) if is_project => faults.push(KitFault { code: KitFault::UNREADABLE, error }),
                Err(error) => return Err(error.into()),
            }
        }
        let is_unreadable = faults.iter().any(|fault| fault.code == KitFault::UNREADABLE);
        let in_files = faults.into_iter().map(|KitFault { code, error }| Finding::InFile {
            file: name(&error.path),
            line: error.position.map(|(line, _)| line),
            code,
            message: error.cause,
        });
        let findings: Vec<Finding> = in_files.chain(in_levels).collect();
        if self.json {
            serde_json::to_writer(&mut *out, &std::collections::BTreeMap::from([("problems", &findings)]))?;
            writeln!(out)?;
        } else {
            print_text(&findings, out)?;
        }
        Ok(match (is_unreadable, findings.is_empty()) {
            (true, _) => Outcome::Unreadable,
            (false, false) => Outcome::Objections,
            (false, true) => Outcome::Success,
        })
    }
}

fn print_text(findings: &[Finding], out: &mut dyn Write) -> std::io::Result<()> {
    for finding in findings {
        match finding {
            Finding::InFile { file, line: Some(line), code, message } => {
                writeln!(out, "{file}:{line}: {message} [{code}]")
            }
            Finding::InFile { file, code, message, .. } => writeln!(out, "{file}: {message} [{code}]"),
            Finding::InLevel { file, problem } => writeln!(out, "{file}: {}", describe(&problem.refusal)),
        }?;
    }
    match findings.len() {
        0 => writeln!(out, "No problems"),
        1 => writeln!(out, "1 problem"),
        count => writeln!(out, "{count} problems"),
    }
}

//! `gridwright apply`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use gridwright_core::document::{CellInfo, Report};
use gridwright_core::file::resolved;
use gridwright_core::progress::Stage;
use gridwright_core::rules::Refusal;
use gridwright_core::store::read_script;
use serde::Serialize;

use super::Outcome;
use super::opened::{Opened, save};
use super::progress::tell;

/// How many refusals of one command are printed as text.
const SHOWN: usize = 10;

/// Run a script of commands on a level, and save it
///
/// A script is a list of commands in RON, or in JSON if its name ends in .json:
///
///   [
///       Fill(piece: "floor", shape: Rect, from: (0, 0), to: (3, 3)),
///       Fill(piece: "wall", shape: Outline, from: (0, 0), to: (3, 3)),
///       Place(piece: "door", at: Edge(1, 3, South), name: "front_door"),
///   ]
///
/// After any refusal, also of part of a fill, it stops and nothing is saved.
#[derive(clap::Args)]
#[command(verbatim_doc_comment)]
pub struct Apply {
    /// The level, mod or map to edit
    level: PathBuf,
    /// The script to run
    script: PathBuf,
    /// Go on after refusals, and save what was accepted
    #[arg(long)]
    keep_going: bool,
    /// Print one line of JSON for each command
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    accepted: usize,
    refused: usize,
    refusals: Vec<&'a Refusal>,
    #[serde(flatten)]
    info: Option<&'a CellInfo>,
}

impl Apply {
    pub(super) fn run(self, out: &mut dyn Write) -> Result<Outcome> {
        let mut opened = Opened::read(&self.level)?;
        let (mut outcome, mut printed) = (Outcome::Success, Ok(()));
        let commands = read_script(&self.script)?;
        let stage = Stage::begin("Running commands", commands.len());
        for (number, command) in (1..).zip(commands) {
            let report = opened.document.run(command);
            stage.advance(1);
            // A closed pipe must not keep the edits from being saved.
            printed = printed
                .and_then(|()| if self.json { print_json(&report, out) } else { print_text(number, &report, out) });
            if !report.verdicts.refused.is_empty() {
                outcome = Outcome::Objections;
                if !self.keep_going {
                    printed = printed.and_then(|()| out.flush());
                    tell(format_args!(
                        "command {number} was refused, so nothing was saved; --keep-going saves the rest"
                    ));
                    break;
                }
            }
        }
        opened.warn_of_assets();
        if opened.document.is_modified() && (self.keep_going || outcome == Outcome::Success) {
            let written = opened.format.encode(opened.document.level(), &resolved(&self.level))?;
            outcome = outcome.max(save(&self.level, &written)?);
        }
        Ok(printed.map(|()| outcome)?)
    }
}

fn print_json(report: &Report, out: &mut dyn Write) -> std::io::Result<()> {
    let verdicts = &report.verdicts;
    let line = Line {
        accepted: verdicts.accepted,
        refused: verdicts.refused.len(),
        refusals: verdicts.refusals().collect(),
        info: report.info.as_ref(),
    };
    serde_json::to_writer(&mut *out, &line)?;
    writeln!(out)
}

fn print_text(number: usize, report: &Report, out: &mut dyn Write) -> std::io::Result<()> {
    let verdicts = &report.verdicts;
    if let Some(info) = &report.info {
        writeln!(out, "{number}. Terrain: {}", info.terrain.map_or("none", |id| id.as_str()))?;
        return info.pieces.iter().try_for_each(|piece| {
            writeln!(
                out,
                "   {} at {}, {}",
                piece.piece,
                piece.slot,
                piece.name.clone().unwrap_or(piece.id.to_string())
            )
        });
    }
    if verdicts.accepted == 0 && verdicts.refused.len() == 1 {
        writeln!(out, "{number}. {}: refused", verdicts.label())?;
    } else {
        writeln!(out, "{number}. {}", verdicts.summary())?;
    }
    for refusal in verdicts.refusals().take(SHOWN) {
        writeln!(out, "   {}", super::check::describe(refusal))?;
    }
    match verdicts.refusals().skip(SHOWN).count() {
        0 => Ok(()),
        more => writeln!(out, "   and {more} more; --json lists them all"),
    }
}

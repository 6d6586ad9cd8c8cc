//! `gridwright export`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use gridwright_core::exchange;

use super::{Outcome, open_level, warn_of_models};

/// Write a level for an engine to load
#[derive(clap::Args)]
pub struct Export {
    /// The level to export
    level: PathBuf,
    /// The file to write; its extension chooses the format: .json
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Export {
    pub(super) fn run(self, out: &mut dyn Write) -> Result<Outcome> {
        let (project, document) = open_level(&self.level)?;
        exchange::export(&document, &self.output)?;
        warn_of_models(&project);
        writeln!(out, "Exported {} pieces to {}", document.level().piece_count(), self.output.display())?;
        Ok(Outcome::Success)
    }
}

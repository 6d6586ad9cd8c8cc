//! `gridwright diff`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use gridwright_core::level::Changes;
use gridwright_core::patch;
use gridwright_core::store::Project;

use super::Outcome;
use crate::open_level::Format;

/// List the pieces added, removed, moved and changed between two levels, and the changes to terrain and settings
#[derive(clap::Args)]
pub struct Diff {
    /// The older level, mod or map
    a: PathBuf,
    /// The newer one
    b: PathBuf,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
    /// Exit 1 if the levels differ
    #[arg(long)]
    exit_code: bool,
}

impl Diff {
    pub(super) fn run(self, out: &mut dyn Write) -> Result<Outcome> {
        // Only the grid is wanted of the project, so a level outside one can be compared too.
        let project = Project::open(&self.b).or_else(|_| Project::open(&self.a));
        let catalog = project.map(|project| project.catalog().clone()).unwrap_or_default();
        let (old, new) = (Format::read(&self.a, &catalog)?.0, Format::read(&self.b, &catalog)?.0);
        let changes = Changes::between(&old, &new);
        let diff = patch::Diff::of(&changes, new.grid());
        if self.json {
            serde_json::to_writer(&mut *out, &diff)?;
            writeln!(out)?;
        } else if changes.is_empty() {
            writeln!(out, "No differences")?;
        } else {
            print_text(&diff, out)?;
        }
        Ok(if self.exit_code && !changes.is_empty() { Outcome::Objections } else { Outcome::Success })
    }
}

fn print_text(diff: &patch::Diff, out: &mut dyn Write) -> std::io::Result<()> {
    let kinds =
        [("added", &diff.added), ("removed", &diff.removed), ("moved", &diff.moved), ("changed", &diff.changed)];
    for (kind, pieces) in kinds {
        pieces.iter().try_for_each(|piece| writeln!(out, "{kind:8}{piece}"))?;
    }
    diff.terrain.iter().try_for_each(|run| writeln!(out, "terrain {run}"))?;
    diff.settings.iter().try_for_each(|field| writeln!(out, "setting {field}"))?;
    let counts = kinds.map(|(kind, pieces)| format!("{} {kind}", pieces.len())).join(", ");
    writeln!(out, "{counts}, {}", crate::phrases::counted(diff.terrain_cells(), "terrain cell"))
}

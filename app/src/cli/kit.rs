//! `gridwright kit`.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use gridwright_core::catalog::Def;
use gridwright_core::grid::MountKind;
use gridwright_core::kit::import::{KitImport, Sizing};
use gridwright_core::kit::source::value_text;
use gridwright_core::store::{KitFault, Project};
use serde::Serialize;

use super::Outcome;
use super::progress::warn;
use crate::phrases::counted;

/// Bring a folder of models in as a kit, or list a project's pieces
#[derive(clap::Args)]
pub struct Kit {
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    Add(Add),
    List(List),
}

/// Copy a folder of glTF, GLB or OBJ models into a project, and draft a definition for each new one
#[derive(clap::Args)]
struct Add {
    /// The project's folder
    project: PathBuf,
    /// The folder of models; its subfolders are searched too
    folder: PathBuf,
    /// The kit's folder in the project [default: the name of FOLDER]
    #[arg(long)]
    name: Option<String>,
    /// Scale the models by a factor, or by "fit" to make the kit's cell the project's. The project keeps its grid
    #[arg(long, value_name = "fit|FACTOR", value_parser = parse_scale)]
    scale: Option<Scale>,
    /// Print each guess, and write nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Clone, Copy)]
enum Scale {
    Fit,
    By(f32),
}

fn parse_scale(text: &str) -> Result<Scale, &'static str> {
    let factor = text.parse().ok().filter(|factor| (0.0001..=10_000.0).contains(factor)).map(Scale::By);
    factor.or((text == "fit").then_some(Scale::Fit)).ok_or("give \"fit\", or a number from 0.0001 to 10000")
}

/// List a project's pieces with their mounts, triangles and sizes
#[derive(clap::Args)]
struct List {
    /// The project's folder
    project: PathBuf,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listed<'a> {
    id: &'a str,
    name: &'a str,
    category: &'a str,
    family: &'a str,
    mount: MountKind,
    triangles: usize,
    /// In metres, around the piece's origin.
    bounds: [[f32; 3]; 2],
}

impl Kit {
    pub(super) fn run(self, out: &mut dyn Write) -> Result<Outcome> {
        match self.task {
            Task::Add(add) => add.run(out)?,
            Task::List(list) => list.run(out)?,
        }
        Ok(Outcome::Success)
    }
}

impl Add {
    fn run(self, out: &mut dyn Write) -> Result<()> {
        let project = Project::open(&self.project)?;
        let mut import = KitImport::survey(&project, &self.folder, self.name.as_deref())?;
        match self.scale {
            Some(Scale::Fit) => import.sizing = Sizing::Scale(import.scale_to_fit()),
            Some(Scale::By(factor)) => import.sizing = Sizing::Scale(factor),
            None => {}
        }
        let (drafter, mut counts) = (import.drafter(), BTreeMap::<_, usize>::new());
        for model in &import.candidates {
            *counts.entry(model.kind.category().to_lowercase()).or_default() += 1;
            model.faults.iter().for_each(|fault| warn(format_args!("{}: {fault}", model.path)));
            if self.dry_run {
                writeln!(
                    out,
                    "{:<36} {:<15} {}",
                    model.id,
                    model.kind.label(),
                    value_text(&model.draft(&drafter).mount)
                )?;
            }
        }
        if import.candidates.is_empty() {
            writeln!(out, "Nothing to add: {} already defines every model in the folder", import.name())?;
            return Ok(());
        }
        let counts: Vec<String> = counts.iter().map(|(category, count)| format!("{category} {count}")).collect();
        let pieces = counted(import.candidates.len(), "piece");
        if self.dry_run {
            writeln!(out, "Would add {pieces} to {}", import.name())?;
        } else {
            let imported = import.commit()?;
            for file in &imported.kept_files {
                warn(format_args!("{} differs from the folder's, and was kept", file.display()));
            }
            writeln!(out, "Added {pieces} to {}", imported.kit_file.display())?;
        }
        writeln!(out, "  {}", counts.join(", "))?;
        if import.already_defined() > 0 {
            writeln!(out, "Kept {}", counted(import.already_defined(), "earlier definition"))?;
        }
        let (cell, storey) = (drafter.grid.cell().x, drafter.grid.storey_height);
        match (import.sizing, import.kit_grid()) {
            (Sizing::AdoptGrid, _) => {
                writeln!(out, "The project takes the kit's grid: {cell} m cells, {storey} m storeys")?
            }
            (Sizing::Scale(scale), Some(kit)) => {
                let (kit_cell, kit_storey) = (kit.cell().x * scale, kit.storey_height * scale);
                if (kit_cell / cell - 1.0).abs().max((kit_storey / storey - 1.0).abs()) > 0.01 {
                    writeln!(
                        out,
                        "The kit has {kit_cell} m cells and {kit_storey} m storeys; the project has {cell} m and {storey} m"
                    )?;
                }
                if (scale / import.scale_to_fit() - 1.0).abs() > 0.01 {
                    let first = if self.dry_run { "" } else { "delete the kit's folder and " };
                    writeln!(out, "To scale it to the project's cells, {first}add it with --scale fit")?;
                }
            }
            (Sizing::Scale(_), None) => {}
        }
        Ok(())
    }
}

impl List {
    fn run(self, out: &mut dyn Write) -> Result<()> {
        let project = Project::open(&self.project)?;
        for fault in project.all_faults() {
            if fault.code == KitFault::UNREADABLE {
                return Err(fault.error.into());
            }
            warn(format_args!("{}", fault.error));
        }
        let pieces: Vec<Listed> = project.catalog().pieces().iter().map(|def| Listed::of(def)).collect();
        if self.json {
            let json = serde_json::to_string(&BTreeMap::from([("pieces", pieces)]))?;
            return Ok(writeln!(out, "{json}")?);
        }
        let width = pieces.iter().map(|piece| piece.id.chars().count()).fold(2, usize::max);
        writeln!(out, "{:<width$}  {:<6}  {:>9}  {:<21}  Category", "Id", "Mount", "Triangles", "Size (m)")?;
        for Listed { id, mount, triangles, bounds: [min, max], category, .. } in &pieces {
            let size = format!("{:.2} × {:.2} × {:.2}", max[0] - min[0], max[1] - min[1], max[2] - min[2]);
            writeln!(out, "{id:<width$}  {:<6}  {triangles:>9}  {size:<21}  {category}", value_text(mount))?;
        }
        Ok(writeln!(out, "{}", counted(pieces.len(), "piece"))?)
    }
}

impl<'a> Listed<'a> {
    fn of(def: &'a Def) -> Self {
        let model = &def.look().model;
        // Quarter turns leave errors in the seventh place.
        let rounded = |corner: glam::Vec3| corner.to_array().map(|length| (length * 1e5).round() / 1e5 + 0.0);
        Self {
            id: &def.id,
            name: &def.name,
            category: &def.spec.category,
            family: &def.family,
            mount: def.kind,
            triangles: model.triangles(),
            bounds: [model.bounds.min, model.bounds.max].map(rounded),
        }
    }
}

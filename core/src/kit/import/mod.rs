//! Bringing a folder of models into a project: survey it, let the designer correct the guesses, then commit.

mod candidate;
mod copy;
mod scan;
mod survey;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use ustr::{Ustr, ustr};

pub use self::candidate::Candidate;
use self::copy::{Copied, copy_into};
use super::draft::{Drafter, Module};
use super::source::{KitSource, edit_project};
use crate::catalog::Definition;
use crate::file::FileError;
use crate::grid::Grid;
use crate::progress::Stage;
use crate::store::Project;

const KIT_FILE: &str = "kit.ron";
const NEW_KIT: &str =
    "// Drafted from the models in this folder. Edit freely: adding the folder again only adds new models.\n[\n]\n";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sizing {
    /// The project takes the kit's cell size and storey height.
    AdoptGrid,
    /// The project keeps its grid, and each model is multiplied by this.
    Scale(f32),
}

#[derive(Clone)]
pub struct KitImport {
    pub candidates: Vec<Candidate>,
    pub sizing: Sizing,
    name: String,
    /// `None` if the kit has nothing like a tile or a wall.
    kit_grid: Option<Grid>,
    already_defined: usize,
    is_new_kit: bool,
    project: Project,
    kit_folder: PathBuf,
    /// The folder whose layout the copy keeps.
    root: PathBuf,
    licences: Vec<PathBuf>,
    module: Module,
}

#[derive(Clone, Debug)]
pub struct Imported {
    pub kit_file: PathBuf,
    pub added: Vec<Ustr>,
    /// Files that the kit had in another version, which stayed.
    pub kept_files: Vec<PathBuf>,
}

impl KitImport {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The grid that the kit was modelled on, if it shows one.
    pub fn kit_grid(&self) -> Option<Grid> {
        self.kit_grid
    }

    /// The project as it was when surveyed.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// How many of the folder's models have a definition, and are left alone.
    pub fn already_defined(&self) -> usize {
        self.already_defined
    }

    /// Whether the project has no pieces from this kit yet.
    pub fn is_new_kit(&self) -> bool {
        self.is_new_kit
    }

    /// The scale that makes the kit's cell the project's.
    pub fn scale_to_fit(&self) -> f32 {
        self.project.catalog().project.grid().cell().x / self.module.cell
    }

    /// What drafts the definitions, with the choices made so far.
    pub fn drafter(&self) -> Drafter {
        let catalog = self.project.catalog();
        let (grid, scale) = match self.sizing {
            Sizing::AdoptGrid => (self.kit_grid.unwrap_or(catalog.project.grid()), 1.0),
            Sizing::Scale(scale) => (catalog.project.grid(), scale),
        };
        let families = self.included().map(|model| ustr(model.kind.family()));
        let families = families.chain(catalog.pieces().iter().map(|def| def.family)).collect();
        Drafter { module: self.module, grid, scale, kit: self.name.clone(), families }
    }

    /// Copies the files, then writes the definitions, so a failure or a cancellation leaves no definition without
    /// its model.
    pub fn commit(&self) -> Result<Imported, FileError> {
        let (kit_file, drafter) = (self.kit_folder.join(KIT_FILE), self.drafter());
        let mut models: Vec<&Candidate> = self.included().collect();
        models.sort_by_key(|model| model.kind);
        let mut imported =
            Imported { kit_file, added: models.iter().map(|model| model.id).collect(), kept_files: Vec::new() };
        if models.is_empty() {
            return Ok(imported);
        }
        if self.kit_folder.is_symlink() || imported.kit_file.is_symlink() {
            return Err(FileError::new(&imported.kit_file, "it is behind a link; give the kit another name"));
        }
        let mut source = if imported.kit_file.exists() {
            KitSource::open(&imported.kit_file)?
        } else {
            KitSource::from_text(&imported.kit_file, NEW_KIT.into())?
        };
        let definitions = models.par_iter().map(|model| Definition::Piece(Box::new(model.draft(&drafter))));
        source.append(&definitions.collect::<Vec<_>>())?;

        let files: BTreeSet<&Path> =
            models.iter().flat_map(|model| &model.files).chain(&self.licences).map(PathBuf::as_path).collect();
        let stage = Stage::begin("Copying files", files.len());
        for (file, relative) in files.iter().filter_map(|file| Some((file, file.strip_prefix(&self.root).ok()?))) {
            stage.go_on().map_err(|cancelled| FileError::new(file, cancelled))?;
            stage.advance(1);
            if copy_into(&self.kit_folder, relative, file)? == Copied::Differs {
                imported.kept_files.push(self.kit_folder.join(relative));
            }
        }
        if self.sizing == Sizing::AdoptGrid {
            let Grid { cell_size, storey_height, height_step } = drafter.grid;
            edit_project(self.project.root(), |project| {
                (project.cell_size, project.storey_height, project.height_step) =
                    (cell_size, storey_height, height_step);
            })?;
        }
        source.save()?;
        Ok(imported)
    }

    fn included(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|model| model.included)
    }
}

//! One model of a folder that is being added: reading it, and drafting its definition.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ustr::{Ustr, ustr};

use super::scan::{self, Found};
use crate::catalog::{Definition, PieceSpec};
use crate::file::{has_suffix, without_dots};
use crate::kit::draft::{Drafter, Kind, Specimen};
use crate::model::{self, ImageCache};

/// How many folders above the chosen one a model's textures and buffers may lie.
const MAX_CLIMB: usize = 2;

/// A model that the project has no definition for.
#[derive(Clone)]
pub struct Candidate {
    pub id: Ustr,
    /// Where it goes, from the kit's folder.
    pub path: String,
    pub kind: Kind,
    pub included: bool,
    /// What could not be read, and what to do about it.
    pub faults: Vec<String>,
    pub(super) specimen: Specimen,
    /// The model, then the files that it needs.
    pub(super) files: Vec<PathBuf>,
}

impl Candidate {
    /// The model in the folder that was surveyed.
    pub fn source(&self) -> &Path {
        &self.files[0]
    }

    pub fn draft(&self, drafter: &Drafter) -> PieceSpec {
        let spec = drafter.draft(self.id, &self.path, &self.specimen, self.kind);
        if Definition::Piece(Box::new(spec.clone())).validate().is_ok() {
            return spec;
        }
        // A model kilometres from its origin must not stop the rest, so it is left as it was authored.
        drafter.draft(self.id, &self.path, &Specimen::new(&self.id, Default::default()), Kind::Prop)
    }

    /// Reads the best format that loads. If none does, the first stands in, with no triangles.
    pub(super) fn read(folder: &Path, found: &Found, images: &ImageCache) -> Self {
        let load = |file: &PathBuf| {
            let (path, mut sources) = (folder.join(file), Vec::new());
            (model::load(&path, images, &mut sources), path, sources)
        };
        let mut attempt = load(&found.files[0]);
        if attempt.0.is_err() {
            attempt = found.files[1..].iter().map(load).find(|other| other.0.is_ok()).unwrap_or(attempt);
        }
        let (loaded, path, sources) = attempt;
        let is_broken = loaded.is_err();
        let (model, faults) = match loaded {
            Ok(loaded) => (loaded.model, loaded.warnings),
            Err(error) => (model::Model::default(), vec![error.to_string()]),
        };
        let prefix = format!("{}: ", path.display());
        let mut faults: Vec<String> = faults.iter().map(|fault| fault.trim_start_matches(&prefix).into()).collect();
        // A broken model has not shown that the files it names are textures or buffers at all.
        let highest = folder.ancestors().take(if is_broken { 1 } else { MAX_CLIMB + 1 }).last().unwrap_or(folder);
        let mut files = vec![path];
        for needed in sources.iter().skip(1).map(|needed| without_dots(needed)).filter(|needed| needed.is_file()) {
            if needed.starts_with(highest) && !has_suffix(&needed, ".ron") {
                files.push(needed);
            } else {
                faults.push(format!("{} is not copied; put it beside the model and export again", needed.display()));
            }
        }
        let specimen = Specimen::new(&scan::stem(&files[0]), Arc::new(model));
        Self { id: ustr(&found.name), path: String::new(), kind: Kind::Prop, included: true, faults, specimen, files }
    }
}

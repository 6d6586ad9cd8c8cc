//! Reading a folder's models and comparing them with what the project has. Nothing is written.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use ustr::{Ustr, UstrSet, ustr};

use super::scan::{self, Found};
use super::{Candidate, KitImport, Sizing};
use crate::catalog::{Catalog, Def, Definition, ModelSpec};
use crate::file::{FileError, relative_path, without_dots};
use crate::kit::draft::{Kind, Module, Specimen, median, natural_grid};
use crate::model::ImageCache;
use crate::progress::Stage;
use crate::store::{KitFault, Project};

impl KitImport {
    /// Reads every model under `folder`, on all cores. The kit is named after the folder unless `name` is given.
    pub fn survey(project: &Project, folder: &Path, name: Option<&str>) -> Result<Self, FileError> {
        // The ids in a broken file are unknown, and might be taken a second time.
        if let Some(fault) = project.faults().iter().find(|fault| fault.code == KitFault::UNREADABLE) {
            return Err(fault.error.clone());
        }
        let source = crate::file::canonical(folder).map_err(|_| FileError::new(folder, "there is no such folder"))?;
        let (name, kit_folder) = destination(project, &source, name)?;
        let found = scan::models(&source);
        if found.is_empty() {
            return Err(FileError::new(folder, "it has no .glb, .gltf or .obj models; export the kit as one of those"));
        }
        let stage = Stage::begin("Measuring models", found.len());
        let images = ImageCache::default();
        let read = |found: &Found| {
            stage.go_on().map_err(|cancelled| FileError::new(&source, cancelled))?;
            stage.advance(1);
            Ok(Candidate::read(&source, found, &images))
        };
        let mut candidates = found.par_iter().map(read).collect::<Result<Vec<_>, FileError>>()?;

        // The copy starts high enough for the paths that models name to lead to the same files.
        let holds_all =
            |root: &&Path| candidates.iter().flat_map(|model| &model.files).all(|file| file.starts_with(root));
        let root = source.ancestors().find(holds_all).unwrap_or(&source).to_owned();
        let root = if source.starts_with(&kit_folder) { kit_folder.clone() } else { root };

        let (catalog, own) = (project.catalog(), pieces_under(project, &kit_folder));
        candidates.iter_mut().for_each(|model| model.path = relative_path(&root, model.source()));
        drop_known(&mut candidates, &own, &name, &kit_folder);
        free_ids(&mut candidates, catalog, &name);

        // The kit's earlier models vote too, so that a few new ones are measured by the whole kit's grid.
        let earlier: Vec<Specimen> = (own.par_iter().filter(|_| !candidates.is_empty()))
            .filter_map(|def| def.files().next().and_then(|file| Some((scan::stem(file.path()), file.model()?))))
            .map(|(name, model)| Specimen::new(&name, model))
            .collect();
        let measured = Module::of(&candidates.iter().map(|model| &model.specimen).chain(&earlier).collect::<Vec<_>>());
        let grid = catalog.project.grid();
        let module = measured.unwrap_or(Module::assumed(grid.cell().x, grid.storey_height));
        candidates.par_iter_mut().for_each(|model| model.kind = Kind::of(&model.specimen, &module));
        let roofs = candidates.iter().filter(|model| model.kind == Kind::Roof).map(|model| &model.specimen);

        let scales = own.iter().filter_map(|def| match &def.spec.model {
            Some(ModelSpec::File(file)) => Some(file.scale),
            _ => None,
        });
        let is_empty = catalog.pieces().is_empty();
        Ok(Self {
            kit_grid: measured.map(|module| natural_grid(&module, &roofs.collect::<Vec<_>>())),
            sizing: match median(scales) {
                Some(scale) => Sizing::Scale(scale),
                None if is_empty && measured.is_some() => Sizing::AdoptGrid,
                None => Sizing::Scale(1.0),
            },
            already_defined: found.len() - candidates.len(),
            is_new_kit: own.is_empty(),
            licences: scan::licences(&source),
            project: project.clone(),
            name,
            kit_folder,
            root,
            module,
            candidates,
        })
    }
}

/// The kit's name and its folder in the project. A folder that is already among the kits stays where it is.
fn destination(project: &Project, source: &Path, name: Option<&str>) -> Result<(String, PathBuf), FileError> {
    let refuse = |cause: &str| Err(FileError::new(source, cause));
    if !source.is_dir() {
        return refuse("it is a file; choose the folder that holds the models, and unpack an archive first");
    }
    let folders: Vec<PathBuf> =
        project.catalog().project.kits.iter().map(|folder| without_dots(&project.root().join(folder))).collect();
    let Some(first) = folders.first() else {
        return refuse("the project has no kits folder to put it in; add kits: [\"kits\"] to gridwright.ron");
    };
    if let Some((kits, inner)) =
        folders.iter().find_map(|kits| Some((kits, source.strip_prefix(kits).ok()?.iter().next()?)))
    {
        return Ok((inner.to_string_lossy().into(), kits.join(inner)));
    }
    if first.starts_with(source) {
        return refuse("it holds the project's own kits; choose the folder of one kit");
    }
    let name = name.map_or_else(|| scan::kit_name(source), |name| name.trim().into());
    if name.is_empty() || name.starts_with('.') || !name.chars().all(scan::is_allowed_in_name) {
        return refuse(
            "a kit's name is a folder's name: not empty, with no leading dot and none of / \\ : * ? \" < > |",
        );
    }
    Ok((name.clone(), first.join(name)))
}

/// Leaves the models that none of the kit's `own` pieces stands for. A piece whose file is not among them is known by
/// its id, since the model may have moved or come in a better format.
fn drop_known(candidates: &mut Vec<Candidate>, own: &[Arc<Def>], kit_name: &str, kit_folder: &Path) {
    let place_of = |model: &Candidate| without_dots(&kit_folder.join(&model.path));
    let files_of = |def: &Def| def.files().map(|file| without_dots(file.path())).collect::<Vec<_>>();
    let found: FxHashSet<PathBuf> = candidates.iter().map(place_of).collect();
    let used: FxHashSet<PathBuf> = own.iter().flat_map(|def| files_of(def)).collect();
    let unmatched = own.iter().filter(|def| !files_of(def).iter().any(|file| found.contains(file)));
    let unmatched: UstrSet = unmatched.flat_map(|def| def.spec.aliases.iter().copied().chain([def.id])).collect();
    let found_ids: UstrSet = candidates.iter().map(|model| model.id).collect();
    candidates.retain(|model| {
        let prefixed = prefixed(kit_name, model.id);
        let is_known = unmatched.contains(&model.id) || unmatched.contains(&prefixed) && !found_ids.contains(&prefixed);
        !is_known && !used.contains(&place_of(model))
    });
}

/// Gives another id to each model whose id the project has already.
fn free_ids(candidates: &mut [Candidate], catalog: &Catalog, kit_name: &str) {
    let mut taken: UstrSet = candidates.iter().map(|model| model.id).collect();
    for model in candidates.iter_mut().filter(|model| catalog.piece(model.id).is_some()) {
        let prefixed = prefixed(kit_name, model.id);
        let numbered = (2..).map(|number| ustr(&format!("{prefixed}_{number}")));
        let is_free = |id: &Ustr| catalog.piece(*id).is_none() && taken.insert(*id);
        model.id = std::iter::once(prefixed).chain(numbered).find(is_free).unwrap_or(prefixed);
    }
}

fn prefixed(kit_name: &str, id: Ustr) -> Ustr {
    ustr(&format!("{kit_name}_{id}"))
}

fn pieces_under(project: &Project, folder: &Path) -> Vec<Arc<Def>> {
    let files = project.kit_files().iter().filter(|file| without_dots(&file.path).starts_with(folder));
    let pieces = files.flat_map(|file| file.definitions.iter()).filter(|item| matches!(item, Definition::Piece(_)));
    pieces.filter_map(|piece| project.catalog().piece(piece.id()).cloned()).collect()
}

//! Kit files, and making a catalog of them.

use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{FileError, LEVEL_SUFFIX, PROJECT_FILE, has_suffix, parse_ron, read_text, ron_text};
use crate::catalog::{Catalog, Def, Definition, ModelFile, ProjectSpec};
use crate::model::ImageCache;

#[derive(Clone, Debug)]
pub struct KitFile {
    pub path: PathBuf,
    /// While the file is broken, those from when it last was not.
    pub definitions: Arc<[Definition]>,
    pub error: Option<FileError>,
    /// The text that `definitions` came from.
    text: Arc<str>,
}

/// Something wrong with a project's files.
#[derive(Clone, Debug, PartialEq)]
pub struct KitFault {
    pub code: &'static str,
    pub error: FileError,
}

impl KitFault {
    pub const UNREADABLE: &str = "unreadable_file";
    pub const DUPLICATE_ID: &str = "duplicate_id";
}

/// The files under a folder whose names pass `wanted`, in a fixed order. Hidden ones are editors' and git's own.
pub(super) fn files_under(folder: &Path, wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let entries =
        walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_visible);
    entries
        .flatten()
        .filter(|entry| entry.file_type().is_file() && wanted(entry.path()))
        .map(walkdir::DirEntry::into_path)
        .collect()
}

pub(super) fn read_kits(root: &Path, spec: &ProjectSpec, previous: &[KitFile]) -> Vec<KitFile> {
    let is_kit_file =
        |path: &Path| has_suffix(path, ".ron") && !has_suffix(path, LEVEL_SUFFIX) && !path.ends_with(PROJECT_FILE);
    let mut paths: Vec<PathBuf> =
        spec.kits.iter().flat_map(|folder| files_under(&root.join(folder), is_kit_file)).collect();
    let mut seen = rustc_hash::FxHashSet::default();
    paths.retain(|path| seen.insert(path.clone()));
    let previous: FxHashMap<&Path, &KitFile> = previous.iter().map(|file| (file.path.as_path(), file)).collect();
    paths.par_iter().map(|path| KitFile::read(path, previous.get(path.as_path()).copied())).collect()
}

impl KitFile {
    fn read(path: &Path, previous: Option<&Self>) -> Self {
        let empty = || Self { path: path.to_owned(), definitions: [].into(), error: None, text: "[]".into() };
        let last_good = Self { error: None, ..previous.cloned().unwrap_or_else(empty) };
        let read = read_text(path).and_then(|text| {
            if *text == *last_good.text {
                return Ok(last_good.clone());
            }
            let file =
                Self { definitions: parse_ron::<Vec<Definition>>(&text, path)?.into(), text: text.into(), ..empty() };
            file.definitions.iter().try_for_each(|definition| {
                definition.validate().map_err(|cause| file.fault_in(definition.id(), &cause))
            })?;
            Ok(file)
        });
        read.unwrap_or_else(|error| Self { error: Some(error), ..last_good })
    }

    /// A fault in one definition, pointing at where its id is written.
    pub fn fault_in(&self, id: ustr::Ustr, cause: &str) -> FileError {
        let error = FileError::new(&self.path, format!("in \"{id}\": {cause}"));
        let follows_id = |&offset: &usize| {
            self.text[..offset].trim_end().strip_suffix(':').is_some_and(|key| key.trim_end().ends_with("id"))
        };
        match self.text.match_indices(&ron_text(&id)).map(|(offset, _)| offset).filter(follows_id).last() {
            Some(offset) => error.at_offset(&self.text, offset),
            None => error,
        }
    }
}

/// Shares with `previous` every definition and model that has not changed.
pub(super) fn build_catalog(
    spec: &ProjectSpec,
    files: &[KitFile],
    previous: Option<&Catalog>,
    images: &Arc<ImageCache>,
) -> (Catalog, Vec<KitFault>) {
    let old_files = previous.into_iter().flat_map(Catalog::pieces).flat_map(|def| def.files());
    let mut models: FxHashMap<PathBuf, Arc<ModelFile>> = FxHashMap::default();
    for file in old_files {
        models.entry(file.path().to_owned()).or_insert_with(|| file.refreshed());
    }
    let (mut pieces, mut terrains, mut faults, mut owners) = (Vec::new(), Vec::new(), Vec::new(), FxHashMap::default());
    for file in files {
        faults.extend(file.error.clone().map(|error| KitFault { code: KitFault::UNREADABLE, error }));
        let folder = file.path.parent().unwrap_or(Path::new(""));
        let mut open = |path: &str| {
            let entry = models.entry(folder.join(path.replace('\\', "/")));
            Some(entry.or_insert_with_key(|path| Arc::new(ModelFile::new(path.clone(), images.clone()))).clone())
        };
        for definition in file.definitions.iter() {
            match owners.entry((std::mem::discriminant(definition), definition.id())) {
                Entry::Vacant(vacant) => drop(vacant.insert(&file.path)),
                Entry::Occupied(owner) => {
                    let cause = format!("this id is already defined in {}; rename one of them", owner.get().display());
                    faults
                        .push(KitFault { code: KitFault::DUPLICATE_ID, error: file.fault_in(definition.id(), &cause) });
                    continue;
                }
            }
            match definition {
                Definition::Terrain(terrain) => terrains.push(Arc::new((**terrain).clone())),
                Definition::Piece(piece) => {
                    let def = Def::new((**piece).clone(), spec, &mut open);
                    let is_same = |old: &&Arc<Def>| {
                        old.spec == def.spec && old.files().map(Arc::as_ptr).eq(def.files().map(Arc::as_ptr))
                    };
                    let old = previous
                        .filter(|old| old.project == *spec)
                        .and_then(|old| old.piece(def.id))
                        .filter(is_same)
                        .cloned();
                    pieces.push(old.unwrap_or_else(|| Arc::new(def)));
                }
            }
        }
    }
    (Catalog::new(spec.clone(), pieces, terrains), faults)
}

//! Kit files, and making a catalog of them.

use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{LEVEL_SUFFIX, MOD_SUFFIX, PROJECT_FILE};
use crate::catalog::{Asset, AssetFile, Catalog, Def, Definition, ProjectSpec, TileSet};
use crate::file::{FileError, has_suffix, parse_ron, read_text, ron_text};
use crate::maps::MapFormat;
use crate::model::ImageCache;

/// One file of definitions, as it was when last read.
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
    /// The code of a file that cannot be read or parsed.
    pub const UNREADABLE: &str = "unreadable_file";
    const DUPLICATE_ID: &str = "duplicate_id";
    pub const IN_MAP: &str = "in_map";
}

/// The files under a folder whose names pass `wanted`, in a fixed order. Hidden ones are editors' and git's own.
pub(crate) fn files_under(folder: &Path, wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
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
    let is_kit_file = |path: &Path| {
        has_suffix(path, ".ron")
            && !has_suffix(path, LEVEL_SUFFIX)
            && !has_suffix(path, MOD_SUFFIX)
            && !path.ends_with(PROJECT_FILE)
    };
    let mut paths: Vec<PathBuf> =
        spec.kits.iter().flat_map(|folder| files_under(&root.join(folder), is_kit_file)).collect();
    let mut seen = rustc_hash::FxHashSet::default();
    paths.retain(|path| seen.insert(path.clone()));
    let previous: FxHashMap<&Path, &KitFile> = previous.iter().map(|file| (file.path.as_path(), file)).collect();
    paths.par_iter().map(|path| KitFile::read(path, previous.get(path.as_path()).copied())).collect()
}

impl KitFile {
    /// The definitions that were worked out from a map.
    pub(super) fn generated(map: &Path, definitions: Vec<Definition>) -> Self {
        Self { path: map.to_owned(), definitions: definitions.into(), error: None, text: "".into() }
    }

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

/// Shares with `previous` every definition and model that has not changed. The files of `overriding_kits` come first,
/// and override those after them.
pub(super) fn build_catalog(
    spec: &ProjectSpec,
    files: &[KitFile],
    overriding_kits: &[PathBuf],
    previous: Option<&Catalog>,
    images: &Arc<ImageCache>,
) -> (Catalog, Vec<KitFault>) {
    let old_sets = || previous.into_iter().flat_map(Catalog::tile_sets);
    let old_models = previous.into_iter().flat_map(Catalog::pieces).flat_map(|def| def.files());
    let mut models = OpenFiles::refreshed(old_models.chain(old_sets().flat_map(|set| set.model_files())), images);
    let old_textures = previous.into_iter().flat_map(|old| old.terrains().iter().filter_map(|it| old.texture(it.id)));
    let mut pictures = OpenFiles::refreshed(old_textures.chain(old_sets().flat_map(|set| set.image_files())), images);
    let (mut tile_sets, mut textures) = (Vec::new(), ustr::UstrMap::default());
    let (mut pieces, mut terrains, mut faults, mut owners) = (Vec::new(), Vec::new(), Vec::new(), FxHashMap::default());
    let mut blueprints = Vec::new();
    let mod_of = |file: &Path| overriding_kits.iter().position(|folder| file.starts_with(folder));
    for file in files {
        faults.extend(file.error.clone().map(|error| KitFault { code: KitFault::UNREADABLE, error }));
        let folder = file.path.parent().unwrap_or(Path::new(""));
        let mut open = |path: &str| Some(models.open(folder, path));
        for definition in file.definitions.iter() {
            match owners.entry((std::mem::discriminant(definition), definition.id())) {
                Entry::Vacant(vacant) => drop(vacant.insert(&file.path)),
                Entry::Occupied(owner) if mod_of(owner.get()) != mod_of(&file.path) => continue,
                Entry::Occupied(owner) => {
                    let cause = format!("this id is already defined in {}; rename one of them", owner.get().display());
                    faults
                        .push(KitFault { code: KitFault::DUPLICATE_ID, error: file.fault_in(definition.id(), &cause) });
                    continue;
                }
            }
            match definition {
                Definition::Terrain(terrain) => {
                    textures.extend(terrain.texture.as_ref().map(|path| (terrain.id, pictures.open(folder, path))));
                    terrains.push(Arc::new((**terrain).clone()));
                }
                Definition::Blueprint(blueprint) => blueprints.push(Arc::new((**blueprint).clone())),
                Definition::TileSet(set) => {
                    let set = TileSet::new((**set).clone(), spec, &mut open, |path| Some(pictures.open(folder, path)));
                    let is_same = |old: &&Arc<TileSet>| {
                        old.spec == set.spec
                            && old.model_files().map(Arc::as_ptr).eq(set.model_files().map(Arc::as_ptr))
                            && old.image_files().map(Arc::as_ptr).eq(set.image_files().map(Arc::as_ptr))
                    };
                    let old = previous.filter(|old| old.project == *spec).and_then(|old| old.tile_set(set.spec.id));
                    tile_sets.push(old.filter(is_same).cloned().unwrap_or_else(|| Arc::new(set)));
                }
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
    // A saved map defines only the objects that it still has, but undo can bring the others back.
    if files.iter().any(|file| MapFormat::of(&file.path).is_some()) {
        let ids: ustr::UstrSet = pieces.iter().map(|def| def.id).collect();
        let old = previous.into_iter().flat_map(Catalog::pieces);
        pieces.extend(old.filter(|def| def.flat().is_some() && !ids.contains(&def.id)).cloned());
    }
    (Catalog::new(spec.clone(), pieces, terrains).with_art(tile_sets, textures).with_blueprints(blueprints), faults)
}

/// Each file once, however many definitions name it.
struct OpenFiles<'a, T> {
    files: FxHashMap<PathBuf, Arc<AssetFile<T>>>,
    images: &'a Arc<ImageCache>,
}

impl<'a, T: Asset + 'a> OpenFiles<'a, T> {
    fn refreshed(old: impl Iterator<Item = &'a Arc<AssetFile<T>>>, images: &'a Arc<ImageCache>) -> Self {
        let mut files = FxHashMap::default();
        for file in old {
            files.entry(file.path().to_owned()).or_insert_with(|| file.refreshed());
        }
        Self { files, images }
    }

    fn open(&mut self, folder: &Path, path: &str) -> Arc<AssetFile<T>> {
        let entry = self.files.entry(folder.join(path.replace('\\', "/")));
        entry.or_insert_with_key(|path| Arc::new(AssetFile::new(path.clone(), self.images.clone()))).clone()
    }
}

//! Making a project of another editor's map.
//!
//! The map and the files that it needs are copied into the project's kits as they lie, so that its paths still hold.
//! The copy is what the level is later written back onto.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::catalog::{Definition, ProjectSpec};
use crate::file::{
    FileError, has_suffix, make_folder, relative_path, resolved, ron_text, without_dots, write_atomically,
};
use crate::kit::source::{definition_text, value_text};
use crate::level::Level;
use crate::progress;
use crate::store::{LEVEL_SUFFIX, MAP_KITS, PROJECT_FILE, Project, files_under, level_name, loadable_text, save_text};

/// A map can name any file on the machine, and a project is often shared, so only these kinds are copied.
const COPIED: &str = ".bin .bmp .gif .glb .gltf .godot .jpeg .jpg .json .material .mesh .mtl .obj .png .res .tga \
                      .tj .tres .tscn .tsj .tsx .tx .webp .xml";
/// Leaving out defaults takes time that grows with the square of a definition's length.
const LONGEST_TIDIED: usize = 8192;

/// What [`import`] made.
pub struct Imported {
    pub level: PathBuf,
    pub files_copied: usize,
    /// Files that the map names, or that are in its own kits, and that were not copied.
    pub skipped: Vec<PathBuf>,
}

/// Makes a project in `folder` of a map that was opened with [`Project::open`], and of its level, edited or not.
pub fn import(opened: &Project, level: &Level, folder: &Path) -> Result<Imported, FileError> {
    let not_a_map = || FileError::new(opened.root(), "it is a project already; import takes a map of Tiled or Godot");
    let map = opened.map().ok_or_else(not_a_map)?;
    let (name, map_folder) = (visible_name(map), map.with_file_name(""));
    let (copied, mut skipped): (BTreeSet<_>, BTreeSet<_>) =
        opened.map_files().map(without_dots).filter(|file| file.is_file()).partition(|file| is_map_material(file));
    let top = map_folder.ancestors().find(|top| copied.iter().all(|file| file.starts_with(top))).unwrap_or(&map_folder);
    let kit_folder = Path::new("kits").join(&name);
    let inside = |file: &Path| Some(kit_folder.join(file.strip_prefix(top).ok()?));
    let source = inside(map).ok_or_else(not_a_map)?;

    let level_path = folder.join("levels").join(format!("{name}{LEVEL_SUFFIX}"));
    let taken = [folder.join(PROJECT_FILE), level_path.clone(), folder.join(&kit_folder)];
    if let Some(taken) = taken.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(FileError::new(taken, "it is there already; choose another folder"));
    }

    let mut copies: Vec<_> = copied.iter().map(PathBuf::as_path).chain([map]).map(|it| (it, inside(it))).collect();
    // As deep as they were, so that their paths hold, but not hidden.
    let (own_kits, new_own_kits) = (map_folder.join(MAP_KITS), source.with_file_name("own").join("kits"));
    let moved = |file: &Path| Some(new_own_kits.join(file.strip_prefix(&own_kits).ok()?));
    let (own_files, strays): (Vec<_>, Vec<_>) = (files_under(&own_kits, |_| true).into_iter())
        .partition(|file| is_map_material(file) || has_suffix(&resolved(file), ".ron"));
    skipped.extend(strays);
    copies.extend(own_files.iter().map(|file| (file.as_path(), moved(file))));
    let mut level = level.clone();
    level.set_source(Some(relative_path(folder, &folder.join(&source))));
    let level_text = loadable_text(&level_path, &level)?;
    progress::begin_writing().map_err(|cancelled| FileError::new(folder, cancelled))?;
    for (from, to) in copies.iter().filter_map(|(from, to)| Some((from, folder.join(to.as_ref()?)))) {
        make_folder(&to.with_file_name(""))?;
        let bytes = std::fs::read(from).map_err(|error| FileError::new(from, format!("it cannot be read: {error}")))?;
        write_atomically(&to, &bytes)?;
    }

    let kit_file = folder.join(source.with_file_name("definitions.ron"));
    write_atomically(&kit_file, kit_text(opened.map_definitions()).as_bytes())?;
    make_folder(&folder.join("levels"))?;
    save_text(&level_path, &level_text)?;
    // Last, so that an import that fails leaves no project that looks whole.
    let spec = ProjectSpec { kits: ProjectSpec::default().kits, ..level.catalog().project.clone() };
    let text = value_text(&spec);
    let fields = text.trim_start_matches("Project");
    write_atomically(&folder.join(PROJECT_FILE), format!("Project{fields}\n").as_bytes())?;
    Ok(Imported { level: level_path, files_copied: copies.len(), skipped: skipped.into_iter().collect() })
}

/// A link counts as what it leads to.
fn is_map_material(file: &Path) -> bool {
    let target = resolved(file);
    COPIED.split(' ').any(|suffix| has_suffix(&target, suffix))
}

/// A folder whose name starts with a dot is not read as a kit, and `..` is not in `kits` at all.
fn visible_name(map: &Path) -> String {
    Some(level_name(map).trim_start_matches('.')).filter(|name| !name.is_empty()).unwrap_or("map").to_owned()
}

fn kit_text<'a>(definitions: impl Iterator<Item = &'a Definition>) -> String {
    let line = |definition: &Definition| match ron_text(definition) {
        long if long.len() > LONGEST_TIDIED => format!("    {long},\n"),
        _ => format!("    {},\n", definition_text(definition)),
    };
    format!("[\n{}]\n", definitions.map(line).collect::<String>())
}

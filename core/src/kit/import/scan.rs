//! Finding the models in a downloaded folder, and naming them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::model::is_model_file;

/// Better first.
const FORMATS: [&str; 3] = ["glb", "gltf", "obj"];
/// Folder names that say how a kit is packed, not what it is.
const PACKAGING: &str = "model models mesh meshes asset assets format glb gltf obj export exports source 3d";

/// One model, in each format that it comes in.
pub struct Found {
    /// Distinct within the folder.
    pub name: String,
    /// From the folder, best first.
    pub files: Vec<PathBuf>,
}

pub fn models(folder: &Path) -> Vec<Found> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "__MACOSX")
    };
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted).flatten();
    let mut by_stem = BTreeMap::<String, [Vec<PathBuf>; 3]>::new();
    for entry in entries.filter(|entry| is_model_file(entry.path()) && entry.path().is_file()) {
        let path = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        let format = FORMATS.iter().position(|name| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(name)));
        by_stem.entry(stem(path)).or_default()[format.unwrap_or(0)].push(path.to_owned());
    }
    let mut found: Vec<Found> = Vec::new();
    for (stem, formats) in &by_stem {
        // Files of one name in one format are different models, and the second in each format is the same one.
        for index in 0..formats.iter().map(Vec::len).max().unwrap_or(0) {
            let numbered = (2..).map(|number| format!("{stem}_{number}")).filter(|name| !by_stem.contains_key(name));
            let name = std::iter::once(stem.clone()).chain(numbered).nth(index).unwrap_or_default();
            found.push(Found { name, files: formats.iter().filter_map(|files| files.get(index).cloned()).collect() });
        }
    }
    found
}

/// The file's name up to its first dot.
pub fn stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Some(name.split('.').next().unwrap_or_default().trim()).filter(|stem| !stem.is_empty()).unwrap_or("model").into()
}

/// The folder's name or, for "Castle/Models/GLB format", the first above it that names the kit.
pub fn kit_name(folder: &Path) -> String {
    let names = || folder.ancestors().filter_map(Path::file_name).map(|name| name.to_string_lossy());
    let is_packaging = |name: &str| {
        let mut words = name.split(|letter: char| !letter.is_alphanumeric());
        words.all(|word| PACKAGING.split(' ').any(|known| word.eq_ignore_ascii_case(known)))
    };
    let name = names().take(3).find(|name| !is_packaging(name)).or(names().next()).unwrap_or_default();
    let name = name.replace(|letter| !is_allowed_in_name(letter), "_");
    Some(name.trim_matches(['.', ' '])).filter(|name| !name.is_empty()).unwrap_or("kit").into()
}

/// Whether every system takes it in a folder's name.
pub fn is_allowed_in_name(letter: char) -> bool {
    !letter.is_control() && !"/\\:*?\"<>|".contains(letter)
}

pub fn licences(folder: &Path) -> Vec<PathBuf> {
    let is_licence = |path: &PathBuf| {
        let is_text = path.extension().is_none_or(|end| end.eq_ignore_ascii_case("txt") || end == "md");
        is_text && path.is_file() && ["license", "licence", "copying"].contains(&&*stem(path).to_lowercase())
    };
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_licence).collect()
}

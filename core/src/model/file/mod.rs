//! Reads model files. Every count and index in a file is checked before it is used.

mod gltf;
pub(crate) mod godot;
mod obj;
mod part;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::load::{has_extension, is_model_file, read_file};
use super::{Fault, Image, ImageCache, Loaded};

pub(super) fn read_model(path: &Path, images: &ImageCache, sources: &mut Vec<PathBuf>) -> Result<Loaded, Fault> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut import = Import { folder, images, sources, warnings: Vec::new() };
    let model = match godot::split_item_path(path) {
        Some((library, item)) => godot::read_item(&library, item, &mut import),
        None if !is_model_file(path) => Err(Fault::UnknownFormat),
        None if has_extension(path, "obj") => obj::read(&read_file(path)?, &mut import),
        None => gltf::read(&read_file(path)?, &mut import),
    }?;
    if model.parts.is_empty() {
        import.warn("it has no triangles, so nothing is drawn; export it with its meshes".into());
    } else if !model.bounds.size().is_finite() {
        return Err(damaged("its vertices are too far apart to measure"));
    }
    let warnings = import.warnings.iter().map(|warning| format!("{}: {warning}", path.display())).collect();
    Ok(Loaded { model, warnings })
}

/// What the reading of one model needs, and gathers, besides the model.
struct Import<'a> {
    folder: &'a Path,
    images: &'a ImageCache,
    sources: &'a mut Vec<PathBuf>,
    warnings: Vec<String>,
}

impl Import<'_> {
    fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn warn_of_points_and_lines(&mut self) {
        self.warn("points and lines are skipped; convert them to faces to see them".into());
    }

    /// Reads a file that the model names, relative to the model's folder.
    fn read(&mut self, name: &Path) -> Result<Vec<u8>, Fault> {
        let path = self.folder.join(name);
        self.note_source(&path);
        read_file(&path)
    }

    fn note_source(&mut self, path: &Path) {
        if !self.sources.iter().any(|source| source == path) {
            self.sources.push(path.to_owned());
        }
    }

    /// Reads a file that the model can do without: if it is missing, that is only a warning.
    fn read_optional(&mut self, kind: &str, name: &Path) -> Result<Option<Vec<u8>>, Fault> {
        match self.read(name) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(Fault::Missing) => {
                self.warn(format!("the {kind} {} is missing; restore it or correct its path", name.display()));
                Ok(None)
            }
            Err(fault) => Err(in_dependency(name, fault)),
        }
    }

    fn texture_image(&mut self, name: &Path) -> Result<Option<Arc<Image>>, Fault> {
        let Some(encoded) = self.read_optional("texture", name)? else { return Ok(None) };
        self.images.decode(&encoded).map(Some).map_err(|fault| in_dependency(name, fault))
    }
}

fn damaged(cause: impl ToString) -> Fault {
    Fault::Damaged(cause.to_string())
}

fn in_dependency(name: &Path, fault: Fault) -> Fault {
    Fault::InDependency { name: name.display().to_string(), fault: Box::new(fault) }
}

/// Exporters on Windows write backslashes.
fn portable_path(name: &str) -> PathBuf {
    name.replace('\\', "/").into()
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

//! The items of a MeshLibrary.
//!
//! A model's path names one as `library.tres#3`, or as `scene.tscn#MeshLibrary_a1b2c#3` if the library is embedded.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{Located, Target, Value, array_mesh, primitive};
use crate::model::file::{Import, damaged, in_dependency, obj};
use crate::model::load::has_extension;
use crate::model::{Fault, Model};

pub(crate) struct Item {
    pub number: u16,
    pub name: String,
    /// The reference to its mesh, as written.
    pub mesh: Option<String>,
}

/// By number. A cell has 16 bits for it, so no higher one can be placed.
pub(crate) fn items_of(library: &Located) -> Result<Vec<Item>, Fault> {
    if library.class() != "MeshLibrary" {
        return Err(Fault::Godot("it is not a MeshLibrary".into()));
    }
    let section = library.section();
    let number = |name: &str| name.strip_prefix("item/")?.split_once('/')?.0.parse().ok();
    let numbers: BTreeSet<u16> = section.property_names().filter_map(number).collect();
    let item = |number| {
        let property = |name| section.get(&format!("item/{number}/{name}"));
        let name = property("name").and_then(Value::string).unwrap_or_default();
        Item { number, name, mesh: property("mesh").map(|mesh| mesh.0.to_owned()) }
    };
    Ok(numbers.into_iter().map(item).collect())
}

/// The file, and what follows its `#`.
pub(in crate::model::file) fn split_item_path(path: &Path) -> Option<(PathBuf, &str)> {
    let name = path.file_name()?.to_str()?;
    let lower_case = name.to_ascii_lowercase();
    let end = [".tres#", ".tscn#"].iter().find_map(|mark| Some(lower_case.find(mark)? + mark.len()))?;
    Some((path.with_file_name(&name[..end - 1]), &name[end..]))
}

pub(in crate::model::file) fn read_item(file: &Path, item: &str, import: &mut Import) -> Result<Model, Fault> {
    import.note_source(file);
    let file = import.images.resources.open(file)?;
    let (library, number) = match item.rsplit_once('#') {
        Some((id, number)) => (file.embedded(id.to_owned())?, number),
        None => (file.main()?, item),
    };
    let property = |name| library.section().get(&format!("item/{number}/{name}"));
    let mesh = property("mesh").ok_or_else(|| Fault::Godot(format!("the library has no mesh for item {number}")))?;
    let model = match file.follow(mesh)? {
        Target::Embedded(mesh) => read_mesh(&mesh, import)?,
        Target::File(path) => read_mesh_file(&path, import)
            .map_err(|fault| in_dependency(Path::new(path.file_name().unwrap_or_default()), fault))?,
    };
    let Some(transform) = property("mesh_transform") else { return Ok(model) };
    Ok(model.transformed(&transform.transform().ok_or_else(|| damaged("a mesh_transform is not 12 numbers"))?))
}

fn read_mesh_file(path: &Path, import: &mut Import) -> Result<Model, Fault> {
    if !has_extension(path, "obj") {
        return read_mesh(&import.resource(Target::File(path.to_owned()))?, import);
    }
    let (bytes, folder) = (import.read(path)?, path.parent().unwrap_or(path));
    let mut beside = Import { folder, images: import.images, sources: import.sources, warnings: Vec::new() };
    let model = obj::read(&bytes, &mut beside);
    beside.warnings.into_iter().for_each(|warning| import.warn(warning));
    model
}

fn read_mesh(mesh: &Located, import: &mut Import) -> Result<Model, Fault> {
    let parts = match mesh.class().as_str() {
        "ArrayMesh" => array_mesh::read(mesh, import)?,
        _ => vec![primitive::read(mesh, import)?],
    };
    Ok(Model::new(parts, Vec::new()))
}

impl Import<'_> {
    pub(super) fn resource(&mut self, target: Target) -> Result<Located, Fault> {
        match target {
            Target::Embedded(resource) => Ok(resource),
            Target::File(path) => {
                self.note_source(&path);
                self.images.resources.open(&path)?.main()
            }
        }
    }
}

//! MTL material libraries.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::linear_with_alpha;
use crate::model::file::{Import, damaged, in_dependency, portable_path, without_bom};
use crate::model::{Alpha, Color, Fault, Filter, Material, Texture, Wrap};

/// The materials of every library that one OBJ file names.
#[derive(Default)]
pub(super) struct Library {
    /// Each with the folder that its textures are relative to.
    definitions: Vec<(tobj::Material, PathBuf)>,
    used: FxHashMap<usize, Material>,
}

impl Library {
    /// `names` is what follows `mtllib`. A name may hold spaces, so it runs up to its extension.
    pub fn read(&mut self, mut names: &str, import: &mut Import) -> Result<(), Fault> {
        while !names.is_empty() {
            let end = names.to_ascii_lowercase().find(".mtl ").map_or(names.len(), |start| start + ".mtl".len());
            self.read_file(&portable_path(&names[..end]), import)?;
            names = names[end..].trim_start();
        }
        Ok(())
    }

    fn read_file(&mut self, name: &Path, import: &mut Import) -> Result<(), Fault> {
        let Some(bytes) = import.read_optional("material library", name)? else { return Ok(()) };
        let text = String::from_utf8_lossy(without_bom(&bytes));
        let (materials, _) =
            tobj::load_mtl_buf(&mut text.as_bytes()).map_err(|error| in_dependency(name, damaged(error)))?;
        let folder = name.parent().unwrap_or(Path::new(""));
        self.definitions.extend(materials.into_iter().map(|material| (material, folder.to_owned())));
        Ok(())
    }

    /// The materials and their indices by name, as `tobj` wants them.
    pub fn names<Indices: FromIterator<(String, usize)>>(&self) -> (Vec<tobj::Material>, Indices) {
        let materials = || self.definitions.iter().map(|(material, _)| material);
        (materials().cloned().collect(), materials().map(|material| material.name.clone()).zip(0..).collect())
    }

    pub fn material(&mut self, index: Option<usize>, import: &mut Import) -> Result<Material, Fault> {
        let Some(index) = index else {
            return Ok(Material { color: Color::default().to_linear(), ..Material::default() });
        };
        if !self.used.contains_key(&index) {
            let (definition, folder) = &self.definitions[index];
            self.used.insert(index, convert(definition, folder, import)?);
        }
        Ok(self.used[&index].clone())
    }
}

fn convert(source: &tobj::Material, folder: &Path, import: &mut Import) -> Result<Material, Fault> {
    let transparency = source.unknown_param.get("Tr").and_then(|text| text.parse::<f32>().ok());
    let opacity = source.dissolve.or(transparency.map(|transparency| 1.0 - transparency)).unwrap_or(1.0);
    let mut texture = None;
    if let Some(statement) = &source.diffuse_texture {
        let wrap = if statement.contains("-clamp on") { Wrap::Clamp } else { Wrap::Repeat };
        let image = import.texture_image(&folder.join(portable_path(without_options(statement))))?;
        texture = image.map(|image| Texture { image, filter: Filter::Linear, wrap: [wrap; 2] });
    }
    let alpha = match source.dissolve_texture {
        _ if opacity < 1.0 => Alpha::Blend,
        Some(_) => Alpha::Mask(0.5),
        None => Alpha::Opaque,
    };
    let color = linear_with_alpha(source.diffuse.unwrap_or([1.0; 3]), opacity.clamp(0.0, 1.0));
    Ok(Material { color, texture, alpha, ..Material::default() })
}

/// The file name in a statement such as `-s 1 1 1 -clamp on old wood.png`.
fn without_options(mut statement: &str) -> &str {
    let mut after_option = false;
    while let Some((word, rest)) = statement.split_once(char::is_whitespace) {
        let is_argument = after_option && (word.parse::<f32>().is_ok() || matches!(word, "on" | "off"));
        if !is_argument && !word.starts_with('-') {
            break;
        }
        after_option = true;
        statement = rest.trim_start();
    }
    statement
}

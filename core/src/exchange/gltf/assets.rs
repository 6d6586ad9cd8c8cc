//! The meshes, materials and images of a glTF file, each held once, and the binary container around them.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::exchange::bundle::MARK;
use crate::exchange::picture::png_of;
use crate::exchange::scenery::{fingerprint, is_tinted, texture_of};
use crate::model::{Aabb, Alpha, Filter, Model, Part, Texture, Wrap};

pub(super) const INSTANCING: &str = "EXT_mesh_gpu_instancing";
pub(super) const TOO_LARGE: &str = "it would pass the 4 GiB that a .glb can hold; export nodes or instances instead of \
                                    merged meshes, or split the level";
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

#[derive(Default)]
pub(super) struct Assets {
    binary: Vec<u8>,
    lists: BTreeMap<&'static str, Vec<String>>,
    shared: FxHashMap<(&'static str, String), usize>,
    meshes: FxHashMap<u64, usize>,
    images: FxHashMap<u64, usize>,
    pub extensions: BTreeSet<&'static str>,
}

impl Assets {
    /// Adds JSON to one of the top-level lists, and returns its position there.
    pub fn push(&mut self, list: &'static str, item: impl ToString) -> usize {
        let items = self.lists.entry(list).or_default();
        items.push(item.to_string());
        items.len() - 1
    }

    fn push_once(&mut self, list: &'static str, item: Value) -> usize {
        let key = (list, item.to_string());
        let index = self.shared.get(&key).copied().unwrap_or_else(|| self.push(list, &key.1));
        *self.shared.entry(key).or_insert(index)
    }

    fn view(&mut self, bytes: impl IntoIterator<Item = u8>, target: Option<u32>) -> usize {
        let start = self.binary.len();
        self.binary.extend(bytes);
        let mut view = json!({"buffer": 0, "byteOffset": start, "byteLength": self.binary.len() - start});
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn floats<const N: usize>(&mut self, values: &[[f32; N]], target: Option<u32>) -> Value {
        let view = self.view(values.as_flattened().iter().flat_map(|number| number.to_le_bytes()), target);
        json!({"bufferView": view, "componentType": 5126, "count": values.len(), "type": format!("VEC{N}")})
    }

    /// An accessor for something other than vertices.
    pub fn series<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        let accessor = self.floats(values, None);
        self.push("accessors", accessor)
    }

    /// The model must have a triangle.
    pub fn mesh(&mut self, name: &str, model: &Model) -> Result<usize, String> {
        let key = fingerprint(model);
        if let Some(&mesh) = self.meshes.get(&key) {
            return Ok(mesh);
        }
        let primitives: Result<Vec<_>, _> = model.parts.iter().map(|part| self.primitive(part)).collect();
        let mesh = self.push("meshes", json!({"name": name, "primitives": primitives?}));
        self.meshes.insert(key, mesh);
        Ok(mesh)
    }

    fn primitive(&mut self, part: &Part) -> Result<Value, String> {
        let bounds = Aabb::from_points(part.positions.iter().map(|&position| position.into()));
        let mut positions = self.floats(&part.positions, Some(VERTICES));
        (positions["min"], positions["max"]) = (json!(bounds.min), json!(bounds.max));
        let normals: Vec<_> = part.normals.iter().map(|&it| Vec3::from(it).normalize_or(Vec3::Y).to_array()).collect();
        let mut attributes = vec![("POSITION", positions), ("NORMAL", self.floats(&normals, Some(VERTICES)))];
        if texture_of(part).is_some() {
            attributes.push(("TEXCOORD_0", self.floats(&part.uvs, Some(VERTICES))));
        }
        if is_tinted(part) {
            let colors: Vec<_> = part.colors.iter().copied().map(in_range).collect();
            attributes.push(("COLOR_0", self.floats(&colors, Some(VERTICES))));
        }
        let attributes: BTreeMap<_, _> =
            attributes.into_iter().map(|(name, accessor)| (name, self.push("accessors", accessor))).collect();
        let (width, kind) = if part.positions.len() <= u16::MAX.into() { (2, 5123) } else { (4, 5125) };
        let view =
            self.view(part.indices.iter().flat_map(|it| it.to_le_bytes().into_iter().take(width)), Some(INDICES));
        let indices = json!({"bufferView": view, "componentType": kind, "count": part.indices.len(), "type": "SCALAR"});
        Ok(
            json!({"attributes": attributes, "indices": self.push("accessors", indices), "material": self.material(part)?}),
        )
    }

    fn material(&mut self, part: &Part) -> Result<usize, String> {
        let mut surface = json!({"baseColorFactor": in_range(part.material.color), "metallicFactor": 0});
        if let Some(texture) = texture_of(part) {
            surface["baseColorTexture"] = json!({"index": self.texture(texture)?});
        }
        let mut material = json!({"pbrMetallicRoughness": surface, "doubleSided": part.material.double_sided});
        match part.material.alpha {
            Alpha::Opaque => {}
            Alpha::Mask(cutoff) => {
                (material["alphaMode"], material["alphaCutoff"]) = ("MASK".into(), cutoff.max(0.0).into())
            }
            Alpha::Blend => material["alphaMode"] = "BLEND".into(),
        }
        if part.material.unlit {
            self.extensions.insert("KHR_materials_unlit");
            material["extensions"] = json!({"KHR_materials_unlit": {}});
        }
        Ok(self.push_once("materials", material))
    }

    fn texture(&mut self, Texture { image, filter, wrap }: &Texture) -> Result<usize, String> {
        if !self.images.contains_key(&image.hash) {
            let view = self.view(png_of(image)?, None);
            let index = self.push("images", json!({"bufferView": view, "mimeType": "image/png"}));
            self.images.insert(image.hash, index);
        }
        let (near, far) = if *filter == Filter::Nearest { (9728, 9986) } else { (9729, 9987) };
        let [s, t] = wrap.map(|wrap| match wrap {
            Wrap::Repeat => 10497,
            Wrap::Clamp => 33071,
            Wrap::Mirror => 33648,
        });
        let sampler = self.push_once("samplers", json!({"magFilter": near, "minFilter": far, "wrapS": s, "wrapT": t}));
        Ok(self.push_once("textures", json!({"sampler": sampler, "source": self.images[&image.hash]})))
    }

    pub fn into_glb(mut self) -> Result<Vec<u8>, String> {
        if !self.binary.is_empty() {
            self.push("buffers", json!({"byteLength": self.binary.len()}));
        }
        for extension in std::mem::take(&mut self.extensions) {
            self.push("extensionsUsed", json!(extension));
            // A reader that ignored it would show one piece of each batch, with no word of the rest.
            if extension == INSTANCING {
                self.push("extensionsRequired", json!(extension));
            }
        }
        let mut text = format!(r#"{{"asset":{{"generator":"{MARK}","version":"2.0"}},"scene":0"#);
        for (list, items) in self.lists {
            text.extend([",\"", list, "\":[", &items.join(","), "]"]);
        }
        text.push('}');
        text.push_str(&" ".repeat(text.len().next_multiple_of(4) - text.len()));
        let heading = |length: usize, kind: &[u8; 4]| [(length as u32).to_le_bytes(), *kind].concat();
        let binary_heading = if self.binary.is_empty() { Vec::new() } else { heading(self.binary.len(), b"BIN\0") };
        let length = 20 + text.len() + binary_heading.len() + self.binary.len();
        let start = [*b"glTF", 2_u32.to_le_bytes(), u32::try_from(length).map_err(|_| TOO_LARGE)?.to_le_bytes()];
        let front = [start.as_flattened(), &heading(text.len(), b"JSON"), text.as_bytes(), &binary_heading].concat();
        // In place, since merged meshes can take gigabytes.
        self.binary.splice(..0, front);
        Ok(self.binary)
    }
}

fn in_range(color: [f32; 4]) -> [f32; 4] {
    color.map(|channel| channel.clamp(0.0, 1.0))
}

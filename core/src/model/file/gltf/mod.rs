//! glTF 2.0 and GLB.
//!
//! The `gltf` crate parses the JSON. Its validator and readers are not used: they panic on bad indices and know
//! neither quantised attributes nor meshopt.

mod accessor;
mod buffers;
mod material;
mod meshopt;
mod primitive;
mod scene;

use gltf::json::validation::Checked;
use gltf::json::{Index, Root};

use super::{Import, damaged, without_bom};
use crate::model::{Fault, MAX_TRIANGLES, Model, Node};
use buffers::Buffers;
use material::Materials;

pub(super) fn read(bytes: &[u8], import: &mut Import) -> Result<Model, Fault> {
    if bytes.starts_with(b"glTF") {
        let glb = split_glb(bytes)?;
        read_document(&glb.json, glb.bin.as_deref(), import)
    } else {
        read_document(without_bom(bytes), None, import)
    }
}

fn split_glb(bytes: &[u8]) -> Result<gltf::Glb<'_>, Fault> {
    const HEADER_BYTES: usize = 12;
    // `from_slice` subtracts the header from the stated length without checking it.
    let stated = bytes.get(8..).and_then(<[u8]>::first_chunk).map(|length| u32::from_le_bytes(*length) as usize);
    match stated {
        Some(length) if (HEADER_BYTES..=bytes.len()).contains(&length) => {
            gltf::Glb::from_slice(&bytes[..length]).map_err(damaged)
        }
        _ => Err(damaged("it is not as long as its header says")),
    }
}

fn read_document(json: &[u8], binary_chunk: Option<&[u8]>, import: &mut Import) -> Result<Model, Fault> {
    let root: Root = serde_json::from_slice(json).map_err(damaged)?;
    check_support(&root)?;
    let placed = scene::placed_nodes(&root)?;
    let mut draws = Vec::new();
    let (mut triangles, mut vertices) = (0, 0);
    for (node, model_from_node) in &placed {
        let Some(mesh) = node.mesh else { continue };
        for primitive in &item(&root.meshes, mesh, "mesh")?.primitives {
            let counts = primitive::counts(&root, primitive)?;
            // An empty primitive costs time too, so it counts.
            triangles += counts.triangles.max(1);
            vertices += counts.vertices;
            if triangles > MAX_TRIANGLES || vertices > 3 * MAX_TRIANGLES {
                return Err(Fault::TooManyTriangles);
            }
            draws.push((primitive, model_from_node));
        }
    }

    let buffers = Buffers::read(&root, binary_chunk, import)?;
    let mut materials = Materials::default();
    let mut parts = Vec::new();
    for (primitive, model_from_node) in draws {
        if let Some(mut part) = primitive::read(primitive, &buffers, &mut materials, import)? {
            part.transform(model_from_node);
            parts.push(part);
        }
    }
    let nodes = placed.iter().filter_map(|&(node, model_from_node)| {
        Some(Node { name: node.name.clone().filter(|name| !name.is_empty())?, model_from_node })
    });
    Ok(Model::new(parts, nodes.collect()))
}

fn check_support(root: &Root) -> Result<(), Fault> {
    if !root.asset.version.starts_with("2.") {
        return Err(Fault::Unsupported(format!("glTF version {}", root.asset.version)));
    }
    // These change only the look, so a model without them still has the right shape.
    let cosmetic = ["KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_"];
    let is_readable = |name: &str| {
        name == "KHR_mesh_quantization"
            || meshopt::EXTENSIONS.contains(&name)
            || cosmetic.iter().any(|prefix| name.starts_with(prefix))
    };
    match root.extensions_required.iter().find(|name| !is_readable(name)) {
        Some(name) if name == "KHR_draco_mesh_compression" => Err(Fault::Draco),
        Some(name) => Err(Fault::Unsupported(format!("the extension {name}"))),
        None => Ok(()),
    }
}

fn item<'a, T>(list: &'a [T], index: Index<T>, kind: &str) -> Result<&'a T, Fault> {
    list.get(index.value()).ok_or_else(|| damaged(format!("{kind} {index} does not exist")))
}

fn known<T>(value: Checked<T>, kind: &str) -> Result<T, Fault> {
    match value {
        Checked::Valid(value) => Ok(value),
        Checked::Invalid => Err(damaged(format!("it has an unknown {kind}"))),
    }
}

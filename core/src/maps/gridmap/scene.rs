//! The GridMap nodes of a scene.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, EulerRot, Quat, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use ustr::{Ustr, ustr};

use super::cells::Packed;
use crate::file::FileError;
use crate::grid::{Cell, CellSize, ChunkPos, Grid};
use crate::level::{Layer, LayerGrid, default_layer};
use crate::maps::Map;
use crate::model::godot::{Resource, ResourceFile, Section, Value};

const MAX_NODES: usize = 1024;
/// Over all nodes.
const MAX_CELLS: usize = 1 << 22;
/// Each chunk of each storey takes memory in a level's index, however few cells it has.
const MAX_CHUNKS: usize = 1 << 18;

pub(super) struct Scene {
    pub file: Arc<ResourceFile>,
    /// At least one.
    pub nodes: Vec<Node>,
    pub notes: BTreeSet<String>,
}

pub(super) struct Node {
    /// Its id is the node's path.
    pub layer: Layer,
    pub grid: LayerGrid,
    /// The reference to its MeshLibrary, as written.
    pub library: Option<String>,
    pub cells: Vec<Packed>,
    pub site: Site,
    pub has_baked_meshes: bool,
}

/// Where in the text a node's cells are, or would go.
pub(super) enum Site {
    Numbers(Range<usize>),
    /// Just inside a `data` that lacks them.
    InData {
        offset: usize,
        is_empty: bool,
    },
    AfterLine(usize),
}

/// What a node hands down to its children.
#[derive(Clone, Copy)]
struct Inherited {
    world_from_node: Affine3A,
    is_visible: bool,
}

impl Scene {
    pub fn read(map: Map) -> Result<Self, FileError> {
        let fault = |cause: &str| FileError::new(map.path, cause);
        let resource = Resource::parse(map.text.to_owned());
        let resource = resource.map_err(|error| fault(error.cause).at_offset(map.text, error.offset))?;
        let (mut nodes, mut notes, mut parents) = (Vec::new(), BTreeSet::new(), FxHashMap::default());
        let (mut paths, mut cells_left) = (BTreeSet::new(), MAX_CELLS);
        for section in resource.sections().filter(|section| section.tag() == "node") {
            let [name, parent, class] = ["name", "parent", "type"].map(|it| section.attribute(it).map(Value::word));
            let name = name.unwrap_or_default();
            let path = match parent.as_deref() {
                None => ".".to_owned(),
                Some(".") => name.clone(),
                Some(parent) => format!("{parent}/{name}"),
            };
            let inherited = Inherited::by(section, class.as_deref(), parent.and_then(|it| parents.get(&it).copied()));
            parents.insert(path.clone(), inherited);
            if class.as_deref() == Some("GridMap") {
                if !paths.insert(path.clone()) {
                    return Err(fault(&format!("two GridMap nodes have the path {path}; rename one")));
                } else if nodes.len() == MAX_NODES {
                    return Err(fault("it has more GridMap nodes than the limit of 1,024"));
                }
                let node = Node::read(&resource, section, layer_for(&path, name, inherited), &mut cells_left);
                let mut node =
                    node.map_err(|(at, cause)| fault(cause).at_offset(map.text, resource.span_of(at).start))?;
                let grid = grid_of(section, inherited.world_from_node);
                match grid.validate() {
                    Ok(()) => node.grid = grid,
                    Err(cause) => _ = notes.insert(format!("{path} is shown on a plain grid, because {cause}")),
                }
                nodes.push(node);
            } else if class.is_none() && section.get("data").and_then(|it| it.dictionary()?.get("cells")).is_some() {
                notes.insert(format!("{path} is a GridMap of an instanced scene; its cells are kept, but not shown"));
            }
        }
        if nodes.is_empty() {
            return Err(fault("it has no GridMap node of its own; open the scene that holds the GridMap"));
        }
        let positions = nodes.iter().flat_map(|node| &node.cells).map(|cell| cell.position());
        let chunks: FxHashSet<_> =
            positions.map(|at| (ChunkPos::of(Cell::new(at.x.into(), at.z.into())), at.y)).collect();
        if chunks.len() > MAX_CHUNKS {
            return Err(fault("its cells are spread over more than the limit of 262,144 chunks"));
        }
        Ok(Self { file: ResourceFile::new(map.path, resource), nodes, notes })
    }
}

fn layer_for(path: &str, name: String, inherited: Inherited) -> Layer {
    let id = if path == default_layer() { ustr(&format!("./{path}")) } else { ustr(path) };
    let name = if path == "." { name } else { path.to_owned() };
    Layer { name: Some(name), hidden: !inherited.is_visible, ..Layer::new(id) }
}

fn grid_of(node: Section, world_from_layer: Affine3A) -> LayerGrid {
    LayerGrid {
        cells: cells_sized(node.get("cell_size").and_then(Value::vector).unwrap_or(Vec3::splat(2.0))),
        centred: ["cell_center_x", "cell_center_y", "cell_center_z"].map(|name| node.flag(name, true)),
        piece_scale: node.number("cell_scale", 1.0),
        world_from_layer,
        tag: Ustr::default(),
    }
}

pub(super) fn cells_sized(Vec3 { x, y, z }: Vec3) -> Grid {
    Grid {
        cell_size: if x == z { CellSize::Square(x) } else { CellSize::Oblong(x, z) },
        storey_height: y,
        height_step: y,
    }
}

impl Inherited {
    fn by(node: Section, class: Option<&str>, parent: Option<Self>) -> Self {
        const NOTHING: Inherited = Inherited { world_from_node: Affine3A::IDENTITY, is_visible: true };
        const OTHER_3D_CLASSES: [&str; 6] =
            ["GridMap", "Decal", "ReflectionProbe", "VoxelGI", "LightmapGI", "FogVolume"];
        let transform = node.get("transform").and_then(Value::transform);
        // An instanced scene has no class here. A node that is not 3D ends the chain of transforms.
        if transform.is_none() && class.is_some_and(|it| !it.ends_with("3D") && !OTHER_3D_CLASSES.contains(&it)) {
            return NOTHING;
        }
        let (parent, vector) = (parent.unwrap_or(NOTHING), |name| node.get(name).and_then(Value::vector));
        let own = transform.unwrap_or_else(|| {
            let Vec3 { x, y, z } = vector("rotation").unwrap_or_default();
            let (scale, position) = (vector("scale").unwrap_or(Vec3::ONE), vector("position").unwrap_or_default());
            Affine3A::from_scale_rotation_translation(scale, Quat::from_euler(EulerRot::YXZ, y, x, z), position)
        });
        Self {
            world_from_node: if node.flag("top_level", false) { own } else { parent.world_from_node * own },
            is_visible: parent.is_visible && node.flag("visible", true),
        }
    }
}

impl Node {
    /// A fault comes with the value that it is in.
    fn read<'a>(
        resource: &Resource,
        section: Section<'a>,
        layer: Layer,
        cells_left: &mut usize,
    ) -> Result<Self, (Value<'a>, &'static str)> {
        let (library, site) = (section.get("mesh_library").map(|it| it.0.to_owned()), Site::AfterLine(section.end()));
        let mut node =
            Self { layer, grid: LayerGrid::default(), library, cells: Vec::new(), site, has_baked_meshes: false };
        let Some(data) = section.get("data") else { return Ok(node) };
        let entries = data.dictionary().ok_or((data, "a GridMap's data must be a dictionary"))?;
        node.has_baked_meshes = entries.get("baked_meshes").is_some();
        node.site = Site::InData { offset: resource.span_of(data).start + 1, is_empty: entries.is_empty() };
        let Some(cells) = entries.get("cells") else { return Ok(node) };
        let list =
            cells.arguments("PackedInt32Array").ok_or((cells, "a GridMap's cells must be a PackedInt32Array"))?;
        let number = |it: Value<'a>| it.whole::<i64>().map(|it| it as i32).ok_or((it, "this is not a whole number"));
        let numbers: Vec<i32> = list.parts().take(3 * *cells_left + 3).map(number).collect::<Result<_, _>>()?;
        let (triples, []) = numbers.as_chunks() else { return Err((cells, "each cell must have three numbers")) };
        let too_many = (cells, "it has more cells than the limit of 4,194,304");
        *cells_left = cells_left.checked_sub(triples.len()).ok_or(too_many)?;
        (node.cells, node.site) =
            (triples.iter().copied().map(Packed).collect(), Site::Numbers(resource.span_of(list)));
        Ok(node)
    }

    pub fn layer_tagged(&self, tag: Ustr) -> Layer {
        Layer { grid: Some(LayerGrid { tag, ..self.grid.clone() }), ..self.layer.clone() }
    }
}

//! A scene's libraries as a kit.

use std::collections::BTreeSet;

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::libraries::{Libraries, Library};
use super::scene::{Scene, cells_sized};
use crate::catalog::{CellMount, Definition, FileModel, ModelSpec, Mount, PieceSpec, ProjectSpec, name_from_id};
use crate::grid::{Grid, tidy};
use crate::level::LayerGrid;
use crate::maps::MapKit;
use crate::model::{self, ImageCache};

pub(super) fn of(scene: &Scene) -> MapKit {
    let images = ImageCache::default();
    let libraries = Libraries::of(scene, &images.resources);
    let mut kit =
        MapKit { project: project_like(&scene.nodes[0].grid), notes: scene.notes.clone(), ..MapKit::default() };
    kit.files.extend(scene.file.project_file());
    libraries.all.iter().for_each(|library| define(library, scene, &images, &mut kit));
    for (node, library) in libraries.by_node(scene) {
        let name = node.layer.display_name();
        let used = node.cells.iter().map(|cell| cell.content().item);
        let missing: BTreeSet<u16> = used.filter(|item| !library.items.contains_key(item)).collect();
        if let Some(fault) = library.fault.as_ref().filter(|_| node.library.is_some() || !node.cells.is_empty()) {
            kit.notes.insert(format!("The items of {name} are numbered boxes, for want of its MeshLibrary: {fault}"));
        } else if !missing.is_empty() {
            let numbers = missing.iter().take(20).map(u16::to_string).collect::<Vec<_>>().join(", ");
            kit.notes.insert(format!("{name} has cells whose items its library lacks ({numbers}); they are kept"));
        }
        if node.cells.iter().any(|cell| !cell.position().fits_a_level()) {
            kit.notes.insert(format!("{name} has cells more than 1,000 floors from 0; they are kept, but not shown"));
        }
    }
    kit.files.remove(&scene.file.path);
    kit
}

/// The level's own cells are as large in the world as the layer's.
fn project_like(layer: &LayerGrid) -> ProjectSpec {
    let basis = layer.world_from_layer.matrix3;
    let scale = Vec3::new(basis.x_axis.length(), basis.y_axis.length(), basis.z_axis.length());
    let size = (layer.cells.block() * scale).map(tidy);
    let Grid { cell_size, storey_height, height_step } = cells_sized(size.clamp(Vec3::splat(0.001), Vec3::splat(1e4)));
    ProjectSpec { cell_size, storey_height, height_step, ..ProjectSpec::default() }
}

fn define(library: &Library, scene: &Scene, images: &ImageCache, kit: &mut MapKit) {
    kit.files.extend(library.file.clone());
    // Each mesh is tried once. Its model is held to the end, so that its textures are decoded once too.
    let mut tried = FxHashMap::default();
    for (id, item) in library.items.values() {
        let path = format!("{}{}", library.model_path, item.number);
        let loaded = tried.entry(&item.mesh).or_insert_with(|| {
            item.mesh.as_ref().ok_or("it has no mesh")?;
            let (own, mut sources) = (scene.file.folder().join(&path), Vec::new());
            let loaded = model::load(&own, images, &mut sources);
            kit.files.extend(sources.iter().filter(|source| **source != own).map(|it| model::without_dots(it)));
            loaded.map_err(|error| error.fault.to_string())
        });
        let mut spec = PieceSpec::new(*id, Mount::Cell(CellMount::default()));
        (spec.category, spec.tags) = (name_from_id(&library.tag), vec![library.tag]);
        spec.name = Some(name_from_id(item.name.trim())).filter(|name| !name.is_empty() && *name != name_from_id(id));
        match loaded {
            Ok(_) => spec.model = Some(ModelSpec::File(FileModel { path, offset: Vec3::ZERO, yaw: 0.0, scale: 1.0 })),
            Err(_) if library.fault.is_some() => {}
            Err(fault) => {
                spec.description = format!("Shown as a box: {fault}");
                kit.notes.insert(format!("The item \"{id}\" is shown as a box: {fault}"));
            }
        }
        kit.definitions.push(Definition::Piece(Box::new(spec)));
    }
}

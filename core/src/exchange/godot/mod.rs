//! A level as a Godot 4 scene, with a folder of models beside it and a scene that inherits it for the team's own work.

mod collision;
mod library;
mod metadata;
mod prefab;
mod text;
mod tile_map;
mod tile_set;

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::scenery::{fingerprint, ground, note_losses};
use super::source::variant_of;
use super::{Bundle, Source};
use crate::fit::{body_of, pose_of};
use crate::level::{Placed, View};
use crate::progress;
use collision::Solid;
use library::Library;
use text::{Sections, file_stem, node_name, transform};

/// What the pieces of one look are instances of.
struct Kind {
    /// A class, or the reference to a scene.
    node: String,
    shows_model: bool,
}

pub(super) fn export(source: Source, tile_maps: bool, bundle: &mut Bundle) -> Result<(), String> {
    progress::reach("Placing pieces", 0.05)?;
    let (view, pieces, stem) = (source.view(), source.pieces(), bundle.stem());
    let (mut scene, mut kinds) = (Sections::default(), FxHashMap::default());
    let mut library = Library { folder: format!("{stem}_models"), files: Default::default() };
    note_losses(view, &pieces, bundle);
    scene.node(&node_name(&stem), "Node3D", None);
    // One flat list, so that no move and no change of storey changes a path.
    scene.node("Pieces", "Node3D", Some("."));
    for (index, &piece) in pieces.iter().enumerate() {
        if index % 4096 == 0 {
            progress::reach("Placing pieces", 0.1 + 0.6 * index as f32 / pieces.len() as f32)?;
        }
        let kind = match kinds.entry(std::ptr::from_ref(piece.def.look_for(piece.id.0))) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(kind_of(source, piece, &mut scene, &mut library, bundle)?),
        };
        let place = match kind.shows_model {
            true => body_of(view, piece).world_from_model,
            false => pose_of(view, piece).world_from_piece(),
        };
        scene.node(&metadata::name_of(view, piece), &kind.node, Some("Pieces"));
        scene.set("transform", transform(&place));
        metadata::write(view, piece, &mut scene, &mut bundle.notes);
    }

    progress::reach("Meshing terrain", 0.7)?;
    if !tile_maps {
        write_ground(view, &mut scene, &mut library)?;
        let advice = "The flat layers go out as 3D meshes; for a 2D game, turn on tile maps (--tile-maps)";
        bundle.notes.extend(view.is_flat().then(|| advice.into()));
    }
    // A hidden layer is data, such as where a player may walk, and a script can read that from a tile map.
    let layers: Vec<_> = view.layers().into_iter().filter(|layer| tile_maps || layer.hidden).collect();
    tile_map::write(view, &layers, &mut scene, &mut library, &mut bundle.notes)?;

    progress::reach("Writing files", 0.9)?;
    let mut own = Sections::default();
    let generated = own.external("PackedScene", &bundle.path.file_name().unwrap_or_default().to_string_lossy());
    own.node(&node_name(&stem), &generated, None);
    bundle.seeds.insert(format!("{stem}_game.tscn"), own.finish("[gd_scene format=3]\n"));
    (bundle.bytes, bundle.companions) = (scene.generated("gd_scene"), library.files);
    Ok(())
}

fn kind_of(
    source: Source,
    piece: Placed,
    scene: &mut Sections,
    library: &mut Library,
    bundle: &mut Bundle,
) -> Result<Kind, String> {
    let (def, model) = (piece.def, &piece.def.look_for(piece.id.0).model);
    match prefab::find(source, def, &bundle.path) {
        Ok(Some(path)) => return Ok(Kind { node: scene.external("PackedScene", &path), shows_model: false }),
        Ok(None) => {}
        Err(note) => _ = bundle.notes.insert(note),
    }
    if def.spec.editor_only {
        return Ok(Kind { node: "Node3D".into(), shows_model: false });
    }
    let solid = Solid::of(def, model);
    if matches!(solid, Solid::Frame(_)) {
        bundle.notes.insert(format!("\"{}\" would shut its doorway, so it collides as an open frame", def.id));
    }
    let stem = match variant_of(piece) {
        _ if def.is_placeholder => format!("missing_{}", def.kind.name().to_lowercase()),
        0 => format!("piece_{}", file_stem(&def.id)),
        variant => format!("piece_{}-{variant}", file_stem(&def.id)),
    };
    Ok(Kind { node: scene.external("PackedScene", &library.model(&stem, model, &solid)?), shows_model: true })
}

fn write_ground(view: View, scene: &mut Sections, library: &mut Library) -> Result<(), String> {
    let (ground, mut paths) = (ground(view), FxHashMap::default());
    scene.node("Terrain", "Node3D", Some("."));
    for (index, part) in ground.iter().enumerate() {
        progress::reach("Meshing terrain", 0.7 + 0.2 * index as f32 / ground.len() as f32)?;
        let path = match paths.entry(std::sync::Arc::as_ptr(&part.model)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let stem =
                    if part.is_shared { format!("tile_{:016x}", fingerprint(&part.model)) } else { part.name.clone() };
                new.insert(library.model(&stem, &part.model, &Solid::Mesh)?)
            }
        };
        let instance = scene.external("PackedScene", path);
        scene.node(&part.name, &instance, Some("Terrain"));
        scene.set("transform", transform(&part.world_from_model));
    }
    Ok(())
}

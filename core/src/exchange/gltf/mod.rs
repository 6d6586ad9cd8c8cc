//! A level as one binary glTF file.

mod assets;
mod batches;

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use serde_json::{Value, json};
use ustr::Ustr;

use super::layout::{corners, plain_fields, transform_parts};
use super::scenery::{ground, model_pose, note_losses};
use super::source::{definition_id, links_of};
use super::{Axes, Bundle, Meshes, Source};
use crate::catalog::{Collision, Role};
use crate::fit::{Pose, body_of};
use crate::grid::{ChunkPos, Slot};
use crate::level::{PieceId, Placed, View};
use crate::model::Model;
use crate::progress;
use assets::Assets;
use batches::{Batches, Member};

#[derive(Serialize)]
struct Node<'a> {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    mesh: Option<usize>,
    translation: [f32; 3],
    rotation: [f32; 4],
    scale: [f32; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    extras: Option<Extras<'a>>,
}

#[derive(Serialize)]
struct Extras<'a> {
    id: PieceId,
    piece: Ustr,
    slot: Slot,
    storey: i16,
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<Role>,
    collision: Collision,
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<[[f32; 3]; 2]>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    prefab: &'a BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    fields: BTreeMap<String, Value>,
}

#[derive(Default)]
struct Writer {
    assets: Assets,
    /// By the model's address, which spares hashing it for every piece. The models outlive the writer.
    meshes: FxHashMap<usize, usize>,
}

impl Writer {
    fn mesh(&mut self, name: &str, model: &Model) -> Result<usize, String> {
        let address = std::ptr::from_ref(model).addr();
        let mesh = self.meshes.get(&address).map_or_else(|| self.assets.mesh(name, model), |&mesh| Ok(mesh))?;
        Ok(*self.meshes.entry(address).or_insert(mesh))
    }

    /// `None` for no children, because glTF allows no empty list.
    fn group(&mut self, name: &str, children: Vec<usize>) -> Option<usize> {
        (!children.is_empty()).then(|| self.assets.push("nodes", json!({"name": name, "children": children})))
    }
}

pub(super) fn export(source: Source, meshes: Meshes, bundle: &mut Bundle) -> Result<(), String> {
    progress::reach("Meshing terrain", 0.05)?;
    let (view, pieces, ground) = (source.view(), source.pieces(), ground(source.view()));
    let mut writer = Writer::default();
    note_losses(view, &pieces, bundle);
    let hidden = view.layers().into_iter().filter(|layer| layer.hidden);
    bundle
        .notes
        .extend(hidden.map(|layer| format!("The hidden terrain layer \"{}\" is left out", layer.display_name())));
    let linked: FxHashSet<_> = pieces.iter().flat_map(|&piece| links_of(view, piece)).map(|(_, to)| to.id).collect();
    let (own, batched): (Vec<Placed>, Vec<Placed>) =
        pieces.iter().partition(|&&piece| meshes == Meshes::Nodes || has_data(piece) || linked.contains(&piece.id));
    if own.iter().any(|piece| !piece.def.spec.prefab.is_empty()) {
        bundle.notes.insert("glTF cannot instance prefabs; their paths are in each node's extras".into());
    }
    if !batched.is_empty() {
        bundle.notes.insert(format!("The ids and default fields of {} batched pieces are left out", batched.len()));
    }

    let mut nodes = Vec::new();
    for share in own.chunks(16_384) {
        progress::reach("Placing pieces", 0.2 + 0.6 * nodes.len() as f32 / pieces.len() as f32)?;
        let mesh = |piece: &Placed| {
            let model = &piece.def.look_for(piece.id.0).model;
            (!piece.def.spec.editor_only).then(|| writer.mesh(&piece.def.id, model)).transpose()
        };
        let meshes = share.iter().map(mesh).collect::<Result<Vec<_>, _>>()?;
        let texts: Vec<_> = share.par_iter().zip(meshes).map(|(&piece, mesh)| piece_node(view, piece, mesh)).collect();
        nodes.extend(texts.iter().map(|text| writer.assets.push("nodes", text)));
    }
    let mut batches = Batches::default();
    for &piece in &batched {
        let (body, chunk) = (body_of(view, piece), ChunkPos::of(piece.slot.cell(view.grid())));
        let member = Member { name: piece.def.id, model: &body.look.model, world_from_model: body.world_from_model };
        batches.add(piece.storey, chunk, member);
    }
    nodes.extend(batches.write(view.grid(), meshes, &mut writer)?);

    let (mut terrain, mut tiles) = (Vec::new(), Batches::default());
    for part in &ground {
        let (model, world_from_model) = (&*part.model, part.world_from_model);
        if part.is_shared && meshes != Meshes::Nodes {
            tiles.add(0, part.chunk, Member { name: "tile".into(), model, world_from_model });
        } else {
            let (scale, rotation, translation) = world_from_model.to_scale_rotation_translation();
            let mesh = Some(writer.mesh(&part.name, model)?);
            let text = node(part.name.clone(), mesh, Pose { translation, rotation, scale }, None);
            terrain.push(writer.assets.push("nodes", text));
        }
    }
    terrain.extend(tiles.write(view.grid(), meshes, &mut writer)?);

    progress::reach("Writing files", 0.9)?;
    let roots: Vec<_> =
        [writer.group("Pieces", nodes), writer.group("Terrain", terrain)].into_iter().flatten().collect();
    let mut scene = json!({"name": bundle.stem(), "extras": {"cell_size": view.grid().cell(), "storey_height": view.grid().storey_height}});
    if !roots.is_empty() {
        scene["nodes"] = roots.into();
    }
    writer.assets.push("scenes", scene);
    bundle.bytes = writer.assets.into_glb()?;
    Ok(())
}

/// Whether a game is likely to look it up, so that it keeps its node when others are batched.
fn has_data(piece: Placed) -> bool {
    let spec = &piece.def.spec;
    piece.name().is_some()
        || !piece.details().fields.is_empty()
        || spec.editor_only
        || !spec.prefab.is_empty()
        || matches!(spec.role, Some(Role::Door | Role::Spawn))
}

fn piece_node<'a>(view: View<'a>, piece: Placed<'a>, mesh: Option<usize>) -> String {
    let spec = &piece.def.spec;
    let extras = Extras {
        id: piece.id,
        piece: definition_id(piece),
        slot: piece.slot,
        storey: piece.storey,
        role: spec.role,
        collision: spec.collision,
        bounds: spec.editor_only.then(|| corners(piece.def, Axes::Godot)),
        prefab: &spec.prefab,
        fields: plain_fields(piece),
    };
    node(piece.name().map_or_else(|| piece.id.to_string(), str::to_owned), mesh, model_pose(view, piece), Some(extras))
}

fn node(name: String, mesh: Option<usize>, pose: Pose, extras: Option<Extras>) -> String {
    let (translation, rotation, scale) = transform_parts(pose, Axes::Godot);
    serde_json::to_string(&Node { name, mesh, translation, rotation, scale, extras })
        .expect("plain data has a JSON form")
}

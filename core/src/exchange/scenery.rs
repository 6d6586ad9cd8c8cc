//! What the formats with meshes share: final poses, the terrain's meshes, and telling models apart.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::{Affine3A, Mat3A, Vec3};
use rayon::prelude::*;

use super::Bundle;
use crate::fit::{Pose, body_of, pose_of};
use crate::grid::ChunkPos;
use crate::level::{Placed, View};
use crate::model::{Model, Part, Texture};
use crate::terrain::{Site, TerrainMesh, terrain_chunks};

/// In cells: the gap between two strata of terrain.
const STRATUM_GAP: f32 = 0.002;

pub(super) struct Ground {
    /// The same from one export to the next.
    pub name: String,
    pub chunk: ChunkPos,
    pub model: Arc<Model>,
    pub world_from_model: Affine3A,
    /// It is a tile set's model, and not made for its chunk.
    pub is_shared: bool,
}

/// Engines cannot order surfaces that lie in one plane, so each stratum is sunk a little under the next, and the
/// highest under the floors.
pub(super) fn ground(view: View) -> Vec<Ground> {
    let mut chunks = terrain_chunks(view.level());
    chunks.sort_unstable();
    let meshes: Vec<_> = chunks.par_iter().map(|&chunk| Site::read(view, chunk).meshes()).collect();
    let top = meshes.iter().flatten().map(|mesh| mesh.stratum).max().unwrap_or(0);
    let (gap, mut ground) = (STRATUM_GAP * view.grid().cell().min_element(), Vec::new());
    for (chunk, meshes) in chunks.into_iter().zip(meshes) {
        for TerrainMesh { model, world_from_model, stratum, is_shared } in meshes {
            let cell = view.grid().cell_at(world_from_model.translation.into());
            let name = match is_shared {
                true => format!("tile_{}_{}_{stratum}", cell.x, cell.z),
                false => format!("chunk_{}_{}_{stratum}", chunk.x, chunk.z),
            };
            let sink = Affine3A::from_translation(Vec3::NEG_Y * gap * f32::from(top + 1 - stratum));
            ground.push(Ground { name, chunk, model, world_from_model: sink * world_from_model, is_shared });
        }
    }
    ground.retain(|mesh| mesh.model.triangles() > 0);
    ground
}

/// A piece's pose, with the stretch that a plain box takes on a level's own grid.
pub(super) fn model_pose<'a>(view: View<'a>, piece: Placed<'a>) -> Pose {
    let pose = pose_of(view, piece);
    if !piece.def.look_for(piece.id.0).is_plain {
        return pose;
    }
    let unturned = Mat3A::from_quat(pose.rotation.inverse()) * body_of(view, piece).world_from_model.matrix3;
    Pose { scale: Vec3::new(unturned.x_axis.x, unturned.y_axis.y, unturned.z_axis.z), ..pose }
}

/// A texture is of no use to a part without coordinates.
pub(super) fn texture_of(part: &Part) -> Option<&Texture> {
    part.material.texture.as_ref().filter(|_| !part.uvs.is_empty())
}

/// Whether its vertex colours change anything.
pub(super) fn is_tinted(part: &Part) -> bool {
    part.colors.iter().any(|color| *color != [1.0; 4])
}

/// Equal for two models that look the same, on every platform.
pub(super) fn fingerprint(model: &Model) -> u64 {
    let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
    for Part { positions, normals, uvs, colors, indices, material } in &model.parts {
        let numbers = [positions.as_flattened(), normals.as_flattened(), uvs.as_flattened(), colors.as_flattened()];
        let words = numbers.into_iter().flatten().map(|number| number.to_bits()).chain(indices.iter().copied());
        hasher.update(&words.flat_map(u32::to_le_bytes).collect::<Vec<_>>());
        format!("{material:?}").hash(&mut hasher);
    }
    hasher.finish()
}

pub(super) fn note_losses(view: View, pieces: &[Placed], bundle: &mut Bundle) {
    if pieces.iter().any(|piece| piece.def.files().next().is_some()) {
        let note = "Models go out as the editor draws them, with base colour and texture: \
                    normal, metal and emission maps, skins and animations are left out";
        bundle.notes.insert(note.into());
    }
    if !view.settings().rooms.is_empty() {
        bundle.notes.insert("Rooms and their names are left out; .json and .ron carry them".into());
    }
}

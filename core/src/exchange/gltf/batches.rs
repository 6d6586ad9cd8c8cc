//! Models gathered by chunk, to be instanced or merged.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};
use serde_json::json;
use ustr::Ustr;

use super::Writer;
use super::assets::{INSTANCING, TOO_LARGE};
use crate::exchange::layout::transform_parts;
use crate::exchange::{Axes, Meshes};
use crate::fit::Pose;
use crate::grid::{ChunkPos, Grid};
use crate::model::Model;
use crate::progress;

pub(super) struct Member<'a> {
    pub name: Ustr,
    pub model: &'a Model,
    pub world_from_model: Affine3A,
}

#[derive(Default)]
pub(super) struct Batches<'a>(BTreeMap<(i16, ChunkPos), Vec<Member<'a>>>);

impl<'a> Batches<'a> {
    pub fn add(&mut self, storey: i16, chunk: ChunkPos, member: Member<'a>) {
        self.0.entry((storey, chunk)).or_default().push(member);
    }

    /// Returns the new nodes.
    pub fn write(self, grid: &Grid, how: Meshes, writer: &mut Writer) -> Result<Vec<usize>, String> {
        // Known before any of it is copied, so that too large a level fails at once and not for want of memory.
        let all_parts = self.0.values().flatten().flat_map(|member| &member.model.parts);
        let bytes = all_parts
            .map(|it| 24 * it.positions.len() + 8 * it.uvs.len() + 16 * it.colors.len() + 2 * it.indices.len());
        if how == Meshes::Merged && bytes.map(|bytes| bytes as u64).sum::<u64>() > u32::MAX.into() {
            return Err(TOO_LARGE.into());
        }
        let mut nodes = Vec::new();
        for (index, ((storey, chunk), members)) in self.0.iter().enumerate() {
            progress::reach("Batching chunks", 0.3 + 0.6 * index as f32 / self.0.len() as f32)?;
            let name = format!("storey_{storey}_chunk_{}_{}", chunk.x, chunk.z);
            let corner = grid.to_world(chunk.rect().min.corner(), 0.0);
            if how == Meshes::Merged {
                nodes.push(merged(&name, corner, members, writer)?);
            } else {
                nodes.extend(instanced(&name, corner, members, writer)?);
            }
        }
        Ok(nodes)
    }
}

fn merged(name: &str, corner: Vec3, members: &[Member], writer: &mut Writer) -> Result<usize, String> {
    let moved = |it: &Member| it.model.transformed(&(Affine3A::from_translation(-corner) * it.world_from_model)).parts;
    let mesh = writer.assets.mesh(name, &Model::new(members.iter().flat_map(moved), Vec::new()))?;
    Ok(writer.assets.push("nodes", json!({"name": name, "mesh": mesh, "translation": corner})))
}

fn instanced(name: &str, corner: Vec3, members: &[Member], writer: &mut Writer) -> Result<Vec<usize>, String> {
    // One draw has one winding, so mirrored instances go under a node that holds the mirror.
    let mirror = |is_mirrored| Vec3::new(if is_mirrored { -1.0 } else { 1.0 }, 1.0, 1.0);
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for Member { name, model, world_from_model } in members {
        let is_mirrored = world_from_model.matrix3.determinant() < 0.0;
        let local = Affine3A::from_scale(mirror(is_mirrored)) * Affine3A::from_translation(-corner) * *world_from_model;
        let (scale, rotation, translation) = local.to_scale_rotation_translation();
        let group = groups.entry((writer.mesh(name, model)?, is_mirrored)).or_default();
        group.push(transform_parts(Pose { translation, rotation, scale }, Axes::Godot));
    }
    let assets = &mut writer.assets;
    assets.extensions.insert(INSTANCING);
    let nodes = groups.into_iter().enumerate().map(|(index, ((mesh, is_mirrored), poses))| {
        let (translations, rotations, scales): (Vec<_>, Vec<_>, Vec<_>) = poses.into_iter().collect();
        let attributes = json!({
            "TRANSLATION": assets.series(&translations), "ROTATION": assets.series(&rotations), "SCALE": assets.series(&scales),
        });
        let node = json!({
            "name": format!("{name}_{index}"), "mesh": mesh, "translation": corner, "scale": mirror(is_mirrored),
            "extensions": {INSTANCING: {"attributes": attributes}},
        });
        assets.push("nodes", node)
    });
    Ok(nodes.collect())
}

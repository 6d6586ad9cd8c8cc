//! Flattens the node hierarchy.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf::json::{Index, Node, Root};
use rustc_hash::FxHashSet;

use super::{damaged, item};
use crate::model::Fault;

/// Each node of the default scene, parents first, with its `model_from_node`.
pub(super) fn placed_nodes(root: &Root) -> Result<Vec<(&Node, Affine3A)>, Fault> {
    let mut pending: Vec<_> = top_nodes(root)?.into_iter().rev().map(|index| (index, Affine3A::IDENTITY)).collect();
    let mut seen = FxHashSet::default();
    let mut placed = Vec::new();
    while let Some((index, model_from_parent)) = pending.pop() {
        let node = item(&root.nodes, index, "node")?;
        if !seen.insert(index.value()) {
            return Err(damaged(format!("node {index} is its own ancestor or has two parents")));
        }
        let model_from_node = model_from_parent * parent_from_node(node);
        if !model_from_node.is_finite() {
            return Err(damaged(format!("the transform of node {index} is not finite")));
        }
        placed.push((node, model_from_node));
        pending.extend(node.children.iter().flatten().rev().map(|&child| (child, model_from_node)));
    }
    Ok(placed)
}

fn top_nodes(root: &Root) -> Result<Vec<Index<Node>>, Fault> {
    if let Some(scene) = root.scene {
        return Ok(item(&root.scenes, scene, "scene")?.nodes.clone());
    }
    if let Some(scene) = root.scenes.first() {
        return Ok(scene.nodes.clone());
    }
    let children: FxHashSet<usize> =
        root.nodes.iter().flat_map(|node| node.children.iter().flatten()).map(Index::value).collect();
    Ok((0..root.nodes.len()).filter(|node| !children.contains(node)).map(|node| Index::new(node as u32)).collect())
}

fn parent_from_node(node: &Node) -> Affine3A {
    if let Some(matrix) = &node.matrix {
        return Affine3A::from_mat4(Mat4::from_cols_array(matrix));
    }
    let rotation = node.rotation.and_then(|rotation| Vec4::from(rotation.0).try_normalize());
    Affine3A::from_scale_rotation_translation(
        node.scale.map_or(Vec3::ONE, Vec3::from),
        rotation.map_or(Quat::IDENTITY, Quat::from_vec4),
        node.translation.map_or(Vec3::ZERO, Vec3::from),
    )
}

//! Where a piece stands on a layer that has a grid of its own.

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};

use super::pose::{mirrored_scale, turned};
use crate::grid::Grid;
use crate::level::{LayerGrid, Placed};

/// The middle of the floor of its cells, in the layer's space.
fn foot(layer: &LayerGrid, piece: Placed) -> Vec3 {
    layer.cells.to_world(piece.centre(), piece.base(&layer.cells))
}

pub(super) fn world_from_piece(layer: &LayerGrid, piece: Placed) -> Affine3A {
    let shift = Vec3::select(layer.centred.into(), Vec3::Y, Vec3::new(-1.0, 0.0, -1.0)) * layer.cells.block() / 2.0;
    let rotation = turned(piece.yaw) * piece.details().orientation.unwrap_or(Quat::IDENTITY);
    let scale = mirrored_scale(piece) * layer.piece_scale;
    layer.world_from_layer * Affine3A::from_scale_rotation_translation(scale, rotation, foot(layer, piece) + shift)
}

/// A plain box that was made for `project` fills its cell, wherever the model that it stands for has its origin.
pub(super) fn world_from_plain_box(layer: &LayerGrid, piece: Placed, project: &Grid) -> Affine3A {
    let is_turned = piece.turn().swaps_axes();
    let made_for = if is_turned { project.block().zyx() } else { project.block() };
    let stretch =
        Affine3A::from_scale_rotation_translation(layer.cells.block() / made_for, Quat::IDENTITY, foot(layer, piece));
    layer.world_from_layer * stretch * Affine3A::from_quat(turned(piece.yaw))
}

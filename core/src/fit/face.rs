//! Putting a face piece on its provider: on an authored socket, or else flush with the measured surface.

use glam::{Affine3A, Quat, Vec3};

use super::pose::{Body, body_of, main_host};
use crate::catalog::{FaceMount, FacePoint};
use crate::grid::Turn;
use crate::level::{Placed, View};

/// `on_line` is the middle of the piece's edge at its base, and `facing` turns +Z away from the provider.
pub(super) fn mount_point<'a>(
    view: View<'a>,
    piece: Placed<'a>,
    mount: &FaceMount,
    on_line: Vec3,
    facing: Quat,
) -> (Vec3, Quat) {
    let band_height = view.band_height();
    let band = usize::from(mount.band);
    let raised = Vec3::Y * (band as f32 * band_height + mount.height);
    let Some(provider) = main_host(view, piece) else { return (on_line + raised, facing) };
    let body = body_of(view, provider);
    let frame = Affine3A::from_rotation_translation(facing, on_line);
    let sockets = sockets_on_side(provider, body, &frame);
    // Sockets above one another are the bands; past the last, bands go on at their usual height.
    if let Some(last) = sockets.len().checked_sub(1) {
        let socket = sockets[band.min(last)];
        let further_up = Vec3::Y * band.saturating_sub(last) as f32 * band_height;
        return (socket.position + further_up, Quat::from_mat3a(&socket.frame().matrix3));
    }
    let frame = Affine3A::from_translation(raised) * frame;
    (frame.transform_point3(Vec3::Z * surface_depth(piece, provider, body, &frame)), facing)
}

/// The provider's sockets that look out from this unit edge, lowest first.
fn sockets_on_side(provider: Placed, body: Body, frame: &Affine3A) -> Vec<FacePoint> {
    if body.look.face_sockets.is_empty() {
        return Vec::new();
    }
    let edge_from_world = frame.inverse();
    let cell = provider.grid.cell();
    let half_edge = frame.x_axis.abs().dot(glam::Vec3A::new(cell.x, 0.0, cell.y)) / 2.0 + 0.001;
    let serving = |turn: &Turn| {
        let world_from_model = body.world_from_model * Affine3A::from_rotation_y(turn.degrees().to_radians());
        let sockets = body.look.face_sockets.iter().map(|socket| socket.transformed(&world_from_model));
        let on_this_side = |socket: &FacePoint| {
            let local = socket.transformed(&edge_from_world);
            local.outward.z > 0.7 && local.position.x.abs() <= half_edge
        };
        Some(sockets.filter(on_this_side).collect::<Vec<_>>()).filter(|sockets| !sockets.is_empty())
    };
    let turns = if provider.def.spec.symmetric { &Turn::ALL[..] } else { &Turn::ALL[..1] };
    let mut sockets = turns.iter().find_map(serving).unwrap_or_default();
    sockets.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
    sockets
}

/// How far the provider's surface stands in front of the grid line, where the piece covers it. The outermost of
/// several rays counts, so a shutter lies on the wall and not in its window.
fn surface_depth(piece: Placed, provider: Placed, body: Body, frame: &Affine3A) -> f32 {
    let own = piece.def.look().model.bounds;
    let start = provider.grid.cell().min_element() / 2.0;
    let model_from_edge = body.world_from_model.inverse() * *frame;
    let inward = model_from_edge.transform_vector3(Vec3::NEG_Z);
    let spots = [-0.45, 0.0, 0.45].into_iter().flat_map(|x| [-0.45, 0.0, 0.45].map(|y| Vec3::new(x, y, 0.0)));
    let origins = spots.map(|spot| model_from_edge.transform_point3((own.centre() + own.size() * spot).with_z(start)));
    let nearest = origins.filter_map(|origin| body.look.probe(origin, inward)).reduce(f32::min);
    match nearest {
        Some(distance) => start - distance,
        None if provider.def.is_junction() => provider.def.wall_thickness() / 2.0,
        None => body.look.model.bounds.transformed(&model_from_edge.inverse()).max.z,
    }
}

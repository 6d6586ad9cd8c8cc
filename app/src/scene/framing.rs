//! Choosing a camera that shows the whole of something.

use glam::{Quat, Vec3};
use gridwright_core::model::Aabb;
use gridwright_render::{Camera, Projection};

/// Vertical, in degrees.
pub const DEFAULT_FOV: f32 = 40.0;

/// From the target toward the eye. At yaw 0 the eye is to the south; pitch is above the horizon. Both in radians.
pub fn view_direction(yaw: f32, pitch: f32) -> Vec3 {
    Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch) * Vec3::Z
}

/// How far from the box's centre, along `toward_eye`, all its corners just fit in view.
pub fn distance_to_fit(bounds: Aabb, toward_eye: Vec3, fov_degrees: f32, aspect: f32) -> f32 {
    let right = Vec3::Y.cross(toward_eye).normalize_or(Vec3::X);
    let (up, slope) = (toward_eye.cross(right), (fov_degrees.to_radians() / 2.0).tan());
    let needed = |corner: Vec3| {
        let offset = corner - bounds.centre();
        offset.dot(toward_eye) + (offset.dot(up).abs() / slope).max(offset.dot(right).abs() / (slope * aspect))
    };
    bounds.corners().into_iter().map(needed).fold(0.1, f32::max)
}

/// The three-quarter view from the south-east.
pub fn overview(bounds: Aabb, fov_degrees: f32, aspect: f32) -> Camera {
    let (target, toward_eye) = (bounds.centre(), view_direction(0.55, 0.6));
    let eye = target + toward_eye * distance_to_fit(bounds, toward_eye, fov_degrees, aspect) * 1.03;
    Camera { eye, target, up: Vec3::Y, projection: Projection::Perspective { fov_y: fov_degrees.to_radians() } }
}

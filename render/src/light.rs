//! The one fixed lighting rig: a warm sun and a cool hemisphere, which add up to white on level ground.

use glam::Vec3;

/// Unit length. Off both grid axes, so the three visible faces of a box all differ.
pub(crate) const TO_SUN: Vec3 = Vec3::new(-0.36, 0.768, 0.5297);
pub(crate) const SUN: Vec3 = Vec3::new(0.74, 0.66, 0.53);
pub(crate) const SKY: Vec3 = Vec3::new(0.45, 0.51, 0.61);
pub(crate) const GROUND: Vec3 = Vec3::new(0.33, 0.31, 0.29);

/// The light on an unshadowed surface. Matches `irradiance` in `common.wgsl`.
pub(crate) fn irradiance(normal: Vec3) -> Vec3 {
    GROUND.lerp(SKY, normal.y * 0.5 + 0.5) * (1.0 + 0.24 * normal.x) + SUN * normal.dot(TO_SUN).max(0.0)
}

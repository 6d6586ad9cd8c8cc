//! Shapes with curves. Each stands on the origin.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use super::Surface;

/// A circle around Y within a shape of unit size.
struct Ring {
    radius: f32,
    height: f32,
    /// Outward, then upward.
    normal: Vec2,
}

impl Ring {
    fn vertices(&self, size: Vec3, sides: u32) -> impl Iterator<Item = (Vec3, Vec3)> {
        (0..sides).map(move |side| {
            let (x, z) = (TAU * side as f32 / sides as f32).sin_cos();
            let position = vec3(x * self.radius, self.height, z * self.radius) * size;
            let normal = vec3(x * self.normal.x, self.normal.y, z * self.normal.x) / size;
            (position, normal.normalize_or(Vec3::Y))
        })
    }
}

/// Joins the rings, lowest first, and caps both ends.
fn lathe(size: Vec3, sides: u32, rings: &[Ring]) -> Surface {
    let mut surface = Surface::default();
    let rows: Vec<Vec<u32>> = (rings.iter())
        .map(|ring| ring.vertices(size, sides).map(|(position, normal)| surface.vertex(position, normal)).collect())
        .collect();
    for (lower, upper) in rows.iter().zip(&rows[1..]) {
        for side in 0..lower.len() {
            let next = (side + 1) % lower.len();
            surface.triangle([lower[side], lower[next], upper[side]]);
            surface.triangle([lower[next], upper[next], upper[side]]);
        }
    }
    let rim = |ring: &Ring| ring.vertices(size, sides).map(|(position, _)| position).collect::<Vec<_>>();
    let mut base = rim(&rings[0]);
    base.reverse();
    surface.face(&base);
    surface.face(&rim(&rings[rings.len() - 1]));
    surface
}

pub(super) fn cylinder(size: Vec3, sides: u32, top: f32) -> Surface {
    let normal = vec2(1.0, (1.0 - top) / 2.0);
    // A tip has no outward direction; giving it one would shade each side with a crease.
    let top_normal = if top == 0.0 { Vec2::Y } else { normal };
    let rings =
        [Ring { radius: 0.5, height: 0.0, normal }, Ring { radius: top / 2.0, height: 1.0, normal: top_normal }];
    lathe(size, sides, &rings)
}

pub(super) fn sphere(size: Vec3, sides: u32, bands: u32) -> Surface {
    let ring = |band: u32| {
        let (sin, cos) = (PI * band as f32 / bands as f32).sin_cos();
        // The sine of π is not quite zero, which would leave a pinhole at the pole.
        let outward = if band == bands { 0.0 } else { sin };
        Ring { radius: outward / 2.0, height: (1.0 - cos) / 2.0, normal: vec2(outward, -cos) }
    };
    lathe(size, sides, &(0..=bands).map(ring).collect::<Vec<_>>())
}

/// The top of the opening is a half circle, flattened if the opening is too low for one.
pub(super) fn arch(size: Vec3, opening: Vec2, segments: u32) -> Surface {
    let (half_slab, radius) = (size.x / 2.0, opening.x / 2.0);
    let rise = radius.min(opening.y);
    let spring = opening.y - rise;
    let mut outline = vec![vec2(-half_slab, size.y), vec2(-half_slab, 0.0), vec2(-radius, 0.0), vec2(-radius, spring)];
    outline.extend((1..segments).map(|segment| {
        let (sin, cos) = (PI * segment as f32 / segments as f32).sin_cos();
        vec2(-cos * radius, spring + sin * rise)
    }));
    outline.extend([vec2(radius, spring), vec2(radius, 0.0), vec2(half_slab, 0.0), vec2(half_slab, size.y)]);
    outline.dedup();
    Surface::extrusion(&outline, size.z)
}

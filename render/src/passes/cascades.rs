//! Fits shadow maps to the view. Its depth is cut into slices, each a few times deeper than the last, and each map
//! covers only the part of its slice that holds geometry. Sizes come in steps and edges lie on whole texels, so
//! shadows do not crawl as the camera moves.

use glam::camera::rh::proj::directx;
use glam::{Affine3A, Mat3, Mat4, Vec2, Vec3};

use crate::bounds::Frustum;
use crate::light::TO_SUN;
use crate::view::View;
use crate::{Bounds, Projection, Quality, Scene};

pub(super) const MOST_CASCADES: usize = 3;
pub(super) const MAP_SIDE: u32 = 2048;
const DEPTH_RATIO: f32 = 3.5;
const SHORTEST_SLICE: f32 = 14.0;
/// In texels: how far from a surface the shader reads the map, with its lift along the normal.
const FILTER_REACH: f32 = 8.0;

pub(crate) struct Cascade {
    pub clip_from_offset: Mat4,
    frustum: Frustum,
    start_depth: f32,
    lowest_receiver: f32,
    pub end_depth: f32,
    pub texel_size: f32,
}

#[derive(Default)]
pub(crate) struct Cascades(pub Vec<Cascade>);

impl Cascades {
    /// None at low quality, or with nothing in view.
    pub fn fit(scene: &Scene, view: &View) -> Self {
        if view.frame.quality == Quality::Low {
            return Self::default();
        }
        let shown = || scene.shown(view);
        let in_view = || shown().filter(|bounds| view.frustum.touches(bounds));
        let Some(receivers) = Bounds::enclosing(in_view()).non_empty() else { return Self::default() };
        let casters = Bounds::enclosing(shown());
        let nearest = in_view().map(|bounds| view.nearest_depth(&bounds)).fold(f32::MAX, f32::min);
        let farthest = in_view().map(|bounds| view.farthest_depth(&bounds)).fold(f32::MIN, f32::max);

        let camera = &view.frame.camera;
        let (mut start, mut end) = match camera.projection {
            Projection::Orthographic { .. } => (nearest, f32::MAX),
            Projection::Perspective { .. } => {
                let clearance = camera.eye.y - receivers.center().y;
                (nearest.max(0.0), (nearest.max(clearance) * 2.5).max(SHORTEST_SLICE))
            }
        };
        let mut cascades = Vec::new();
        while cascades.len() < MOST_CASCADES {
            let cascade = Cascade::fit(view, start, end.min(farthest), receivers, casters);
            if end >= farthest {
                // Shadows fade out towards the last end, which must not show when everything is covered.
                cascades.push(Cascade { end_depth: f32::MAX, ..cascade });
                break;
            }
            cascades.push(cascade);
            (start, end) = (end, end * DEPTH_RATIO);
        }
        Self(cascades)
    }
}

impl Cascade {
    fn fit(view: &View, start_depth: f32, end_depth: f32, receivers: Bounds, casters: Bounds) -> Self {
        let camera = &view.frame.camera;
        let right = Vec3::Y.cross(TO_SUN).normalize();
        let sun_from_world = Affine3A::from_mat3(Mat3::from_cols(right, TO_SUN.cross(right), TO_SUN).transpose());
        let screen = [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
        let slice = [start_depth, end_depth]
            .map(|depth| screen.map(|ndc| camera.eye + camera.offset_at(ndc, view.aspect, depth)))
            .concat();
        let whole = Bounds::around(slice.iter().map(|&corner| sun_from_world.transform_point3(corner)));
        let covered = (Bounds::around(slice).intersection(receivers).non_empty())
            .and_then(|filled| filled.transformed(&sun_from_world).intersection(whole).non_empty())
            .unwrap_or(whole);

        // The margin leaves room for snapping and for the filter's reach.
        let needed = covered.size().truncate().max_element().max(0.5) * 1.02;
        let side = ((needed.log2() * 3.0).ceil() / 3.0).exp2();
        let texel_size = side / MAP_SIDE as f32;
        let low = (covered.center().truncate() / texel_size).round() * texel_size - side * 0.5;
        let towards_sun = casters.transformed(&sun_from_world).max.z + 1.0;
        let away = covered.min.z.min(towards_sun) - 1.0 - side * 0.01;
        let clip_from_sun = directx::orthographic(low.x, low.x + side, low.y, low.y + side, -away, -towards_sun);
        let clip_from_world = clip_from_sun * Mat4::from(sun_from_world);
        let clip_from_offset = clip_from_world * Mat4::from_translation(camera.eye);
        let (frustum, lowest_receiver) = (Frustum::new(clip_from_world), receivers.min.y);
        Self { clip_from_offset, frustum, start_depth, lowest_receiver, end_depth, texel_size }
    }

    /// Whether the shadow of something in `caster` could fall in its slice of the view. The map is square, and covers
    /// several times as much.
    pub fn is_shaded_by(&self, caster: &Bounds, view: &View) -> bool {
        let fall = TO_SUN / TO_SUN.y * (self.lowest_receiver - caster.max.y).min(0.0);
        let margin = self.texel_size * FILTER_REACH;
        let shadow = Bounds {
            min: (caster.min + fall).min(caster.min) - margin,
            max: (caster.max + fall).max(caster.max) + margin,
        };
        view.nearest_depth(&shadow) <= self.end_depth
            && view.farthest_depth(&shadow) >= self.start_depth
            && view.touches(&shadow)
            && self.frustum.touches(caster)
    }
}

//! Reverse-Z cameras: depth is 1 at the near plane and falls to 0, which spreads float precision evenly over
//! distance. The perspective projection has no far plane.

use glam::camera::rh::proj::directx;
use glam::{Mat3, Mat4, Vec2, Vec3};

const NEAR_PLANE: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// The vertical field of view, in radians.
    Perspective { fov_y: f32 },
    /// The height of the view, in metres. What lies behind the eye is drawn too.
    Orthographic { height: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    pub target: Vec3,
    pub up: Vec3,
    pub projection: Projection,
}

impl Camera {
    pub fn forward(&self) -> Vec3 {
        (self.target - self.eye).normalize_or(Vec3::NEG_Z)
    }

    /// `aspect` is width over height.
    pub fn clip_from_world(&self, aspect: f32) -> Mat4 {
        self.clip_from_offset(aspect) * Mat4::from_translation(-self.eye)
    }

    /// The origin and unit direction of the ray through `ndc` (-1 to 1, Y up). An orthographic ray starts on the
    /// plane of the eye.
    pub fn ray(&self, ndc: Vec2, aspect: f32) -> (Vec3, Vec3) {
        let origin = self.offset_at(ndc, aspect, 0.0);
        (self.eye + origin, (self.offset_at(ndc, aspect, 1.0) - origin).normalize())
    }

    /// Projects offsets from the eye. Shaders subtract the eye first, so precision holds far from the origin.
    pub(crate) fn clip_from_offset(&self, aspect: f32) -> Mat4 {
        self.clip_from_view(aspect) * Mat4::from_mat3(self.world_from_view().transpose())
    }

    pub(crate) fn clip_from_view(&self, aspect: f32) -> Mat4 {
        match self.projection {
            Projection::Perspective { fov_y } => directx::perspective_infinite_reverse(fov_y, aspect, NEAR_PLANE),
            Projection::Orthographic { height } => {
                let half = Vec2::new(aspect, 1.0) * height * 0.5;
                let focus = self.eye.distance(self.target);
                let reach = (height * 16.0).max(2500.0);
                directx::orthographic(-half.x, half.x, -half.y, half.y, focus + reach, focus - reach)
            }
        }
    }

    /// The offset from the eye of what is seen at `ndc`, `depth` metres ahead.
    pub(crate) fn offset_at(&self, ndc: Vec2, aspect: f32, depth: f32) -> Vec3 {
        let (constant, per_metre) = self.view_height();
        let across = ndc * Vec2::new(aspect, 1.0) * (constant + per_metre * depth) * 0.5;
        self.world_from_view() * across.extend(-depth)
    }

    /// The view's height in metres: at the eye, and what it gains with each metre of depth.
    pub(crate) fn view_height(&self) -> (f32, f32) {
        match self.projection {
            Projection::Perspective { fov_y } => (0.0, 2.0 * (fov_y * 0.5).tan()),
            Projection::Orthographic { height } => (height, 0.0),
        }
    }

    fn world_from_view(&self) -> Mat3 {
        let forward = self.forward();
        // Looking along `up` leaves the roll open; any choice is better than NaN.
        let right = forward.cross(self.up).try_normalize().unwrap_or_else(|| forward.any_orthonormal_vector());
        Mat3::from_cols(right, right.cross(forward), -forward)
    }
}

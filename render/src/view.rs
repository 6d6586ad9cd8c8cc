//! A frame's camera applied to a target's size: what is in view, and how large a pixel is there.

use glam::Vec3;

use crate::bounds::{Bounds, Frustum};
use crate::{Frame, Quality};

pub(crate) struct View<'a> {
    pub frame: &'a Frame,
    pub size: [u32; 2],
    pub aspect: f32,
    pub forward: Vec3,
    pub frustum: Frustum,
    /// A pixel's size in metres at the eye, and its growth with each metre of depth.
    pub pixel_size: (f32, f32),
}

impl<'a> View<'a> {
    pub fn new(frame: &'a Frame, size: [u32; 2]) -> Self {
        let [width, height] = size.map(|pixels| pixels as f32);
        let aspect = width / height;
        let (constant, per_metre) = frame.camera.view_height();
        Self {
            frame,
            size,
            aspect,
            forward: frame.camera.forward(),
            frustum: Frustum::new(frame.camera.clip_from_world(aspect)),
            pixel_size: (constant / height, per_metre / height),
        }
    }

    pub fn nearest_depth(&self, bounds: &Bounds) -> f32 {
        bounds.least_along(self.forward) - self.frame.camera.eye.dot(self.forward)
    }

    pub fn farthest_depth(&self, bounds: &Bounds) -> f32 {
        -bounds.least_along(-self.forward) - self.frame.camera.eye.dot(self.forward)
    }

    /// At the point of `bounds` where things look largest.
    pub fn metres_per_pixel(&self, bounds: &Bounds) -> f32 {
        let eye = self.frame.camera.eye;
        // Depth alone would ask for full detail in shadow casters beside and behind the camera.
        let depth = self.nearest_depth(bounds).max(0.6 * eye.distance(eye.clamp(bounds.min, bounds.max)));
        self.pixel_size.0 + self.pixel_size.1 * depth
    }

    /// How far, in pixels, a simplified mesh may stray from the original.
    pub fn mesh_tolerance(&self) -> f32 {
        match self.frame.quality {
            Quality::Low => 1.0,
            Quality::High => 0.5,
        }
    }

    /// How wide, in pixels, a stand-in's columns may be.
    pub fn column_tolerance(&self) -> f32 {
        match self.frame.quality {
            Quality::Low => 4.0,
            Quality::High => 2.0,
        }
    }
}

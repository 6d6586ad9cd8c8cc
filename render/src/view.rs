//! A camera applied to a target's size: what is in view, and how large a pixel is there.

use std::ops::Deref;
use std::time::Instant;

use glam::Vec3;

use crate::bounds::{Bounds, Frustum};
use crate::{Camera, Frame, Quality};

#[derive(PartialEq)]
pub struct Sight {
    camera: Camera,
    pub(crate) size: [u32; 2],
    pub(crate) aspect: f32,
    pub(crate) forward: Vec3,
    pub(crate) frustum: Frustum,
    /// A pixel's size in metres at the eye, and its growth with each metre of depth.
    pub(crate) pixel_size: (f32, f32),
}

impl Sight {
    /// `size` is in pixels.
    pub fn new(camera: Camera, size: [u32; 2]) -> Self {
        let [width, height] = size.map(|pixels| pixels as f32);
        let aspect = width / height;
        let (constant, per_metre) = camera.view_height();
        Self {
            camera,
            size,
            aspect,
            forward: camera.forward(),
            frustum: Frustum::new(camera.clip_from_world(aspect)),
            pixel_size: (constant / height, per_metre / height),
        }
    }

    pub fn touches(&self, bounds: &Bounds) -> bool {
        self.frustum.touches(bounds)
    }

    pub(crate) fn nearest_depth(&self, bounds: &Bounds) -> f32 {
        bounds.least_along(self.forward) - self.camera.eye.dot(self.forward)
    }

    pub(crate) fn farthest_depth(&self, bounds: &Bounds) -> f32 {
        -bounds.least_along(-self.forward) - self.camera.eye.dot(self.forward)
    }

    /// At the point of `bounds` where things look largest.
    pub fn metres_per_pixel(&self, bounds: &Bounds) -> f32 {
        let eye = self.camera.eye;
        // Depth alone would ask for full detail in shadow casters beside and behind the camera.
        let depth = self.nearest_depth(bounds).max(0.6 * eye.distance(eye.clamp(bounds.min, bounds.max)));
        self.pixel_size.0 + self.pixel_size.1 * depth
    }
}

/// The sight of a frame that is being drawn.
pub(crate) struct View<'a> {
    pub frame: &'a Frame,
    sight: Sight,
    /// When the frame's patience ends.
    pub deadline: Option<Instant>,
}

impl Deref for View<'_> {
    type Target = Sight;

    fn deref(&self) -> &Sight {
        &self.sight
    }
}

impl<'a> View<'a> {
    pub fn new(frame: &'a Frame, size: [u32; 2]) -> Self {
        let deadline = frame.patience.and_then(|patience| Instant::now().checked_add(patience));
        Self { frame, sight: Sight::new(frame.camera, size), deadline }
    }

    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn shows_storey(&self, storey: i32) -> bool {
        self.frame.highest_storey.is_none_or(|highest| storey <= highest)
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

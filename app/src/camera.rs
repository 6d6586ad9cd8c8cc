//! A camera that circles a point, as in Godot and Blender.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3};
use gridwright_core::model::Aabb;
use gridwright_core::ray::Ray;
use gridwright_render::{Camera, Projection};

use crate::scene::{DEFAULT_FOV, distance_to_fit, view_direction};

const RADIANS_PER_POINT: f32 = 0.006;
const NEAREST: f32 = 0.3;
const FURTHEST: f32 = 50_000.0;

/// Where the camera is, seen from what it looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewpoint {
    Top,
    North,
    East,
    South,
    West,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct OrbitCamera {
    pub target: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub distance: f32,
    pub orthographic: bool,
}

impl Default for OrbitCamera {
    fn default() -> Self {
        Self { target: Vec3::ZERO, yaw: 0.55, pitch: 0.72, distance: 30.0, orthographic: false }
    }
}

impl OrbitCamera {
    pub fn toward_eye(&self) -> Vec3 {
        view_direction(self.yaw, self.pitch)
    }

    pub fn up(&self) -> Vec3 {
        view_direction(self.yaw, self.pitch + FRAC_PI_2)
    }

    pub fn right(&self) -> Vec3 {
        self.up().cross(self.toward_eye())
    }

    pub fn eye(&self) -> Vec3 {
        self.target + self.toward_eye() * self.distance
    }

    /// In metres, at the target.
    fn view_height(&self) -> f32 {
        2.0 * self.distance * (DEFAULT_FOV.to_radians() / 2.0).tan()
    }

    pub fn lens(&self) -> Camera {
        let projection = match self.orthographic {
            true => Projection::Orthographic { height: self.view_height() },
            false => Projection::Perspective { fov_y: DEFAULT_FOV.to_radians() },
        };
        Camera { eye: self.eye(), target: self.target, up: self.up(), projection }
    }

    pub fn ray(&self, rect: egui::Rect, position: egui::Pos2) -> Ray {
        let from_centre = (position - rect.center()) / (rect.size() / 2.0);
        let (origin, direction) = self.lens().ray(Vec2::new(from_centre.x, -from_centre.y), rect.aspect_ratio());
        // An orthographic view also shows what is behind the eye.
        let back = if self.orthographic { self.view_height().max(200.0) } else { 0.0 };
        Ray::new(origin - direction * back, direction)
    }

    /// `None` for a point behind the camera.
    pub fn project(&self, rect: egui::Rect, point: Vec3) -> Option<egui::Pos2> {
        let clip = self.lens().clip_from_world(rect.aspect_ratio()) * point.extend(1.0);
        (clip.w > 0.0).then(|| rect.center() + egui::vec2(clip.x, -clip.y) / clip.w * rect.size() / 2.0)
    }

    pub fn orbit(&mut self, drag: egui::Vec2) {
        self.yaw -= drag.x * RADIANS_PER_POINT;
        self.pitch = (self.pitch + drag.y * RADIANS_PER_POINT).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// Turns about the eye.
    pub fn look(&mut self, drag: egui::Vec2) {
        let eye = self.eye();
        self.orbit(drag * 0.6);
        self.target += eye - self.eye();
    }

    pub fn pan(&mut self, drag: egui::Vec2, rect: egui::Rect) {
        self.target += (self.up() * drag.y - self.right() * drag.x) * self.view_height() / rect.height();
    }

    /// `motion` is right, up and forward, in seconds at the usual speed.
    pub fn fly(&mut self, motion: Vec3) {
        let speed = (self.distance * 0.7).max(4.0);
        self.target += (self.right() * motion.x + Vec3::Y * motion.y - self.toward_eye() * motion.z) * speed;
    }

    /// Scales the view about a point, which stays where it is on screen.
    pub fn zoom(&mut self, factor: f32, about: Vec3) {
        let factor = (self.distance * factor).clamp(NEAREST, FURTHEST) / self.distance;
        (self.target, self.distance) = (about + (self.target - about) * factor, self.distance * factor);
    }

    /// Moves the target along the line of sight to the depth of `point`, which changes nothing on screen.
    pub fn focus_on(&mut self, point: Vec3) {
        let (eye, depth) = (self.eye(), (self.eye() - point).dot(self.toward_eye()));
        if !self.orthographic && (NEAREST..FURTHEST).contains(&depth) {
            (self.target, self.distance) = (eye - self.toward_eye() * depth, depth);
        }
    }

    pub fn frame(&mut self, bounds: Aabb, aspect: f32) {
        self.target = bounds.centre();
        self.distance = distance_to_fit(bounds, self.toward_eye(), DEFAULT_FOV, aspect).clamp(NEAREST, FURTHEST);
    }

    pub fn look_from(&mut self, viewpoint: Viewpoint) {
        (self.yaw, self.pitch) = match viewpoint {
            Viewpoint::Top => (0.0, FRAC_PI_2),
            Viewpoint::South => (0.0, 0.0),
            Viewpoint::East => (FRAC_PI_2, 0.0),
            Viewpoint::North => (PI, 0.0),
            Viewpoint::West => (-FRAC_PI_2, 0.0),
        };
    }
}

//! A renderer with one scene, and ways to look at what it draws.

use std::sync::LazyLock;

use glam::{Affine3A, Quat, Vec3};
use gridwright_render::*;

use crate::shapes::Shape;

pub const QUALITIES: [Quality; 2] = [Quality::Low, Quality::High];
pub const BLACK: [u8; 4] = [0, 0, 0, 255];
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap_or_else(|error| panic!("{error}")));

pub struct Studio {
    pub renderer: Renderer,
    pub target: Target,
    pub scene: Scene,
    pub overlay: Overlay,
    pub frame: Frame,
}

impl Studio {
    /// Looks straight down on 4 × 4 metres around the origin, against black.
    pub fn new() -> Self {
        let projection = Projection::Orthographic { height: 4.0 };
        let camera = Camera { eye: Vec3::Y * 10.0, target: Vec3::ZERO, up: Vec3::NEG_Z, projection };
        let background = Background::Gradient { top: [0; 3], bottom: [0; 3] };
        Self {
            renderer: Renderer::new(&GPU),
            target: Target::new(&GPU, [100, 100]),
            scene: Scene::new(),
            overlay: Overlay::new(),
            frame: Frame { background, ..Frame::new(camera, Quality::Low) },
        }
    }

    pub fn look(&mut self, eye: Vec3, target: Vec3) {
        self.frame.camera = Camera { eye, target, up: Vec3::Y, projection: Projection::Perspective { fov_y: 0.87 } };
    }

    pub fn mesh(&mut self, shape: &Shape, material: Material) -> MeshId {
        self.renderer.add_mesh(&[shape.part(material)], Simplification::Automatic).unwrap()
    }

    pub fn show(&mut self, instances: &[Instance]) {
        self.scene.set_chunk(&self.renderer, ChunkKey::default(), instances);
    }

    /// Fills `side` × `side` cells of one metre, in chunks of 32.
    pub fn fill(&mut self, side: i32, cell: impl Fn(i32, i32) -> Vec<Instance>) {
        let square = |size: i32| (0..size).flat_map(move |z| (0..size).map(move |x| (x, z)));
        for (x, z) in square((side + 31) / 32) {
            let cells = square(32).map(|(dx, dz)| (x * 32 + dx, z * 32 + dz)).filter(|&(x, z)| x.max(z) < side);
            let instances: Vec<_> = cells.flat_map(|(x, z)| cell(x, z)).collect();
            self.scene.set_chunk(&self.renderer, ChunkKey { x, z, ..ChunkKey::default() }, &instances);
        }
    }

    pub fn shoot(&mut self) -> Shot {
        let stats = self.renderer.render(&mut self.target, &mut self.scene, &self.overlay, &self.frame);
        Shot { pixels: self.target.read().unwrap(), stats, camera: self.frame.camera }
    }
}

pub struct Shot {
    pub pixels: Pixels,
    pub stats: FrameStats,
    camera: Camera,
}

impl Shot {
    pub fn all(&self) -> &[[u8; 4]] {
        self.pixels.rgba.as_chunks().0
    }

    /// The pixel that `point` falls on.
    pub fn at(&self, point: Vec3) -> [u8; 4] {
        let (width, height) = (self.pixels.width as f32, self.pixels.height as f32);
        let ndc = self.camera.clip_from_world(width / height).project_point3(point);
        let (x, y) = ((0.5 + ndc.x * 0.5) * width, (0.5 - ndc.y * 0.5) * height);
        self.all()[y as usize * self.pixels.width as usize + x as usize]
    }

    pub fn count(&self, color: [u8; 4]) -> usize {
        self.all().iter().filter(|&&pixel| pixel == color).count()
    }

    /// The mean difference of a channel, out of 255.
    pub fn difference(&self, other: &Self) -> f32 {
        let pairs = self.pixels.rgba.iter().zip(&other.pixels.rgba);
        pairs.map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>() as f32 / self.pixels.rgba.len() as f32
    }
}

pub fn lit(r: f32, g: f32, b: f32) -> Material {
    Material { base_color: [r, g, b, 1.0], ..Material::default() }
}

pub fn unlit(r: f32, g: f32, b: f32) -> Material {
    Material { unlit: true, ..lit(r, g, b) }
}

pub fn place(mesh: MeshId, position: [f32; 3], scale: [f32; 3]) -> Instance {
    let world_from_mesh = Affine3A::from_scale_rotation_translation(scale.into(), Quat::IDENTITY, position.into());
    Instance { mesh, world_from_mesh, layer: 0 }
}

#[track_caller]
pub fn assert_near(found: [u8; 4], expected: [u8; 4]) {
    assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1), "found {found:?}, expected {expected:?}");
}

//! Pictures of definitions, drawn when they first scroll into view, a few in each frame.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use egui::{ColorImage, TextureHandle, TextureId, TextureOptions};
use glam::Affine3A;
use gridwright_core::catalog::Def;
use gridwright_core::ustr::UstrMap;
use gridwright_render::{Background, ChunkKey, Detail, Frame, Gpu, Instance, Overlay, Quality, Scene, Target};

use crate::scene::{Graphics, overview};

/// Larger than they are shown, which smooths their edges.
const SIDE: u32 = 160;
const FOV: f32 = 24.0;
const SLICE: Duration = Duration::from_millis(10);

pub struct Thumbnails {
    target: Target,
    entries: UstrMap<Entry>,
    /// The frame that is being drawn, and when its time for thumbnails runs out.
    slice: (u64, Instant),
}

#[derive(Default)]
struct Entry {
    /// What `texture` shows. After a reload the old picture stands until the new one is drawn.
    drawn: Weak<Def>,
    loading: Weak<Def>,
    texture: Option<TextureHandle>,
}

impl Thumbnails {
    pub fn new(gpu: &Gpu) -> Self {
        Self { target: Target::new(gpu, [SIDE; 2]), entries: UstrMap::default(), slice: (u64::MAX, Instant::now()) }
    }

    /// `None` until it is ready; a frame is asked for when it will be.
    pub fn get(&mut self, def: &Arc<Def>, graphics: &mut Graphics, egui: &egui::Context) -> Option<TextureId> {
        let entry = self.entries.entry(def.id).or_default();
        let this = Arc::downgrade(def);
        if !entry.drawn.ptr_eq(&this) {
            if self.slice.0 != egui.cumulative_frame_nr() {
                self.slice = (egui.cumulative_frame_nr(), Instant::now() + SLICE);
            }
            if def.is_loaded() && Instant::now() < self.slice.1 {
                let picture = draw(def, &mut self.target, graphics);
                entry.texture =
                    picture.map(|picture| egui.load_texture(def.id.as_str(), picture, TextureOptions::LINEAR));
                entry.drawn = this;
            } else if def.is_loaded() {
                egui.request_repaint();
            } else if !std::mem::replace(&mut entry.loading, this.clone()).ptr_eq(&this) {
                let (def, egui) = (def.clone(), egui.clone());
                rayon::spawn(move || {
                    def.looks().for_each(drop);
                    egui.request_repaint();
                });
            }
        }
        entry.texture.as_ref().map(TextureHandle::id)
    }
}

fn draw(def: &Def, target: &mut Target, graphics: &mut Graphics) -> Option<ColorImage> {
    let (model, mut scene) = (&def.look().model, Scene::new());
    let instance = Instance { mesh: graphics.mesh(model)?, world_from_mesh: Affine3A::IDENTITY, layer: 0 };
    scene.set_chunk(&graphics.renderer, ChunkKey::default(), &[instance]);
    let frame = Frame {
        detail: Detail::Full,
        background: Background::Transparent,
        ..Frame::new(overview(model.bounds, FOV, 1.0), Quality::Low)
    };
    graphics.renderer.render(target, &mut scene, &Overlay::new(), &frame);
    Some(ColorImage::from_rgba_unmultiplied([SIDE as usize; 2], &target.read().ok()?.rgba))
}

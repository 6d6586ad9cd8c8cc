//! The offscreen picture that egui shows, drawn again only when it would differ.

use std::time::{Duration, Instant};

use eframe::egui_wgpu::RenderState;
use egui::TextureId;
use gridwright_render::{Frame, Gpu, Overlay, Progress, Renderer, Target, wgpu};

use crate::scene::LevelScene;

/// While a level is being built up, the picture waits this many times as long as it last took. Otherwise a large level
/// would need both more frames and slower ones.
const REST: u32 = 3;
const LONGEST_REST: Duration = Duration::from_secs(1);

pub(super) struct Picture {
    pub texture: TextureId,
    pub progress: Progress,
    overlay: Overlay,
    target: Target,
    wgpu: RenderState,
    /// With the scene's version.
    drawn: Option<(Frame, u64)>,
    /// When the last frame began to draw it, if it did. What that cost the GPU is known only in the next.
    began: Option<Instant>,
    rests_until: Instant,
}

impl Picture {
    pub fn new(gpu: &Gpu, wgpu: RenderState) -> Self {
        let target = Target::new(gpu, [1, 1]);
        let texture =
            wgpu.renderer.write().register_native_texture(&wgpu.device, target.color_view(), wgpu::FilterMode::Nearest);
        let (progress, overlay, rests_until) = (Progress::Finished, Overlay::new(), Instant::now());
        Self { texture, progress, overlay, target, wgpu, drawn: None, began: None, rests_until }
    }

    pub fn change_overlay(&mut self) -> &mut Overlay {
        self.drawn = None;
        &mut self.overlay
    }

    pub fn is_resting(&self) -> bool {
        self.began.is_some() || Instant::now() < self.rests_until
    }

    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        scene: &mut LevelScene,
        frame: Frame,
        size: [u32; 2],
        deadline: Instant,
    ) {
        if self.target.resize(size) {
            let (RenderState { renderer, device, .. }, view) = (&self.wgpu, self.target.color_view());
            renderer.write().update_egui_texture_from_wgpu_texture(
                device,
                view,
                wgpu::FilterMode::Nearest,
                self.texture,
            );
            self.drawn = None;
        }
        let (wanted, now) = (Some((frame, scene.version())), Instant::now());
        if let Some(began) = self.began.take() {
            self.rests_until = now + ((now - began) * REST).min(LONGEST_REST);
        }
        let is_same_view = self.drawn.is_some_and(|(drawn, _)| drawn == frame);
        let rests = is_same_view && !scene.is_current() && now < self.rests_until;
        if !rests && (self.drawn != wanted || self.progress != Progress::Finished) {
            self.began = Some(now);
            let frame = Frame { patience: Some(deadline.saturating_duration_since(Instant::now())), ..frame };
            self.progress = renderer.render(&mut self.target, &mut scene.scene, &self.overlay, &frame).progress;
            self.drawn = wanted;
        }
    }
}

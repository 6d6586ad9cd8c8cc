//! The offscreen picture that egui shows, drawn again only when it would differ.

use std::time::Instant;

use eframe::egui_wgpu::RenderState;
use egui::TextureId;
use gridwright_render::{Frame, Gpu, Overlay, Progress, Renderer, Target, wgpu};

use crate::scene::LevelScene;

pub(super) struct Picture {
    pub texture: TextureId,
    pub progress: Progress,
    overlay: Overlay,
    target: Target,
    wgpu: RenderState,
    /// With the scene's version.
    drawn: Option<(Frame, u64)>,
}

impl Picture {
    pub fn new(gpu: &Gpu, wgpu: RenderState) -> Self {
        let target = Target::new(gpu, [1, 1]);
        let texture =
            wgpu.renderer.write().register_native_texture(&wgpu.device, target.color_view(), wgpu::FilterMode::Nearest);
        Self { texture, progress: Progress::Finished, overlay: Overlay::new(), target, wgpu, drawn: None }
    }

    pub fn change_overlay(&mut self) -> &mut Overlay {
        self.drawn = None;
        &mut self.overlay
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
        let wanted = Some((frame, scene.version()));
        if self.drawn != wanted || self.progress != Progress::Finished {
            let frame = Frame { patience: Some(deadline.saturating_duration_since(Instant::now())), ..frame };
            self.progress = renderer.render(&mut self.target, &mut scene.scene, &self.overlay, &frame).progress;
            self.drawn = wanted;
        }
    }
}

//! Putting the editor together.

use std::time::Instant;

use anyhow::Context as _;
use gridwright_core::tools::Workbench;
use gridwright_render::Gpu;

use crate::build_log::BuildLog;
use crate::editor::{Editor, Environment};
use crate::files::Files;
use crate::open_level::OpenLevel;
use crate::panels::Panels;
use crate::preferences::Preferences;
use crate::scene::Graphics;
use crate::theme;
use crate::thumbnails::Thumbnails;
use crate::viewport::Viewport;

impl Editor {
    pub fn new(creation: &eframe::CreationContext, level: OpenLevel, environment: Environment) -> anyhow::Result<Self> {
        let wgpu = creation.wgpu_render_state.clone().context("there is no graphics adapter")?;
        let gpu = Gpu::new(&wgpu.adapter, wgpu.device.clone(), wgpu.queue.clone());
        let mut log = BuildLog::default();
        let preferences = Preferences::load(environment.config.as_deref()).unwrap_or_else(|error| {
            log.error(format!("Preferences are back at their defaults: {error}"));
            Preferences::default()
        });
        egui_extras::install_image_loaders(&creation.egui_ctx);
        theme::install(&creation.egui_ctx);
        let files = Files::new(environment.state.as_deref(), &wgpu.device);
        let welcome = environment.welcome && files.offers.is_empty();
        let mut editor = Self {
            level,
            workbench: Workbench::default(),
            viewport: Viewport::new(&gpu, wgpu),
            log,
            preferences,
            files,
            job: None,
            cancelled_saves: Vec::new(),
            prompts: Default::default(),
            graphics: Graphics::new(&gpu),
            thumbnails: Thumbnails::new(&gpu),
            arrangement: Default::default(),
            keyboard: Default::default(),
            room_storey: Default::default(),
            panels: Panels::new(welcome),
            kits: Default::default(),
            tabs: Default::default(),
            exports: Default::default(),
            environment,
            egui: creation.egui_ctx.clone(),
            frame_began: Instant::now(),
            levels_shown: 0,
        };
        editor.start_on_level();
        Ok(editor)
    }
}

//! Everything that the window holds, which panels and actions work on.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context as _;
use gridwright_core::tools::Workbench;
use gridwright_render::Gpu;

use crate::arrangement::Arrangement;
use crate::build_log::BuildLog;
use crate::export::Exports;
use crate::files::{Dialogs, Files, OpenLevel};
use crate::keys::Keyboard;
use crate::kits::KitWindows;
use crate::panels::Panels;
use crate::preferences::Preferences;
use crate::room_storey::RoomStorey;
use crate::scene::Graphics;
use crate::tabs::Tabs;
use crate::thumbnails::Thumbnails;
use crate::viewport::{Outlook, Viewport};
use crate::{flat_map, theme};

/// What the editor takes from the machine that it runs on.
#[derive(Clone, Default)]
pub struct Environment {
    /// The folder for preferences. Without one they last until the window closes.
    pub config: Option<PathBuf>,
    pub cache: Option<PathBuf>,
    /// The folder for recovery journals and unpacked samples. Without one there is no journal.
    pub state: Option<PathBuf>,
    pub dialogs: Dialogs,
    /// Whether to start with the welcome screen.
    pub welcome: bool,
}

pub struct Editor {
    pub level: OpenLevel,
    pub workbench: Workbench,
    pub viewport: Viewport,
    pub log: BuildLog,
    pub preferences: Preferences,
    pub files: Files,
    pub(crate) graphics: Graphics,
    pub(crate) thumbnails: Thumbnails,
    pub(crate) arrangement: Arrangement,
    pub(crate) keyboard: Keyboard,
    pub(crate) room_storey: RoomStorey,
    pub(crate) panels: Panels,
    pub(crate) kits: KitWindows,
    pub(crate) tabs: Tabs,
    pub exports: Exports,
    pub(crate) environment: Environment,
    pub(crate) egui: egui::Context,
    /// Work that is done in slices counts from here, so that a frame with a large edit in it does no more.
    pub(crate) frame_began: Instant,
    /// Goes up whenever `level` becomes another.
    pub(crate) levels_shown: u64,
}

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
            graphics: Graphics::new(&gpu),
            thumbnails: Thumbnails::new(&gpu),
            arrangement: Arrangement::default(),
            keyboard: Keyboard::default(),
            room_storey: RoomStorey::default(),
            panels: Panels::new(welcome),
            kits: KitWindows::default(),
            tabs: Tabs::default(),
            exports: Exports::default(),
            environment,
            egui: creation.egui_ctx.clone(),
            frame_began: Instant::now(),
            levels_shown: 0,
        };
        editor.start_on_level();
        Ok(editor)
    }

    pub(crate) fn start_on_level(&mut self) {
        self.levels_shown += 1;
        self.environment.state.iter().for_each(|state| self.level.journal_in(state));
        if let Err(error) = self.level.watch(self.egui.clone()) {
            self.log.error(format!("Changes on disk will not be noticed: {error}"));
        }
        if self.level.document.view().is_flat() {
            flat_map::start(self);
        }
        if let Some(path) = self.level.path() {
            self.preferences.remember(path);
            self.preferences.outlooks.get(path).cloned().into_iter().for_each(|outlook| outlook.restore(self));
        }
        self.log.note(format!("Opened {}", self.level.title()));
    }

    /// Passes every tab's latest edits to its journal.
    pub(crate) fn record_edits(&mut self) {
        let errors: Vec<_> = self.levels_mut().filter_map(OpenLevel::record_edits).collect();
        errors.iter().for_each(|error| self.log.error(format!("Edits will not survive a crash until saved: {error}")));
    }

    /// Notes how the current level is being looked at, for when it is next opened.
    pub(crate) fn remember_outlook(&mut self) {
        if let Some(path) = self.level.path().filter(|path| path.to_str().is_some()) {
            self.preferences.outlooks.insert(path.to_owned(), Outlook::of(self));
        }
    }

    /// Tells the designer of a failure, in the log and beside the level.
    pub fn report_error(&mut self, result: anyhow::Result<()>) {
        if let Err(error) = result {
            self.log.error(format!("{error:#}"));
        }
    }
}

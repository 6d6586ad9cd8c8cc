//! Everything that the window holds, which panels and actions work on. It names the state of each part and calls none.

use std::path::PathBuf;
use std::time::Instant;

use gridwright_core::tools::Workbench;

use crate::arrangement::Arrangement;
use crate::build_log::BuildLog;
use crate::export::Exports;
use crate::files::Files;
use crate::job::Job;
use crate::keys::Keyboard;
use crate::kits::KitWindows;
use crate::open_level::OpenLevel;
use crate::panels::Panels;
use crate::preferences::Preferences;
use crate::prompts::{Dialogs, Prompts};
use crate::room_storey::RoomStorey;
use crate::scene::Graphics;
use crate::tabs::Tabs;
use crate::thumbnails::Thumbnails;
use crate::viewport::Viewport;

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
    pub(crate) files: Files,
    pub(crate) job: Option<Job>,
    /// Each hangs up when its thread is done.
    pub(crate) cancelled_saves: Vec<std::sync::mpsc::Receiver<()>>,
    pub(crate) prompts: Prompts,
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
    /// Tells the designer of a failure, in the log and beside the level.
    pub fn report_error(&mut self, result: anyhow::Result<()>) {
        if let Err(error) = result {
            self.log.error(format!("{error:#}"));
        }
    }
}

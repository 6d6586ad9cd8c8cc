//! What the designer has set, kept from one run to the next.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gridwright_core::file::{FileError, parse_ron, read_text, write_atomically};
use gridwright_core::model::Color;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::camera::OrbitCamera;

const FILE: &str = "preferences.ron";
const RECENT_FILES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ThemeChoice {
    Dark,
    Light,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum QualityChoice {
    /// Low on a software adapter, and high elsewhere.
    Automatic,
    Low,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BlockedPattern {
    Striped,
    Flat,
    /// That of `own_pattern`.
    Own,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vantage {
    pub camera: OrbitCamera,
    pub storey: i16,
    pub cutaway: bool,
}

/// All that is kept of how one level was being looked at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outlook {
    pub vantage: Vantage,
    pub bookmarks: BTreeMap<u8, Vantage>,
}

/// Sizes in points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub window: [f32; 2],
    pub maximized: bool,
    pub catalog: f32,
    pub sidebar: f32,
    pub reports: f32,
}

impl Default for Layout {
    fn default() -> Self {
        Self { window: [1440.0, 900.0], maximized: false, catalog: 272.0, sidebar: 268.0, reports: 128.0 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: ThemeChoice,
    pub ui_scale: f32,
    pub quality: QualityChoice,
    pub allowed_color: Color,
    pub blocked_color: Color,
    pub blocked_pattern: BlockedPattern,
    /// Eight rows of eight squares, the lowest bit on the left.
    pub own_pattern: [u8; 8],
    pub show_links: bool,
    pub show_grid: bool,
    pub see_through: bool,
    pub layout: Layout,
    /// By level.
    pub outlooks: BTreeMap<PathBuf, Outlook>,
    /// By action id, for those that differ from the default. An empty list is no key.
    pub keys: BTreeMap<String, Vec<String>>,
    /// Newest first.
    pub recent: Vec<PathBuf>,
    /// As last read or written.
    #[serde(skip)]
    on_disk: Option<Box<Self>>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            theme: ThemeChoice::Dark,
            ui_scale: 1.0,
            quality: QualityChoice::Automatic,
            allowed_color: Color::rgb(96, 190, 255),
            blocked_color: Color::rgb(255, 72, 64),
            blocked_pattern: BlockedPattern::Striped,
            own_pattern: [0xc3, 0xe7, 0x7e, 0x3c, 0x3c, 0x7e, 0xe7, 0xc3],
            show_links: true,
            show_grid: true,
            see_through: false,
            layout: Layout::default(),
            outlooks: BTreeMap::new(),
            keys: BTreeMap::new(),
            recent: Vec::new(),
            on_disk: None,
        }
    }
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    parse_ron(&read_text(path)?, path)
}

/// A file of settings that cannot be understood is renamed, so that saving does not destroy it.
pub(crate) fn read_or_set_aside<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    read(path).inspect_err(|_| drop(std::fs::rename(path, path.with_extension("broken.ron"))))
}

pub(crate) fn write_settings(path: &Path, settings: &impl Serialize) -> anyhow::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    Ok(write_atomically(path, ron::ser::to_string_pretty(settings, Default::default())?.as_bytes())?)
}

impl Preferences {
    /// What is needed before there is a window in which to report a broken file.
    pub fn peek(folder: Option<&Path>) -> Self {
        folder.and_then(|folder| read(&folder.join(FILE)).ok()).unwrap_or_default()
    }

    pub fn load(folder: Option<&Path>) -> Result<Self, FileError> {
        let Some(path) = folder.map(|folder| folder.join(FILE)).filter(|path| path.exists()) else {
            return Ok(Self::default());
        };
        let loaded: Self = read_or_set_aside(&path)?;
        Ok(Self { on_disk: Some(Box::new(loaded.clone())), ..loaded })
    }

    pub fn save_if_changed(&mut self, folder: Option<&Path>) -> anyhow::Result<()> {
        let on_disk = self.on_disk.take().unwrap_or_default();
        let has_changed = *on_disk != *self;
        self.on_disk = Some(if has_changed { Box::new(self.clone()) } else { on_disk });
        folder.filter(|_| has_changed).map_or(Ok(()), |folder| write_settings(&folder.join(FILE), self))
    }

    pub fn remember(&mut self, level: &Path) {
        self.recent.retain(|path| path != level);
        self.recent.splice(..0, level.to_str().map(PathBuf::from));
        self.recent.truncate(RECENT_FILES);
    }
}

//! What one designer has chosen about exports, kept beside their preferences.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use gridwright_core::exchange::ExportOptions;
use gridwright_core::file::{make_folder, parse_ron, read_text, ron_text, write_atomically};
use serde::{Deserialize, Serialize};

use crate::editor::Editor;

const FILE: &str = "exports.ron";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    pub options: ExportOptions,
    pub on_save: bool,
    /// By the level's path.
    pub last: BTreeMap<PathBuf, (PathBuf, ExportOptions)>,
}

pub(super) fn of(editor: &mut Editor) -> &mut Settings {
    editor.exports.settings.get_or_insert_with(|| {
        let file = editor.environment.config.as_ref().map(|folder| folder.join(FILE)).filter(|file| file.exists());
        let read = file.map_or(Ok(Settings::default()), |file| parse_ron(&read_text(&file)?, &file));
        read.unwrap_or_else(|error| {
            editor.log.error(format!("Export options are back at their defaults: {error}"));
            Settings::default()
        })
    })
}

pub(super) fn change(editor: &mut Editor, edit: impl FnOnce(&mut Settings)) {
    edit(of(editor));
    let saved = save(editor);
    editor.report_error(saved);
}

fn save(editor: &mut Editor) -> Result<()> {
    let Some(folder) = editor.environment.config.clone() else { return Ok(()) };
    make_folder(&folder)?;
    Ok(write_atomically(&folder.join(FILE), ron_text(of(editor)).as_bytes())?)
}

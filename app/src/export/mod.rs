//! Exporting from the window.

use std::path::PathBuf;

use anyhow::Result;
use gridwright_core::exchange;

use crate::editor::Editor;
use crate::files::{PathKind, PathRequest, ask_for_path, home};
use crate::widgets::counted;

pub fn export(editor: &mut Editor) {
    let level = &editor.level;
    let folder = if level.is_scratch() { home() } else { level.project.root().to_owned() };
    let start = level.last_export.clone().unwrap_or_else(|| folder.join(format!("{}.json", level.title())));
    ask_for_path(
        editor,
        PathRequest { title: "Export", verb: "Export", kind: PathKind::Save(&["json"]), start },
        write_export,
    );
}

pub fn export_again(editor: &mut Editor) {
    let Some(path) = editor.level.last_export.clone() else { return export(editor) };
    let exported = write_export(editor, path);
    editor.report_error(exported);
}

fn write_export(editor: &mut Editor, path: PathBuf) -> Result<()> {
    exchange::export(&editor.level.document, &path)?;
    editor.log.announce(format!(
        "Exported {} to {}",
        counted(editor.level.document.level().piece_count(), "piece"),
        path.display()
    ));
    editor.level.last_export = Some(path);
    Ok(())
}

#[derive(Default)]
pub struct Exports {}

/// Called once in each frame.
pub fn show(_editor: &mut Editor) {}

/// The current level has just been saved.
pub fn after_save(_editor: &mut Editor) {}

//! Bringing in kits and editing their definitions.

use std::path::PathBuf;

use crate::editor::Editor;

#[derive(Default)]
pub struct KitWindows {}

pub fn show(_editor: &mut Editor) {}

/// A folder that is no project, or a file that is no level, was dropped on the window.
pub fn dropped(editor: &mut Editor, path: PathBuf) {
    editor.log.error(format!("{} is neither a project nor a level", path.display()));
}

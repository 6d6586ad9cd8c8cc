//! Bringing in kits, editing their definitions, and finding pieces among them.

mod adding;
mod carrying;
mod definitions;
mod layout;
mod marks;
mod preview;
pub mod search;
pub mod shelf;

use std::path::PathBuf;

use gridwright_core::ustr::Ustr;

use self::adding::AddKit;
pub use self::carrying::carry_map_kits;
use self::definitions::DefinitionEditor;
use self::preview::Preview;
use self::shelf::Shelf;
use crate::editor::Editor;
use crate::prompts::{PathKind, PathRequest, ask_for_path, home};

#[derive(Default)]
pub struct KitWindows {
    pub shelf: Shelf,
    adding: Option<AddKit>,
    definitions: Option<DefinitionEditor>,
    preview: Preview,
}

pub fn show(editor: &mut Editor) {
    if let Some(window) = editor.kits.adding.take() {
        editor.kits.adding = window.show(editor);
    }
    if let Some(window) = editor.kits.definitions.take() {
        editor.kits.definitions = window.show(editor);
    }
}

/// A folder that is no project, or a file that is no level, was dropped on the window.
pub fn dropped(editor: &mut Editor, path: PathBuf) {
    if editor.kits.definitions.is_some() || editor.kits.adding.is_some() {
        editor.log.error(format!("Close the open window, then drop {} again", path.display()));
    } else if path.is_dir() {
        add_folder(editor, path);
    } else {
        editor.log.error(format!("{} is not a level; to add a kit, drop its unpacked folder", path.display()));
    }
}

pub fn ask_for_folder(editor: &mut Editor) {
    let start = Some(home().join("Downloads")).filter(|folder| folder.is_dir()).unwrap_or_else(home);
    let request = PathRequest { title: "Choose a folder of models", verb: "Choose", kind: PathKind::Folder, start };
    ask_for_path(editor, request, |editor, folder| {
        anyhow::ensure!(folder.is_dir(), "There is no folder at {}", folder.display());
        add_folder(editor, folder);
        Ok(())
    });
}

fn add_folder(editor: &mut Editor, folder: PathBuf) {
    editor.workbench.cancel();
    editor.kits.adding = Some(AddKit::start(editor, folder));
}

/// Opens the definition editor on the piece in hand, or else the first.
pub fn edit_current(editor: &mut Editor) {
    let catalog = editor.level.project.catalog();
    let current = editor.workbench.place.piece().and_then(|id| catalog.piece(id)).or(catalog.pieces().first());
    edit(editor, current.map(|def| def.id).into_iter().collect());
}

pub fn edit(editor: &mut Editor, pieces: Vec<Ustr>) {
    editor.workbench.cancel();
    editor.kits.definitions = Some(DefinitionEditor::new(editor.level.project.clone(), pieces));
}

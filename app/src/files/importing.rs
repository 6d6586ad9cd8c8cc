//! Making a project of another editor's map.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridwright_core::exchange::import;
use gridwright_core::maps::MapFormat;
use gridwright_core::store::{Project, level_name, load_level};

use crate::editor::Editor;
use crate::job::{self, Size};
use crate::open_level::OpenLevel;
use crate::prompts::{PathKind, PathRequest, ask_for_path, home};

/// Of the open map, with its edits; or else of one that is chosen.
pub fn import_map(editor: &mut Editor) {
    if let Some(map) = editor.level.map_format().and(editor.level.path()).map(Path::to_owned) {
        return ask_for_folder(editor, &map, keep_as_project);
    }
    let kind = PathKind::Open(&MapFormat::EXTENSIONS);
    let request = PathRequest { title: "Choose a Tiled map or a Godot scene", verb: "Next", kind, start: home() };
    ask_for_path(editor, request, |editor, map| {
        ensure!(MapFormat::of(&map).is_some(), "Choose a .tmx, .tmj, .json or .tscn.");
        let project = Project::open(&map)?;
        ask_for_folder(editor, &map.clone(), move |editor, folder| {
            let (project, map, size) = (project.clone(), map.clone(), Size::of_path(&map));
            let work = move || {
                let level = load_level(&map, project.catalog().clone())?;
                OpenLevel::open(&import(&project, &level, &folder)?.level)
            };
            job::run(editor, job::Task::Importing, size, work, |editor, level| {
                editor.show_level(level);
                Ok(())
            })
        });
        Ok(())
    });
}

fn ask_for_folder(editor: &mut Editor, map: &Path, then: impl Fn(&mut Editor, PathBuf) -> Result<()> + 'static) {
    let (title, start) = ("Choose a folder for the project", home().join(level_name(map)));
    ask_for_path(editor, PathRequest { title, verb: "Import", kind: PathKind::NewFolder, start }, then);
}

/// The project's level takes the map's tab.
fn keep_as_project(editor: &mut Editor, folder: PathBuf) -> Result<()> {
    editor.workbench.cancel();
    let (project, level) = (editor.level.project.clone(), editor.level.document.snapshot());
    let (size, revision) = (Size::of_level(&level), editor.level.document.revision());
    let work = move || OpenLevel::open(&import(&project, &level, &folder)?.level);
    job::run(editor, job::Task::Importing, size, work, move |editor, level| {
        let made = format!("Made a project in {}", level.project.root().display());
        if editor.level.document.revision() == revision {
            editor.level.discard_journal();
            editor.level = level;
            editor.start_on_level();
            editor.files.after_save.take().into_iter().for_each(|step| step(editor));
        } else {
            editor.show_level(level);
        }
        editor.log.announce(made);
        Ok(())
    })
}

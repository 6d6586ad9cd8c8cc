//! Starting a mod of a shipped level.

use std::path::Path;

use anyhow::{Result, ensure};
use gridwright_core::file::{canonical, has_suffix, make_folder, relative_path, resolved};
use gridwright_core::maps::MapFormat;
use gridwright_core::store::{LEVEL_SUFFIX, MOD_SUFFIX, Mod, PROJECT_FILE, Project, level_name, save_text};

use crate::editor::Editor;
use crate::files;
use crate::prompts::{PathKind, PathRequest, ask_for_path, home};

pub(crate) fn edit_as_mod(editor: &mut Editor) {
    let start = editor.level.mod_base().or(editor.level.path()).map_or_else(home, Path::to_owned);
    let request = PathRequest { title: "Choose the level to mod", verb: "Next", kind: files::LEVEL_OR_MAP, start };
    ask_for_path(editor, request, |editor, base| {
        let is_level = has_suffix(&base, LEVEL_SUFFIX) || MapFormat::of(&base).is_some();
        ensure!(is_level, "Choose a {LEVEL_SUFFIX}, a Tiled map or a Godot scene.");
        let (project, base) = (Project::open(&base)?, canonical(&base)?);
        let start = home().join(format!("{}-mod", level_name(&base)));
        let request =
            PathRequest { title: "Choose a folder for the mod", verb: "Create", kind: PathKind::NewFolder, start };
        ask_for_path(editor, request, move |editor, folder| start_mod(editor, &project, &base, &folder));
        Ok(())
    });
}

fn start_mod(editor: &mut Editor, project: &Project, base: &Path, folder: &Path) -> Result<()> {
    let is_among_kits = project
        .catalog()
        .project
        .kits
        .iter()
        .any(|kit| resolved(folder).starts_with(resolved(&project.root().join(kit))));
    ensure!(
        !folder.join(PROJECT_FILE).exists() && !is_among_kits && resolved(folder) != project.root(),
        "That folder is the game's own. Give the mod one of its own."
    );
    make_folder(&folder.join("kits"))?;
    let folder = canonical(folder)?;
    let path = folder.join(format!("{}{MOD_SUFFIX}", level_name(base)));
    if path.exists() {
        ensure!(Mod::find_base(&path)? == base, "{} is a mod of another level; choose another folder.", path.display());
    } else {
        save_text(&path, &Mod { base: relative_path(&folder, base), ..Mod::default() }.text(project.catalog()))?;
    }
    files::try_open(editor, path)
}

//! Starting a mod of a shipped level.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridwright_core::file::has_suffix;
use gridwright_core::file::relative_path;
use gridwright_core::store::{LEVEL_SUFFIX, MOD_SUFFIX, Mod, PROJECT_FILE, Project, level_name, save_text};

use crate::editor::Editor;
use crate::files::{self, PathKind, PathRequest, ask_for_path, home};

pub(crate) fn edit_as_mod(editor: &mut Editor) {
    let start = editor.level.mod_base().or(editor.level.path()).map_or_else(home, Path::to_owned);
    let request = PathRequest { title: "Choose the level to mod", verb: "Next", kind: PathKind::Open(&["ron"]), start };
    ask_for_path(editor, request, |editor, base| {
        ensure!(has_suffix(&base, LEVEL_SUFFIX), "Choose a level: its name ends in {LEVEL_SUFFIX}.");
        let (project, base) = (Project::open(&base)?, base.canonicalize()?);
        let start = home().join(format!("{}-mod", level_name(&base)));
        let request =
            PathRequest { title: "Choose a folder for the mod", verb: "Create", kind: PathKind::NewFolder, start };
        ask_for_path(editor, request, move |editor, folder| start_mod(editor, &project, &base, &folder));
        Ok(())
    });
}

fn start_mod(editor: &mut Editor, project: &Project, base: &Path, folder: &Path) -> Result<()> {
    let is_among_kits = project.catalog().project.kits.iter().any(|kit| folder.starts_with(project.root().join(kit)));
    ensure!(
        !folder.join(PROJECT_FILE).exists() && !is_among_kits,
        "That folder is a project's. Give the mod one of its own."
    );
    std::fs::create_dir_all(folder.join("kits")).with_context(|| format!("{} cannot be made", folder.display()))?;
    let folder = folder.canonicalize()?;
    let path = folder.join(format!("{}{MOD_SUFFIX}", level_name(base)));
    if path.exists() {
        ensure!(Mod::find_base(&path)? == base, "{} is a mod of another level; choose another folder.", path.display());
    } else {
        save_text(&path, &Mod { base: relative_path(&folder, base), ..Mod::default() }.text(project.catalog()))?;
    }
    files::try_open(editor, path)
}

//! Keeping the selection as a blueprint, in a kit file of its own.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use gridwright_core::catalog::{BlueprintSpec, Definition};
use gridwright_core::kit::source::KitSource;
use gridwright_core::plan::capture_blueprint;
use gridwright_core::ustr::Ustr;

use crate::editor::Editor;
use crate::phrases::id_for;

/// More would make a kit slow to load.
const MOST_PIECES: usize = 20_000;

/// The kit file that defines a blueprint, and how many definitions that has.
fn file_of(editor: &Editor, id: &str) -> Option<(PathBuf, usize)> {
    let is_it = |definition: &Definition| matches!(definition, Definition::Blueprint(it) if it.id == id);
    let file = editor.level.project.kit_files().iter().find(|file| file.definitions.iter().any(is_it))?;
    Some((file.path.clone(), file.definitions.len()))
}

pub fn exists(editor: &Editor, id: &str) -> bool {
    file_of(editor, id).is_some()
}

/// Replaces the blueprint of that name, if there is one.
pub fn save(editor: &mut Editor, name: &str) -> Result<()> {
    let (id, project, select) = (id_for(name), &editor.level.project, &editor.workbench.select);
    ensure!(!id.is_empty(), "A blueprint's name needs a letter or a digit");
    ensure!(select.selection().len() <= MOST_PIECES, "A blueprint holds at most 20,000 pieces");
    let (context, targets) = (editor.level.document.context(), select.selection().targets());
    let group = capture_blueprint(context, &targets, editor.workbench.storey(), select.with_terrain)
        .map_err(|refusal| anyhow!("{refusal}"))?;
    let kits = project.own_kits()?;
    let new_file = || kits.join("blueprints").join(format!("{id}.ron"));
    let mut source = KitSource::open(&file_of(editor, &id).map_or_else(new_file, |(path, _)| path))?;
    let blueprint = BlueprintSpec { id: Ustr::from(&id), name: Some(name.trim().to_owned()), group };
    source.put(&Definition::Blueprint(Box::new(blueprint)))?;
    source.save()?;
    editor.level.request_reload();
    editor.log.announce(format!("Saved the blueprint {}", name.trim()));
    Ok(())
}

pub fn delete(editor: &mut Editor, id: Ustr) -> Result<()> {
    let (path, definitions) = file_of(editor, &id).context("No kit defines that blueprint any more")?;
    ensure!(definitions == 1, "{} defines other things too; take the blueprint out of it by hand", path.display());
    std::fs::remove_file(&path).with_context(|| format!("{} cannot be deleted", path.display()))?;
    editor.level.request_reload();
    editor.log.announce(format!("Deleted the blueprint {id}"));
    Ok(())
}

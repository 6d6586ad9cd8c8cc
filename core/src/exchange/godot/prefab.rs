//! Finding the Godot scene that stands for a definition.

use std::path::Path;

use crate::catalog::{Def, Definition};
use crate::exchange::Source;
use crate::file::{relative_path, resolved, without_dots};

/// The path by which the scene at `scene` names the prefab. One that Godot would not find gives a note instead,
/// because a single missing scene keeps the whole level from loading.
pub(super) fn find(source: Source, def: &Def, scene: &Path) -> Result<Option<String>, String> {
    let Some((_, written)) = def.spec.prefab.iter().find(|(engine, _)| engine.eq_ignore_ascii_case("godot")) else {
        return Ok(None);
    };
    let scene = resolved(scene);
    let folder = scene.parent().unwrap_or(&scene);
    let game = folder.ancestors().find(|folder| folder.join("project.godot").is_file());
    let path = match written.split_once("://") {
        Some(("res", path)) if game.is_some_and(|game| !game.join(path).is_file()) => None,
        Some(_) => Some(written.clone()),
        None => {
            let is_own = |item: &Definition| matches!(item, Definition::Piece(_)) && item.id() == def.id;
            let kits = source.project.iter().flat_map(|project| project.kit_files());
            let near_kit =
                kits.filter(|kit| kit.definitions.iter().any(is_own)).flat_map(|kit| kit.path.ancestors().skip(1));
            let mut files = near_kit.chain(game).chain([folder]).map(|base| without_dots(&base.join(written)));
            let found = files.find(|file| file.is_file() && game.is_none_or(|game| file.starts_with(game)));
            found.map(|file| relative_path(folder, &file))
        }
    };
    path.map(Some).ok_or_else(|| {
        format!("The prefab {written} is not in the Godot project, so \"{}\" goes out without it", def.id)
    })
}

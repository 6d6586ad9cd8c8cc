//! Faults in definitions that read well enough but cannot work as they are meant to.

use std::path::Path;

use glam::{Vec2, Vec3Swizzles};
use ustr::{Ustr, UstrSet};

use crate::catalog::{Def, Definition, Mount, Role, Rule, nearest_word};
use crate::file::FileError;
use crate::grid::{Grid, Turn};
use crate::model::Aabb;
use crate::store::{KitFault, PROJECT_FILE, Project};

/// Everything wrong with a project's kits. It reads every model.
pub fn faults(project: &Project) -> Vec<KitFault> {
    let mut faults = project.all_faults();
    faults.extend(definition_faults(project));
    faults
}

/// Families that nothing provides, missing prefabs, and models read so far that do not fit their mounts.
pub fn definition_faults(project: &Project) -> Vec<KitFault> {
    let catalog = project.catalog();
    let provided: UstrSet = catalog.pieces().iter().map(|def| def.family).collect();
    // A file that cannot be read may be the one that provides a family.
    let knows_all = project.faults().iter().all(|fault| fault.code != KitFault::UNREADABLE);
    let unknown = |hosts: &[Ustr], rules: &[Rule]| {
        let mut named = hosts.to_vec();
        families_in(rules, &mut named);
        named.retain(|family| knows_all && !provided.contains(family));
        named.sort_unstable();
        named.dedup();
        named.into_iter().map(|family| no_such_family(family, &provided)).collect::<Vec<_>>()
    };
    let in_project = |cause| FileError::new(&project.root().join(PROJECT_FILE), cause);
    let mut faults: Vec<KitFault> = (unknown(&[], &catalog.project.rules).into_iter())
        .map(|cause| KitFault { code: "unknown_family", error: in_project(cause) })
        .collect();
    for file in project.kit_files() {
        for definition in file.definitions.iter() {
            let Definition::Piece(spec) = definition else { continue };
            let mut report =
                |code, cause: String| faults.push(KitFault { code, error: file.fault_in(spec.id, &cause) });
            unknown(&spec.snaps_with, &spec.rules).into_iter().for_each(|cause| report("unknown_family", cause));
            for (engine, prefab) in spec.prefab.iter().filter(|(_, path)| is_missing(path, &file.path, project.root()))
            {
                report(
                    "missing_prefab",
                    format!("its {engine} prefab {prefab} is missing; restore it or correct the path"),
                );
            }
            let def = catalog.piece(spec.id).filter(|def| def.spec == **spec && def.is_loaded());
            if let Some(cause) = def.and_then(|def| misfit(def, &catalog.project.grid())) {
                report("model_misfit", cause);
            }
        }
    }
    faults
}

fn families_in(rules: &[Rule], named: &mut Vec<Ustr>) {
    for rule in rules {
        match rule {
            Rule::Support(families) | Rule::Below(families) => named.extend(families.iter()),
            Rule::Spanning(near) | Rule::Near(near) | Rule::Apart(near) => named.extend(near.families.iter()),
            Rule::For(scope) => named.extend(&scope.families),
            _ => {}
        }
        families_in(rule.inner(), named);
    }
}

fn no_such_family(family: Ustr, provided: &UstrSet) -> String {
    let mut known: Vec<&str> = provided.iter().map(Ustr::as_str).collect();
    known.sort_unstable();
    match nearest_word(&family, known) {
        Some(meant) => format!("no piece has the family \"{family}\"; did you mean \"{meant}\"?"),
        None => format!("no piece has the family \"{family}\"; give it to one, or stop asking for it"),
    }
}

/// A plain path counts from the kit file's folder or any above it, and `res://` from a Godot project at, above or
/// directly inside this one. Names that only an engine can look up are taken on trust.
fn is_missing(prefab: &str, kit_file: &Path, root: &Path) -> bool {
    if let Some(path) = prefab.strip_prefix("res://") {
        let inside = std::fs::read_dir(root).into_iter().flatten().flatten().map(|entry| entry.path());
        let folders = root.ancestors().map(Path::to_owned).chain(inside);
        let games: Vec<_> = folders.filter(|folder| folder.join("project.godot").is_file()).collect();
        return !games.is_empty() && !games.iter().any(|game| game.join(path).exists());
    }
    let is_file_path = !prefab.contains("://") && !prefab.starts_with('/') && Path::new(prefab).extension().is_some();
    is_file_path && !kit_file.ancestors().skip(1).any(|folder| folder.join(prefab).exists())
}

/// Why a definition's model does not fit its mount, if it does not. Eaves and trim may overhang.
pub fn misfit(def: &Def, grid: &Grid) -> Option<String> {
    def.looks().filter(|look| !look.is_plain).find_map(|look| misfit_of(def, look.model.bounds, grid))
}

fn misfit_of(def: &Def, bounds: Aabb, grid: &Grid) -> Option<String> {
    let cell = grid.cell();
    let (min, max) = (bounds.min.xz() / cell, bounds.max.xz() / cell);
    let (size, metres) = (max - min, bounds.size());
    let is_shifted = |half: f32, low: f32, high: f32| {
        let (before, after) = (-half - low, high - half);
        before.max(after) > 0.45 && before.min(after) < -0.3
    };
    match &def.spec.mount {
        Mount::Cell(_) => {
            let cells = def.layout(Turn::NONE, false).footprint.size.corner();
            let (half, plan) = (cells / 2.0, cells * cell);
            let is_floor = def.has_role(Role::Floor);
            let is_too_large = (size - cells).max_element() > if is_floor { 0.9 } else { 1.9 };
            if is_too_large || is_floor && (size / cells).max_element() < 0.55 {
                let sizes = format!("{:.2} × {:.2} m and its footprint {} × {} m", metres.x, metres.z, plan.x, plan.y);
                return Some(format!("its model is {sizes}; change the mount's size or the model's scale"));
            }
            (is_shifted(half.x, min.x, max.x) || is_shifted(half.y, min.y, max.y))
                .then(|| "its model lies off its footprint; set the model's offset to centre it".into())
        }
        Mount::Edge(_) | Mount::Top(_) => {
            let (span, is_edge) = (def.spec.mount.span() as f32, matches!(def.spec.mount, Mount::Edge(_)));
            if is_edge && size.y > span * 0.9 && size.x < span * 0.5 {
                Some("its model runs across its edge; set the model's yaw to 90 so that it runs along X".into())
            } else if size.x > span + 0.9 {
                let sizes = format!("{:.2} m long and its span {} m", metres.x, span * cell.x);
                Some(format!("its model is {sizes}; change the span or the model's scale"))
            } else {
                (is_shifted(span / 2.0, min.x, max.x) || is_edge && min.y.max(-max.y) > 0.3)
                    .then(|| "its model lies off its edge; set the model's offset to put it on the grid line".into())
            }
        }
        Mount::Corner(_) => (Vec2::ZERO.clamp(min, max).length() > 0.45)
            .then(|| "its model lies off its intersection; set the model's offset to put it there".into()),
        Mount::Face(_) | Mount::Ridge(_) | Mount::Free(_) => None,
    }
}

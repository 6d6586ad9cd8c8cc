//! Putting a level into a map. The map's tree is compared with the level and changed only where they differ.

mod layers;
mod numbering;
mod objects;
mod placement;
mod shown;
mod tiles;

use std::collections::BTreeSet;
use std::path::Path;

use super::element::Element;
use super::layers::leaves;
use super::reading::{Reading, folder_of, located};
use super::syntax::Syntax;
use crate::catalog::ImageFile;
use crate::file::{FileError, relative_path};
use crate::level::{Level, View};
use crate::maps::{Map, Written};
use numbering::Numbering;

/// Marks each layer's element with the id of the level's layer while the tree is edited. No file can have this name.
const LAYER_ID: &str = "\0";

/// What every step of writing shares.
struct Writing<'w> {
    reading: &'w Reading<'w>,
    view: View<'w>,
    syntax: Syntax,
    numbering: Numbering<'w>,
    left_out: BTreeSet<String>,
}

/// `name_image` says what the map is to call the image of a tile set that it does not have yet.
pub(crate) fn write_with(
    map: Map,
    level: &Level,
    to: &Path,
    name_image: &mut dyn FnMut(&ImageFile) -> String,
) -> Result<Written, FileError> {
    let (reading, refused) = (Reading::of(map)?, |cause| FileError::new(map.path, cause));
    let (leaves, parsed, view) = (leaves(&reading).map_err(refused)?, &reading.parsed, level.view());
    let syntax = if to.extension() == map.path.extension() { parsed.syntax } else { Syntax::of(to) };
    let (numbering, mut root) = (Numbering::new(&reading, view.catalog()), parsed.root.clone());
    let mut writing = Writing { reading: &reading, view, syntax, numbering, left_out: BTreeSet::new() };

    let stack = layers::write(&mut writing, &leaves, &mut root);
    tiles::write(&mut writing, &mut root).map_err(|cause| FileError::new(to, cause))?;
    objects::write(&mut writing, &leaves, &stack, &mut root);
    let (folder, mut is_repointed) = (folder_of(to), false);
    root.visit_mut(&mut |element| {
        element.unset(LAYER_ID);
        is_repointed |= repoint(element, &reading.files.folder, &folder);
    });
    let Writing { numbering, mut left_out, .. } = writing;
    numbering.add_sets(&mut root, &folder, name_image, &mut left_out);
    note_settings(&reading, view, &mut left_out);
    if syntax == parsed.syntax {
        return Ok(Written { text: parsed.spliced(&root), left_out, is_repointed });
    }
    left_out.extend(parsed.foreign.iter().map(|member| format!("The member \"{member}\", which TMX has no place for")));
    root.visit(&mut |element| {
        let is_inside = element.name == "image" && element.child("data").is_some();
        left_out.extend(is_inside.then(|| "Images that are inside the file".to_owned()));
    });
    Ok(Written { text: syntax.print(&root), left_out, is_repointed })
}

/// Visits each layer with the id that the level has for it.
fn each_layer<'a>(group: &mut Element<'a>, visit: &mut impl FnMut(ustr::Ustr, &mut Element<'a>)) {
    for child in &mut group.children {
        match child.get(LAYER_ID).map(ustr::ustr) {
            Some(id) => visit(id, child),
            None if child.name == "group" => each_layer(child, visit),
            None => {}
        }
    }
}

/// A path that leads to a file from the new folder too, or led to none before, stays as it is written. Says whether it
/// changed one.
fn repoint(element: &mut Element, from: &Path, to: &Path) -> bool {
    let key = match element.name.as_ref() {
        _ if from == to => return false,
        "tileset" | "image" => "source",
        "object" => "template",
        "property" | "item" if element.get("type") == Some("file") => "value",
        _ => return false,
    };
    let lost = element.word(key).filter(|written| !located(to, written).exists());
    let real = lost.map(|written| located(from, written)).filter(|real| real.exists());
    real.inspect(|real| element.set(key, relative_path(to, real))).is_some()
}

fn note_settings(reading: &Reading, view: View, left_out: &mut BTreeSet<String>) {
    let (settings, is_map) = (view.settings(), view.is_flat());
    let losses = [
        (!settings.rooms.is_empty(), "The names of rooms"),
        (!settings.rules.is_empty() || !settings.budget.is_empty(), "The level's rules and budget"),
        (is_map && view.grid().cell() != reading.grid().cell(), "The level's own cell size"),
        (is_map && reading.bounds.is_none() && settings.bounds.is_some(), "The level's bounds: the map is infinite"),
    ];
    left_out.extend(losses.into_iter().filter(|(is_lost, _)| *is_lost).map(|(_, what)| what.to_owned()));
}

//! The level that is being exported, and what every format asks of it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use rayon::prelude::*;
use ustr::Ustr;

use crate::catalog::FieldValue;
use crate::document::Document;
use crate::file::has_suffix;
use crate::level::{Placed, View};
use crate::maps::MapFormat;
use crate::store::Project;

/// The level to export, and the project that it is in.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub document: &'a Document,
    /// Without it, the paths of models and prefabs go out as their kit files give them.
    pub project: Option<&'a Project>,
}

impl<'a> Source<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, project: None }
    }

    pub fn in_project(document: &'a Document, project: &'a Project) -> Self {
        Self { document, project: Some(project) }
    }

    /// Whether an export to `path` is in the format of the map that the level came from. Both Tiled and our layout
    /// use `.json`: it is Tiled's only if that map's name ends so too, and never in `.layout.json`.
    pub fn goes_back_to(self, path: &Path) -> bool {
        let Some(map) = self.project.and_then(|project| project.map_of(self.document.level())) else { return false };
        let is_layout = has_suffix(path, ".json") && !has_suffix(&map, ".json") || has_suffix(path, ".layout.json");
        !is_layout && MapFormat::of(path).is_some() && MapFormat::of(path) == MapFormat::of(&map)
    }

    pub(super) fn view(self) -> View<'a> {
        self.document.view()
    }

    /// Storey by storey in reading order.
    pub(super) fn pieces(self) -> Vec<Placed<'a>> {
        let view = self.view();
        let mut pieces: Vec<_> = view.level().pieces().map(|piece| (piece.sort_key(view.grid()), piece)).collect();
        pieces.par_sort_unstable_by_key(|(key, _)| *key);
        pieces.into_par_iter().map(|(_, piece)| view.placed(piece)).collect()
    }

    /// What no format holds, but a map that the level goes back into.
    pub(super) fn losses(self) -> impl Iterator<Item = String> {
        let level = self.document.level();
        let has_map = self.project.is_some_and(|project| project.map_of(level).is_some());
        let losses = [
            (has_map, "What the map holds and the editor does not show, such as its own properties, is left out"),
            (!level.settings().piece_layers.is_empty(), "Which layer each piece is on is left out"),
        ];
        losses.into_iter().filter(|(is_lost, _)| *is_lost).map(|(_, note)| note.to_owned())
    }

    pub(super) fn missing_definitions(self) -> impl Iterator<Item = String> {
        let ids = self.view().level().pieces().map(|piece| piece.def);
        let missing: BTreeSet<Ustr> = ids.filter(|&id| self.view().catalog().piece(id).is_none()).collect();
        missing.into_iter().map(|id| format!("No kit defines \"{id}\", so its pieces go out as placeholders"))
    }
}

/// The present id of a piece's definition, or the one that it asks for if there is none.
pub(super) fn definition_id(piece: Placed) -> Ustr {
    if piece.def.is_placeholder { piece.piece.def } else { piece.def.id }
}

/// What was set, over the defaults.
pub(super) fn fields_of<'a>(Placed { piece, def, .. }: Placed<'a>) -> BTreeMap<&'a str, FieldValue> {
    let defaults = def.spec.fields.iter().map(|(name, field)| (name.as_str(), field.default_value()));
    defaults.chain(piece.details().fields.iter().map(|(name, value)| (name.as_str(), value.clone()))).collect()
}

/// Which of its definition's models a piece shows.
pub(super) fn variant_of(piece: Placed) -> usize {
    let look = piece.def.look_for(piece.id.0);
    piece.def.looks().position(|other| std::ptr::eq(other, look)).unwrap_or(0)
}

/// The pieces that a piece's fields link to, by field.
pub(super) fn links_of<'a>(view: View<'a>, piece: Placed<'a>) -> Vec<(&'a str, Placed<'a>)> {
    let fields = piece.piece.details().fields.iter();
    let ids = fields.flat_map(|(field, value)| value.links().into_iter().map(move |id| (field.as_str(), id)));
    ids.filter_map(|(field, id)| Some((field, view.target(id)?))).collect()
}

/// As [`crate::grid::tidy`] but to a millionth, for a part of a rotation or scale.
pub(super) fn tidy_ratio(ratio: f32) -> f32 {
    ((f64::from(ratio) * 1e6).round() / 1e6) as f32 + 0.0
}

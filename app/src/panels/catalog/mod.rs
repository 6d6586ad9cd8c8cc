//! The catalog: every piece as a thumbnail, with the ways to narrow them down. Only the rows in view are laid out.

mod filters;
mod piece;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};

use egui::{ScrollArea, Ui};
use gridwright_core::catalog::{Catalog, Def};
use gridwright_core::ustr::Ustr;

use super::tiles::tile_grid;
use crate::editor::Editor;
use crate::kits::shelf::{self, Picks};
use crate::kits::{self, search};
use crate::widgets::primary_button;

#[derive(Clone, Copy, Default, PartialEq)]
enum Among {
    #[default]
    All,
    Favourites,
    Recent,
    Blueprints,
}

#[derive(Clone, Default, PartialEq)]
struct Filter {
    search: String,
    among: Among,
    /// Empty for all.
    category: String,
    /// A piece must have all of them.
    tags: BTreeSet<Ustr>,
}

#[derive(Default)]
pub struct CatalogPanel {
    filter: Filter,
    categories: BTreeSet<Vec<String>>,
    /// How many of the pieces shown have each tag.
    tags: BTreeMap<Ustr, usize>,
    shown: Vec<Arc<Def>>,
    /// What `shown` was filtered from and by, with the favourites. Recent pieces are not among them, so that choosing
    /// one does not move it from under the pointer.
    filtered: (Weak<Catalog>, Filter, Vec<Ustr>),
}

impl CatalogPanel {
    pub fn show_category(&mut self, category: String) {
        self.filter = Filter { category, ..Filter::default() };
    }

    pub fn show_blueprints(&mut self) {
        self.filter = Filter { among: Among::Blueprints, ..Filter::default() };
    }

    /// Says whether the designer asked for other pieces.
    fn refilter(&mut self, catalog: &Arc<Catalog>, picks: &Picks) -> bool {
        let (filter, (from, by, favourites)) = (&self.filter, &self.filtered);
        let is_other_filter = by != filter;
        if from.ptr_eq(&Arc::downgrade(catalog)) && !is_other_filter && *favourites == picks.favourites {
            return false;
        }
        self.filtered = (Arc::downgrade(catalog), filter.clone(), picks.favourites.clone());
        let paths = catalog.pieces().iter().filter(|def| !def.spec.category.is_empty()).flat_map(|def| {
            let parts: Vec<String> = def.spec.category.split('/').map(String::from).collect();
            (1..=parts.len()).map(move |depth| parts[..depth].to_vec())
        });
        self.categories = paths.collect();
        let picked = |ids: &[Ustr]| ids.iter().filter_map(|&id| catalog.piece(id)).collect();
        let mut pieces: Vec<&Arc<Def>> = match filter.among {
            Among::All => catalog.pieces().iter().collect(),
            Among::Favourites => picked(&picks.favourites),
            Among::Blueprints => Vec::new(),
            Among::Recent => picked(&picks.recent),
        };
        pieces.retain(|def| {
            let rest = def.spec.category.strip_prefix(&filter.category);
            (filter.category.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/')))
                && filter.tags.iter().all(|tag| def.spec.tags.contains(tag))
        });
        self.shown = search::ranked(pieces, &filter.search);
        self.tags = filter.tags.iter().map(|&tag| (tag, 0)).collect();
        self.shown.iter().flat_map(|def| &def.spec.tags).for_each(|&tag| *self.tags.entry(tag).or_default() += 1);
        is_other_filter
    }
}

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    shelf::keep_current(editor);
    editor.thumbnails.cache_under(editor.environment.cache.as_deref());
    if editor.level.project.catalog().pieces().is_empty() {
        ui.heading("No pieces yet");
        ui.weak("Drop a folder of glTF, GLB or OBJ models on the window, and each gets a definition.");
        if primary_button(ui, "Add a kit").clicked() {
            kits::ask_for_folder(editor);
        }
        return;
    }
    let is_entered = filters::show(editor, ui);
    if editor.panels.catalog.filter.among == Among::Blueprints {
        return super::blueprints::show_tiles(editor, ui, &editor.panels.catalog.filter.search.clone());
    }
    let (panel, shelf) = (&mut editor.panels.catalog, &editor.kits.shelf);
    let is_other_filter = panel.refilter(editor.level.project.catalog(), &shelf.picks);
    if let Some(best) = panel.shown.first().filter(|_| is_entered) {
        editor.workbench.choose_piece(best.id);
    }
    if panel.shown.is_empty() {
        let unfiltered = Filter { among: panel.filter.among, ..Filter::default() };
        ui.weak(match panel.filter.among {
            Among::Favourites if shelf.picks.favourites.is_empty() => "Click the star on a piece to keep it here.",
            Among::Recent if shelf.picks.recent.is_empty() => "The pieces that you choose show up here.",
            _ => "No piece matches.",
        });
        if panel.filter != unfiltered && ui.button("Clear the filters").clicked() {
            panel.filter = unfiltered;
        }
    }

    let (columns, side, height) = tile_grid(ui, shelf.tile_size);
    let (rows, mut area) = (panel.shown.len().div_ceil(columns), ScrollArea::vertical().auto_shrink(false));
    if is_other_filter {
        area = area.vertical_scroll_offset(0.0);
    }
    area.show_rows(ui, height, rows, |ui, rows| {
        for row in rows {
            let defs: Vec<_> = editor.panels.catalog.shown.iter().skip(row * columns).take(columns).cloned().collect();
            ui.horizontal(|ui| defs.iter().for_each(|def| piece::tile(editor, ui, def, side)));
        }
    });
}

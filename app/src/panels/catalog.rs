//! The catalog: every piece as a thumbnail, by category. Only the rows in view are laid out.

use std::collections::BTreeSet;
use std::sync::{Arc, Weak};

use egui::{Color32, ComboBox, FontId, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};
use gridwright_core::catalog::{Catalog, Def};
use nucleo_matcher::pattern::{CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use crate::editor::Editor;
use crate::theme::{Palette, RADIUS};
use crate::widgets::{named, search_field};

const TILE: f32 = 76.0;
const CAPTION: f32 = 30.0;
const SPACING: f32 = 5.0;

#[derive(Default)]
pub struct CatalogPanel {
    search: String,
    /// Empty for all.
    category: String,
    categories: Vec<String>,
    shown: Vec<Arc<Def>>,
    /// What `shown` was filtered from and by.
    filtered: (Weak<Catalog>, String, String),
}

impl CatalogPanel {
    fn refilter(&mut self, catalog: &Arc<Catalog>) {
        if self.filtered.0.ptr_eq(&Arc::downgrade(catalog))
            && (&self.filtered.1, &self.filtered.2) == (&self.search, &self.category)
        {
            return;
        }
        self.filtered = (Arc::downgrade(catalog), self.search.clone(), self.category.clone());
        let with_parents = |category: &'_ str| {
            category
                .match_indices('/')
                .map(|(end, _)| category[..end].to_owned())
                .chain([category.to_owned()])
                .collect::<Vec<_>>()
        };
        let categories: BTreeSet<String> =
            catalog.pieces().iter().flat_map(|def| with_parents(&def.spec.category)).collect();
        self.categories = categories.into_iter().filter(|category| !category.is_empty()).collect();

        let (pattern, mut matcher, mut buffer) = (
            Pattern::parse(&self.search, CaseMatching::Ignore, Normalization::Smart),
            Matcher::new(Config::DEFAULT),
            Vec::new(),
        );
        let in_category =
            |def: &&Arc<Def>| self.category.is_empty() || with_parents(&def.spec.category).contains(&self.category);
        let mut scored: Vec<_> = (catalog.pieces().iter().filter(in_category))
            .filter_map(|def| {
                Some((
                    pattern.score(Utf32Str::new(&format!("{} {}", def.name, def.id), &mut buffer), &mut matcher)?,
                    def,
                ))
            })
            .collect();
        let is_searching = !self.search.trim().is_empty();
        scored.sort_by_key(|(score, def)| (std::cmp::Reverse(*score), if is_searching { def.name.len() } else { 0 }));
        self.shown = scored.into_iter().map(|(_, def)| def.clone()).collect();
    }
}

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    let panel = &mut editor.panels.catalog;
    let search = search_field(ui, &mut panel.search, "Search pieces", f32::INFINITY);
    let selected =
        if panel.category.is_empty() { "All categories".to_owned() } else { panel.category.replace('/', " / ") };
    let categories = ComboBox::from_id_salt("category")
        .width(ui.available_width())
        .height(420.0)
        .selected_text(selected)
        .show_ui(ui, |ui| {
            ui.selectable_value(&mut panel.category, String::new(), "All categories");
            for category in &panel.categories {
                let leaf = category.rsplit('/').next().unwrap_or_default();
                ui.selectable_value(
                    &mut panel.category,
                    category.clone(),
                    format!("{}{leaf}", "     ".repeat(category.matches('/').count())),
                );
            }
        });
    named(categories.response, "Category");
    panel.refilter(editor.level.project.catalog());
    if search.lost_focus()
        && ui.input(|input| input.key_pressed(egui::Key::Enter))
        && let Some(best) = panel.shown.first()
    {
        editor.workbench.choose_piece(best.id);
    }
    if panel.shown.is_empty() {
        let is_bare = editor.level.project.catalog().pieces().is_empty();
        ui.weak(if is_bare {
            "This project has no pieces yet. Put kit files in its kits folder."
        } else {
            "No piece matches."
        });
    }

    ui.spacing_mut().item_spacing = vec2(SPACING, SPACING);
    let columns = (((ui.available_width() + SPACING) / (TILE + SPACING)) as usize).max(1);
    let side = ((ui.available_width() + SPACING) / columns as f32 - SPACING).floor();
    let rows = panel.shown.len().div_ceil(columns);
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, side - 8.0 + CAPTION, rows, |ui, rows| {
        for row in rows {
            let defs: Vec<_> = editor.panels.catalog.shown.iter().skip(row * columns).take(columns).cloned().collect();
            ui.horizontal(|ui| defs.iter().for_each(|def| tile(editor, ui, def, side)));
        }
    });
}

fn tile(editor: &mut Editor, ui: &mut Ui, def: &Arc<Def>, side: f32) {
    let (palette, is_chosen) = (Palette::of(ui), editor.workbench.place.piece() == Some(def.id));
    let (rect, response) = ui.allocate_exact_size(vec2(side, side - 8.0 + CAPTION), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, def.name));
    let fill = if is_chosen {
        palette.accent_wash
    } else if response.hovered() {
        palette.hovered
    } else {
        palette.raised
    };
    let border = if is_chosen || response.has_focus() { (1.5, palette.accent) } else { (0.0, Color32::TRANSPARENT) };
    ui.painter().rect(rect, RADIUS, fill, border, StrokeKind::Inside);
    let picture = Rect::from_min_size(rect.min + vec2(7.0, 5.0), vec2(side - 14.0, side - 14.0));
    if let Some(texture) = editor.thumbnails.get(def, &mut editor.graphics, ui.ctx()) {
        ui.painter().image(texture, picture, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    }
    let mut caption =
        egui::text::LayoutJob::simple(def.name.to_string(), FontId::proportional(11.5), palette.text, side - 6.0);
    (caption.wrap.max_rows, caption.halign) = (2, egui::Align::Center);
    let caption = ui.painter().layout_job(caption);
    ui.painter().galley(
        pos2(rect.center().x, (picture.bottom() + rect.bottom() - caption.size().y) / 2.0),
        caption,
        palette.text,
    );
    let response = response.on_hover_ui(|ui| {
        ui.strong(def.name.as_str());
        ui.weak(format!("{} · {} mount", def.id, def.kind.name()));
        if !def.spec.description.is_empty() {
            ui.label(&def.spec.description);
        }
    });
    if response.clicked() {
        editor.workbench.choose_piece(def.id);
    }
}

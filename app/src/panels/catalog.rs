//! The catalog: every piece as a thumbnail, with the ways to narrow them down. Only the rows in view are laid out.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{
    Align, Button, Color32, ComboBox, FontId, Layout, PopupCloseBehavior, Rect, Role, ScrollArea, Sense, Slider,
    StrokeKind, Ui, WidgetInfo, pos2, vec2,
};
use gridwright_core::catalog::{Catalog, Def};
use gridwright_core::ustr::Ustr;

use crate::editor::Editor;
use crate::kits::shelf::{self, Picks, TILE_SIZES};
use crate::kits::{self, search};
use crate::theme::{Palette, RADIUS};
use crate::widgets::{icon, icon_button, labelled, named, primary_button, search_field, tab};

const CAPTION: f32 = 30.0;
const SPACING: f32 = 5.0;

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

    fn category_list(&mut self, ui: &mut Ui) {
        let category = &mut self.filter.category;
        let selected = if category.is_empty() { "All categories" } else { search::leaf(category) };
        let list = ComboBox::from_id_salt("category").width(ui.available_width()).height(420.0).truncate();
        let list = list.selected_text(selected).show_ui(ui, |ui| {
            ui.selectable_value(category, String::new(), "All categories");
            for path in &self.categories {
                let text = format!("{}{}", "     ".repeat(path.len() - 1), path[path.len() - 1]);
                ui.selectable_value(category, path.join("/"), text);
            }
        });
        named(list.response, "Category");
    }

    fn tag_list(&mut self, ui: &mut Ui) {
        let chosen = &mut self.filter.tags;
        let title = if chosen.is_empty() { "Tags".into() } else { format!("Tags ({})", chosen.len()) };
        staying_open(Button::new(title).selected(!chosen.is_empty())).ui(ui, |ui| {
            if self.tags.is_empty() {
                ui.weak("These pieces have no tags.");
            }
            ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
                for (&tag, count) in &self.tags {
                    if ui.checkbox(&mut chosen.contains(&tag), format!("{tag} ({count})")).clicked()
                        && !chosen.remove(&tag)
                    {
                        chosen.insert(tag);
                    }
                }
            });
        });
    }
}

fn staying_open(button: Button) -> MenuButton {
    MenuButton::from_button(button).config(MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside))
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
    let is_entered = filters(editor, ui);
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
            ui.horizontal(|ui| defs.iter().for_each(|def| tile(editor, ui, def, side)));
        }
    });
}

/// Says whether Enter was pressed in the search field.
fn filters(editor: &mut Editor, ui: &mut Ui) -> bool {
    let from_the_right = |ui: &mut Ui, contents: &mut dyn FnMut(&mut Ui)| {
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents));
    };
    let mut is_entered = false;
    from_the_right(ui, &mut |ui| {
        if icon_button(ui, "plus", "Add a kit").clicked() {
            kits::ask_for_folder(editor);
        }
        let search = search_field(ui, &mut editor.panels.catalog.filter.search, "Search pieces", f32::INFINITY);
        is_entered = search.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    });
    let panel = &mut editor.panels.catalog;
    from_the_right(ui, &mut |ui| {
        let button =
            Button::image(icon("settings", 15.0)).image_tint_follows_text_color(true).frame_when_inactive(false);
        let (menu, _) = staying_open(button).ui(ui, |ui| {
            ui.weak("Thumbnail size");
            named(
                ui.add(Slider::new(&mut editor.kits.shelf.tile_size, TILE_SIZES).show_value(false)),
                "Size in pixels",
            );
        });
        labelled(menu, Role::Button, "Thumbnail size").on_hover_text("Thumbnail size");
        if panel.filter.among == Among::Blueprints {
            ui.disable();
        }
        panel.tag_list(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| panel.category_list(ui));
    });
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 5.0);
        let tabs = [
            (Among::All, "All"),
            (Among::Favourites, "Favourites"),
            (Among::Recent, "Recent"),
            (Among::Blueprints, "Blueprints"),
        ];
        tabs.into_iter().for_each(|(among, label)| tab(ui, &mut panel.filter.among, among, label));
    });
    is_entered
}

/// Spaces tiles out to fill the width: how many columns, and each tile's width and height.
pub(super) fn tile_grid(ui: &mut Ui, least_side: f32) -> (usize, f32, f32) {
    ui.spacing_mut().item_spacing = vec2(SPACING, SPACING);
    let columns = (((ui.available_width() + SPACING) / (least_side + SPACING)) as usize).max(1);
    let side = ((ui.available_width() + SPACING) / columns as f32 - SPACING).floor();
    (columns, side, side - 8.0 + CAPTION)
}

pub(super) fn picture_tile(
    ui: &mut Ui,
    side: f32,
    name: &str,
    texture: Option<egui::TextureId>,
    is_chosen: bool,
) -> egui::Response {
    let palette = Palette::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(side, side - 8.0 + CAPTION), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, name));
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
    if let Some(texture) = texture {
        ui.painter().image(texture, picture, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    }
    let mut caption =
        egui::text::LayoutJob::simple(name.to_owned(), FontId::proportional(11.5), palette.text, side - 6.0);
    (caption.wrap.max_rows, caption.halign) = (2, egui::Align::Center);
    let caption = ui.painter().layout_job(caption);
    ui.painter().galley(
        pos2(rect.center().x, (picture.bottom() + rect.bottom() - caption.size().y) / 2.0),
        caption,
        palette.text,
    );
    response
}

fn tile(editor: &mut Editor, ui: &mut Ui, def: &Arc<Def>, side: f32) {
    let (palette, is_chosen) = (Palette::of(ui), editor.workbench.place.piece() == Some(def.id));
    let texture = editor.thumbnails.get(def, &mut editor.graphics, ui.ctx());
    let response = picture_tile(ui, side, &def.name, texture, is_chosen);
    let rect = response.rect;
    let is_favourite = editor.kits.shelf.picks.favourites.contains(&def.id);
    let verb = if is_favourite { "Remove from favourites" } else { "Add to favourites" };
    let mut toggles = false;
    if is_favourite || response.contains_pointer() || is_chosen {
        let corner = Rect::from_min_size(rect.right_top() + vec2(-20.0, 2.0), vec2(18.0, 18.0));
        let star = ui.interact(corner, response.id.with("star"), Sense::click());
        let color = if is_favourite {
            palette.warning
        } else if star.hovered() {
            palette.strong
        } else {
            palette.faint
        };
        icon("star", 14.0).tint(color).paint_at(ui, corner.shrink(2.0));
        toggles = labelled(star, Role::Button, &format!("{verb}: {}", def.name)).on_hover_text(verb).clicked();
    }
    response.context_menu(|ui| {
        toggles |= ui.button(verb).clicked();
        if ui.button("Edit definition…").clicked() {
            kits::edit(editor, vec![def.id]);
        }
        if ui.button("Replace all of these…").clicked() {
            super::building::open_replace_all(editor, Some(def.id));
        }
        let shown = &editor.panels.catalog.shown;
        if shown.len() > 1 && ui.button(format!("Edit all {} shown…", shown.len())).clicked() {
            let others = shown.iter().map(|other| other.id).filter(|&other| other != def.id);
            kits::edit(editor, std::iter::once(def.id).chain(others).collect());
        }
    });
    if toggles {
        editor.kits.shelf.picks.toggle_favourite(def.id);
    }
    let response = response.on_hover_ui(|ui| {
        ui.strong(def.name.as_str());
        ui.weak(format!("{} · {} mount", def.id, def.kind.name()));
        if !def.spec.tags.is_empty() {
            ui.weak(format!("Tags: {}", def.spec.tags.iter().map(Ustr::as_str).collect::<Vec<_>>().join(", ")));
        }
        if !def.spec.description.is_empty() {
            ui.label(&def.spec.description);
        }
    });
    if response.clicked() {
        editor.workbench.choose_piece(def.id);
    }
}

//! The table of guesses: a row for each model.

use egui::{Align, Checkbox, ComboBox, Label, Layout, Rect, RichText, Role, ScrollArea, Sense, Ui, UiBuilder, vec2};
use gridwright_core::catalog::{Def, ModelSpec, Mount};
use gridwright_core::kit::draft::Kind;
use gridwright_core::kit::import::Candidate;

use super::review::Review;
use crate::editor::Editor;
use crate::kits::layout::sentence;
use crate::theme::{Palette, RADIUS};
use crate::widgets::{labelled, named, search_field};

const ROW: f32 = 38.0;

#[derive(Default)]
pub struct Filter {
    search: String,
    kind: Option<Kind>,
    only_faulty: bool,
}

impl Filter {
    fn passes(&self, model: &Candidate) -> bool {
        let id = model.id.to_lowercase();
        self.search.to_lowercase().split_whitespace().all(|word| id.contains(word))
            && self.kind.is_none_or(|kind| kind == model.kind)
            && (!self.only_faulty || !model.faults.is_empty())
    }
}

pub fn show(review: &mut Review, editor: &mut Editor, ui: &mut Ui) {
    let models = &review.import.candidates;
    let shown: Vec<usize> = (0..models.len()).filter(|&index| review.filter.passes(&models[index])).collect();
    ui.horizontal(|ui| filters(review, &shown, ui));

    let (_, header) = ui.allocate_space(vec2(ui.available_width(), 22.0));
    let [tick, _, cells @ ..] = columns(header);
    let included = shown.iter().filter(|&&index| review.import.candidates[index].included).count();
    let mut all = included == shown.len();
    let tick_all = Checkbox::without_text(&mut all).indeterminate(included > 0 && included < shown.len());
    if named(cell(ui, tick).add(tick_all), "Include all shown").changed() {
        shown.iter().for_each(|&index| review.import.candidates[index].included = all);
        review.corrected(None);
    }
    for (rect, title) in cells.into_iter().zip(["MODEL", "TAKEN FOR", "MOUNT", "PIVOT"]) {
        cell(ui, rect).label(RichText::new(title).small().weak());
    }
    if shown.is_empty() {
        ui.weak("No model matches.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, shown.len(), |ui, rows| {
        for &index in &shown[rows] {
            ui.push_id(index, |ui| row(review, editor, ui, index));
        }
    });
}

fn filters(review: &mut Review, shown: &[usize], ui: &mut Ui) {
    let (filter, models) = (&mut review.filter, &mut review.import.candidates);
    search_field(ui, &mut filter.search, "Filter models", 170.0);
    let kinds = ComboBox::from_id_salt("kinds").width(130.0).height(480.0);
    let kinds = kinds.selected_text(filter.kind.map_or("All kinds", Kind::label)).show_ui(ui, |ui| {
        ui.selectable_value(&mut filter.kind, None, "All kinds");
        for kind in Kind::ALL {
            if let count @ 1.. = models.iter().filter(|model| model.kind == kind).count() {
                ui.selectable_value(&mut filter.kind, Some(kind), format!("{} ({count})", kind.label()));
            }
        }
    });
    named(kinds.response, "Kind to show");
    if models.iter().any(|model| !model.faults.is_empty()) {
        ui.checkbox(&mut filter.only_faulty, "Only faults");
    }
    let mut chosen = None;
    if shown.len() < models.len() && !shown.is_empty() {
        ui.menu_button(format!("Take these {} for…", shown.len()), |ui| {
            chosen = Kind::ALL.into_iter().filter(|kind| ui.button(kind.label()).clicked()).last();
        });
    }
    if let Some(kind) = chosen {
        shown.iter().for_each(|&index| models[index].kind = kind);
        filter.kind = filter.kind.and(chosen);
        review.corrected(None);
    }
}

/// The tick, the picture, the id, the kind, the mount and the pivot.
fn columns(row: Rect) -> [Rect; 6] {
    let (rest, mut left) = (row.width() - 226.0, row.left() + 6.0);
    [24.0, ROW + 6.0, rest * 0.38, 140.0, rest * 0.35, rest * 0.27].map(|width| {
        left += width;
        Rect::from_x_y_ranges(left - width..=left - 6.0, row.y_range())
    })
}

fn cell(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)))
}

fn row(review: &mut Review, editor: &mut Editor, ui: &mut Ui, index: usize) {
    let (palette, def) = (Palette::of(ui), review.def(index));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    let response = labelled(response, Role::Button, &format!("Preview {}", def.id));
    if review.selected == index || response.hovered() {
        ui.painter().rect_filled(
            rect,
            RADIUS,
            if review.selected == index { palette.accent_wash } else { palette.raised },
        );
    }
    let ([tick, picture, id, kind, mount, pivot], model) = (columns(rect), &mut review.import.candidates[index]);
    let before = (model.included, model.kind);
    named(cell(ui, tick).add(Checkbox::without_text(&mut model.included)), &format!("Include {}", def.id));
    if let Some(texture) = editor.thumbnails.get(&def, &mut editor.graphics, ui.ctx()) {
        egui::Image::new((texture, picture.size())).paint_at(ui, picture.shrink(1.0));
    }
    let color = if model.included { palette.text } else { palette.faint };
    cell(ui, id).add(Label::new(RichText::new(def.id.as_str()).color(color)).truncate());
    let kinds = ComboBox::from_id_salt("kind").width(kind.width()).height(480.0).selected_text(model.kind.label());
    let kinds = kinds.show_ui(&mut cell(ui, kind.shrink2(vec2(0.0, 8.0))), |ui| {
        Kind::ALL.into_iter().for_each(|kind| _ = ui.selectable_value(&mut model.kind, kind, kind.label()));
    });
    named(kinds.response, &format!("Kind of {}", def.id));
    if let Some(fault) = model.faults.first() {
        cell(ui, mount.union(pivot)).add(Label::new(RichText::new(sentence(fault)).color(palette.warning)).truncate());
    } else {
        cell(ui, mount).add(Label::new(RichText::new(mount_summary(&def.spec.mount)).color(color)).truncate());
        cell(ui, pivot).add(Label::new(RichText::new(pivot_summary(&def)).weak()).truncate());
    }
    let is_changed = before != (model.included, model.kind);
    if is_changed {
        review.corrected(Some(index));
    }
    if is_changed || response.clicked() {
        review.selected = index;
    }
}

fn mount_summary(mount: &Mount) -> String {
    match mount {
        Mount::Cell(cell) if !cell.edges.is_empty() => format!("Cell, wall on {} sides", cell.edges.len()),
        Mount::Cell(cell) if cell.rise > 0 => format!("Cell {} × {}, rises {}", cell.size.x, cell.size.z, cell.rise),
        Mount::Cell(cell) => format!("Cell {} × {}", cell.size.x, cell.size.z),
        Mount::Corner(corner) if !corner.arms.is_empty() => format!("Corner, {} arms", corner.arms.len()),
        Mount::Edge(edge) => format!("Edge, {} long", edge.span),
        other => other.kind().name().into(),
    }
}

fn pivot_summary(def: &Def) -> String {
    let Some(ModelSpec::File(file)) = &def.spec.model else { return String::new() };
    match (file.offset.length() > 0.005, file.yaw) {
        (false, 0.0) => "As authored".into(),
        (true, 0.0) => "Moved".into(),
        (false, yaw) => format!("Turned {yaw}°"),
        (true, yaw) => format!("Moved, turned {yaw}°"),
    }
}

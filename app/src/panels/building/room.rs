//! The left panel in room mode: what a gesture builds, and in which style.

use std::sync::{Arc, Weak};

use egui::{Button, RichText, Role, ScrollArea, Ui, vec2};
use gridwright_core::catalog::Catalog;
use gridwright_core::plan::building::{Join, Parts, RoofKind, Scope, Style, StylePart};
use gridwright_core::tools::building::Task;
use gridwright_core::ustr::Ustr;

use super::picker::{Picked, Picker, thumbnail};
use crate::actions;
use crate::actions::shortcuts;
use crate::editor::Editor;
use crate::room_storey::begin_task;
use crate::theme::Palette;
use crate::widgets::{icon, labelled, property, section_title};

/// The style's parts, kept until the catalog or the style changes.
#[derive(Default)]
pub(super) struct Guesses {
    made_for: (Weak<Catalog>, Style, Scope),
    parts: Parts,
}

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    editor.thumbnails.cache_under(editor.environment.cache.as_deref());
    tasks(editor, ui);
    let tool = &mut editor.workbench.room;
    match tool.task {
        Task::Room => property(ui, "Joining", |ui| {
            ui.selectable_value(&mut tool.join, Join::Share, "Share").on_hover_text("Rooms that touch share one wall");
            ui.selectable_value(&mut tool.join, Join::Merge, "Merge").on_hover_text("The wall between them goes");
        }),
        Task::Storey => _ = ui.weak("A floor and outer walls go on top, and any roof rises with them."),
        Task::Roof => {
            ui.horizontal(|ui| {
                for (kind, label) in [(RoofKind::Gable, "Gable"), (RoofKind::Hip, "Hip"), (RoofKind::Flat, "Flat")] {
                    ui.selectable_value(&mut tool.roof, kind, format!("{label} roof"));
                }
            });
            if tool.roof == RoofKind::Gable {
                ui.checkbox(&mut tool.across, "Gables on the long sides");
            }
        }
    }
    let shown = shown_parts(tool.task, tool.roof);
    guess(editor);
    let mut pieces = editor.level.document.level().catalog().pieces().iter();
    if shown.contains(&StylePart::Slope) && !pieces.any(|def| StylePart::Slope.admits(def)) {
        ui.colored_label(Palette::of(ui).warning, "No kit here has a roof slope. A flat roof needs none.");
    }
    section_title(ui, "Style");
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        shown.iter().for_each(|&part| part_row(editor, ui, part));
        ui.add_space(4.0);
        ui.weak("Grey names are guesses, which follow the pieces that you choose.");
        if !editor.workbench.room.style.0.is_empty() && ui.button("Guess them all").clicked() {
            editor.workbench.room.style = Style::default();
        }
    });
}

fn tasks(editor: &mut Editor, ui: &mut Ui) {
    let tasks = [
        (Task::Room, "room", "Rooms", "mode.room"),
        (Task::Storey, "storey", "Storey", "room.storey"),
        (Task::Roof, "roof", "Roof", "room.roof"),
    ];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let size = vec2((ui.available_width() - 6.0) / 3.0, 30.0);
        for (task, picture, label, action) in tasks {
            let button = Button::image_and_text(icon(picture, 16.0), label).image_tint_follows_text_color(true);
            let button = ui.add(button.selected(editor.workbench.room.task == task).truncate().min_size(size));
            let tooltip = actions::by_id(action).map(|action| shortcuts::tooltip_of(action, &editor.preferences));
            if labelled(button, Role::Button, &format!("Build {}", label.to_lowercase()))
                .on_hover_text(tooltip.unwrap_or_default())
                .clicked()
            {
                begin_task(editor, task);
            }
        }
    });
}

fn shown_parts(task: Task, roof: RoofKind) -> &'static [StylePart] {
    use StylePart::*;
    match (task, roof) {
        (Task::Room | Task::Storey, _) => &StylePart::OF_ROOMS,
        (_, RoofKind::Gable) => {
            &[Slope, Cap, Crest, LeftVerge, RightVerge, Gable, GableRake, GablePanel, Hip, Valley, CapEnd]
        }
        (_, RoofKind::Hip) => &[Slope, Hip, Valley, HipCap, CapEnd, Peak, Crest],
        (_, RoofKind::Flat) => &[Flat],
    }
}

fn guess(editor: &mut Editor) {
    let (document, tool, guesses) =
        (&editor.level.document, &mut editor.workbench.room, &mut editor.panels.building.guesses);
    let (catalog, scope) =
        (document.level().catalog(), if tool.task == Task::Roof { Scope::RoomsAndRoof } else { Scope::Rooms });
    let (from, style, old_scope) = &guesses.made_for;
    if from.ptr_eq(&Arc::downgrade(catalog)) && *style == tool.style && *old_scope == scope {
        return;
    }
    // A reload, or another project, may have taken a chosen piece away.
    tool.style.0.retain(|part, id| id.is_empty() || catalog.piece(*id).is_some_and(|def| part.admits(def)));
    guesses.parts = tool.style.parts(document.context(), None, scope).unwrap_or_default();
    guesses.made_for = (Arc::downgrade(catalog), tool.style.clone(), scope);
}

fn part_row(editor: &mut Editor, ui: &mut Ui, part: StylePart) {
    let def = editor.panels.building.guesses.parts.get(part).cloned();
    let (palette, is_chosen) = (Palette::of(ui), editor.workbench.room.style.0.contains_key(&part));
    let shown = RichText::new(def.as_ref().map_or("None", |def| def.name.as_str()));
    let shown = shown.color(if is_chosen { palette.strong } else { palette.faint });
    let picked = ui.horizontal(|ui| {
        let (_, rect) = ui.allocate_space(vec2(40.0, 40.0));
        ui.painter().rect_filled(rect, crate::theme::RADIUS, palette.raised);
        if let Some(picture) = def.and_then(|def| thumbnail(editor, ui, &def, 36.0)) {
            picture.paint_at(ui, rect.shrink(2.0));
        }
        let entries =
            &[("Guess", Picked::Guess), ("None", Picked::Nothing)][..if part == StylePart::Wall { 1 } else { 2 }];
        let picker =
            Picker { label: &format!("{} piece", part.label()), shown, entries, offers: &|def| part.admits(def) };
        let column = ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(RichText::new(part.label()).small());
            picker.show(editor, ui)
        });
        column.inner
    });
    let style = &mut editor.workbench.room.style.0;
    match picked.inner {
        Some(Picked::Piece(id)) => _ = style.insert(part, id),
        Some(Picked::Guess) => _ = style.remove(&part),
        Some(Picked::Nothing) => _ = style.insert(part, Ustr::default()),
        None => {}
    }
}

//! The variants and the scatter of the piece in hand.

use egui::{DragValue, Label, Ui};
use gridwright_core::grid::MountKind;
use gridwright_core::level::MAX_SCALE;
use gridwright_core::plan::building::{Spread, are_variants};

use super::open_replace_all;
use super::picker::{Picked, Picker};
use crate::editor::Editor;
use crate::widgets::{icon_button, named, property, section_title};

/// The end of the inspector, while a piece is in hand in place mode.
pub fn show_brush_options(editor: &mut Editor, ui: &mut Ui) {
    let catalog = editor.level.project.catalog().clone();
    let tool = &mut editor.workbench.place;
    let Some(held) = tool.piece().and_then(|id| catalog.piece(id)) else { return };
    if tool.scatter {
        let title = ui.scope(|ui| {
            section_title(ui, "Scatter");
            spread(ui, &mut tool.spread, held.kind);
        });
        reveal_when_new(ui, &title.response);
    }
    section_title(ui, "Variants");
    tool.mix.retain(|&(_, id)| catalog.piece(id).is_some_and(|def| are_variants(held, def)));
    let (mut dropped, has_variants) = (None, tool.mix.len() > 1);
    for (index, (weight, id)) in tool.mix.iter_mut().enumerate().filter(|_| has_variants) {
        let name = catalog.piece(*id).map_or(*id, |def| def.name);
        ui.horizontal(|ui| {
            let field = DragValue::new(weight).range(0.1..=100.0).speed(0.05).max_decimals(1);
            named(ui.add(field), &format!("Weight of {name}")).on_hover_text("Weight");
            if index > 0 && icon_button(ui, "close", &format!("Drop {name} from the brush")).clicked() {
                dropped = Some(index);
            }
            ui.add(Label::new(name.as_str()).truncate());
        });
    }
    if let Some(index) = dropped {
        tool.mix.remove(index);
    }
    let mix = tool.mix.clone();
    let offers = |def: &_| are_variants(held, def) && mix.iter().all(|&(_, id)| id != def.id);
    let picker = Picker { label: "Add a variant", shown: "Add a variant…".into(), entries: &[], offers: &offers };
    if let Some(Picked::Piece(id)) = picker.show(editor, ui) {
        editor.workbench.place.mix.push((1.0, id));
    }
    if ui.button("Replace all of these…").clicked() {
        open_replace_all(editor, Some(held.id));
    }
}

/// In a small window the options are below the fold, so they scroll into view when they appear.
fn reveal_when_new(ui: &Ui, section: &egui::Response) {
    let (id, pass) = (ui.scope_id().with("scatter shown"), ui.ctx().cumulative_pass_nr());
    if ui.data(|data| data.get_temp::<u64>(id)).is_none_or(|last| last + 1 < pass) {
        section.scroll_to_me(Some(egui::Align::TOP));
    }
    ui.data_mut(|data| data.insert_temp(id, pass));
}

fn spread(ui: &mut Ui, spread: &mut Spread, kind: MountKind) {
    let field = |ui: &mut Ui, label: &str, value: DragValue| _ = property(ui, label, |ui| named(ui.add(value), label));
    let most = if kind == MountKind::Free { Spread::MAX_DENSITY } else { 1.0 };
    field(ui, "Density", DragValue::new(&mut spread.density).range(0.01..=most).speed(0.01).suffix(" a cell"));
    if !kind.has_side() {
        field(
            ui,
            "Radius",
            DragValue::new(&mut spread.radius).range(0..=Spread::MAX_RADIUS).speed(0.05).suffix(" cells"),
        );
    }
    if matches!(kind, MountKind::Free | MountKind::Cell) {
        field(ui, "Random yaw", DragValue::new(&mut spread.yaw).range(0.0..=360.0).suffix("°"));
    }
    if kind == MountKind::Free {
        field(
            ui,
            "Spacing",
            DragValue::new(&mut spread.spacing).range(0.0..=Spread::MAX_SPACING).speed(0.02).suffix(" m"),
        );
        property(ui, "Size", |ui| {
            let (least, most) = &mut spread.scale;
            named(ui.add(DragValue::new(least).range(1.0 / MAX_SCALE..=*most).speed(0.01)), "Least scale");
            ui.weak("to");
            named(ui.add(DragValue::new(most).range(*least..=MAX_SCALE).speed(0.01)), "Greatest scale");
        });
    }
    field(ui, "Seed", DragValue::new(&mut spread.seed).speed(0.1));
}

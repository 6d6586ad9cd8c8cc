//! What a stroke does, and the size and shape of the brush.

use egui::{Button, DragValue, RichText, Role, Slider, Ui, vec2};
use gridwright_core::plan::Rim;
use gridwright_core::terrain::Tip;
use gridwright_core::tools::{Chisel, TerrainTool};

use crate::actions;
use crate::actions::shortcuts;
use crate::editor::Editor;
use crate::widgets::{icon, labelled, named, property, section_title};

pub(super) fn show_painting(editor: &mut Editor, ui: &mut Ui) {
    let purposes =
        [("terrain.paint", "Paint"), ("terrain.erase", "Erase"), ("terrain.stamp", "Stamp"), ("terrain.pick", "Pick")];
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for (action, text) in purposes.into_iter().filter_map(|(id, text)| Some((actions::by_id(id)?, text))) {
            let is_on = action.checked.is_some_and(|checked| checked(editor));
            let button = Button::selectable(is_on, (icon(action.icon.unwrap_or_default(), 15.0), text));
            let response = ui.add(button.image_tint_follows_text_color(true).min_size(vec2(0.0, 28.0)));
            let tooltip = shortcuts::tooltip_of(action, &editor.preferences);
            if labelled(response, Role::Button, action.label).on_hover_text(tooltip).clicked() {
                action.run_if_enabled(editor);
            }
        }
    });
    show_tip(&mut editor.workbench.terrain, ui);
}

pub(super) fn show_sculpting(editor: &mut Editor, ui: &mut Ui) {
    let (step, tool) = (editor.level.document.level().grid().height_step, &mut editor.workbench.terrain);
    let chisels = [
        (Chisel::Raise, "Raise", "Builds hills and plateaus."),
        (Chisel::Lower, "Lower", "Digs valleys and pits."),
        (Chisel::Level, "Level", "Flattens to the height where the stroke begins, or to one that you set."),
        (Chisel::Smooth, "Smooth", "Evens out bumps, and turns cliffs into slopes."),
        (Chisel::Ramp, "Ramp", "Joins the heights at the two ends of a drag."),
    ];
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding = vec2(5.0, 6.0);
        for (chisel, name, _) in chisels {
            ui.selectable_value(&mut tool.sculpt.chisel, chisel, name);
        }
    });
    show_tip(tool, ui);
    let ((_, name, about), settings) = (chisels[tool.sculpt.chisel as usize], &mut tool.sculpt);
    section_title(ui, name);
    ui.weak(about);
    let metres = |steps: i16| RichText::new(format!("{:.2} m", f32::from(steps) * step)).weak();
    match settings.chisel {
        Chisel::Raise | Chisel::Lower => property(ui, "Steps", |ui| {
            named(ui.add(DragValue::new(&mut settings.steps).range(1..=256).speed(0.1)), "Steps a stroke");
            ui.label(metres(settings.steps));
        }),
        Chisel::Level => property(ui, "Height", |ui| {
            let (mut is_set, mut height) = (settings.height.is_some(), settings.height.unwrap_or(0));
            named(ui.checkbox(&mut is_set, "Set"), "Level to a set height");
            if is_set {
                named(ui.add(DragValue::new(&mut height).speed(0.1)), "Height in steps");
                ui.label(metres(height));
            }
            settings.height = is_set.then_some(height);
        }),
        Chisel::Smooth | Chisel::Ramp => {}
    }
    if settings.chisel != Chisel::Smooth {
        property(ui, "Rim", |ui| {
            ui.selectable_value(&mut settings.rim, Rim::Slope, "Slope").on_hover_text("The ground around follows");
            ui.selectable_value(&mut settings.rim, Rim::Cliff, "Cliff").on_hover_text("The ground around stays");
        });
    }
}

fn show_tip(tool: &mut TerrainTool, ui: &mut Ui) {
    ui.add_enabled_ui(tool.uses_size(), |ui| {
        property(ui, "Brush size", |ui| {
            ui.spacing_mut().slider_width = (ui.available_width() - 64.0).max(30.0);
            named(ui.add(Slider::new(&mut tool.size, 1..=Tip::MAX_SIZE).logarithmic(true)), "Brush size");
        });
        property(ui, "Brush shape", |ui| {
            ui.selectable_value(&mut tool.tip, Tip::Round, "Round");
            ui.selectable_value(&mut tool.tip, Tip::Square, "Square");
        });
    });
}

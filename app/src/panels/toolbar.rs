//! The toolbar, made from the actions.

use egui::{Align, Button, Layout, RichText, Role, Ui, vec2};

use crate::actions::shortcuts;
use crate::actions::{self, Action, Bar};
use crate::editor::Editor;
use crate::widgets::{icon, labelled};

/// Narrower than this, modes show their icons alone.
const WIDTH_FOR_LABELS: f32 = 1180.0;

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    let has_labels = ui.available_width() >= WIDTH_FOR_LABELS;
    ui.horizontal(|ui| {
        ui.set_min_height(32.0);
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 6.0);
        for bar in [Bar::Modes, Bar::Brushes, Bar::Storeys, Bar::History] {
            if bar != Bar::Modes {
                ui.add(egui::Separator::default().spacing(10.0).shrink(6.0));
            }
            for (index, action) in group(bar).into_iter().enumerate() {
                if (bar, index) == (Bar::Storeys, 1) {
                    ui.add_sized(
                        [64.0, 28.0],
                        egui::Label::new(RichText::new(format!("Storey {}", editor.workbench.storey())).strong()),
                    );
                }
                button(editor, ui, action, (has_labels && bar == Bar::Modes).then_some(action.label));
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            group(Bar::View).iter().rev().for_each(|action| button(editor, ui, action, None))
        });
    });
}

fn group(bar: Bar) -> Vec<&'static Action> {
    let mut group: Vec<_> = actions::all().filter(|action| action.bar.is_some_and(|(of, _)| of == bar)).collect();
    group.sort_by_key(|action| action.bar.map(|(_, place)| place));
    group
}

fn button(editor: &mut Editor, ui: &mut Ui, action: &Action, text: Option<&str>) {
    let is_on = action.checked.is_some_and(|checked| checked(editor));
    let button =
        Button::opt_image_and_text(action.icon.map(|name| icon(name, 18.0)), text.map(Into::into)).selected(is_on);
    let button = button.frame_when_inactive(is_on).image_tint_follows_text_color(true).min_size(vec2(30.0, 28.0));
    let tooltip = shortcuts::tooltip_of(action, &editor.preferences);
    let response = labelled(ui.add_enabled((action.enabled)(editor), button), Role::Button, action.label);
    if response.on_hover_text(&tooltip).on_disabled_hover_text(tooltip).clicked() {
        action.run_if_enabled(editor);
    }
}

//! The command palette: any action, by typing part of its name.

use egui::{Button, Key, Modifiers, Ui};
use nucleo_matcher::pattern::{CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher};

use crate::actions;
use crate::editor::Editor;
use crate::widgets::{labelled, search_field};

const ROWS: usize = 10;

#[derive(Default)]
pub(super) struct CommandPalette {
    search: String,
    selected: usize,
}

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    ui.set_width(440.0);
    let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    let (step, enter) =
        (isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp)), pressed(Key::Enter));
    let field = search_field(ui, &mut editor.panels.palette.search, "Type a command", f32::INFINITY);
    field.request_focus();
    let usable = actions::all().filter(|action| action.run.is_some() && (action.enabled)(editor));
    let pattern = Pattern::parse(&editor.panels.palette.search, CaseMatching::Ignore, Normalization::Smart);
    let labels = pattern.match_list(usable.clone().map(|action| action.label), &mut Matcher::new(Config::DEFAULT));
    let matches: Vec<_> = labels
        .iter()
        .take(ROWS)
        .filter_map(|(label, _)| usable.clone().find(|action| action.label == *label))
        .collect();
    let selected = &mut editor.panels.palette.selected;
    *selected =
        if field.changed() { 0 } else { selected.saturating_add_signed(step).min(matches.len().saturating_sub(1)) };
    let selected = *selected;
    if matches.is_empty() {
        ui.weak("No command matches.");
    }
    for (index, action) in matches.into_iter().enumerate() {
        let row = Button::selectable(index == selected, action.label)
            .shortcut_text(action.binding().caption(&editor.preferences));
        let row = labelled(ui.add_sized([ui.available_width(), 24.0], row), egui::Role::MenuItem, action.label);
        if row.clicked() || (enter && index == selected) {
            ui.close();
            action.run_if_enabled(editor);
        }
    }
}

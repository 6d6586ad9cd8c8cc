//! A question that stops the editor until it is answered or cancelled.

use egui::{Align, Key, Layout};

use crate::editor::Editor;
use crate::theme::GAP;
use crate::widgets::{modal, primary_button};

pub(crate) type Step = Box<dyn FnOnce(&mut Editor)>;

pub(crate) struct Question {
    title: String,
    detail: String,
    /// The first is the safe one, and what Enter chooses.
    answers: Vec<(&'static str, Step)>,
}

impl Question {
    pub fn new(title: String, detail: impl Into<String>) -> Self {
        Self { title, detail: detail.into(), answers: Vec::new() }
    }

    pub fn answer(mut self, label: &'static str, step: impl FnOnce(&mut Editor) + 'static) -> Self {
        self.answers.push((label, Box::new(step)));
        self
    }
}

pub(crate) fn show(editor: &mut Editor) {
    let Some(mut question) = editor.prompts.question.take() else { return };
    let (mut chosen, mut is_cancelled) = (None, false);
    let is_dismissed = modal(&editor.egui, "question", |ui| {
        ui.set_width(420.0);
        ui.heading(&question.title);
        ui.label(&question.detail);
        ui.add_space(GAP);
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let enter =
                ui.memory(|memory| memory.focused().is_none()) && ui.input(|input| input.key_pressed(Key::Enter));
            for (index, (label, _)) in question.answers.iter().enumerate() {
                let clicked =
                    if index == 0 { primary_button(ui, label).clicked() || enter } else { ui.button(*label).clicked() };
                chosen = chosen.or(clicked.then_some(index));
            }
            is_cancelled = ui.button("Cancel").clicked();
        });
    });
    match chosen {
        Some(index) => question.answers.swap_remove(index).1(editor),
        None if is_cancelled || is_dismissed => {}
        None => editor.prompts.question = Some(question),
    }
}

//! Running the action that a key is bound to.

use egui::{Event, Id, Key};

use super::{Action, all, by_id};
use crate::editor::Editor;
use crate::keys::{Chord, is_typing};
use crate::preferences::Preferences;

/// The label, and the key if the action has one.
pub fn tooltip_of(action: &Action, preferences: &Preferences) -> String {
    match action.binding().caption(preferences) {
        key if key.is_empty() => action.label.to_owned(),
        key => format!("{}  ({key})", action.label),
    }
}

pub fn bound_to(chord: Chord, preferences: &Preferences) -> impl Iterator<Item = &'static Action> {
    all().filter(move |action| action.binding().chords(preferences).contains(&chord))
}

/// Whether an action's key was just pressed. No action runs under a modal window, which may have its own use for it.
pub fn was_pressed(editor: &Editor, action_id: &str) -> bool {
    let chords = by_id(action_id).map(|action| action.binding().chords(&editor.preferences)).unwrap_or_default();
    let is_its_key = |event: &Event| Chord::pressed_in(event).is_some_and(|(chord, _)| chords.contains(&chord));
    !is_typing(editor) && editor.egui.input(|input| input.events.iter().any(is_its_key))
}

/// An action whose key was pressed in a field. The field gets one frame to take the letters that came with the key,
/// and another to give its value to the level.
#[derive(Clone, Copy)]
enum Waiting {
    ForLetters(&'static Action),
    ForValue(&'static Action),
}

impl Waiting {
    fn id() -> Id {
        Id::unique("waiting action")
    }

    fn begin(self, egui: &egui::Context) {
        egui.data_mut(|data| data.insert_temp(Self::id(), Some(self)));
        egui.request_repaint();
    }

    fn advance(editor: &mut Editor) {
        match editor.egui.data_mut(|data| data.remove_temp::<Option<Self>>(Self::id())).flatten() {
            Some(Self::ForLetters(action)) => {
                editor.egui.memory_mut(|memory| memory.stop_text_input());
                Self::ForValue(action).begin(&editor.egui);
            }
            Some(Self::ForValue(action)) => action.run_if_enabled(editor),
            None => {}
        }
    }
}

pub fn handle(editor: &mut Editor) {
    Waiting::advance(editor);
    let (is_typing, egui) = (is_typing(editor), editor.egui.clone());
    let is_blocked = editor.viewport.is_flying() || egui.memory(|memory| memory.top_modal_layer().is_some());
    if !is_typing && !is_blocked {
        crate::selecting::clipboard::receive(editor);
    }
    let pressed: Vec<_> =
        egui.input(|input| input.events.iter().filter(|_| !is_blocked).filter_map(Chord::pressed_in).collect());
    for (chord, is_repeat) in pressed {
        let closes_menu = chord.key == Key::Escape && editor.keyboard.had_popup;
        let applies = |action: &&Action| {
            (!is_typing || (chord.ctrl && action.works_while_typing)) && (action.repeats || !is_repeat)
        };
        let action = bound_to(chord, &editor.preferences).find(applies);
        match action.filter(|_| !closes_menu) {
            Some(action) if is_typing && action.ends_typing => Waiting::ForLetters(action).begin(&egui),
            // The dialog of a job that began in this frame does not hold keys back yet.
            Some(_) if editor.is_working() => {}
            Some(action) => action.run_if_enabled(editor),
            None => {}
        }
    }
}

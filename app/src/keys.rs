//! Key chords, and running the action that one is bound to.

use std::fmt;
use std::str::FromStr;

use egui::{Event, Id, Key, Modifiers};

use crate::actions::{self, Action};
use crate::editor::Editor;
use crate::preferences::Preferences;

/// Written as "Ctrl+Shift+S", where Ctrl is Cmd on macOS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chord {
    pub key: Key,
    pub ctrl: bool,
    pub shift: bool,
    pub alt: bool,
}

impl Chord {
    fn new(key: Key, held: Modifiers) -> Self {
        Self { key, ctrl: held.command, shift: held.shift, alt: held.alt }
    }

    /// The chord that an event is the press of, and whether that is the key repeating.
    pub fn pressed_in(event: &Event) -> Option<(Self, bool)> {
        let is_modifier =
            |key: Key| ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name));
        // The window system turns these three into clipboard events before they are seen as keys.
        let clipboard = |key| Some((Self::new(key, Modifiers::COMMAND), false));
        match *event {
            Event::Key { key, pressed: true, repeat, modifiers, .. } if !is_modifier(key) => {
                Some((Self::new(key, modifiers), repeat))
            }
            Event::Copy => clipboard(Key::C),
            Event::Cut => clipboard(Key::X),
            Event::Paste(_) => clipboard(Key::V),
            _ => None,
        }
    }

    /// As the designer's keyboard names it.
    pub fn caption(self) -> String {
        as_on_this_keyboard(&self.to_string())
    }
}

/// Text that names modifier keys, with the names that they have on this system.
pub fn as_on_this_keyboard(text: &str) -> String {
    if cfg!(target_os = "macos") { text.replace("Ctrl", "Cmd").replace("Alt+", "Option+") } else { text.into() }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let held = [(self.ctrl, "Ctrl+"), (self.alt, "Alt+"), (self.shift, "Shift+")];
        held.iter().filter(|(is_held, _)| *is_held).try_for_each(|(_, name)| f.write_str(name))?;
        let is_punctuation = matches!(self.key, Key::Comma | Key::OpenBracket | Key::CloseBracket);
        f.write_str(if is_punctuation { self.key.symbol_or_name() } else { self.key.name() })
    }
}

impl FromStr for Chord {
    type Err = ();
    fn from_str(text: &str) -> Result<Self, ()> {
        let key = text.rsplit('+').next().and_then(Key::from_name).ok_or(())?;
        Ok(Self { key, ctrl: text.contains("Ctrl+"), shift: text.contains("Shift+"), alt: text.contains("Alt+") })
    }
}

/// The designer's keys for an action, or else its own.
pub fn chords_of(action: &Action, preferences: &Preferences) -> Vec<Chord> {
    match preferences.keys.get(action.id) {
        Some(keys) => keys.iter().filter_map(|key| key.parse().ok()).collect(),
        None => action.keys.iter().filter_map(|key| key.parse().ok()).collect(),
    }
}

pub fn caption_of(action: &Action, preferences: &Preferences) -> String {
    chords_of(action, preferences).first().map(|chord| chord.caption()).unwrap_or_default()
}

/// The label, and the key if the action has one.
pub fn tooltip_of(action: &Action, preferences: &Preferences) -> String {
    match caption_of(action, preferences) {
        key if key.is_empty() => action.label.to_owned(),
        key => format!("{}  ({key})", action.label),
    }
}

pub fn bound_to(chord: Chord, preferences: &Preferences) -> impl Iterator<Item = &'static Action> {
    actions::all().filter(move |action| chords_of(action, preferences).contains(&chord))
}

/// Whether the key of an action that acts while held is down. Shift and Ctrl may be down too.
pub fn is_held(editor: &Editor, action: &Action) -> bool {
    let chords = chords_of(action, &editor.preferences);
    !is_typing(editor) && editor.egui.input(|input| chords.iter().any(|chord| input.key_down(chord.key)))
}

/// Whether an action's key was just pressed. No action runs under a modal window, which may have its own use for it.
pub fn was_pressed(editor: &Editor, action_id: &str) -> bool {
    let chords = actions::by_id(action_id).map(|action| chords_of(action, &editor.preferences)).unwrap_or_default();
    let is_its_key = |event: &Event| Chord::pressed_in(event).is_some_and(|(chord, _)| chords.contains(&chord));
    !is_typing(editor) && editor.egui.input(|input| input.events.iter().any(is_its_key))
}

/// What had the keyboard when the last frame ended.
#[derive(Default)]
pub struct Keyboard {
    /// A text field.
    pub was_typing: bool,
    /// A menu or a list.
    had_popup: bool,
}

impl Keyboard {
    pub fn of(egui: &egui::Context) -> Self {
        Self { was_typing: egui.text_edit_focused(), had_popup: egui.any_popup_open() }
    }
}

/// A field loses focus to Esc before the frame begins, so the frame before counts too.
fn is_typing(editor: &Editor) -> bool {
    editor.egui.text_edit_focused() || editor.keyboard.was_typing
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
        crate::actions::selecting::clipboard::receive(editor);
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
            Some(_) if editor.files.is_working() => {}
            Some(action) => action.run_if_enabled(editor),
            None => {}
        }
    }
}

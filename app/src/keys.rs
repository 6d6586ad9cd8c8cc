//! Key chords, what they are bound to, and who has the keyboard.

use std::fmt;
use std::str::FromStr;

use egui::{Event, Key, Modifiers};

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

/// An action's id and its own keys, which the preferences may replace.
#[derive(Clone, Copy)]
pub struct Binding {
    pub id: &'static str,
    pub keys: &'static [&'static str],
}

/// It acts while it is held, so the tools ask for it themselves.
pub const FORCE: Binding = Binding { id: "tool.force", keys: &["Q"] };

impl Binding {
    pub fn chords(self, preferences: &Preferences) -> Vec<Chord> {
        match preferences.keys.get(self.id) {
            Some(keys) => keys.iter().filter_map(|key| key.parse().ok()).collect(),
            None => self.keys.iter().filter_map(|key| key.parse().ok()).collect(),
        }
    }

    pub fn caption(self, preferences: &Preferences) -> String {
        self.chords(preferences).first().map(|chord| chord.caption()).unwrap_or_default()
    }

    /// Shift and Ctrl may be down too.
    pub fn is_held(self, editor: &Editor) -> bool {
        let chords = self.chords(&editor.preferences);
        !is_typing(editor) && editor.egui.input(|input| chords.iter().any(|chord| input.key_down(chord.key)))
    }
}

/// What had the keyboard when the last frame ended.
#[derive(Default)]
pub struct Keyboard {
    /// A text field.
    pub was_typing: bool,
    /// A menu or a list.
    pub had_popup: bool,
}

impl Keyboard {
    pub fn of(egui: &egui::Context) -> Self {
        Self { was_typing: egui.text_edit_focused(), had_popup: egui.any_popup_open() }
    }
}

/// A field loses focus to Esc before the frame begins, so the frame before counts too.
pub fn is_typing(editor: &Editor) -> bool {
    editor.egui.text_edit_focused() || editor.keyboard.was_typing
}

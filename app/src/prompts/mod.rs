//! Stopping the editor to ask for a path or an answer.

mod desktop;
mod listing;
mod path;
mod question;

use std::path::PathBuf;

use self::path::PathDialog;
pub use self::path::{Dialogs, PathKind, PathRequest, ask_for_path};
pub(crate) use self::question::{Question, Step};
use crate::editor::Editor;

#[derive(Default)]
pub(crate) struct Prompts {
    path: Option<PathDialog>,
    pub question: Option<Question>,
}

impl Prompts {
    pub fn is_asking(&self) -> bool {
        self.path.is_some() || self.question.is_some()
    }
}

pub(crate) fn show(editor: &mut Editor) {
    question::show(editor);
    path::show(editor);
}

/// Asks before doing something that cannot be undone.
pub fn confirm(editor: &mut Editor, title: String, verb: &'static str, step: impl FnOnce(&mut Editor) + 'static) {
    editor.prompts.question =
        Some(Question::new(title, "This cannot be undone.").answer("Keep it", |_| {}).answer(verb, step));
}

pub fn home() -> PathBuf {
    std::env::home_dir().unwrap_or_default()
}

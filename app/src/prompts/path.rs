//! Asking for a path: with the desktop's own dialog where there is one, and otherwise with a field and a list.

use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use anyhow::{Result, ensure};
use egui::{Align, Button, Event, Id, Key, Layout, ScrollArea, TextEdit, Ui};
use gridwright_core::file::has_suffix;

use super::desktop;
use super::listing::{completion, list};
use crate::editor::Editor;
use crate::theme::{GAP, Palette};
use crate::widgets::{icon, modal, named, primary_button, select_text};

/// A desktop without dialogs answers as if cancelled, but sooner than a person could.
const TOO_QUICK_FOR_A_PERSON: Duration = Duration::from_millis(600);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialogs {
    Native,
    #[default]
    BuiltIn,
}

/// Extensions are in lower case, without the first dot. A name that is saved without one gets the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathKind {
    Open(&'static [&'static str]),
    Save(&'static [&'static str]),
    Folder,
    /// One that need not exist yet.
    NewFolder,
}

pub struct PathRequest {
    pub title: &'static str,
    pub verb: &'static str,
    pub kind: PathKind,
    pub start: PathBuf,
}

type Then = Box<dyn Fn(&mut Editor, PathBuf) -> Result<()>>;

pub(super) struct PathDialog {
    request: PathRequest,
    then: Then,
    /// The desktop dialog's answer, and how long it took.
    native: Option<Receiver<(Option<PathBuf>, Duration)>>,
    typed: String,
    selects_all: bool,
    error: Option<String>,
    /// The file that the designer has been warned would be replaced.
    replacing: Option<PathBuf>,
    listed: (PathBuf, Vec<(String, bool)>),
}

/// Calls `then` with the path. If it fails, the error is shown and the designer may try another.
pub fn ask_for_path(
    editor: &mut Editor,
    request: PathRequest,
    then: impl Fn(&mut Editor, PathBuf) -> Result<()> + 'static,
) {
    let native = (editor.environment.dialogs == Dialogs::Native).then(|| desktop::ask(&request, editor.egui.clone()));
    let mut typed = request.start.display().to_string();
    if request.start.is_dir() && !typed.ends_with(MAIN_SEPARATOR) {
        typed.push(MAIN_SEPARATOR);
    }
    let (then, listed) = (Box::new(then), Default::default());
    editor.prompts.path =
        Some(PathDialog { request, then, native, typed, selects_all: true, error: None, replacing: None, listed });
}

pub(super) fn show(editor: &mut Editor) {
    let Some(mut dialog) = editor.prompts.path.take() else { return };
    let mut is_confirmed = false;
    match dialog.native.as_ref().map(Receiver::try_recv) {
        None | Some(Err(TryRecvError::Empty)) => {}
        Some(Ok((None, took))) if took > TOO_QUICK_FOR_A_PERSON => return,
        Some(Ok((Some(path), _))) => {
            // The desktop has asked about replacing this name, though not about the one with our extension added.
            (dialog.native, dialog.typed, dialog.replacing, is_confirmed) =
                (None, path.display().to_string(), Some(path), true);
        }
        Some(_) => dialog.native = None,
    }
    let mut is_cancelled = false;
    let is_dismissed = modal(&editor.egui, "path", |ui| {
        ui.set_width(520.0);
        ui.heading(dialog.request.title);
        if dialog.native.is_some() {
            ui.label("Choose in the file dialog.");
        } else {
            is_confirmed |= dialog.browse(ui);
        }
        ui.add_space(GAP);
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            if dialog.native.is_none() {
                is_confirmed |=
                    primary_button(ui, if dialog.replacing.is_some() { "Replace" } else { dialog.request.verb })
                        .clicked();
            } else if ui.button("Type a path instead").clicked() {
                dialog.native = None;
            }
            is_cancelled = ui.button("Cancel").clicked();
        });
    });
    if is_confirmed {
        editor.egui.request_repaint();
        match dialog.checked_path().and_then(|path| (dialog.then)(editor, path)) {
            Ok(()) => return,
            Err(error) => dialog.error = Some(format!("{error:#}")),
        }
    }
    if !is_cancelled && !is_dismissed {
        editor.prompts.path = Some(dialog);
    }
}

impl PathDialog {
    fn typed_path(&self) -> PathBuf {
        let typed = Path::new(self.typed.trim().trim_matches('"'));
        let base = self.request.start.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
        typed.strip_prefix("~").map_or_else(|_| base.join(typed), |rest| super::home().join(rest))
    }

    fn makes_a_name(&self) -> bool {
        matches!(self.request.kind, PathKind::Save(_) | PathKind::NewFolder)
    }

    fn checked_path(&mut self) -> Result<PathBuf> {
        ensure!(!self.typed.trim().is_empty(), "Type a path.");
        let mut path = self.typed_path();
        if let PathKind::Save(extensions) = self.request.kind {
            ensure!(!path.is_dir(), "That is a folder; add a file name.");
            if !extensions.iter().any(|extension| has_suffix(&path, &format!(".{extension}"))) {
                path.add_extension(extensions[0]);
            }
            let is_warned = self.replacing.take().is_some_and(|warned| warned == path);
            self.replacing = (path.exists() && !is_warned).then(|| path.clone());
            ensure!(self.replacing.is_none(), "{} is there already. Replace it?", path.display());
        }
        Ok(path)
    }

    /// What Tab makes of the typed text, if it adds anything.
    fn completed(&self) -> Option<String> {
        let (folder, name) = self.typed.split_at(self.typed.rfind(is_separator).map_or(0, |at| at + 1));
        let path = self.typed_path();
        if name.is_empty() || path.file_name() != Some(name.as_ref()) {
            return None;
        } else if path == self.listed.0 {
            return Some(format!("{}{MAIN_SEPARATOR}", self.typed));
        }
        let name = completion(&self.listed.1, name).filter(|_| path.parent() == Some(&self.listed.0))?;
        Some(format!("{folder}{name}"))
    }

    fn retype(&mut self, ui: &Ui, field: Id, typed: String) {
        let end = typed.chars().count();
        (self.typed, self.error, self.replacing, self.selects_all) = (typed, None, None, false);
        select_text(ui.ctx(), field, end..end);
        ui.ctx().request_repaint();
    }

    /// Says whether the designer confirmed the path.
    fn browse(&mut self, ui: &mut Ui) -> bool {
        let id = Id::unique("typed path");
        // Before the field reads its keys, so that the first replaces the suggestion however slow the frames are.
        if self.selects_all {
            select_text(ui.ctx(), id, 0..self.typed.chars().count());
        }
        // Tab goes on to the buttons when there is nothing to complete.
        let completed = self.completed();
        let field = TextEdit::singleline(&mut self.typed).id(id).lock_focus(completed.is_some());
        let field = field.desired_width(f32::INFINITY).margin(6.0);
        let response = named(ui.add(field), "Path");
        let mut is_confirmed = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let is_press = |event: &Event| {
            matches!(
                event,
                Event::Key { pressed: true, repeat: false, .. } | Event::PointerButton { pressed: true, .. }
            )
        };
        if response.changed() || (ui.is_enabled() && ui.input(|input| input.events.iter().any(is_press))) {
            self.selects_all = false;
        }
        if ui.memory(|memory| memory.focused().is_none()) {
            response.request_focus();
        }
        if response.changed() {
            (self.error, self.replacing) = (None, None);
        }
        if response.has_focus()
            && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Tab))
            && let Some(completed) = self.completed()
        {
            self.retype(ui, id, completed);
        }

        let (typed, mut retyped) = (self.typed_path(), None);
        let folder = typed.ancestors().find(|folder| folder.is_dir()).unwrap_or(&typed);
        if self.listed.0 != folder {
            self.listed = (folder.to_owned(), list(folder, self.request.kind));
        }
        egui::Frame::new().fill(Palette::of(ui).well).corner_radius(5).inner_margin(4).show(ui, |ui| {
            let (rows, height, makes_a_name) = (&self.listed.1, ui.spacing().interact_size.y, self.makes_a_name());
            ScrollArea::vertical().auto_shrink(false).min_scrolled_height(220.0).max_height(220.0).show_rows(
                ui,
                height,
                rows.len(),
                |ui, shown| {
                    for (name, is_folder) in &rows[shown] {
                        let row = Button::new((icon(if *is_folder { "folder" } else { "file" }, 15.0), name.as_str()))
                            .right_text("");
                        let row = ui.add(
                            row.image_tint_follows_text_color(true)
                                .frame_when_inactive(false)
                                .min_size(egui::vec2(ui.available_width(), 0.0)),
                        );
                        if row.clicked() {
                            let chosen = if name == ".." {
                                folder.parent().unwrap_or(folder).to_owned()
                            } else {
                                folder.join(name)
                            };
                            // Walking through folders keeps the name that is to be made.
                            let keeps_name = !typed.is_dir() && makes_a_name;
                            let name = typed.file_name().filter(|_| keeps_name).unwrap_or_default();
                            retyped = Some(if *is_folder { chosen.join(name) } else { chosen }.display().to_string());
                        }
                        is_confirmed |=
                            row.double_clicked() && !is_folder && matches!(self.request.kind, PathKind::Open(_));
                    }
                },
            );
        });
        retyped.into_iter().for_each(|path| self.retype(ui, id, path));
        if let Some(error) = &self.error {
            ui.colored_label(Palette::of(ui).error, error);
        } else if let Some(name) =
            completed.as_ref().filter(|_| !typed.is_dir()).and_then(|path| Path::new(path).file_name())
        {
            ui.weak(format!("Tab completes {}", name.display()));
        } else if self.makes_a_name()
            && let Some(parent) = typed.parent().filter(|parent| !parent.is_dir())
        {
            // A slip in a folder's name would otherwise put the file where nobody looks.
            ui.colored_label(Palette::of(ui).warning, format!("This makes the folder {}", parent.display()));
        }
        is_confirmed
    }
}

//! Asking for a path: with the desktop's own dialog where there is one, and otherwise with a field and a list.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use egui::{Align, Button, Event, Id, Key, Layout, ScrollArea, TextEdit, Ui};
use gridwright_core::file::has_suffix;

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
    let native = (editor.environment.dialogs == Dialogs::Native).then(|| ask_desktop(&request, editor.egui.clone()));
    let mut typed = request.start.display().to_string();
    if request.start.is_dir() && !typed.ends_with(MAIN_SEPARATOR) {
        typed.push(MAIN_SEPARATOR);
    }
    let (then, listed) = (Box::new(then), Default::default());
    editor.files.path_dialog =
        Some(PathDialog { request, then, native, typed, selects_all: true, error: None, replacing: None, listed });
}

fn ask_desktop(request: &PathRequest, egui: egui::Context) -> Receiver<(Option<PathBuf>, Duration)> {
    let folder = request.start.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    let dialog = rfd::AsyncFileDialog::new().set_title(request.title).set_directory(folder);
    let named = |dialog: rfd::AsyncFileDialog| {
        dialog.set_file_name(request.start.file_name().unwrap_or_default().to_string_lossy())
    };
    let answer: std::pin::Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = match request.kind {
        PathKind::Open(extensions) => Box::pin(dialog.add_filter(extensions.join(", "), extensions).pick_file()),
        PathKind::Save(_) => Box::pin(named(dialog).save_file()),
        PathKind::Folder | PathKind::NewFolder => Box::pin(dialog.set_can_create_directories(true).pick_folder()),
    };
    let ((sender, receiver), asked) = (channel(), Instant::now());
    std::thread::spawn(move || {
        _ = sender.send((pollster::block_on(answer).map(|file| file.path().to_owned()), asked.elapsed()));
        egui.request_repaint();
    });
    receiver
}

pub(super) fn show(editor: &mut Editor) {
    let Some(mut dialog) = editor.files.path_dialog.take() else { return };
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
        editor.files.path_dialog = Some(dialog);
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

    /// Says whether the designer confirmed the path.
    fn browse(&mut self, ui: &mut Ui) -> bool {
        let id = Id::unique("typed path");
        // Before the field reads its keys, so that the first replaces the suggestion however slow the frames are.
        if self.selects_all {
            select_text(ui.ctx(), id, 0..self.typed.chars().count());
        }
        let field = TextEdit::singleline(&mut self.typed).id(id).desired_width(f32::INFINITY).margin(6.0);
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

        let typed = self.typed_path();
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
                            self.typed = if *is_folder { chosen.join(name) } else { chosen }.display().to_string();
                            (self.error, self.replacing, self.selects_all) = (None, None, false);
                            let end = self.typed.chars().count();
                            select_text(ui.ctx(), id, end..end);
                        }
                        is_confirmed |=
                            row.double_clicked() && !is_folder && matches!(self.request.kind, PathKind::Open(_));
                    }
                },
            );
        });
        if let Some(error) = &self.error {
            ui.colored_label(Palette::of(ui).error, error);
        } else if self.makes_a_name()
            && let Some(parent) = typed.parent().filter(|parent| !parent.is_dir())
        {
            // A slip in a folder's name would otherwise put the file where nobody looks.
            ui.colored_label(Palette::of(ui).warning, format!("This makes the folder {}", parent.display()));
        }
        is_confirmed
    }
}

/// Names, each with whether it is a folder: folders first.
fn list(folder: &Path, kind: PathKind) -> Vec<(String, bool)> {
    let extensions = if let PathKind::Open(extensions) | PathKind::Save(extensions) = kind { extensions } else { &[] };
    let is_wanted =
        |path: &PathBuf| path.is_dir() || extensions.iter().any(|extension| has_suffix(path, &format!(".{extension}")));
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_wanted);
    let mut rows: Vec<_> =
        paths.filter_map(|path| Some((path.file_name()?.to_str()?.to_owned(), path.is_dir()))).collect();
    rows.retain(|(name, _)| !name.starts_with('.'));
    rows.sort_by_key(|(name, is_folder)| (!is_folder, name.to_lowercase()));
    rows.splice(..0, folder.parent().map(|_| ("..".to_owned(), true)));
    rows
}

//! Offering back the work of editors that ended without saving.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use egui::{Align, Label, Layout, RichText, ScrollArea};
use gridwright_core::store::Abandoned;

use crate::editor::Editor;
use crate::job::{self, Size};
use crate::open_level::{OpenLevel, recovery_folder, scratch};
use crate::phrases::counted;
use crate::theme::{GAP, Palette};
use crate::widgets::{labelled, modal, primary_button};

#[derive(Default)]
pub(crate) struct Offers {
    journals: Vec<Arc<Abandoned>>,
    error: Option<String>,
}

impl Offers {
    pub fn find(state: Option<&Path>) -> Self {
        let Some(state) = state else { return Self::default() };
        let folder = recovery_folder(state);
        let mut entries = folder.read_dir().into_iter().flatten().flatten();
        if !entries.any(|entry| entry.path().extension().is_some_and(|extension| extension == "journal")) {
            scratch::sweep(state);
        }
        Self { journals: Abandoned::all_in(&folder).into_iter().map(Arc::new).collect(), error: None }
    }

    pub fn is_empty(&self) -> bool {
        self.journals.is_empty()
    }
}

pub fn offer_recovery(editor: &mut Editor) {
    editor.files.offers = Offers::find(editor.environment.state.as_deref());
    if editor.files.offers.is_empty() {
        editor.log.announce("There is no unsaved work to recover".into());
    }
}

pub(super) fn show(editor: &mut Editor) {
    let offers = &editor.files.offers;
    if offers.is_empty() || editor.is_working() {
        return;
    }
    let (mut recovered, mut discarded, mut is_put_off) = (None, None, false);
    let is_dismissed = modal(&editor.egui, "recovery", |ui| {
        ui.set_width(520.0);
        ui.heading("Recover unsaved work");
        ui.label("Gridwright ended before these levels were saved. Recovering one changes no file until you save it.");
        ui.add_space(GAP);
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for journal in &offers.journals {
                let origin = &journal.origin;
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    let named =
                        |response, verb| labelled(response, egui::Role::Button, &format!("{verb} {}", origin.title));
                    if named(primary_button(ui, "Recover"), "Recover").clicked() {
                        recovered = Some(journal.clone());
                    }
                    if named(ui.button("Discard"), "Discard").clicked() {
                        discarded = Some(journal.clone());
                    }
                    ui.vertical(|ui| {
                        ui.strong(&origin.title);
                        let place = origin.file.as_ref().map_or("never saved".into(), |file| file.to_string_lossy());
                        let detail = format!("{}, {} · {place}", counted(journal.edit_count(), "edit"), age(journal));
                        ui.add(Label::new(RichText::new(detail).weak()).truncate());
                    });
                });
                ui.add_space(GAP);
            }
        });
        if let Some(error) = &offers.error {
            ui.colored_label(Palette::of(ui).error, error);
        }
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| is_put_off = ui.button("Decide later").clicked());
    });
    if let Some(journal) = recovered {
        editor.files.offers.error = recover(editor, journal).err().map(|error| format!("{error:#}"));
    } else if let Some(journal) = discarded {
        journal.discard();
        editor.files.offers.journals.retain(|other| !Arc::ptr_eq(other, &journal));
    } else if is_put_off || is_dismissed {
        editor.files.offers = Offers::default();
        editor.log.announce("The work is kept; File > Recover unsaved work offers it again".into());
    }
}

fn age(journal: &Abandoned) -> String {
    match journal.last_edit.elapsed().unwrap_or_default().as_secs() as usize / 60 {
        0 => "just now".into(),
        minutes @ 1..120 => format!("{} ago", counted(minutes, "minute")),
        minutes @ 120..2880 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1440, "day")),
    }
}

fn recover(editor: &mut Editor, journal: Arc<Abandoned>) -> Result<()> {
    let (file, state) =
        (journal.origin.file.as_ref().map(Path::new), editor.environment.state.clone().unwrap_or_default());
    let tab = file.and_then(|file| editor.tab_of(file));
    let has_edits = tab.and_then(|tab| editor.levels().nth(tab)).is_some_and(OpenLevel::is_unsaved);
    ensure!(
        !has_edits,
        "{} is open with other unsaved edits. Save it first, and these are merged in.",
        journal.origin.title
    );
    let (size, claimed) =
        (file.map_or(Size::Small, Size::of_path).max(Size::of_bytes(journal.size())), journal.clone());
    job::run(
        editor,
        job::Task::Recovering,
        size,
        move || OpenLevel::recover(&claimed, &state),
        move |editor, level| {
            editor.files.offers.journals.retain(|other| !Arc::ptr_eq(other, &journal));
            if let Some(tab) = tab {
                editor.switch_tab(tab);
                editor.workbench.cancel();
                editor.level = level;
                editor.start_on_level();
            } else {
                editor.show_level(level);
            }
            let left = crate::phrases::conflicts_left(editor.level.document.level());
            editor.log.announce(format!("Recovered {}{left}", editor.level.title()));
            Ok(())
        },
    )
}

//! Every breach in the level and fault in its kits, with quick fixes.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Align, ComboBox, Layout, ScrollArea, Ui};
use gridwright_core::document::HEAVY;
use gridwright_core::level::PieceId;
use gridwright_core::plan::{Fix, fixes_for};
use gridwright_core::rules::{Code, Problem, Problems, Refusal};

use super::list_row;
use crate::arrangement::{ReportTab, SidebarTab};
use crate::editor::Editor;
use crate::job::drop_elsewhere;
use crate::phrases::grouped;
use crate::theme::Palette;
use crate::viewport::{fly_to_cell, fly_to_piece};
use crate::widgets::{named, search_field};

/// How long a frame may spend on filtering the list.
const SLICE: Duration = Duration::from_millis(8);

/// A list that is being made, over as many frames as it takes.
struct Gathering {
    last_read: Option<PieceId>,
    found: Vec<Arc<Problem>>,
    /// The problem that was in the spotlight at the start, until it is found.
    sought: Option<Problem>,
}

#[derive(Default)]
pub(super) struct ProblemsPanel {
    search: String,
    code: Option<Code>,
    shown: Vec<Arc<Problem>>,
    counts: BTreeMap<Code, usize>,
    /// The revision and filters that `shown` is for, or will be once `gathering` is done.
    listed: Option<(u64, String, Option<Code>)>,
    gathering: Option<Gathering>,
    /// For the problem in the spotlight, at a revision.
    fixes: Option<(u64, Problem, Vec<Fix>)>,
}

pub(super) fn show_filters(editor: &mut Editor, ui: &mut Ui) {
    let panel = &mut editor.panels.problems;
    let kinds = ComboBox::from_id_salt("kind")
        .width(130.0)
        .selected_text(panel.code.map_or("All kinds", Code::as_str))
        .show_ui(ui, |ui| {
            ui.selectable_value(&mut panel.code, None, "All kinds");
            for (&code, &count) in &panel.counts {
                ui.selectable_value(&mut panel.code, Some(code), format!("{code} ({})", grouped(count)));
            }
        });
    named(kinds.response, "Kind of problem");
    search_field(ui, &mut panel.search, "Filter problems", 150.0);
}

impl ProblemsPanel {
    /// Goes on making the list. Once that is shown, a spotlight on a problem that it lacks goes out.
    fn gather(&mut self, problems: &Problems, spotlight: &mut Option<Problem>) {
        let Some(gathering) = &mut self.gathering else { return };
        let (search, deadline) = (self.search.to_lowercase(), Instant::now() + SLICE);
        let matches = |refusal: &Refusal| {
            self.code.is_none_or(|code| code == refusal.code())
                && (search.is_empty() || format!("{refusal} {}", refusal.code()).to_lowercase().contains(&search))
        };
        for problem in problems.after(gathering.last_read) {
            if gathering.last_read.is_some() && gathering.last_read != problem.piece && Instant::now() > deadline {
                return;
            }
            gathering.last_read = problem.piece;
            if matches(&problem.refusal) {
                gathering.sought.take_if(|sought| *sought == *problem);
                gathering.found.push(problem);
            }
        }
        let old = std::mem::replace(&mut self.shown, std::mem::take(&mut gathering.found));
        if old.len() >= HEAVY {
            drop_elsewhere(old);
        }
        spotlight.take_if(|lit| gathering.sought.as_ref() == Some(lit));
        self.gathering = None;
    }
}

pub fn is_listing_problems(editor: &Editor) -> bool {
    editor.arrangement.reports == ReportTab::Problems && editor.panels.problems.gathering.is_some()
}

fn refresh(editor: &mut Editor) {
    let (panel, document, spotlight) =
        (&mut editor.panels.problems, &editor.level.document, &mut editor.viewport.spotlight);
    let (problems, wanted) =
        (document.problems(), Some((document.revision(), panel.search.to_lowercase(), panel.code)));
    if problems.is_current() {
        if panel.listed != wanted {
            (panel.counts, panel.listed) = (problems.counts(), wanted);
            panel.gathering = Some(Gathering { last_read: None, found: Vec::new(), sought: spotlight.clone() });
        }
        panel.gather(problems, spotlight);
        if panel.gathering.is_some() {
            editor.egui.request_repaint();
        }
    }
    panel
        .fixes
        .take_if(|(revision, problem, _)| *revision != document.revision() || Some(&*problem) != spotlight.as_ref());
    if let (None, Some(problem)) = (&panel.fixes, spotlight) {
        panel.fixes = Some((document.revision(), problem.clone(), fixes_for(document.context(), problem)));
    }
}

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    refresh(editor);
    let (panel, level, palette) = (&editor.panels.problems, &editor.level, Palette::of(ui));
    let matches = |fault: &&gridwright_core::store::KitFault| {
        panel.code.is_none() && fault.error.to_string().to_lowercase().contains(&panel.search.to_lowercase())
    };
    let faults: Vec<_> = level.faults.iter().filter(matches).collect();
    if faults.is_empty() && panel.shown.is_empty() {
        ui.add_space(6.0);
        let is_listed = level.document.problems().is_current() && panel.gathering.is_none();
        ui.weak(match (is_listed, panel.counts.is_empty() && level.faults.is_empty()) {
            (false, _) => "Checking…",
            (true, true) => "No problems: every piece fits.",
            (true, false) => "No problem matches the filter.",
        });
    }
    let (mut picked, mut fix) = (None, None);
    let list = ScrollArea::vertical().id_salt("problems").auto_shrink(false).min_scrolled_height(0.0);
    list.show_rows(ui, ui.spacing().interact_size.y, faults.len() + panel.shown.len(), |ui, rows| {
        for row in rows {
            if let Some(fault) = faults.get(row) {
                let text = fault.error.relative_to(level.project.root()).to_string();
                if list_row(ui, false, ("file", palette.error), &text, fault.code)
                    .on_hover_text(format!("{text}\nClick to copy the path."))
                    .clicked()
                {
                    ui.ctx().copy_text(fault.error.path.display().to_string());
                }
                continue;
            }
            let problem = &*panel.shown[row - faults.len()];
            let (refusal, fixes) = (&problem.refusal, panel.fixes.as_ref().filter(|(_, fixed, _)| fixed == problem));
            let place =
                refusal.slot.map(|slot| slot.to_string()).or(refusal.cells.first().map(|cell| cell.to_string()));
            let place = place
                .filter(|_| fixes.is_none())
                .map(|place| format!("{place}  storey {}", refusal.storey))
                .unwrap_or_default();
            ui.allocate_ui_with_layout(
                egui::vec2(ui.available_width(), ui.spacing().interact_size.y),
                Layout::right_to_left(Align::Center),
                |ui| {
                    for offered in fixes.iter().flat_map(|(.., fixes)| fixes).rev() {
                        fix = fix.take().or(ui.button(&offered.label).clicked().then(|| offered.command.clone()));
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        let text = refusal.to_string();
                        if list_row(ui, fixes.is_some(), ("warning", palette.warning), &text, &place)
                            .on_hover_text(text)
                            .clicked()
                        {
                            picked = Some(problem.clone());
                        }
                    });
                },
            );
        }
    });
    if let Some(command) = fix {
        editor.run(command);
    }
    if let Some(problem) = picked {
        match (problem.piece, problem.refusal.cells.first()) {
            (Some(piece), _) => fly_to_piece(editor, piece),
            (None, Some(&cell)) => fly_to_cell(editor, cell, problem.refusal.storey),
            (None, None) => editor.arrangement.sidebar = SidebarTab::Limits,
        }
        editor.viewport.spotlight = Some(problem);
    }
}

//! The review of a kit's guessed definitions, before anything is written.

use std::sync::Arc;

use egui::{Align, DragValue, Layout, Ui, vec2};
use gridwright_core::catalog::{Def, ModelFile, ProjectSpec};
use gridwright_core::kit::draft::Drafter;
use gridwright_core::kit::import::{KitImport, Sizing};
use gridwright_core::model::ImageCache;

use super::table::{self, Filter};
use crate::editor::Editor;
use crate::kits::layout::{column, large_window};
use crate::phrases::counted;
use crate::theme::{GAP, Palette};
use crate::widgets::{committed_text, named, primary_button};

pub enum Answer {
    Accept,
    Cancel,
    Rename(String),
}

pub struct Review {
    pub import: KitImport,
    pub error: Option<String>,
    pub is_corrected: bool,
    pub(super) selected: usize,
    pub(super) filter: Filter,
    drafter: Drafter,
    /// For each candidate, drafted when it first comes into view.
    drafts: Vec<Option<Arc<Def>>>,
    files: Vec<Arc<ModelFile>>,
}

impl Review {
    /// Keeps the corrections made in an `earlier` review of the same folder.
    pub fn new(mut import: KitImport, earlier: Option<Self>) -> Self {
        import.candidates.sort_by_key(|model| model.kind);
        if import.sizing == Sizing::Scale(1.0) && import.is_new_kit() {
            import.sizing = Sizing::Scale(import.scale_to_fit());
        }
        if let Some(earlier) = &earlier {
            import.sizing = earlier.import.sizing;
            for model in &mut import.candidates {
                if let Some(old) = earlier.import.candidates.iter().find(|old| old.source() == model.source()) {
                    (model.kind, model.included) = (old.kind, old.included);
                }
            }
        }
        let images = Arc::<ImageCache>::default();
        let files =
            import.candidates.iter().map(|model| Arc::new(ModelFile::new(model.source().into(), images.clone())));
        Self {
            files: files.collect(),
            drafts: vec![None; import.candidates.len()],
            drafter: import.drafter(),
            import,
            error: None,
            is_corrected: earlier.is_some(),
            selected: 0,
            filter: Filter::default(),
        }
    }

    pub(super) fn def(&mut self, index: usize) -> Arc<Def> {
        let draft = || {
            let (spec, grid) = (self.import.candidates[index].draft(&self.drafter), self.drafter.grid);
            let project =
                ProjectSpec { cell_size: grid.cell_size, storey_height: grid.storey_height, ..ProjectSpec::default() };
            Arc::new(Def::new(spec, &project, |_| Some(self.files[index].clone())))
        };
        self.drafts[index].get_or_insert_with(draft).clone()
    }

    /// Drafts one candidate again, or all of them.
    pub(super) fn corrected(&mut self, index: Option<usize>) {
        (self.is_corrected, self.drafter) = (true, self.import.drafter());
        match index {
            Some(index) => self.drafts[index] = None,
            None => self.drafts.fill(None),
        }
    }

    pub fn show(&mut self, editor: &mut Editor, ui: &mut Ui) -> Option<Answer> {
        let (size, top, mut answer) = (large_window(ui.ctx()), ui.cursor().top(), None);
        ui.set_width(size.x);
        ui.horizontal(|ui| {
            ui.heading("Add a kit");
            ui.add_space(GAP);
            ui.allocate_ui(vec2(220.0, 22.0), |ui| {
                answer = committed_text(ui, (), "Kit name", self.import.name()).map(Answer::Rename);
            });
            ui.weak(match self.import.already_defined() {
                0 => "Check what each model is taken for. Its mount, pivot and rules follow from that.".into(),
                kept => format!("Only new models are listed. The kit keeps its {}.", counted(kept, "definition")),
            });
        });
        ui.horizontal_wrapped(|ui| self.sizing(ui));
        ui.separator();

        let height = size.y - (ui.cursor().top() - top) - 36.0;
        let side = (size.x * 0.3).round();
        ui.horizontal(|ui| {
            column(ui, vec2(size.x - side - 2.0 * GAP, height), |ui| table::show(self, editor, ui));
            ui.add_space(GAP);
            column(ui, vec2(side, height), |ui| {
                if self.selected < self.drafts.len() {
                    let def = self.def(self.selected);
                    ui.add(egui::Label::new(egui::RichText::new(def.name.as_str()).strong()).truncate());
                    editor.kits.preview.show(ui, &mut editor.graphics, &def, &self.drafter.grid);
                }
            });
        });
        ui.add_space(GAP / 2.0);
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let count = self.import.candidates.iter().filter(|model| model.included).count();
            let label = format!("Add {}", counted(count, "piece"));
            if ui.add_enabled_ui(count > 0, |ui| primary_button(ui, &label)).inner.clicked() {
                answer.get_or_insert(Answer::Accept);
            }
            if ui.button("Cancel").clicked() {
                answer = Some(Answer::Cancel);
            }
            ui.with_layout(Layout::left_to_right(Align::Min), |ui| self.status(editor, ui));
        });
        answer
    }

    fn status(&self, editor: &Editor, ui: &mut Ui) {
        let (palette, faulty) =
            (Palette::of(ui), self.import.candidates.iter().filter(|model| !model.faults.is_empty()));
        let (text, color) = match (&self.error, faulty.count()) {
            (Some(error), _) => (error.clone(), palette.error),
            (None, faulty @ 1..) => {
                (format!("{} could not be read in full.", counted(faulty, "model")), palette.warning)
            }
            _ if editor.level.is_scratch() => {
                ("This is a sample: save it as a project to keep the kit.".into(), palette.warning)
            }
            _ => (format!("The models are copied into the project as the kit {}.", self.import.name()), palette.faint),
        };
        ui.add(egui::Label::new(egui::RichText::new(text).color(color)).truncate());
    }

    fn sizing(&mut self, ui: &mut Ui) {
        let (before, catalog) = (self.import.sizing, self.import.project().catalog().clone());
        let (own, fit, kit) = (catalog.project.grid(), self.import.scale_to_fit(), self.import.kit_grid());
        let sizing = &mut self.import.sizing;
        ui.spacing_mut().item_spacing.x = 14.0;
        ui.label(match kit {
            Some(kit) => format!("The kit has {} m cells and {} m storeys.", kit.cell().x, kit.storey_height),
            None => "The kit shows no grid of its own.".into(),
        });
        if kit.is_some() && catalog.pieces().is_empty() {
            ui.radio_value(sizing, Sizing::AdoptGrid, "Give the project this grid");
        }
        if fit != 1.0 {
            ui.radio_value(sizing, Sizing::Scale(fit), format!("Scale to the project's {} m cells", own.cell().x));
        }
        ui.radio_value(sizing, Sizing::Scale(1.0), "Keep its size");
        if let Sizing::Scale(scale) = sizing {
            let factor = DragValue::new(scale).range(0.0001..=10_000.0).speed(0.01).max_decimals(4).prefix("× ");
            named(ui.add(factor), "Scale");
            let storey = kit.map_or(own.storey_height, |kit| kit.storey_height * *scale);
            if (storey / own.storey_height - 1.0).abs() > 0.01 {
                let warning = format!(
                    "Its walls will be {storey:.2} m high, and the project's storeys are {} m. A new empty project \
                     takes the kit's own grid.",
                    own.storey_height
                );
                ui.colored_label(Palette::of(ui).warning, warning);
            }
        }
        if self.import.sizing != before {
            self.corrected(None);
        }
    }
}

//! The level's bounds and budget: setting them, and watching what is spent.

use std::collections::BTreeSet;

use egui::{ProgressBar, Ui};
use gridwright_core::grid::{Cell, MAX_COORDINATE, Rect};
use gridwright_core::level::Level;
use gridwright_core::plan::{Command, Configure};

use crate::editor::Editor;
use crate::phrases::grouped;
use crate::theme::Palette;
use crate::widgets::{committed_number, named, property, section_title};

pub(super) fn show(editor: &mut Editor, ui: &mut Ui) {
    let (level, mut change) = (editor.level.document.level(), Configure::default());
    bounds(ui, level, &mut change);
    budget(ui, level, &mut change);
    if change != Configure::default() {
        editor.run(Command::Configure(change));
    }
}

fn bounds(ui: &mut Ui, level: &Level, change: &mut Configure) {
    let mut is_bounded = level.settings().bounds.is_some();
    if ui.checkbox(&mut is_bounded, "Keep pieces within bounds").changed() {
        let built = level.pieces().flat_map(|piece| level.view().placed(piece).covered());
        let painted = level
            .terrain()
            .runs()
            .into_iter()
            .flat_map(|(_, first, length, _)| [first, first + Cell::new(length as i32 - 1, 0)]);
        change.bounds =
            Some(Rect::around(built.chain(painted)).unwrap_or(Rect::between(Cell::new(-16, -16), Cell::new(15, 15))));
        change.unbounded = !is_bounded;
    }
    let Some(Rect { min, max }) = level.settings().bounds else { return };
    let mut corners = [min, max];
    for (corner, label) in corners.iter_mut().zip(["From", "To"]) {
        property(ui, label, |ui| {
            for (number, axis) in [(&mut corner.x, "x"), (&mut corner.z, "z")] {
                let edited = committed_number(ui, &format!("{label} {axis}"), *number, |drag| {
                    drag.range(-MAX_COORDINATE..=MAX_COORDINATE).speed(0.2).prefix(format!("{axis} "))
                });
                *number = edited.unwrap_or(*number);
            }
        });
    }
    if corners != [min, max] {
        change.bounds = Some(Rect::between(corners[0], corners[1]));
    }
}

fn budget(ui: &mut Ui, level: &Level, change: &mut Configure) {
    section_title(ui, "Budget");
    let mut budget = level.settings().budget.clone();
    let resources: BTreeSet<_> = level
        .catalog()
        .pieces()
        .iter()
        .flat_map(|def| def.spec.cost.keys().copied())
        .chain(budget.keys().copied())
        .collect();
    if resources.is_empty() {
        ui.weak("No piece has a cost.");
    }
    for resource in resources {
        let (spent, limit) = (level.view().total(resource), budget.get(&resource).copied());
        ui.horizontal(|ui| {
            let mut is_limited = limit.is_some();
            if named(ui.checkbox(&mut is_limited, resource.as_str()), &format!("Limit {resource}"))
                .on_hover_text("Set a limit")
                .changed()
            {
                _ = if is_limited {
                    budget.insert(resource, spent.max(1).next_multiple_of(100))
                } else {
                    budget.remove(&resource)
                };
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let edited =
                    limit.and_then(|limit| committed_number(ui, &format!("Budget of {resource}"), limit, |drag| drag));
                budget.extend(edited.map(|limit| (resource, limit)));
                ui.weak(format!("{}{}", grouped(spent as usize), if limit.is_some() { " of" } else { " used" }));
            });
        });
        if let Some(limit) = limit {
            let color = if spent > limit { Palette::of(ui).error } else { Palette::of(ui).accent };
            named(
                ui.add(ProgressBar::new(spent as f32 / limit.max(1) as f32).desired_height(4.0).fill(color)),
                &format!("Spent {resource}"),
            );
        }
    }
    change.budget = Some(budget).filter(|budget| *budget != level.settings().budget);
}

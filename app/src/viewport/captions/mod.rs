//! Words over the level: faults, notices, room names, and the verdict beside the cursor.

mod names;
mod verdict;

use egui::{Align2, Area, Id, Order, Pos2, RichText, Ui, vec2};
use gridwright_render::Progress;

use crate::build_log::Tone;
use crate::editor::Editor;
use crate::phrases::counted;
use crate::theme::Palette;
use crate::widgets::icon;

/// A note that the pointer passes through.
pub(super) fn bubble(editor: &Editor, id: Id, pivot: Align2, at: Pos2, width: f32, contents: impl FnOnce(&mut Ui)) {
    let area = Area::new(id).order(Order::Middle).interactable(false).fade_in(false).pivot(pivot).fixed_pos(at);
    area.constrain_to(editor.viewport.rect.shrink(4.0)).show(&editor.egui, |ui| {
        ui.set_max_width(width);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 16.0;
        Palette::of(ui).bubble_frame().show(ui, contents);
    });
}

pub(super) fn show(editor: &Editor, ui: &Ui) {
    if editor.level.document.view().is_flat() {
        names::of_objects(editor, ui);
    }
    if editor.viewport.tint_rooms {
        names::of_rooms(editor);
    }
    faults(editor);
    notice(editor);
    let rect = editor.viewport.rect;
    let share_built = editor.viewport.scene.share_built();
    if share_built.is_some() || editor.viewport.picture.progress == Progress::Postponed {
        let corner = rect.left_bottom() + vec2(10.0, -10.0);
        bubble(editor, Id::unique("drawing"), Align2::LEFT_BOTTOM, corner, 200.0, |ui| {
            ui.horizontal(|ui| (ui.spinner(), ui.label("Drawing…")));
            if let Some(share) = share_built {
                ui.add(egui::ProgressBar::new(share).desired_width(120.0).desired_height(6.0));
            }
        });
    }
    if let Some(plan) = editor.workbench.plan() {
        verdict::show(editor, plan, editor.viewport.cursor.map_or(rect.center(), |(position, _)| position));
    }
}

fn faults(editor: &Editor) {
    let (rect, level) = (editor.viewport.rect, &editor.level);
    let Some(fault) = level.faults.iter().find(|fault| fault.code != gridwright_core::store::KitFault::IN_MAP) else {
        return;
    };
    let corner = rect.left_top() + vec2(10.0, 10.0);
    bubble(editor, Id::unique("fault"), Align2::LEFT_TOP, corner, rect.width() - 130.0, |ui| {
        let color = Palette::of(ui).error;
        ui.horizontal_top(|ui| {
            ui.add(icon("warning", 15.0).tint(color));
            let text = RichText::new(fault.error.relative_to(level.project.root()).to_string());
            ui.add(egui::Label::new(text.color(color)).wrap());
        });
        let others = level.faults.len() - 1;
        let more = (others > 0).then(|| format!(" {} under Problems.", counted(others, "more fault")));
        ui.weak(format!("The last good version, if there was one, is in use.{}", more.unwrap_or_default()));
    });
}

fn notice(editor: &Editor) {
    let Some(notice) = editor.log.notice() else { return };
    let Some(left) = notice.time_left() else { return };
    editor.egui.request_repaint_after(left);
    let rect = editor.viewport.rect;
    let foot = rect.center_bottom() - vec2(0.0, 12.0);
    bubble(editor, Id::unique("notice"), Align2::CENTER_BOTTOM, foot, rect.width() * 0.8, |ui| {
        let (palette, is_bad) = (Palette::of(ui), matches!(notice.tone, Tone::Error | Tone::Refused));
        ui.colored_label(if is_bad { palette.warning } else { palette.strong }, &notice.text);
    });
}

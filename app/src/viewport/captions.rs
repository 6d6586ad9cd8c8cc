//! Words over the level: faults, notices, room names, and the verdict beside the cursor.

use std::time::Duration;

use egui::{Align2, Area, Id, Order, Pos2, ProgressBar, RichText, Ui, vec2};
use glam::Vec3;
use gridwright_core::catalog::{FieldValue, own_field};
use gridwright_core::fit::body_of;
use gridwright_core::grid::ChunkPos;
use gridwright_core::plan::{Command, Plan};
use gridwright_core::rules::Code;
use gridwright_core::tools::{Brush, Mode};

use super::room_tint::{floor_height, nearby_areas};
use crate::build_log::Tone;
use crate::editor::Editor;
use crate::theme::Palette;
use crate::widgets::{counted, grouped, icon};
use crate::{actions, keys};

const NOTICE_TIME: Duration = Duration::from_secs(4);
const REASONS_SHOWN: usize = 3;
const ROOM_NAMES_SHOWN: usize = 60;
const OBJECT_NAMES_SHOWN: usize = 150;
/// In points. Over smaller cells, names would hide the map.
const NAMED_FROM_CELL: f32 = 9.0;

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
    let (rect, palette, level) = (editor.viewport.rect, Palette::of(ui), &editor.level);
    if level.document.view().is_flat() {
        object_names(editor, ui);
    }
    if editor.viewport.tint_rooms {
        room_names(editor);
    }
    if let Some(fault) = level.faults.first() {
        bubble(
            editor,
            Id::unique("fault"),
            Align2::LEFT_TOP,
            rect.left_top() + vec2(10.0, 10.0),
            rect.width() - 130.0,
            |ui| {
                ui.horizontal_top(|ui| {
                    ui.add(icon("warning", 15.0).tint(palette.error));
                    let text = RichText::new(fault.error.relative_to(level.project.root()).to_string());
                    ui.add(egui::Label::new(text.color(palette.error)).wrap());
                });
                let more = (level.faults.len() > 1)
                    .then(|| format!(" {} under Problems.", counted(level.faults.len() - 1, "more fault")));
                ui.weak(format!("The last good version, if there was one, is in use.{}", more.unwrap_or_default()));
            },
        );
    }
    if let Some(notice) = editor.log.notice()
        && let Some(left) =
            (NOTICE_TIME * if notice.tone == Tone::Error { 3 } else { 1 }).checked_sub(notice.time.elapsed())
    {
        editor.egui.request_repaint_after(left);
        let color = if matches!(notice.tone, Tone::Error | Tone::Refused) { palette.warning } else { palette.strong };
        bubble(
            editor,
            Id::unique("notice"),
            Align2::CENTER_BOTTOM,
            rect.center_bottom() - vec2(0.0, 12.0),
            rect.width() * 0.8,
            |ui| {
                ui.colored_label(color, &notice.text);
            },
        );
    }
    if let Some(plan) = editor.workbench.plan() {
        verdict(editor, plan, editor.viewport.cursor.map_or(rect.center(), |(position, _)| position));
    }
}

fn verdict(editor: &Editor, plan: &Plan, cursor: Pos2) {
    let (verdicts, workbench) = (plan.verdicts(), &editor.workbench);
    let judged = verdicts.accepted + verdicts.refused.len();
    let size =
        workbench.stroke().filter(|stroke| matches!(stroke.brush, Brush::Rectangle | Brush::Outline)).map(|stroke| {
            match plan.command() {
                Command::Fill(fill) => gridwright_core::grid::Rect::between(fill.from, fill.to).size(),
                _ => stroke.rect().size(),
            }
        });
    let is_counted =
        judged > 1 && (workbench.stroke().is_some() || matches!(workbench.mode(), Mode::Move | Mode::Demolish));
    let count = is_counted.then(|| match verdicts.refused.len() {
        0 => grouped(judged),
        _ => format!("{} of {}", grouped(verdicts.accepted), grouped(judged)),
    });
    let heading: Vec<String> = size
        .map(|size| format!("{} × {}", size.x, size.z))
        .into_iter()
        .chain(count.map(|count| format!("{} {count}", verdicts.verb.0.to_lowercase())))
        .collect();
    let objections = verdicts.refused.iter().find(|refused| !refused.refusals.is_empty()).or(verdicts.forced.first());
    if heading.is_empty() && objections.is_none() && plan.is_complete() {
        return;
    }
    // Above the cursor in the lower half, so that it never has to be pushed over what it is about.
    let (pivot, offset) = if cursor.y > editor.viewport.rect.bottom() - 110.0 {
        (Align2::LEFT_BOTTOM, -22.0)
    } else {
        (Align2::LEFT_TOP, 26.0)
    };
    bubble(editor, Id::unique("verdict"), pivot, cursor + vec2(22.0, offset), 300.0, |ui| {
        let palette = Palette::of(ui);
        if !heading.is_empty() {
            ui.strong(heading.join(" · "));
        }
        if !plan.is_complete() {
            ui.add(ProgressBar::new(plan.progress()).desired_width(180.0).desired_height(6.0));
            ui.weak("Esc cancels");
        }
        let Some(objections) = objections else { return };
        for refusal in objections.refusals.iter().take(REASONS_SHOWN) {
            ui.colored_label(
                if verdicts.refused.is_empty() { palette.warning } else { palette.error },
                refusal.to_string(),
            );
        }
        let has_dependants = objections.refusals.iter().any(|refusal| refusal.code() == Code::HasDependants);
        let shift = match plan.command() {
            Command::Remove(remove) if has_dependants && !remove.cascade => {
                Some("Shift+click takes them too".to_owned())
            }
            Command::Move(moving) if has_dependants && !moving.carry => Some("Shift+click carries them".to_owned()),
            _ => None,
        };
        let force = match objections.refusals.iter().all(|refusal| refusal.code().can_be_forced()) {
            true if verdicts.refused.is_empty() => Some("Forced: it will be listed as a problem".to_owned()),
            true => Some(format!("Hold {} to force", keys::caption_of(&actions::FORCE, &editor.preferences))),
            false => None,
        };
        let advice: Vec<String> = shift.into_iter().chain(force).collect();
        if !advice.is_empty() {
            ui.label(RichText::new(advice.join(" · ")).small().weak());
        }
    });
}

fn room_names(editor: &Editor) {
    let (view, rooms) = (editor.level.document.view(), editor.level.document.rooms());
    let areas = nearby_areas(editor);
    let named = areas.iter().filter_map(|area| Some((area, rooms.name(area)?)));
    for (area, name) in named.take(ROOM_NAMES_SHOWN) {
        let middle = (area.bounds.min.centre() + area.bounds.max.centre()) / 2.0;
        let point = view.grid().to_world(middle, floor_height(view, area.first, area.storey));
        if let Some(at) = editor.viewport.project(point).filter(|&at| editor.viewport.rect.contains(at)) {
            bubble(editor, Id::unique(("room", area.key())), Align2::CENTER_CENTER, at, 160.0, |ui| {
                drop(ui.small(name))
            });
        }
    }
}

/// Each flat object's text, name or class, unless that would cover another's.
fn object_names(editor: &Editor, ui: &Ui) -> Option<()> {
    let (viewport, view) = (&editor.viewport, editor.level.document.view());
    let cell_at = |at| Some(view.grid().cell_at(viewport.camera.ray(viewport.rect, at).at_height(0.0)?));
    let (rect, target) = (viewport.rect, viewport.camera.target);
    let step = viewport.project(target + viewport.camera.right() * view.grid().cell().x)? - viewport.project(target)?;
    let corners = [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()];
    let seen = gridwright_core::grid::Rect::around(corners.into_iter().filter_map(cell_at))?;
    let seen = seen.grown(32).intersection(gridwright_core::grid::Rect::of(view.grid().cell_at(target)).grown(256))?;
    let chunks = ChunkPos::split(seen).filter(|_| step.length() >= NAMED_FROM_CELL);
    let pieces = chunks.flat_map(|(chunk, _)| view.level().pieces_of_chunk(chunk, 0));
    let mut pieces: Vec<_> = pieces.filter(|piece| piece.def.flat().is_some() && !view.is_hidden(piece)).collect();
    pieces.sort_unstable_by_key(|piece| piece.id);
    let mut taken = Vec::<egui::Rect>::new();
    for piece in pieces {
        let text = |field| match piece.piece.details().fields.get(field) {
            Some(FieldValue::Text(text)) if !text.is_empty() => Some(text.as_str()),
            _ => None,
        };
        let class = || text(own_field::CLASS).filter(|_| piece.def.spec.editor_only);
        let Some(name) = text(own_field::TEXT).or(piece.piece.name()).or_else(class) else { continue };
        let bounds = body_of(view, piece).bounds();
        let is_text = text(own_field::TEXT).is_some();
        let point = if is_text { bounds.centre() } else { Vec3::new(bounds.centre().x, 0.0, bounds.min.z) };
        let Some(at) = viewport.project(point).filter(|&at| rect.contains(at)) else { continue };
        let words = ui.painter().layout(name.to_owned(), egui::FontId::proportional(11.0), egui::Color32::WHITE, 180.0);
        let pivot = if is_text { Align2::CENTER_CENTER } else { Align2::CENTER_BOTTOM };
        let plate = pivot.anchor_size(at - vec2(0.0, if is_text { 0.0 } else { 5.0 }), words.size() + vec2(8.0, 2.0));
        if taken.len() < OBJECT_NAMES_SHOWN && !taken.iter().any(|other| other.intersects(plate)) {
            ui.painter().rect_filled(plate, 3.0, egui::Color32::from_black_alpha(170));
            ui.painter().galley(plate.min + vec2(4.0, 1.0), words, egui::Color32::WHITE);
            taken.push(plate);
        }
    }
    Some(())
}
